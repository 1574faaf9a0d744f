//! The corpus as a project file holds it, and copies of it that have no history.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::archive::{Archive, Origin};
use super::identity::{Grouping, Register};
use super::{AuthorId, Corpus, PaperEdit, PaperId, Record};

/// All that the edits are replayed on.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCorpus<'a> {
    records: Cow<'a, [Arc<Record>]>,
    readings: Cow<'a, [super::archive::Reading]>,
    origins: Cow<'a, [Origin]>,
    twins: Cow<'a, BTreeSet<(PaperId, PaperId)>>,
    register: Cow<'a, Register>,
    grouping: Cow<'a, Grouping>,
}

impl<'a> From<&'a Corpus> for StoredCorpus<'a> {
    fn from(Corpus { archive, authorship, .. }: &'a Corpus) -> Self {
        Self {
            records: Cow::Borrowed(&archive.records),
            readings: Cow::Borrowed(&archive.readings),
            origins: Cow::Borrowed(&archive.origins),
            twins: Cow::Borrowed(&archive.twins),
            register: Cow::Borrowed(&authorship.register),
            grouping: Cow::Borrowed(&authorship.grouping),
        }
    }
}

impl From<StoredCorpus<'_>> for Corpus {
    fn from(stored: StoredCorpus<'_>) -> Self {
        let archive = Archive {
            records: stored.records.into_owned(),
            readings: stored.readings.into_owned(),
            origins: stored.origins.into_owned(),
            twins: stored.twins.into_owned(),
        };
        let mut corpus = Self { archive, authorship: stored.register.into_owned().into(), ..Self::default() };
        corpus.authorship.grouping = stored.grouping.into_owned();
        corpus
    }
}

impl Corpus {
    /// A corpus whose papers have given ids below `id_count`, a source for each list, and the edits that add them.
    pub(crate) fn with_ids(
        sources: Vec<Vec<(PaperId, Record)>>,
        id_count: usize,
        register: Register,
    ) -> (Self, Vec<PaperEdit>) {
        let mut archive = Archive {
            origins: (0..id_count as u32).map(|id| Origin::Record(u32::MAX, id)).collect(),
            ..Archive::default()
        };
        let mut edits = Vec::new();
        for papers in sources {
            let (places, records): (Vec<_>, _) =
                papers.into_iter().map(|(id, record)| (id.0, record)).unzip();
            let source = archive.readings.len() as u32;
            places.iter().for_each(|&id| archive.origins[id as usize] = Origin::Record(source, id));
            edits.push(PaperEdit::Read { source, reading: archive.add(records, Some(places), true) });
        }
        (Self { archive, authorship: register.into(), ..Self::default() }, edits)
    }

    /// The corpus as it is now, under the same ids, with no trace of files or edits. `keep` says what stays of
    /// each record. Of those who have no paper, only the `still_named` keep their names.
    pub(crate) fn flattened(
        &self,
        keep: impl Fn(PaperId, &Record) -> Record,
        still_named: &[AuthorId],
    ) -> (Self, Vec<PaperEdit>) {
        let (register, names) = self.bare_register(still_named);
        let paper = |paper| {
            let authors = self.byline(paper).iter().map(|author| names[author.0 as usize].clone()).collect();
            (paper, Record { authors, ..keep(paper, self.record(paper)) })
        };
        Self::with_ids(vec![self.papers().map(paper).collect()], self.archive.origins.len(), register)
    }
}
