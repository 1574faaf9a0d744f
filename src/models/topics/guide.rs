//! The few topics that each paper's words may have.
//!
//! Left to itself, the sampler drifts to topics of equal size that mix subjects with the vocabulary of the genre.
//! A guide multiplies P(a, t) by a fixed weight ψ of the topic in the token's paper, which is zero for all but
//! three topics and the background. Stock words can only be background.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::nmf::factorise;
use crate::corpus::{Dataset, Ragged};
use crate::job::Script;
use crate::math::{Rng, best_rows};
use crate::stored::stored;
use crate::vectors::sparse::Entry;

/// Three subjects, the strongest first, and the background.
pub(super) const CHOICES: usize = 4;
/// Against 1 for a paper's strongest subject.
const BACKGROUND_WEIGHT: f32 = 0.1;
/// A word is no stock word if one topic has this much more of it than chance, on a scale where 1 is all of it.
const CONCENTRATION: f32 = 0.35;
const FEWEST_USES: usize = 5;

/// What a guide is made from.
#[derive(Serialize, Deserialize)]
pub(crate) struct Subjects {
    /// For each paper row, its terms at length one.
    pub(crate) vectors: Ragged<Entry>,
    /// For each word.
    pub(crate) is_general: Vec<bool>,
    /// The words that can only be background, wherever they occur.
    pub(crate) barred: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Guide {
    /// For each paper row, topics with their ψ.
    pub(super) choices: Vec<[(u16, f32); CHOICES]>,
    pub(super) is_general: Vec<bool>,
}
stored!(Guide { "choices": choices, "is_general": is_general });

/// A signer with the choices of their paper, so that a draw finds both in one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct GuidedSigner {
    pub(super) author: u32,
    pub(super) topics: [u16; CHOICES],
    pub(super) weights: [f32; CHOICES],
}

impl Guide {
    /// The topics are numbered from the largest, and the background comes after them.
    pub(super) fn find(
        subjects: Arc<Subjects>,
        dataset: Arc<Dataset>,
        topics: usize,
        rng: Rng,
    ) -> Script<Self> {
        Script::new(move |pace| async move {
            let weights = factorise(&subjects.vectors, topics, rng, &pace).await;
            let strongest: Vec<_> =
                weights.chunks_exact(topics).map(|row| best_rows(row, CHOICES - 1)).collect();
            let mut sizes = vec![0.0; topics];
            strongest.iter().for_each(|own| sizes[own[0].0 as usize] += f32::from(own[0].1 > 0.0));
            let mut numbers = vec![0; topics];
            (0..)
                .zip(best_rows(&sizes, topics))
                .for_each(|(number, (topic, _))| numbers[topic as usize] = number);
            let choices = |own: &Vec<(u32, f32)>| {
                let mut choices = [(topics as u16, 0.0); CHOICES];
                for (choice, &(topic, weight)) in choices.iter_mut().zip(own).filter(|(_, own)| own.1 > 0.0) {
                    let share = weight / own[0].1;
                    *choice = (numbers[topic as usize], share * share * share);
                }
                choices[CHOICES - 1].1 = BACKGROUND_WEIGHT;
                choices
            };
            let mut guide = Self {
                choices: strongest.iter().map(choices).collect(),
                is_general: subjects.is_general.clone(),
            };
            guide.release_concentrated_words(&dataset, topics);
            subjects.barred.iter().for_each(|&word| guide.is_general[word as usize] = true);
            Ok(guide)
        })
    }

    /// A word that keeps to the papers of one topic belongs to it, even if they do not repeat it.
    fn release_concentrated_words(&mut self, dataset: &Dataset, topics: usize) {
        let shares = |papers: &[u32]| {
            let mut counts = vec![0u32; topics + 1];
            papers.iter().for_each(|&paper| counts[usize::from(self.choices[paper as usize][0].0)] += 1);
            counts[..topics].iter().map(|&count| count as f32 / papers.len() as f32).collect::<Vec<_>>()
        };
        let papers_by_word = dataset.words.transposed(dataset.word_count);
        let usual = shares(papers_by_word.items());
        for (is_general, papers) in self.is_general.iter_mut().zip(papers_by_word.rows()) {
            if *is_general && papers.len() >= FEWEST_USES {
                *is_general = shares(papers)
                    .iter()
                    .zip(&usual)
                    .all(|(own, usual)| own - usual <= CONCENTRATION * (1.0 - usual));
            }
        }
    }

    pub(super) fn for_signer(&self, author: u32, paper: u32) -> GuidedSigner {
        let choices = self.choices[paper as usize];
        GuidedSigner {
            author,
            topics: choices.map(|(topic, _)| topic),
            weights: choices.map(|(_, weight)| weight),
        }
    }

    /// Where a token starts.
    pub(super) fn first_topic(&self, word: usize, paper: usize) -> usize {
        self.choices[paper][if self.is_general[word] { CHOICES - 1 } else { 0 }].0.into()
    }
}
