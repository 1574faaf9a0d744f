//! The papers that follow from the records as read and the user's edits.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::archive::{Archive, Origin};
use super::duplicates::Merger;
use super::{Name, PaperId, Record, passages};

/// An edit of a passage is one of the whole text that it was cut from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum PaperEdit {
    /// Adds a source, or puts another reading in the place of its last.
    Read {
        source: u32,
        reading: u32,
    },
    RemoveSource(u32),
    /// `None` keeps the source's texts whole.
    Cut {
        source: u32,
        words: Option<u32>,
    },
    /// A record is no duplicate of any other.
    Separate(PaperId),
    Remove(PaperId),
    Correct(PaperId, Correction),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Correction {
    Title(String),
    Text(String),
    Year(Option<i32>),
    Byline(Vec<Name>),
}

/// A source that is part of the corpus.
#[derive(Clone, Default)]
pub(crate) struct Source {
    pub(crate) reading: u32,
    pub(crate) passage_words: Option<u32>,
    /// Its duplicates: each one's id and record, and the paper that it was merged into.
    pub(crate) merged: Vec<(PaperId, Arc<Record>, PaperId)>,
}

#[derive(Default, Clone)]
pub(super) struct Papers {
    pub(super) sources: BTreeMap<u32, Source>,
    /// The papers of the corpus, in the order of their files.
    pub(super) present: Vec<PaperId>,
    /// For each id, whether it is among those.
    pub(super) is_present: Vec<bool>,
    /// For each id. That of a paper whose file was removed is blank.
    pub(super) records: Vec<Arc<Record>>,
    /// The paper that stands for a duplicate.
    kept: FxHashMap<PaperId, PaperId>,
    passages: FxHashMap<PaperId, Vec<PaperId>>,
}

/// Hands out the ids of papers, the same each time.
struct Ids<'a> {
    known: FxHashMap<Origin, PaperId>,
    origins: &'a mut Vec<Origin>,
}

impl Ids<'_> {
    fn of(&mut self, origin: Origin) -> PaperId {
        *self.known.entry(origin).or_insert_with(|| {
            self.origins.push(origin);
            PaperId(self.origins.len() as u32 - 1)
        })
    }
}

impl Papers {
    pub(super) fn new(archive: &mut Archive, edits: &[&PaperEdit]) -> Self {
        let mut papers = Self { sources: sources(edits), ..Self::default() };
        let mut origins = std::mem::take(&mut archive.origins);
        let mut ids =
            Ids { known: origins.iter().copied().zip((0..).map(PaperId)).collect(), origins: &mut origins };
        let wholes = papers.merge(archive, edits, &mut ids);
        archive.origins = ids.origins.clone();

        let mut removed = FxHashSet::default();
        for edit in edits {
            match edit {
                PaperEdit::Remove(paper) => _ = removed.insert(papers.whole_now(archive, *paper)),
                PaperEdit::Correct(paper, correction) => {
                    let paper = papers.whole_now(archive, *paper);
                    correction.apply(Arc::make_mut(&mut papers.records[paper.0 as usize]));
                }
                _ => {}
            }
        }
        for (whole, source) in wholes.into_iter().filter(|(whole, _)| !removed.contains(whole)) {
            papers.add(whole, papers.sources[&source].passage_words, &mut ids);
        }
        archive.origins = origins;
        papers.records.resize(archive.origins.len(), Arc::default());
        papers.is_present = vec![false; archive.origins.len()];
        papers.present.iter().for_each(|paper| papers.is_present[paper.0 as usize] = true);
        papers
    }

