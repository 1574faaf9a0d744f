//! Two names of one person: names that look alike, weighed by what their papers have in common.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::corpus::AuthorId;
use crate::corpus::identity::{Candidate, Roster, VariantKind};
use crate::error::Result;
use crate::job::{Pace, Script, Task};
use crate::math::{best, seeded};
use crate::models::same_author::evidence::{Papers, Signatures, evenly};
use crate::models::same_author::logistic::{Logistic, sigmoid};
use crate::models::same_author::pairs::{Comparer, FeatureSet};
use crate::vectors::sparse;
use crate::workspace::Workspace;

const MOST_SUGGESTIONS: usize = 2000;
/// At most this many papers of each name are compared.
const PAPERS_COMPARED: usize = 8;
/// Most names are one letter from someone else's, so those need more than their looks.
const LEAST_SCORE_OF_MISSPELLING: f64 = 0.2;
const SHOWN: usize = 5;

/// Two names that may be one person's.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Variant {
    /// The name that a merge gives up, and the one that it keeps.
    pub(crate) pair: [AuthorId; 2],
    pub(crate) kind: VariantKind,
    pub(crate) rivals: u32,
    pub(crate) score: f32,
    pub(crate) shared_coauthors: Vec<AuthorId>,
    pub(crate) shared_words: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct VariantTask {
    papers: Papers,
    seed: u32,
    roster: Roster,
}

impl VariantTask {
    pub(crate) fn new(workspace: &Workspace) -> Result<Self> {
        let (corpus, basis) = (workspace.corpus(), workspace.current_basis()?);
        let roster = Roster::new(corpus, &basis.authors);
        Ok(Self { papers: Papers::new(corpus, basis), seed: workspace.settings().seed, roster })
    }

    async fn run(self, pace: Pace) -> Result<Vec<Variant>> {
        let (texts, signatures) = self.papers.evidence(&pace.part(0.0..0.3)).await;
        let mut candidates = self.roster.candidates();
        // Two names on one paper are two people.
        candidates.retain(|candidate| {
            let [ones, others] = candidate.pair.map(|author| &signatures.papers[author as usize]);
            ones.iter().all(|paper| others.binary_search(paper).is_err())
        });
        let looks = candidates.iter().map(|candidate| log_odds_by_name(candidate) as f32).enumerate();
        let worth_weighing = best(looks, MOST_SUGGESTIONS + self.papers.basis.authors.len());

        let mut comparer = Comparer::new(&texts, &signatures, FeatureSet::All);
        let model = comparer.learn(&mut seeded(self.seed, 1), &pace.part(0.3..0.5)).await;
        let (mut scored, pace) = (Vec::new(), pace.part(0.5..1.0));
        for (done, &(place, by_name)) in worth_weighing.iter().enumerate() {
            let Candidate { pair, kind, .. } = candidates[place];
            let by_papers =
                model.as_ref().map_or(0.0, |model| log_odds_by_papers(&mut comparer, model, pair));
            let log_odds = f64::from(by_name) + by_papers;
            if kind != VariantKind::Misspelling || sigmoid(log_odds) >= LEAST_SCORE_OF_MISSPELLING {
                scored.push((place, log_odds as f32));
            }
            pace.pause("Comparing similar names", done, worth_weighing.len()).await;
        }

        let basis = &self.papers.basis;
        let mut variants = Vec::new();
        for (place, log_odds) in best(scored, MOST_SUGGESTIONS) {
            let Candidate { mut pair, kind, rivals, .. } = candidates[place];
            if matches!(kind, VariantKind::SameLetters | VariantKind::Order | VariantKind::Misspelling) {
                pair.sort_by_key(|&author| signatures.papers[author as usize].len());
            }
            let [one, other] = pair.map(|author| texts.centroid(signatures.some_papers(author)));
            let words = sparse::shared_terms(&one, &other, SHOWN).into_iter();
            variants.push(Variant {
                pair: pair.map(|author| basis.authors[author as usize]),
                kind,
                rivals,
                score: sigmoid(log_odds.into()) as f32,
                shared_coauthors: shared_coauthors(&signatures, pair)
                    .map(|row| basis.authors[row as usize])
                    .collect(),
                shared_words: words.map(|(word, _)| basis.vocabulary.word(word).to_owned()).collect(),
            });
            pace.pause("Gathering the reasons", 1, 1).await;
        }
        Ok(variants)
    }
}

impl Task for VariantTask {
    type Job = Script<Vec<Variant>>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| self.run(pace)))
    }
}

/// A resemblance counts for less where the name is common, or has other matches as good.
fn log_odds_by_name(candidate: &Candidate) -> f64 {
    let (base, per_bearers) = match candidate.kind {
        VariantKind::SameLetters => (3.0, 0.5),
        VariantKind::MiddleName => (2.5, 0.7),
        VariantKind::Initials => (1.5, 0.5),
        VariantKind::ShortForm => (1.0, 1.0),
        VariantKind::Order => (1.0, 1.0),
        VariantKind::Misspelling => (-2.0, 2.0),
    };
    base - per_bearers * libm::log(candidate.bearers.into()) - libm::log1p(candidate.rivals.into())
}

/// The log of the mean odds that a paper of one name and a paper of the other are by one person.
fn log_odds_by_papers(comparer: &mut Comparer<'_>, model: &Logistic, pair: [u32; 2]) -> f64 {
    let works = pair.map(|author| comparer.works(author));
    let mut own_papers = works.concat();
    own_papers.sort_unstable();
    let [ones, others] = works.map(|works| evenly(&works, PAPERS_COMPARED).collect::<Vec<_>>());
    let panel = comparer.panel(&pair, &own_papers, &others);
    let compared = ones.iter().flat_map(|&paper| comparer.compare(paper, &panel));
    let odds: f64 = compared.map(|features| libm::exp(model.log_odds(&features))).sum();
    libm::log(odds / (ones.len() * others.len()) as f64)
}

fn shared_coauthors(signatures: &Signatures, pair: [u32; 2]) -> impl Iterator<Item = u32> {
    let coauthors = |author| signatures.some_papers(author).flat_map(|paper| signatures.team(paper)).copied();
    let mut ones: FxHashSet<_> = coauthors(pair[0]).collect();
    coauthors(pair[1]).filter(move |coauthor| ones.remove(coauthor))
}
