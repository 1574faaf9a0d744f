//! One step of stochastic gradient descent.

use super::{RankingModel, Vector};

/// λ_A and λ_W.
pub(super) const L2: f32 = 1e-5;
/// The most papers that [`L2`] suits.
const L2_PAPERS: usize = 30_000;
/// λ_c is stated for batches of this many papers.
pub(super) const REFERENCE_BATCH: f32 = 128.0;
/// The farthest that one paper moves a vector. Unchecked, a one-word paper can set off a swing that grows.
const LONGEST_WORD_MOVE: f32 = 1.0;
const LONGEST_AUTHOR_MOVE: f32 = 5.0;

/// The loss is a mean and the penalty a sum, so in ever larger corpora a fixed weight would crush the vectors.
pub(super) fn l2_for(papers: usize) -> f32 {
    L2 * (L2_PAPERS as f32 / papers.max(L2_PAPERS) as f32)
}

#[derive(Clone, Copy)]
pub(crate) struct Paper<'a> {
    /// Distinct words with their counts.
    pub(crate) bag: &'a [(u32, f32)],
    /// The sum of those counts.
    pub(crate) length: usize,
    pub(crate) byline: &'a [u32],
}

/// How far a step moves each table, for each paper in the batch.
#[derive(Clone, Copy)]
pub(crate) struct Rates {
    pub(crate) words: f32,
    pub(crate) authors: f32,
}

/// The vectors that a paper's loss compares.
#[derive(Clone, Copy)]
pub(crate) struct Comparison {
    pub(crate) text: Vector,
    pub(crate) byline: Vector,
    pub(crate) other_text: Option<Vector>,
    /// The mean of everyone who did not write the paper, unless everyone did.
    pub(crate) other_authors: Option<Vector>,
}

impl Comparison {
    /// The hinge losses against the other text and against the other authors.
    pub(crate) fn losses(&self) -> [f32; 2] {
        let own = self.text.dot(self.byline);
        let rivals =
            [self.other_text.map(|w| w.dot(self.byline)), self.other_authors.map(|a| self.text.dot(a))];
        rivals.map(|rival| rival.map_or(0.0, |rival| (1.0 + rival - own).max(0.0)))
    }
}

impl RankingModel {
    /// Each paper's other text is the next one's. In a shuffled batch that is a uniform draw,
    /// and it saves half of the work on words.
    pub(crate) fn compare(&self, batch: &[Paper<'_>]) -> Vec<Comparison> {
        let mean = |paper: &Paper<'_>| self.words.weighted_sum(paper.bag) * (1.0 / paper.length as f32);
        let texts: Vec<Vector> = batch.iter().map(mean).collect();
        let everyone = self.authors.sum();
        let compare = |(place, paper): (usize, &Paper<'_>)| {
            let own: Vector = paper.byline.iter().map(|&author| self.authors.get(author)).sum();
            let others = self.authors.len() - paper.byline.len();
            Comparison {
                text: texts[place],
                byline: own * (1.0 / paper.byline.len() as f32),
                other_text: (batch.len() > 1).then(|| texts[(place + 1) % batch.len()]),
                other_authors: (others > 0).then(|| (everyone - own) * (1.0 / others as f32)),
            }
        };
        batch.iter().enumerate().map(compare).collect()
    }

    /// Moves down the gradient of the batch's objective, and returns the sum of its hinge losses.
    ///
    /// The penalties divide by `1 + x` in place of multiplying by `1 − x`: the same to first order,
    /// and stable for any λ_c.
    pub(crate) fn descend(&mut self, batch: &[Paper<'_>], rates: Rates) -> f32 {
        let comparisons = self.compare(batch);
        let size = batch.len() as f32;
        self.words.scale_all(1.0 / (1.0 + 2.0 * self.l2 * rates.words * size));
        self.authors.scale_all(1.0 / (1.0 + 2.0 * self.l2 * rates.authors * size));

        let mut loss = 0.0;
        let mut text_pulls = vec![Vector::default(); batch.len()];
        for (place, (paper, comparison)) in batch.iter().zip(&comparisons).enumerate() {
            let Comparison { text, byline, other_text, other_authors } = *comparison;
            let [text_loss, author_loss] = comparison.losses();
            loss += text_loss + author_loss;
            let own_rate = rates.authors / paper.byline.len() as f32;
            if let Some(other_text) = other_text.filter(|_| text_loss > 0.0) {
                text_pulls[place] += byline;
                text_pulls[(place + 1) % batch.len()] += byline * -1.0;
                self.authors
                    .add_to_some(paper.byline, ((text - other_text) * own_rate).at_most(LONGEST_AUTHOR_MOVE));
            }
            if let Some(other_authors) = other_authors.filter(|_| author_loss > 0.0) {
                text_pulls[place] += byline - other_authors;
                // Pushing everyone and taking it back from the byline pushes everyone else.
                let pull = (text * own_rate).at_most(LONGEST_AUTHOR_MOVE);
                let push =
                    pull * (paper.byline.len() as f32 / (self.authors.len() - paper.byline.len()) as f32);
                self.authors.add_to_all(push * -1.0);
                self.authors.add_to_some(paper.byline, pull + push);
            }
        }

        let shrink =
            1.0 / (1.0 + 2.0 * self.lambda_c * REFERENCE_BATCH / self.words.len() as f32 * rates.words);
        for (paper, pull) in batch.iter().zip(text_pulls) {
            self.words.update(
                paper.bag,
                shrink,
                (pull * (rates.words / paper.length as f32)).at_most(LONGEST_WORD_MOVE),
            );
        }
        loss
    }
}
