//! The Gibbs sampler's inner loop.
//!
//! Tokens are visited word by word, and their authors and topics are redrawn in turn. So only one
//! word's topic counts exist at a time, and a draw costs what that word has topics in use.

use std::hint::select_unpredictable;
use std::ops::Range;

use rand::Rng as _;
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::author_counts::AuthorCounts;
use super::guide::{CHOICES, Guide};
use super::urn::{MOST_TOPICS, WordUrn, floats, unit};
use super::{Sampling, TopicPlan};
use crate::corpus::{Dataset, Ragged};
use crate::math::Rng;

/// The tokens whose authors are looked up together, so that their cache misses overlap.
const BATCH: usize = 64;
/// Neighbouring tokens are often of one paper, and the draw of one's author would wait for that of the last.
const AUTHOR_STRIDE: usize = 4;
/// With fewer tokens of a word, too many of the draws made four at once would have to be made again.
const FEWEST_FOR_FOURS: usize = 50;

/// A token's topic, and its author's place in the byline.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Assignment(u32);

impl Assignment {
    pub(super) fn new(place: usize, topic: usize) -> Self {
        Self((place * MOST_TOPICS + topic) as u32)
    }

    pub(super) fn place(self) -> usize {
        self.0 as usize / MOST_TOPICS
    }

    pub(super) fn topic(self) -> usize {
        self.0 as usize % MOST_TOPICS
    }
}

/// The tokens of one word.
pub(super) struct Tokens<'a> {
    pub(super) papers: &'a [u32],
    pub(super) assignments: &'a mut [Assignment],
    pub(super) bylines: &'a Ragged<u32>,
}

impl Tokens<'_> {
    fn len(&self) -> usize {
        self.papers.len()
    }

    #[inline(always)]
    fn author(&self, token: usize) -> usize {
        self.bylines[self.papers[token] as usize][self.assignments[token].place()] as usize
    }

    #[inline(always)]
    fn topic(&self, token: usize) -> usize {
        self.assignments[token].topic()
    }

    #[inline(always)]
    fn set_topic(&mut self, token: usize, topic: usize) {
        self.assignments[token] = Assignment::new(self.assignments[token].place(), topic);
    }

    fn batches(&self, first: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let end = self.len();
        (first..end).step_by(BATCH).map(move |start| start..end.min(start + BATCH))
    }
}

/// The offer of a token to another author of its paper.
#[derive(Clone, Copy, Default)]
struct Offer {
    token: u32,
    own: u32,
    other: u32,
    if_taken: Assignment,
    point: f32,
}

pub(super) struct Sampler {
    alpha: f32,
    authors: AuthorCounts,
    /// n_t.
    topic_totals: Vec<i32>,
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

    /// Each is a Gibbs draw between the present author and one other, picked uniformly. That leaves the
    /// posterior as it is, like a draw among all of them, and costs the same for a byline of any length.
    pub(super) fn redraw_authors(&mut self, tokens: &mut Tokens<'_>, rng: &mut Rng) {
        let (alpha, alpha_sum) = (self.alpha, self.alpha * self.topic_totals.len() as f32);
        let mut offers = [Offer::default(); BATCH];
        for batch in tokens.batches(0) {
            let mut count = 0;
            for token in batch {
                let (byline, now) =
                    (&tokens.bylines[tokens.papers[token] as usize], tokens.assignments[token]);
                let bits = rng.next_u64();
                let place = another_place(now.place(), byline.len(), bits as u32);
                let (own, other, if_taken) =
                    (byline[now.place()], byline[place], Assignment::new(place, now.topic()));
                offers[count % BATCH] =
                    Offer { token: token as u32, own, other, if_taken, point: unit(bits) };
                count += usize::from(own != other);
            }
            let offers = &offers[..count];
            let pairs = |offer: &Offer| {
                [offer.own, offer.other].map(|author| (author as usize, offer.if_taken.topic()))
            };
            self.authors.prefetch(offers.iter().flat_map(pairs));
            for first in 0..AUTHOR_STRIDE.min(count) {
                for offer in offers[first..].iter().step_by(AUTHOR_STRIDE) {
                    let (own, other, topic) =
                        (offer.own as usize, offer.other as usize, offer.if_taken.topic());
                    let (own_cell, other_cell) =
                        (self.authors.cell(own, topic), self.authors.cell(other, topic));
                    let (counts, totals) = (&mut self.authors.cells[..], &mut self.authors.totals[..]);
                    let [a, b, c, d] = [counts[own_cell], counts[other_cell], totals[own], totals[other]];
                    let stay = ((a - 1) as f32 + alpha) * (d as f32 + alpha_sum);
                    let leave = (b as f32 + alpha) * ((c - 1) as f32 + alpha_sum);
                    let leaves = offer.point * (stay + leave) < leave;
                    let moved = i32::from(leaves);
                    (counts[own_cell], counts[other_cell]) = (a - moved, b + moved);
                    (totals[own], totals[other]) = (c - moved, d + moved);
                    let assignment = &mut tokens.assignments[offer.token as usize];
                    *assignment = select_unpredictable(leaves, offer.if_taken, *assignment);
                }
            }
        }
    }

