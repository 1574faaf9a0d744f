//! Everything that the experiment's jobs work on, apart from the project.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::part::Part;
use crate::corpus::split::Split;
use crate::corpus::{AuthorId, Basis, Corpus, PaperId, Record, Vocabulary};
use crate::error::{Result, ensure};
use crate::models::topics::{Schedule, TopicPlan, TopicSettings};
use crate::workspace::{Settings, Workspace};

/// An author of the experiment, who need not be in the corpus.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub(crate) struct Person {
    pub(super) row: u32,
    id: Option<AuthorId>,
    pub(super) name: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Experiment {
    pub(super) plan: TopicPlan,
    pub(super) vocabulary: Vocabulary,
    pub(super) people: Vec<Person>,
    /// Training, validation and test.
    pub(super) parts: [Part; 3],
}

impl Experiment {
    pub(super) fn new(corpus: &Corpus, basis: &Basis, plan: TopicPlan, parts: [Part; 3]) -> Self {
        let person = |(&id, row)| Person { row, id: Some(id), name: corpus.author_name(id).to_owned() };
        let people = basis.authors.iter().zip(0..).map(person).collect();
        Self { plan, vocabulary: basis.vocabulary.clone(), people, parts }
    }

    /// The experiment on three sets of papers from outside the project.
    pub(crate) fn of_records(settings: Settings, [train, valid, test]: [Vec<Record>; 3]) -> Result<Self> {
        let workspace = Workspace::of(train.into_iter().collect(), settings);
        let mut experiment = experiment_with(&workspace, &valid, &test, &workspace.settings().topics)?;
        let training = &mut experiment.parts[0];
        let papers = training.papers.iter_mut().chain(training.unscorable.iter_mut().map(|(paper, _)| paper));
        papers.for_each(|paper| paper.id = None);
        experiment.people.iter_mut().for_each(|person| person.id = None);
        Ok(experiment)
    }

    pub(crate) fn schedule(&self) -> Schedule {
        self.plan.schedule(&self.parts[0].dataset)
    }
}

/// The experiment on a split of the corpus.
pub(crate) fn experiment(workspace: &Workspace, settings: &TopicSettings) -> Result<Experiment> {
    let corpus = workspace.corpus();
    let Split { train, valid, test } = Split::covering_authors(corpus, workspace.settings().seed);
    ensure!(
        !valid.is_empty() && !test.is_empty(),
        TooLittleData,
        "Too few papers can be held out, because each held-out author must keep a training paper. Add more \
         papers by the same authors."
    );
    let basis = Basis::of_part(corpus, train.iter().copied(), |_| true, &workspace.settings().words)?;
    let held_out = [valid, test].map(|papers| Part::of_papers(&basis, corpus, &papers));
    assemble(workspace, &basis, &train, held_out, settings)
}

/// The experiment with the whole corpus as its training part.
pub(crate) fn experiment_with(
    workspace: &Workspace,
    valid: &[Record],
    test: &[Record],
    settings: &TopicSettings,
) -> Result<Experiment> {
    let basis = workspace.current_basis()?;
    let held_out = [valid, test].map(|records| Part::of_records(basis, workspace.corpus(), records));
    assemble(workspace, basis, &workspace.corpus().papers().collect::<Vec<_>>(), held_out, settings)
}

fn assemble(
    workspace: &Workspace,
    basis: &Basis,
    train: &[PaperId],
    [valid, test]: [Part; 2],
    settings: &TopicSettings,
) -> Result<Experiment> {
    valid.check("validation")?;
    test.check("test")?;
    let plan = TopicPlan::new(&basis.dataset, settings, workspace.settings().seed)?;
    Ok(Experiment::new(
        workspace.corpus(),
        basis,
        plan,
        [Part::training(basis, workspace.corpus(), train), valid, test],
    ))
}
