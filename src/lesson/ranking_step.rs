//! One step of the ranking model on the tiny corpus, in two dimensions so that it can be drawn.

use rand::RngExt;
use serde::Serialize;
use tsify::Tsify;

use super::tiny::{self, AUTHORS, MOST_STEPS, WORDS};
use crate::error::{Result, check_range};
use crate::math::seeded;
use crate::models::ranking::step::{Paper, Rates};
use crate::models::ranking::{DIMENSIONS, RankingModel, RankingSettings, Vector};

/// Long enough to see, short enough to go downhill.
const RATES: Rates = Rates { words: 0.3, authors: 0.15 };
/// The usual starting vectors would be a heap at the origin.
const SPREAD: f32 = 12.0;
/// One with a single author, whose vector is then the byline's.
const FIRST_PAPER: usize = 2;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RankingStep {
    pub(super) paper: TinyPaper,
    /// The first negative sample.
    pub(super) other_paper: TinyPaper,
    /// The second: everyone who did not write the paper.
    pub(super) other_authors: Vec<&'static str>,
    pub(super) before: RankingState,
    pub(super) after: RankingState,
}

#[derive(Serialize, Tsify)]
pub(crate) struct TinyPaper {
    pub(super) words: Vec<&'static str>,
    pub(super) byline: Vec<&'static str>,
}

#[derive(Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct RankingState {
    pub(super) words: Vec<NamedPoint>,
    pub(super) authors: Vec<NamedPoint>,
    pub(super) own: Pairing,
    /// The other paper's words with the paper's authors, and the paper's words with everyone else.
    pub(super) rivals: [Pairing; 2],
    pub(super) losses: [f32; 2],
}

#[derive(Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct NamedPoint {
    pub(super) name: &'static str,
    pub(super) at: [f32; 2],
}

/// The mean of some words, the mean of some authors, and their dot product.
#[derive(Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct Pairing {
    pub(super) words: [f32; 2],
    pub(super) authors: [f32; 2],
    pub(super) score: f32,
}

impl RankingStep {
    /// The step that follows `done` others. Papers take turns, each in a batch with a random other.
    pub(crate) fn new(seed: u32, done: usize) -> Result<Self> {
        check_range("The number of steps", done, 0, MOST_STEPS)?;
        let dataset = tiny::dataset();
        let (bags, papers) = (dataset.bags(), dataset.paper_count());
        let rows_of = |step: usize| {
            let distance = seeded(seed, step as u32).random_range(1..papers);
            [0, distance].map(|offset| (FIRST_PAPER + step + offset) % papers)
        };
        let batch_of = |step| {
            rows_of(step).map(|row| Paper {
                bag: &bags[row],
                length: dataset.words[row].len(),
                byline: &dataset.bylines[row],
            })
        };
        // Among seven words every word is common, so λc would hold all of them at zero.
        let settings = RankingSettings { lambda_c: 0.0, ..RankingSettings::default() };
        let mut model = RankingModel::untrained(&dataset, &settings, seed)?.flattened(SPREAD);
        for step in 0..done {
            model.descend(&batch_of(step), RATES);
        }

        let batch = batch_of(done);
        let before = state(&model, &batch);
        model.descend(&batch, RATES);
        let [paper, other_paper] = rows_of(done).map(|row| TinyPaper {
            words: tiny::named(&WORDS, &dataset.words[row]),
            byline: tiny::named(&AUTHORS, &dataset.bylines[row]),
        });
        let other_authors = AUTHORS.into_iter().filter(|author| !paper.byline.contains(author)).collect();
        Ok(Self { paper, other_paper, other_authors, before, after: state(&model, &batch) })
    }
}

fn state(model: &RankingModel, batch: &[Paper<'_>; 2]) -> RankingState {
    let named = |names: &[&'static str], vector: fn(&RankingModel, u32) -> Vector| {
        names.iter().zip(0..).map(|(&name, row)| NamedPoint { name, at: point(vector(model, row)) }).collect()
    };
    let pairing = |words: Vector, authors: Vector| Pairing {
        words: point(words),
        authors: point(authors),
        score: words.dot(authors),
    };
    let compared = model.compare(batch)[0];
    RankingState {
        words: named(&WORDS, RankingModel::word),
        authors: named(&AUTHORS, RankingModel::author),
        own: pairing(compared.text, compared.byline),
        rivals: [
            pairing(compared.other_text.expect("the batch has two papers"), compared.byline),
            pairing(compared.text, compared.other_authors.expect("no paper is by everyone")),
        ],
        losses: compared.losses(),
    }
}

fn point(vector: Vector) -> [f32; 2] {
    let [x, y, ..] = <[f32; DIMENSIONS]>::from(vector);
    [x, y]
}
