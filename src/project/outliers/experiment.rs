//! Everything that the experiment's jobs work on, apart from the project.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::part::Part;
use crate::corpus::split::Split;
use crate::corpus::{AuthorId, Basis, PaperId, Record, Vocabulary};
use crate::error::{Result, ensure};
use crate::project::{Project, Settings};
use crate::topics::{Schedule, TopicPlan, TopicSettings};

/// An author of the experiment, who need not be in the corpus.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub(crate) struct Person {
    pub(super) row: u32,
    id: Option<AuthorId>,
    pub(super) name: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Experiment {
    pub(super) plan: TopicPlan,
    pub(super) vocabulary: Vocabulary,
    pub(super) people: Vec<Person>,
    /// Training, validation and test.
    pub(super) parts: [Part; 3],
}

impl Experiment {
    /// The experiment on three sets of papers from outside the project.
    pub(crate) fn of_records(settings: Settings, [train, valid, test]: [Vec<Record>; 3]) -> Result<Self> {
        let mut project = Project::default();
        project.set_settings(settings)?;
        project.add_records(train);
        let mut experiment = project.experiment_with(&valid, &test, &project.settings.topics)?;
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

impl Project {
    /// The experiment on a split of the corpus.
    pub(crate) fn experiment(&self, settings: &TopicSettings) -> Result<Experiment> {
        let Split { train, valid, test } = Split::covering_authors(&self.corpus, self.settings.seed);
        ensure!(
            !valid.is_empty() && !test.is_empty(),
            "Too few papers can be held out, because each held-out author must keep a training paper. Add more \
             papers by the same authors."
        );
        let basis = Basis::of_part(&self.corpus, train.iter().copied(), |_| true, &self.settings.words)?;
        let held_out = [valid, test].map(|papers| Part::of_papers(&basis, &self.corpus, &papers));
        self.assemble(&basis, &train, held_out, settings)
    }

    /// The experiment with the whole corpus as its training part.
    pub(crate) fn experiment_with(
        &self,
        valid: &[Record],
        test: &[Record],
        settings: &TopicSettings,
    ) -> Result<Experiment> {
        let basis = self.current_basis()?;
        let held_out = [valid, test].map(|records| Part::of_records(basis, &self.corpus, records));
        self.assemble(basis, &self.corpus.papers().collect::<Vec<_>>(), held_out, settings)
    }

    fn assemble(
        &self,
        basis: &Basis,
        train: &[PaperId],
        [valid, test]: [Part; 2],
        settings: &TopicSettings,
    ) -> Result<Experiment> {
        valid.check("validation")?;
        test.check("test")?;
        let person = |(&id, row)| Person { row, id: Some(id), name: self.corpus.author_name(id).to_owned() };
        Ok(Experiment {
            plan: TopicPlan::new(&basis.dataset, settings, self.settings.seed)?,
            vocabulary: basis.vocabulary.clone(),
            people: basis.authors.iter().zip(0..).map(person).collect(),
            parts: [Part::training(basis, &self.corpus, train), valid, test],
        })
    }
}
