//! Papers and their authors, and how they become the numbers that models read.

mod archive;
mod basis;
mod dataset;
pub(crate) mod duplicates;
mod fingerprints;
pub(crate) mod identity;
pub(crate) mod in_transit;
mod interner;
mod lexicon;
mod listing;
mod papers;
pub(crate) mod passages;
mod ragged;
mod record;
pub(crate) mod split;
pub(crate) mod stop_words;
mod stored;
pub(crate) mod tokens;
mod vocabulary;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::archive::{Archive, Origin};
pub(crate) use self::basis::{Basis, MOST_WORDS_IN_PAGE};
pub(crate) use self::dataset::{AuthorScorer, Dataset, Text};
pub(crate) use self::fingerprints::Fingerprints;
use self::identity::Change;
pub(crate) use self::interner::Interner;
pub(crate) use self::lexicon::Lexicon;
pub use self::listing::WordScore;
pub(crate) use self::listing::{AuthorLine, PaperLine};
use self::papers::Papers;
pub(crate) use self::papers::{Correction, PaperEdit, Source};
pub(crate) use self::ragged::{Filling, Ragged};
pub use self::record::{Name, Record};
pub(crate) use self::stored::StoredCorpus;
pub(crate) use self::vocabulary::Vocabulary;
pub use self::vocabulary::WordSettings;
use crate::stored::checksum;

/// A paper, for as long as the project lives. Never a model's row.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Tsify,
)]
pub(crate) struct PaperId(pub(crate) u32);

/// A person, for as long as the project lives. Never a model's row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Tsify)]
pub(crate) struct AuthorId(pub(crate) u32);

/// The records as they were read, and the papers and people that follow from them and the user's edits.
#[derive(Default, Clone)]
pub(crate) struct Corpus {
    archive: Archive,
    papers: Papers,
    authorship: identity::Authorship,
    /// Checksums of the papers' words, and of all else about them. A name fix changes only the second.
    text_revision: u32,
    revision: u32,
    lexicon: OnceLock<Arc<Lexicon>>,
}

impl Corpus {
    /// Keeps records for a [`PaperEdit::Read`] to bring in, and gives the reading's number.
    pub(crate) fn keep_reading(&mut self, records: Vec<Record>, places: Option<Vec<u32>>) -> u32 {
        self.archive.add(records, places, false)
    }

    /// Works out the papers anew. [`Self::replay_names`] must follow.
    pub(crate) fn replay_papers(&mut self, edits: &[&PaperEdit]) {
        self.papers = Papers::new(&mut self.archive, edits);
        let texts = self.papers().map(|paper| (paper, &self.record(paper).title, self.record(paper).body()));
        let text_revision = checksum(&texts.collect::<Vec<_>>());
        if std::mem::replace(&mut self.text_revision, text_revision) != text_revision {
            self.lexicon.take();
        }
        self.resolve_names();
    }

