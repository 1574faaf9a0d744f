//! The tokens of one word, as the sampler sees them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::urn::MOST_TOPICS;
use crate::corpus::Ragged;

/// The tokens whose authors are looked up together, so that their cache misses overlap.
pub(super) const BATCH: usize = 64;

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

/// A place in a byline, with all that a draw needs to know of it. More would crowd the cache.
#[derive(Clone, Copy)]
pub(super) struct Signer {
    pub(super) author: u32,
    pub(super) coauthors: u32,
}

impl Signer {
    /// Those of all bylines, end to end.
    pub(super) fn all(bylines: &Ragged<u32>) -> Vec<Self> {
        let signers = bylines.rows().flat_map(|byline| {
            byline.iter().map(|&author| Self { author, coauthors: byline.len() as u32 - 1 })
        });
        signers.collect()
    }
}

pub(super) struct Tokens<'a> {
    /// Where each one's byline starts among the signers.
    pub(super) bylines: &'a [u32],
    pub(super) assignments: &'a mut [Assignment],
    pub(super) signers: &'a [Signer],
}

impl Tokens<'_> {
    pub(super) fn len(&self) -> usize {
        self.assignments.len()
    }

    /// Its number among the signers.
    #[inline(always)]
    pub(super) fn signer(&self, token: usize) -> usize {
        self.bylines[token] as usize + self.assignments[token].place()
    }

    #[inline(always)]
    pub(super) fn author(&self, token: usize) -> usize {
        self.signers[self.signer(token)].author as usize
    }

    #[inline(always)]
    pub(super) fn topic(&self, token: usize) -> usize {
        self.assignments[token].topic()
    }

    #[inline(always)]
    pub(super) fn set_topic(&mut self, token: usize, topic: usize) {
        self.assignments[token] = Assignment::new(self.assignments[token].place(), topic);
    }

    pub(super) fn batches(&self, first: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let end = self.len();
        (first..end).step_by(BATCH).map(move |start| start..end.min(start + BATCH))
    }
}
