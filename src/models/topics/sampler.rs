//! The Gibbs sampler's inner loop.
//!
//! Tokens are visited word by word, and their authors and topics are redrawn in turn. So only one
//! word's topic counts exist at a time, and a draw costs what that word has topics in use.

use rand::Rng as _;
use wide::f32x4;

use super::author_counts::{AuthorCounts, add, floats, gather};
use super::guide::GuidedSigner;
use super::offers::Offers;
use super::tokens::{BATCH, Tokens};
use super::urn::{WordUrn, unit};
use super::{Sampling, TopicPlan};
use crate::corpus::Dataset;
use crate::math::Rng;

/// With fewer tokens of a word, too many of the draws made four at once would fall under their bound.
const FEWEST_FOR_FOURS: usize = 50;

pub(super) struct Sampler {
    alpha: f32,
    authors: AuthorCounts,
    /// n_t.
    topic_totals: Vec<i32>,
    offers: Offers,
    urn: Box<WordUrn>,
    /// V·β.
    beta_sum: f32,
    /// n_wt of the word that was redrawn last under a guide.
    guided_counts: Vec<i32>,
}

impl Sampler {
    /// A sampler with nothing counted yet.
    pub(super) fn new(dataset: &Dataset, plan: &TopicPlan) -> Self {
        Self {
            alpha: plan.alpha,
            authors: AuthorCounts::new(dataset.author_count, plan.topics),
            topic_totals: vec![0; plan.topics],
            offers: Offers::new(plan.alpha, plan.topics),
            urn: Box::new(WordUrn::new(plan, dataset.word_count)),
            beta_sum: plan.beta * dataset.word_count as f32,
            guided_counts: vec![0; if plan.sampling == Sampling::Guided { plan.topics } else { 0 }],
        }
    }

    pub(super) fn set_beta(&mut self, beta: f32) {
        self.urn.beta = beta;
    }

    /// Counts tokens. All must be counted before the first is redrawn.
    pub(super) fn count(&mut self, tokens: &Tokens<'_>) {
        for token in 0..tokens.len() {
            self.authors.add(tokens.author(token), tokens.topic(token));
            self.topic_totals[tokens.topic(token)] += 1;
        }
    }

    /// n_at by author.
    pub(super) fn author_topics(&self) -> &[i32] {
        self.authors.by_author()
    }

    /// Each topic in use with its count, for the word that was redrawn last.
    pub(super) fn word_topics(&self) -> impl Iterator<Item = (u16, f32)> + Clone {
        let guided = (0..).zip(&self.guided_counts).filter(|(_, count)| **count > 0);
        self.urn.counts().chain(guided.map(|(topic, &count)| (topic, count as f32)))
    }

    pub(super) fn redraw_authors(&mut self, tokens: &mut Tokens<'_>, rng: &mut Rng) {
        self.offers.redraw(tokens, self.authors.shared(), rng);
    }

    pub(super) fn redraw_topics(&mut self, mut tokens: Tokens<'_>, rng: &mut Rng) {
        // One length for both spares a bounds check.
        tokens.bylines = &tokens.bylines[..tokens.len()];
        let (urn, counts) = (&mut *self.urn, self.authors.shared());
        urn.fill(tokens.assignments.iter().map(|assignment| assignment.topic()), &mut self.topic_totals);
        // Tokens that lie a quarter apart seldom have one author.
        let quarter = if tokens.len() >= FEWEST_FOR_FOURS { tokens.len() / 4 } else { 0 };
        for a in 0..quarter {
            let [b, c, d] = [a + quarter, a + 2 * quarter, a + 3 * quarter];
            let authors = [tokens.author(a), tokens.author(b), tokens.author(c), tokens.author(d)];
            let topics = [tokens.topic(a), tokens.topic(b), tokens.topic(c), tokens.topic(d)];
            let topics = urn.redraw_four(topics, authors, counts, rng);
            (0..4).for_each(|lane| tokens.set_topic(a + lane * quarter, topics[lane]));
        }
        let mut authors = [0; BATCH];
        for batch in tokens.batches(4 * quarter) {
            authors.iter_mut().zip(batch.clone()).for_each(|(author, token)| *author = tokens.author(token));
            counts.prefetch_rows(&authors[..batch.len()]);
            for (token, &author) in batch.zip(&authors) {
                tokens.set_topic(token, urn.redraw(tokens.topic(token), author, counts, rng));
            }
        }
        urn.counts().for_each(|(topic, count)| self.topic_totals[usize::from(topic)] += count as i32);
    }

    /// The same under a guide, which leaves so few topics to a token that the plain formula is quickest.
    pub(super) fn redraw_guided(
        &mut self,
        is_general: bool,
        signers: &[GuidedSigner],
        mut tokens: Tokens<'_>,
        rng: &mut Rng,
    ) {
        let (of_word, totals) = (&mut self.guided_counts[..], &mut self.topic_totals[..]);
        of_word.fill(0);
        tokens.assignments.iter().for_each(|assignment| of_word[assignment.topic()] += 1);
        if is_general {
            return;
        }
        let authors = self.authors.shared();
        let mut looked_up = [GuidedSigner::default(); BATCH];
        for batch in tokens.batches(0) {
            looked_up
                .iter_mut()
                .zip(batch.clone())
                .for_each(|(found, token)| *found = signers[tokens.signer(token)]);
            let pairs =
                |signer: &GuidedSigner| signer.topics.map(|topic| (signer.author as usize, topic.into()));
            authors.prefetch(looked_up[..batch.len()].iter().flat_map(pairs));
            for (token, signer) in batch.zip(&looked_up) {
                let (of_author, old) = (authors.row(signer.author as usize), tokens.topic(token));
                (of_word[old], totals[old]) = (of_word[old] - 1, totals[old] - 1);
                add(&of_author[old], -1);
                let topics = signer.topics.map(usize::from);
                let counts =
                    |of: &[i32]| floats([of[topics[0]], of[topics[1]], of[topics[2]], of[topics[3]]]);
                let phi = (counts(of_word) + self.urn.beta) / (counts(totals) + self.beta_sum);
                let [a, b, c, d] = (f32x4::from_array(signer.weights)
                    * phi
                    * (gather(of_author, signer.topics) + self.alpha))
                    .to_array();
                let point = unit(rng.next_u32()) * (a + b + c + d);
                let new = topics
                    [usize::from(a <= point) + usize::from(a + b <= point) + usize::from(a + b + c <= point)];
                (of_word[new], totals[new]) = (of_word[new] + 1, totals[new] + 1);
                add(&of_author[new], 1);
                tokens.set_topic(token, new);
            }
        }
    }
}
