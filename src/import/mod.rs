//! Reading the files that people have into records.
//!
//! Archives are unpacked, bytes decoded and the format told from the content. Each format's reader
//! hands its records to one [`Collector`], which cleans and counts them.

mod atom;
mod bibtex;
pub(crate) mod bylines;
mod clean;
mod collector;
mod documents;
mod format;
mod ids;
mod input;
mod json;
mod json_lines;
mod kept_rows;
mod limits;
mod notes;
mod options;
pub(crate) mod report;
mod roles;
mod rows;
mod signature;
pub(crate) mod suspect;
mod table;
mod tagged;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod unpack;
mod xml;
mod xml_exports;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use self::collector::Collector;
pub(crate) use self::documents::FrontMatter;
pub(crate) use self::input::Input;
pub use self::json_lines::write_json_lines;
pub(crate) use self::kept_rows::{Unused, unused_fields};
use self::limits::Limits;
pub(crate) use self::limits::{MOST_HELD_IN_PAGE, check_room, size_of_record};
pub(crate) use self::options::ColumnChoice;
pub use self::options::ImportOptions;
use self::report::{FileReport, Report};
pub(crate) use self::rows::for_each_row;
pub(crate) use self::table::{Preview, RereadTask, Table, unused_cells};
pub(crate) use self::text::decode;
use crate::corpus::duplicates::Merger;
use crate::corpus::{Record, passages};
use crate::error::{Result, error};
use crate::job::{Job, Progress, Script};

/// The papers of some files, with duplicates merged, and what there is to say about them.
#[derive(Serialize, Deserialize)]
pub struct Import {
    pub(crate) records: Vec<Record>,
    pub(crate) report: Report,
    /// How each table was understood.
    pub(crate) tables: Vec<Table>,
    /// The [`unused_fields`] of the other files, by their places in the report.
    pub(crate) unused: BTreeMap<usize, Arc<ByteBuf>>,
    /// What was taken from each PDF, word processor's file, e-book and web page.
    pub(crate) documents: Vec<FrontMatter>,
}

impl Import {
    /// Reads files and folders in any of the formats that Byline knows.
    ///
    /// A bad record or file becomes a warning. It is an error if nothing at all can be read.
    pub fn read(paths: &[PathBuf], options: ImportOptions, watch: impl FnMut(&Progress)) -> Result<Self> {
        Ok(Self::read_unmerged(paths, options.clone(), watch)?.into_papers(&options))
    }

    /// As the page reads them: a corpus merges the records itself, and keeps what else the files held.
    pub(crate) fn read_for_corpus(paths: &[PathBuf], watch: impl FnMut(&Progress)) -> Result<Self> {
        let mut options = ImportOptions::default();
        options.keeps_rows = true;
        Self::read_unmerged(paths, options, watch)
    }

    fn read_unmerged(
        paths: &[PathBuf],
        options: ImportOptions,
        watch: impl FnMut(&Progress),
    ) -> Result<Self> {
        let import = Self::job(Input::from_paths(paths)?, options)?.run(watch)?;
        import.report.refusal().map_or(Ok(import), |refusal| Err(error!(InvalidInput, "{refusal}")))
    }

    /// One line for each file: its format, and how many records were read, merged and skipped.
    pub fn summary(&self) -> Vec<String> {
        self.report.files.iter().map(ToString::to_string).collect()
    }

    /// What was skipped and why, with file and line, and every guess that was unsure.
    pub fn warnings(&self) -> Vec<String> {
        let doubts = self.tables.iter().filter_map(|table| table.preview.warning());
        let notes = self.report.files.iter().flat_map(FileReport::warnings);
        doubts.chain(self.report.problem_lines()).chain(notes).chain(self.report.remarks()).collect()
    }

    /// Every paper, whether or not it can be trained on.
    pub fn into_records(self) -> Vec<Record> {
        self.records
    }

    /// Records that came from no file, under a name for the list of files.
    pub(crate) fn of_records(name: &str, records: Vec<Record>) -> Self {
        let count = |test: fn(&&Record) -> bool| records.iter().filter(test).count();
        let file = FileReport {
            name: name.to_owned(),
            read: records.len(),
            without_abstract: count(|record| record.text.is_empty()),
            without_authors: count(|record| record.authors.is_empty()),
            ..FileReport::default()
        };
        let report = Report { files: vec![file], ..Report::default() };
        Self { records, report, tables: Vec::new(), unused: BTreeMap::new(), documents: Vec::new() }
    }

    /// Takes what the user has made of each of the [`Self::documents`].
    pub(crate) fn correct_documents(&mut self, corrected: Vec<FrontMatter>, abstracts_only: bool) {
        for (found, corrected) in self.documents.iter_mut().zip(corrected) {
            corrected.correct(found, &mut self.records[found.record], abstracts_only);
            *found = corrected;
        }
        let mut records = self.records.iter();
        for file in &mut self.report.files {
            file.without_authors =
                records.by_ref().take(file.read).filter(|record| record.authors.is_empty()).count();
        }
    }

    /// Merges duplicates and cuts passages, as a corpus would. A job leaves the records as they were read.
    fn into_papers(mut self, options: &ImportOptions) -> Self {
        if !options.as_listed {
            let (mut merger, mut records) = (Merger::default(), self.records.into_iter());
            for file in &mut self.report.files {
                merger.start_source();
                let own = records.by_ref().take(file.read);
                file.merged = own.filter_map(|record| merger.add(record.into(), |_| true)).count();
            }
            self.records = merger.papers.into_iter().map(Arc::unwrap_or_clone).collect();
        }
        if let Some(words) = options.passage_words() {
            self.records = self.records.into_iter().flat_map(|record| passages::cut(record, words)).collect();
        }
        self
    }

    pub(crate) fn job(inputs: Vec<Input>, options: ImportOptions) -> Result<Script<Self>> {
        Self::job_within(Limits::DEFAULT, inputs, options)
    }

    fn job_within(limits: Limits, inputs: Vec<Input>, options: ImportOptions) -> Result<Script<Self>> {
        options.check()?;
        let size = inputs.iter().map(|input| input.size).sum();
        limits.check_unpacked(size)?;
        Ok(Script::new(|pace| async move {
            let mut collector = Collector::new(options, limits, size, pace);
            unpack::read_all(inputs, &mut collector).await?;
            Ok(collector.finish())
        }))
    }
}
