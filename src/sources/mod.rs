//! The files that the corpus came from, and the words that it holds.

pub(crate) mod export;
pub(crate) mod words;

use serde::Serialize;
use tsify::Tsify;

use crate::corpus::duplicates::Added;
use crate::corpus::stop_words::StopList;
use crate::corpus::{Corpus, Record};
use crate::error::{Result, error};
use crate::import;
use crate::import::report::Report;
use crate::stored::stored;
use crate::workspace::Workspace;

/// Papers with more words than this are worth cutting into passages.
const LONG_TEXT: usize = 2000;

#[derive(Default, Clone)]
pub(crate) struct Sources {
    batches: Vec<Batch>,
}
stored!(Sources { "batches": batches });

/// The files that were added at one time.
#[derive(Clone)]
struct Batch {
    papers_before: usize,
    report: Report,
}
stored!(Batch { "papers_before": papers_before, "report": report });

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
    /// The stop list that a new corpus got for its language.
    stop_list: Option<StopList>,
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

impl Sources {
    /// Adds what an import has read. The records come in the order of the report's files.
    pub(crate) fn add_import(
        &mut self,
        workspace: &mut Workspace,
        records: Vec<Record>,
        mut report: Report,
    ) -> Result<Receipt> {
        import::check_room(workspace.corpus().records().iter().chain(&records))?;
        let papers_before = workspace.corpus().records().len();
        let (added, stop_list) = add_records(workspace, records);
        let mut merged = added.merged.into_iter();
        for file in &mut report.files {
            file.merged += merged.by_ref().take(file.read - file.merged).filter(|&merged| merged).count();
        }
        let added = &workspace.corpus().records()[papers_before..];
        let receipt = Receipt {
            batch: self.batches.len(),
            added: added.len(),
            without_authors: added.iter().filter(|record| record.authors.is_empty()).count(),
            merged: report.total(|file| file.merged),
            stop_list,
        };
        self.batches.push(Batch { papers_before, report });
        Ok(receipt)
    }

    /// The sources and their papers as they were before a batch.
    pub(crate) fn before_batch(&self, corpus: &Corpus, batch: usize) -> Result<(Self, Corpus)> {
        let papers = self.batches.get(batch).and_then(|batch| corpus.records().get(..batch.papers_before));
        let papers =
            papers.ok_or_else(|| error!(NotFound, "These files are no longer part of the project."))?;
        Ok((Self { batches: self.batches[..batch].to_vec() }, papers.iter().cloned().collect()))
    }

    pub(crate) fn overview(&self, corpus: &Corpus) -> SourcesOverview {
        let mut report = Report::default();
        for batch in &self.batches {
            report.files.extend_from_slice(&batch.report.files);
            report.problems.extend_from_slice(&batch.report.problems);
            report.unlisted_problems += batch.report.unlisted_problems;
        }
        let records = corpus.records();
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
}

/// The papers whose title or byline holds the query.
pub(crate) fn list_papers(corpus: &Corpus, query: &str, count: usize) -> PaperList {
    let query = query.trim().to_lowercase();
    let holds = |text: &String| text.to_lowercase().contains(&query);
    let matches = |(_, record): &(u32, &Record)| {
        query.is_empty() || holds(&record.title) || record.authors.iter().any(|name| holds(&name.written))
    };
    let found: Vec<_> = (0..).zip(corpus.records()).filter(matches).collect();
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

/// A new corpus gets the stop list of its language. Later on, the lists are the user's choice.
pub(crate) fn add_records(workspace: &mut Workspace, records: Vec<Record>) -> (Added, Option<StopList>) {
    let is_new =
        workspace.corpus().records().is_empty() && workspace.settings().words.has_default_stop_lists();
    let added = workspace.edit_corpus(|corpus| corpus.add(records));
    let mut settings = workspace.settings().clone();
    let list = is_new.then(|| settings.words.suggest_stop_list(workspace.corpus().records())).flatten();
    if let Some(list) = &list {
        settings.words.stop_lists.push(list.code.to_owned());
        workspace.set_settings(settings).expect("the list is a known one");
    }
    (added, list)
}
