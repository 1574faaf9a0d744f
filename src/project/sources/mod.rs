//! The files that the corpus came from, and the words that it holds.

pub(crate) mod words;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Project;
use crate::corpus::Record;
use crate::error::{Error, Result};
use crate::import::{self, report::Report};

/// Papers with more words than this are worth cutting into passages.
const LONG_TEXT: usize = 2000;

#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct Sources {
    batches: Vec<Batch>,
}

/// The files that were added at one time.
#[derive(Clone, Serialize, Deserialize)]
struct Batch {
    papers_before: usize,
    report: Report,
}

/// What the page says after files were added.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Receipt {
    /// The place of these files among all that were ever added.
    batch: usize,
    added: usize,
    /// Among the added.
    without_authors: usize,
    merged: usize,
}

/// The corpus as the sum of its imports.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SourcesOverview {
    report: Report,
    papers_without_text: usize,
    long_texts: usize,
    years: Option<(i32, i32)>,
}

/// A paper in the list of all.
#[derive(Serialize, Tsify)]
pub(crate) struct PaperRow {
    id: u32,
    key: String,
    title: String,
    authors: String,
    year: Option<i32>,
    venue: Option<String>,
}

/// The first papers that match a query, and how many do.
#[derive(Serialize, Tsify)]
pub(crate) struct PaperList {
    rows: Vec<PaperRow>,
    total: usize,
}

impl Project {
    /// Adds what an import has read. The records come in the order of the report's files.
    pub(crate) fn add_import(&mut self, records: Vec<Record>, mut report: Report) -> Result<Receipt> {
        import::check_room(self.records().iter().chain(&records))?;
        let papers_before = self.records().len();
        let mut merged = self.edit_corpus(|corpus| corpus.add(records)).merged.into_iter();
        for file in &mut report.files {
            file.merged += merged.by_ref().take(file.read - file.merged).filter(|&merged| merged).count();
        }
        let added = &self.records()[papers_before..];
        let receipt = Receipt {
            batch: self.sources.batches.len(),
            added: added.len(),
            without_authors: added.iter().filter(|record| record.authors.is_empty()).count(),
            merged: report.total(|file| file.merged),
        };
        self.sources.batches.push(Batch { papers_before, report });
        Ok(receipt)
    }

    /// A new project with these settings and the papers from before a batch, so that files can be read again.
    pub(crate) fn before_batch(&self, batch: usize) -> Result<Self> {
        let gone = || Error::new("These files are no longer part of the project.");
        let papers =
            self.sources.batches.get(batch).and_then(|batch| self.records().get(..batch.papers_before));
        Ok(Self {
            corpus: papers.ok_or_else(gone)?.iter().cloned().collect(),
            settings: self.settings.clone(),
            revision: self.revision,
            topic_names: self.topic_names.clone(),
            reviewing: self.reviewing.for_another_corpus(),
            sources: Sources { batches: self.sources.batches[..batch].to_vec() },
            ..Self::default()
        })
    }

    pub(crate) fn sources_overview(&self) -> SourcesOverview {
        let mut report = Report::default();
        for batch in &self.sources.batches {
            report.files.extend_from_slice(&batch.report.files);
            report.problems.extend_from_slice(&batch.report.problems);
            report.unlisted_problems += batch.report.unlisted_problems;
        }
        let records = self.records();
        let years = || records.iter().filter_map(|record| record.year);
        let is_long = |record: &&Record| {
            record.text.len() > 3 * LONG_TEXT && record.text.split_whitespace().nth(LONG_TEXT).is_some()
        };
        SourcesOverview {
            report,
            papers_without_text: records.iter().filter(|record| record.text.is_empty()).count(),
            long_texts: records.iter().filter(is_long).count(),
            years: years().min().zip(years().max()),
        }
    }

    /// The papers whose title or byline holds the query.
    pub(crate) fn list_papers(&self, query: &str, count: usize) -> PaperList {
        let query = query.trim().to_lowercase();
        let holds = |text: &String| text.to_lowercase().contains(&query);
        let matches = |(_, record): &(u32, &Record)| {
            query.is_empty() || holds(&record.title) || record.authors.iter().any(|name| holds(&name.written))
        };
        let found: Vec<_> = (0..).zip(self.records()).filter(matches).collect();
        let row = |&(id, record): &(u32, &Record)| PaperRow {
            id,
            key: record.id.clone(),
            title: record.title.clone(),
            authors: record.authors.iter().map(|name| name.written.as_str()).collect::<Vec<_>>().join("; "),
            year: record.year,
            venue: record.fields.get("venue").cloned(),
        };
        PaperList { rows: found.iter().take(count).map(row).collect(), total: found.len() }
    }
}