    /// `is_grouped` says whether the stored grouping comes between the names as written and the changes.
    pub(crate) fn replay_names(&mut self, changes: &[&Change], is_grouped: bool) {
        self.apply_changes(changes, is_grouped);
        let details = |paper| {
            let Record { year, document, fields, .. } = self.record(paper);
            (year, document, fields, self.byline(paper))
        };
        self.revision = checksum(&(self.text_revision, self.papers().map(details).collect::<Vec<_>>()));
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    pub(crate) fn text_revision(&self) -> u32 {
        self.text_revision
    }

    /// By number, in the order in which they were added.
    pub(crate) fn sources(&self) -> &BTreeMap<u32, Source> {
        &self.papers.sources
    }

    pub(crate) fn records_read(&self, reading: u32) -> &[Arc<Record>] {
        let reading = &self.archive.readings[reading as usize];
        &self.archive.records[reading.start..][..reading.places.len()]
    }

    /// The paper that each source and place in it stands for now, or the first of its passages.
    pub(crate) fn papers_by_place(&self) -> BTreeMap<(u32, u32), PaperId> {
        let first = |(origin, paper): (&Origin, PaperId)| match *origin {
            Origin::Record(source, place) => {
                Some(((source, place), *self.papers.now(&self.archive, paper).first()?))
            }
            Origin::Passage(..) => None,
        };
        self.archive.origins.iter().zip((0..).map(PaperId)).filter_map(first).collect()
    }

    pub(crate) fn records(&self) -> impl ExactSizeIterator<Item = &Record> + Clone {
        self.papers().map(|paper| self.record(paper))
    }

    /// One for each id, and blank where that is not in use.
    pub(crate) fn records_by_id(&self) -> Vec<Arc<Record>> {
        let (blank, end) = (Arc::default(), self.papers().max().map_or(0, |last| last.0 as usize + 1));
        let ids = self.papers.records[..end].iter().zip(&self.papers.is_present);
        ids.map(|(record, &is_present)| Arc::clone(if is_present { record } else { &blank })).collect()
    }

    /// Also of a paper that has been removed, which older models and results may still know.
    pub(crate) fn record(&self, paper: PaperId) -> &Record {
        &self.papers.records[paper.0 as usize]
    }

    /// In the order of their files.
    pub(crate) fn papers(&self) -> impl ExactSizeIterator<Item = PaperId> + Clone {
        self.papers.present.iter().copied()
    }

    pub(crate) fn has(&self, paper: PaperId) -> bool {
        self.papers.is_present.get(paper.0 as usize) == Some(&true)
    }

    /// The text that a passage was cut from, or else the paper itself.
    pub(crate) fn whole(&self, paper: PaperId) -> PaperId {
        self.papers.whole_now(&self.archive, paper)
    }

    /// One paper for each text, however many passages that was cut into: the first.
    pub(crate) fn works(&self) -> impl Iterator<Item = PaperId> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.papers()
            .filter(move |&paper| self.record(paper).document.as_ref().is_none_or(|text| seen.insert(text)))
    }

    /// For each text that some papers are, or are passages of, their places in the list.
    pub(crate) fn documents(&self, papers: &[PaperId]) -> Vec<Vec<usize>> {
        let (mut documents, mut numbers) = (Vec::new(), BTreeMap::new());
        for (place, &paper) in papers.iter().enumerate() {
            // A source may itself say that several records are one document.
            let whole = self.whole(paper);
            let key = self.record(whole).document.as_deref().ok_or(whole);
            let number = *numbers.entry(key).or_insert(documents.len());
            documents.resize_with(documents.len().max(number + 1), Vec::new);
            documents[number].push(place);
        }
        documents
    }

    pub(crate) fn document_count(&self) -> usize {
        self.count_texts(self.papers())
    }

    /// The passages of one text count once.
    pub(crate) fn count_texts(&self, papers: impl ExactSizeIterator<Item = PaperId>) -> usize {
        let count = papers.len();
        let passages: Vec<_> = papers.filter(|&paper| self.record(paper).document.is_some()).collect();
        count - passages.len() + self.documents(&passages).len()
    }

    /// The texts that have no authors, each as its passages. Those that a shared page left out cannot be judged.
    pub(crate) fn unsigned_documents(&self) -> Vec<Vec<&Record>> {
        let unsigned = self.papers().filter(|&paper| self.byline(paper).is_empty());
        let records: Vec<_> =
            unsigned.map(|paper| self.record(paper)).filter(|record| record.left_out.is_none()).collect();
        records.chunk_by(|a, b| a.document.is_some() && a.document == b.document).map(Vec::from).collect()
    }

    /// Every paper's words, tokenised once for all vocabularies.
    pub(crate) fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| Lexicon::new(self.records_by_id().iter().map(Arc::as_ref)).into())
    }
}

impl FromIterator<Record> for Corpus {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut corpus = Self::default();
        let source = corpus.keep_reading(records.into_iter().collect(), None);
        corpus.replay_papers(&[&PaperEdit::Read { source, reading: source }]);
        corpus.replay_names(&[], false);
        corpus
    }
}
