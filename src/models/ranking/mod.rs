//! The ranking model: a vector for every word and author, trained so that a paper's words score
//! higher with its own authors than another paper's words do, and higher than with everyone else.

mod flat;
pub(crate) mod step;
mod table;
#[cfg(test)]
mod tests;
mod trainer;
mod vector;

use ndarray::Array2;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::table::{AuthorTable, WordTable};
pub(crate) use self::trainer::{LossPoint, RankingTask};
pub(crate) use self::vector::{DIMENSIONS, Vector};
use crate::corpus::{AuthorScorer, Dataset, Text};
use crate::error::{Result, check_range};
use crate::math::seeded;
use crate::stored::stored;

/// How the ranking model is trained.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RankingSettings {
    /// λ_c: how strongly words that many papers hold are held back.
    pub lambda_c: f32,
    /// Passes over the papers. `None` chooses by the size of the corpus.
    pub epochs: Option<u32>,
}

impl Default for RankingSettings {
    fn default() -> Self {
        Self { lambda_c: 0.1, epochs: None }
    }
}

impl RankingSettings {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("λc", self.lambda_c, 0.0, 100.0)?;
        check_range("The number of passes", self.epochs.unwrap_or(1), 1, 10_000)
    }
}

/// The vectors, and all that is needed to go on training exactly where it stopped.
#[derive(Clone, PartialEq)]
pub(crate) struct RankingModel {
    words: WordTable,
    authors: AuthorTable,
    l2: f32,
    lambda_c: f32,
    seed: u32,
    schedule: trainer::Schedule,
    losses: Vec<LossPoint>,
}
stored!(RankingModel {
    "words": words, "authors": authors, "l2": l2, "lambda_c": lambda_c, "seed": seed, "schedule": schedule,
    "losses": losses
});

impl RankingModel {
    pub(crate) fn untrained(dataset: &Dataset, settings: &RankingSettings, seed: u32) -> Result<Self> {
        settings.check()?;
        let mut rng = seeded(seed, u32::MAX);
        let mut rows = |count| -> Vec<Vector> {
            (0..count).map(|_| Vector::from(std::array::from_fn(|_| rng.random_range(-0.1..0.1)))).collect()
        };
        Ok(Self {
            words: WordTable::new(rows(dataset.word_count)),
            authors: AuthorTable::new(rows(dataset.author_count)),
            l2: step::l2_for(dataset.paper_count()),
            lambda_c: settings.lambda_c,
            seed,
            schedule: trainer::Schedule::new(dataset, settings.epochs),
            losses: Vec::new(),
        })
    }

    pub(crate) fn word(&self, word: u32) -> Vector {
        self.words.get(word)
    }

    pub(crate) fn author(&self, author: u32) -> Vector {
        self.authors.get(author)
    }

    /// The mean of the words' vectors; zero without words.
    pub(crate) fn text_vector(&self, words: &[u32]) -> Vector {
        words.iter().map(|&word| self.word(word)).sum::<Vector>() * (1.0 / words.len().max(1) as f32)
    }

    /// Every word's score for a vector, such as an author's.
    pub(crate) fn score_words(&self, vector: Vector) -> Vec<f32> {
        self.words.iter().map(|word| word.dot(vector)).collect()
    }

    #[cfg(test)]
    fn word_matrix(&self) -> Array2<f32> {
        matrix(self.words.iter())
    }

    pub(crate) fn author_matrix(&self) -> Array2<f32> {
        matrix(self.authors.iter())
    }

    /// The mean hinge loss so far, a few points for each pass.
    pub(crate) fn losses(&self) -> &[LossPoint] {
        &self.losses
    }

    /// False when training was stopped before its planned end.
    pub(crate) fn is_complete(&self) -> bool {
        self.schedule.is_done()
    }
}

impl AuthorScorer for RankingModel {
    fn score_authors(&self, text: Text<'_>) -> Vec<f32> {
        let vector = self.text_vector(text.words);
        self.authors.iter().map(|author| author.dot(vector)).collect()
    }
}

fn matrix(rows: impl Iterator<Item = Vector>) -> Array2<f32> {
    rows.map(<[f32; DIMENSIONS]>::from).collect::<Vec<_>>().into()
}
