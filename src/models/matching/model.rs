//! What training learns, and the scorer that is made of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::Index;
use super::features::YEAR_FEATURES;
use super::folds::{HeldOut, WANTED_EXAMPLES, cross_validate};
use super::network::Network;
use super::trials::{Origins, Trials};
use crate::corpus::{AuthorScorer, Dataset, Text};
use crate::error::Result;
use crate::evaluate::calibration::{Calibration, Fit};
use crate::job::{Deferred, Pace, Progress, Script, Task};
use crate::math::{quantile, seeded};
use crate::stored::stored;
use crate::vectors::Terms;
use crate::vectors::lsa::Lsa;

/// A text is far from the corpus when fewer than this share of its own papers are as far from the rest.
const FAR_SHARE: f64 = 0.02;
/// The least closeness to a paper, and the least of that as a multiple of the least usual, for a copy of it.
/// In a corpus of few words, all papers are close to each other.
const COPY_COSINE: f32 = 0.8;
const COPY_FAMILIARITY: f32 = 3.0;
const LEAST_FAMILIARITY: f32 = 0.8;

/// The part of the model that is saved. It holds nothing of any single paper.
#[derive(Clone)]
pub(crate) struct MatchModel {
    lsa: Lsa,
    networks: Networks,
    matcher: Deferred<Matcher>,
}
stored!(MatchModel { "themes": lsa, "weighing": networks, ..matcher });

#[derive(Clone)]
struct Networks {
    /// Where years say a lot, a network that has them never learns to do without.
    with_year: Network,
    without_year: Network,
    least_usual_closeness: f32,
    /// For those two. Models of format 1 have none.
    calibrations: Option<[Calibration; 2]>,
}
stored!(Networks {
    "with_year": with_year, "without_year": without_year, "least_usual_closeness": least_usual_closeness,
    "calibrations": calibrations
});

impl MatchModel {
    async fn learn(MatchTask { dataset, seed, origins }: &MatchTask, terms: &Terms, pace: &Pace) -> Self {
        let rng = &mut seeded(*seed, 0);
        let tried = dataset.paper_count().min(WANTED_EXAMPLES);
        let mut trials = origins.as_ref().map(|origins| Trials::new(dataset, origins, tried));
        let HeldOut { mut examples, closeness } =
            cross_validate(dataset, terms, trials.as_mut(), rng, &pace.part(0.0..0.7)).await;
        let with_year = Network::fit(&examples, rng, &pace.part(0.7..0.78)).await;
        for block in examples.iter_mut().flat_map(|example| &mut example.candidates) {
            YEAR_FEATURES.iter().for_each(|&feature| block[feature as usize] = f32x4::ZERO);
        }
        let without_year = Network::fit(&examples, rng, &pace.part(0.78..0.86)).await;
        let mut calibrations = None;
        if let Some(mut trials) = trials {
            let dated = trials.calibration(&with_year, &pace.part(0.86..0.87)).await;
            trials.forget_years();
            calibrations = Some([dated, trials.calibration(&without_year, &pace.part(0.87..0.88)).await]);
        }
        let least_usual_closeness = quantile(&closeness, FAR_SHARE).unwrap_or(0.0) as f32;
        Self {
            lsa: Lsa::find(dataset, terms, rng, &pace.part(0.88..1.0)).await,
            networks: Networks { with_year, without_year, least_usual_closeness, calibrations },
            matcher: Deferred::default(),
        }
    }

    /// The scorer over the dataset that this was trained on. It is made on first use and then kept.
    pub(crate) fn matcher(&self, dataset: &Arc<Dataset>) -> &Matcher {
        self.matcher.get(|| self.indexing(dataset))
    }

    /// Works on [`Self::matcher`] for a moment.
    pub(crate) fn prepare(&self, dataset: &Arc<Dataset>) -> Option<Progress> {
        self.matcher.prepare(|| self.indexing(dataset))
    }