    /// Gives the distinct papers, each with its source.
    fn merge(
        &mut self,
        archive: &mut Archive,
        edits: &[&PaperEdit],
        ids: &mut Ids<'_>,
    ) -> Vec<(PaperId, u32)> {
        let separate = |edit: &&PaperEdit| match edit {
            PaperEdit::Separate(paper) => Some(ids.origins[paper.0 as usize]),
            _ => None,
        };
        let separate: FxHashSet<_> = edits.iter().filter_map(separate).collect();
        let (mut merger, mut wholes, mut duplicates) = (Merger::default(), Vec::new(), Vec::new());
        for (&source, Source { reading, .. }) in &self.sources {
            let reading = &archive.readings[*reading as usize];
            let own = if reading.is_distinct { wholes.len() } else { usize::MAX };
            merger.start_source();
            for (&place, record) in reading.places.iter().zip(&archive.records[reading.start..]) {
                let origin = Origin::Record(source, place);
                match merger.add(Arc::clone(record), |other| other < own && !separate.contains(&origin)) {
                    Some(twin) => duplicates.push((source, origin, record, twin)),
                    None => wholes.push((ids.of(origin), source)),
                }
            }
        }
        for (source, origin, record, twin) in duplicates {
            let (duplicate, kept) = (ids.of(origin), wholes[twin].0);
            self.kept.insert(duplicate, kept);
            archive.twins.insert((kept, duplicate));
            self.sources.entry(source).or_default().merged.push((duplicate, Arc::clone(record), kept));
        }
        let distinct: FxHashSet<_> = wholes.iter().map(|&(paper, _)| paper).collect();
        for &(first, twin) in archive.twins.iter().filter(|(first, _)| !distinct.contains(first)) {
            let kept = self.kept.get(&twin).or(distinct.get(&twin)).copied();
            self.kept.extend(kept.filter(|_| !self.kept.contains_key(&first)).map(|kept| (first, kept)));
        }
        self.records = vec![Arc::default(); ids.origins.len()];
        wholes
            .iter()
            .zip(merger.papers)
            .for_each(|((paper, _), record)| self.records[paper.0 as usize] = record);
        wholes
    }

    fn add(&mut self, whole: PaperId, passage_words: Option<u32>, ids: &mut Ids<'_>) {
        let cut =
            |words| passages::cut(Record::clone(&self.records[whole.0 as usize]), words as usize).collect();
        let parts: Vec<_> = passage_words.map(cut).unwrap_or_default();
        if parts.len() < 2 {
            return self.present.push(whole);
        }
        for (number, part) in (0..).zip(parts) {
            let passage = ids.of(Origin::Passage(whole, number));
            self.records.resize(ids.origins.len(), Arc::default());
            self.records[passage.0 as usize] = part.into();
            self.passages.entry(whole).or_default().push(passage);
            self.present.push(passage);
        }
    }

    /// The whole text that an id stands for, now that duplicates are merged.
    pub(super) fn whole_now(&self, archive: &Archive, paper: PaperId) -> PaperId {
        let whole = archive.whole(paper);
        self.kept.get(&whole).copied().unwrap_or(whole)
    }

    /// The papers of the corpus that an id stands for: all passages of its text, or none if that was removed.
    pub(super) fn now(&self, archive: &Archive, paper: PaperId) -> Vec<PaperId> {
        let whole = self.whole_now(archive, paper);
        let uncut = || self.is_present[whole.0 as usize].then_some(whole).into_iter().collect();
        self.passages.get(&whole).cloned().unwrap_or_else(uncut)
    }
}

fn sources(edits: &[&PaperEdit]) -> BTreeMap<u32, Source> {
    let mut sources = BTreeMap::new();
    for &edit in edits {
        match *edit {
            PaperEdit::Read { source, reading } if source == reading => {
                sources.insert(source, Source { reading, ..Source::default() });
            }
            PaperEdit::Read { source, reading } => {
                _ = sources.entry(source).and_modify(|s| s.reading = reading)
            }
            PaperEdit::Cut { source, words } => {
                _ = sources.entry(source).and_modify(|s| s.passage_words = words)
            }
            PaperEdit::RemoveSource(source) => _ = sources.remove(&source),
            PaperEdit::Separate(_) | PaperEdit::Remove(_) | PaperEdit::Correct(..) => {}
        }
    }
    sources
}

impl Correction {
    fn apply(&self, record: &mut Record) {
        match self.clone() {
            Self::Title(title) => record.set_title(title),
            Self::Text(text) => (record.text, record.left_out, record.left_out_terms) = (text, None, None),
            Self::Year(year) => record.year = year,
            Self::Byline(names) => record.authors = names,
        }
    }
}

impl PaperEdit {
    /// Whether this edit leaves nothing to be seen of an earlier one.
    pub(crate) fn hides(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Correct(one, new), Self::Correct(other, old)) => {
                one == other && std::mem::discriminant(new) == std::mem::discriminant(old)
            }
            (Self::Cut { source, .. }, Self::Cut { source: other, .. }) => source == other,
            (Self::Read { source, .. }, Self::Read { source: other, reading }) => {
                source == other && other != reading
            }
            _ => false,
        }
    }
}