    pub(super) fn redraw_topics(&mut self, tokens: &mut Tokens<'_>, rng: &mut Rng) {
        let urn = &mut *self.urn;
        urn.fill(tokens.assignments.iter().map(|assignment| assignment.topic()), &mut self.topic_totals);
        // Tokens that lie a quarter apart seldom have one author.
        let quarter = if tokens.len() >= FEWEST_FOR_FOURS { tokens.len() / 4 } else { 0 };
        for a in 0..quarter {
            let [b, c, d] = [a + quarter, a + 2 * quarter, a + 3 * quarter];
            let authors = [tokens.author(a), tokens.author(b), tokens.author(c), tokens.author(d)];
            let mut topics = [tokens.topic(a), tokens.topic(b), tokens.topic(c), tokens.topic(d)];
            urn.redraw_four(&mut topics, authors, &mut self.authors, rng);
            (0..4).for_each(|lane| tokens.set_topic(a + lane * quarter, topics[lane]));
        }
        let mut authors = [0; BATCH];
        for batch in tokens.batches(4 * quarter) {
            authors.iter_mut().zip(batch.clone()).for_each(|(author, token)| *author = tokens.author(token));
            self.authors.prefetch_rows(&authors[..batch.len()]);
            for (token, &author) in batch.zip(&authors) {
                tokens.set_topic(token, urn.redraw(tokens.topic(token), author, &mut self.authors, rng));
            }
        }
        urn.counts().for_each(|(topic, count)| self.topic_totals[usize::from(topic)] += count as i32);
    }

    /// The same under a guide, which leaves so few topics to a token that the plain formula is quickest.
    pub(super) fn redraw_guided(
        &mut self,
        guide: &Guide,
        word: usize,
        tokens: &mut Tokens<'_>,
        rng: &mut Rng,
    ) {
        let (of_word, totals) = (&mut self.guided_counts[..], &mut self.topic_totals[..]);
        of_word.fill(0);
        tokens.assignments.iter().for_each(|assignment| of_word[assignment.topic()] += 1);
        if guide.is_general[word] {
            return;
        }
        let mut looked_up = [(0, [(0, 0.0); CHOICES]); BATCH];
        for batch in tokens.batches(0) {
            for (found, token) in looked_up.iter_mut().zip(batch.clone()) {
                *found = (tokens.author(token), guide.choices[tokens.papers[token] as usize]);
            }
            let pairs = |&(author, choices): &(usize, [(u16, f32); CHOICES])| {
                choices.map(|(topic, _)| (author, topic.into()))
            };
            self.authors.prefetch(looked_up[..batch.len()].iter().flat_map(pairs));
            for (token, &(author, [a, b, c, d])) in batch.zip(&looked_up) {
                let (of_author, old) = (self.authors.row_mut(author), tokens.topic(token));
                (of_word[old], totals[old], of_author[old]) =
                    (of_word[old] - 1, totals[old] - 1, of_author[old] - 1);
                let topics = [usize::from(a.0), b.0.into(), c.0.into(), d.0.into()];
                let counts =
                    |of: &[i32]| floats([of[topics[0]], of[topics[1]], of[topics[2]], of[topics[3]]]);
                let phi = (counts(of_word) + self.urn.beta) / (counts(totals) + self.beta_sum);
                let [a, b, c, d] =
                    (f32x4::from_array([a.1, b.1, c.1, d.1]) * phi * (counts(of_author) + self.alpha))
                        .to_array();
                let point = unit(rng.next_u64()) * (a + b + c + d);
                let new = topics
                    [usize::from(a <= point) + usize::from(a + b <= point) + usize::from(a + b + c <= point)];
                (of_word[new], totals[new], of_author[new]) =
                    (of_word[new] + 1, totals[new] + 1, of_author[new] + 1);
                tokens.set_topic(token, new);
            }
        }
    }
}

/// Any place in a byline but the given one, unless there is no other.
fn another_place(place: usize, authors: usize, bits: u32) -> usize {
    let ahead = place + 1 + ((u64::from(bits) * (authors as u64 - 1)) >> 32) as usize;
    select_unpredictable(ahead < authors, ahead, ahead.wrapping_sub(authors))
}