    fn indexing(&self, dataset: &Arc<Dataset>) -> Script<Matcher> {
        let (model, dataset) = (Self { matcher: Deferred::default(), ..self.clone() }, Arc::clone(dataset));
        Script::new(|pace| async move {
            let terms = Terms::count(&dataset, 1, &pace.part(0.0..0.3)).await;
            Ok(model.with_terms(dataset, terms, &pace.part(0.3..1.0)).await)
        })
    }

    async fn with_terms(self, dataset: Arc<Dataset>, terms: Terms, pace: &Pace) -> Matcher {
        Matcher { index: Index::build(dataset, terms, self.lsa, pace).await, networks: self.networks }
    }
}

/// The match model, ready for questions.
pub(crate) struct Matcher {
    index: Index,
    networks: Networks,
}

/// What the match model makes of a text.
pub(crate) struct Judgement<'a> {
    /// Its length is zero if no word is known.
    pub(crate) fit: Fit,
    pub(crate) calibration: Option<&'a Calibration>,
    /// Whether a paper has nearly the same words.
    pub(crate) is_copy: bool,
    /// Whether most of its words are unknown and no paper is close to it. That needs no calibration.
    pub(crate) is_unfamiliar: bool,
}

impl Matcher {
    pub(crate) fn index(&self) -> &Index {
        &self.index
    }

    pub(crate) fn judge(&self, text: Text<'_>, unknown_words: usize) -> Judgement<'_> {
        let Networks { with_year, without_year, least_usual_closeness, calibrations } = &self.networks;
        let (evidence, authors) = (self.index.evidence(&self.index.overlap(text)), self.index.author_count());
        let mut scores = if text.year.is_some() { with_year } else { without_year }.scores(evidence.blocks());
        scores.truncate(authors);
        let length = if text.words.is_empty() { 0 } else { text.words.len() + unknown_words };
        let familiarity = evidence.closeness / least_usual_closeness.max(1e-3);
        let known_share = text.words.len() as f32 / length.max(1) as f32;
        let closeness = (0..authors as u32).map(|author| evidence.nearest(author, known_share)).collect();
        Judgement {
            fit: Fit { length, scores, closeness, distance: self.index.surprise(text, unknown_words) },
            calibration: calibrations.as_ref().map(|both| &both[usize::from(text.year.is_none())]),
            is_copy: evidence.closeness > COPY_COSINE && familiarity > COPY_FAMILIARITY && known_share > 0.5,
            is_unfamiliar: familiarity * known_share < LEAST_FAMILIARITY && known_share < 0.5,
        }
    }
}

impl AuthorScorer for Matcher {
    fn score_authors(&self, text: Text<'_>) -> Vec<f32> {
        self.judge(text, 0).fit.scores
    }
}

/// Trains a scorer for use on the spot.
#[derive(Serialize, Deserialize)]
pub(crate) struct MatchTask {
    #[serde(with = "crate::corpus::in_transit")]
    dataset: Arc<Dataset>,
    seed: u32,
    origins: Option<Origins>,
}

impl MatchTask {
    pub(crate) fn new(dataset: Arc<Dataset>, seed: u32) -> Self {
        Self { dataset, seed, origins: None }
    }

    /// Also finds out what the model's scores are worth, which verdicts need.
    pub(crate) fn with_calibration(self, origins: Origins) -> Self {
        Self { origins: Some(origins), ..self }
    }

    /// Trains a model for a project to keep, which needs no index yet.
    pub(crate) fn without_index(self) -> Script<MatchModel> {
        Script::new(|pace| async move { Ok(self.learn(&pace).await.0) })
    }

    async fn learn(&self, pace: &Pace) -> (MatchModel, Terms) {
        let terms = Terms::count(&self.dataset, 1, &pace.part(0.0..0.06)).await;
        (MatchModel::learn(self, &terms, &pace.part(0.06..1.0)).await, terms)
    }
}

impl Task for MatchTask {
    type Job = Script<Matcher>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move {
            let (model, terms) = self.learn(&pace.part(0.0..0.9)).await;
            Ok(model.with_terms(self.dataset, terms, &pace.part(0.9..1.0)).await)
        }))
    }
}
