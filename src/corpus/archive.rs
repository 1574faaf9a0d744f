//! The records as they were read. They only ever grow, and so the ids of papers last.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PaperId, Record};
use crate::stored::stored;

#[derive(Default, Clone)]
pub(super) struct Archive {
    pub(super) records: Vec<Arc<Record>>,
    pub(super) readings: Vec<Reading>,
    /// What each [`PaperId`] stands for.
    pub(super) origins: Vec<Origin>,
    /// Papers that were once merged. When one's file is removed, its corrections pass to the other.
    pub(super) twins: BTreeSet<(PaperId, PaperId)>,
}

/// One reading of a file, or of a folder's texts. A source has the number of its first reading.
#[derive(Clone)]
pub(super) struct Reading {
    /// The place of its first record in the archive.
    pub(super) start: usize,
    /// For each record, a number that is the same in every reading of the source, such as its line in a table.
    pub(super) places: Vec<u32>,
    /// Whether duplicates among its records have been merged already.
    pub(super) is_distinct: bool,
}
stored!(Reading { "start": start, "places": places, "is_distinct": is_distinct });

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Origin {
    /// A source and a place in it.
    #[serde(rename = "record")]
    Record(u32, u32),
    /// A paper and the number of one of its passages.
    #[serde(rename = "passage")]
    Passage(PaperId, u32),
}

impl Archive {
    pub(super) fn add(&mut self, records: Vec<Record>, places: Option<Vec<u32>>, is_distinct: bool) -> u32 {
        let places = places.unwrap_or_else(|| (0..records.len() as u32).collect());
        self.readings.push(Reading { start: self.records.len(), places, is_distinct });
        self.records.extend(records.into_iter().map(Arc::new));
        self.readings.len() as u32 - 1
    }

    /// The paper that a passage was cut from, or else the paper itself.
    pub(super) fn whole(&self, paper: PaperId) -> PaperId {
        match self.origins[paper.0 as usize] {
            Origin::Passage(whole, _) => whole,
            Origin::Record(..) => paper,
        }
    }
}
