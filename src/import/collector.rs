//! Where every format's records go: to be cleaned and counted.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde_bytes::ByteBuf;

use super::documents::{Folders, FrontMatter, TEXT_FILES};
use super::kept_rows::{KeptRows, Unused};
use super::limits::{Limits, Meter, size_of_record};
use super::report::{Decoding, FileReport, Problem, Report};
use super::table::Table;
use super::{Import, ImportOptions, clean, notes, signature};
use crate::corpus::Record;
use crate::error::Result;
use crate::job::Pace;

const WORDLESS: &str = "No record has a title or a text. In JSON, name their keys `title` and `text`.";

pub(super) struct Collector {
    pub(super) options: ImportOptions,
    pub(super) limits: Limits,
    pub(super) meter: Rc<Meter>,
    pub(super) folders: Folders,
    pub(super) tables: Vec<Table>,
    pub(super) documents: Vec<FrontMatter>,
    pub(super) records: Vec<Record>,
    /// The line of each record of the present file.
    lines: Vec<u32>,
    /// The unused fields of the present file, and of the earlier ones.
    unused: Option<KeptRows>,
    unused_before: BTreeMap<usize, Arc<ByteBuf>>,
    /// How many tables the files before the present one had.
    tables_before: usize,
    report: Report,
    /// The file that is being read, if its text was reached.
    file: Option<FileReport>,
    file_has_words: bool,
    /// The line on which the last record started, and how many have started there.
    last_start: (usize, usize),
    records_met: u64,
    bytes_held: u64,
    bytes_in_all: u64,
    pace: Pace,
}

impl Collector {
    pub(super) fn new(options: ImportOptions, limits: Limits, bytes_in_all: u64, pace: Pace) -> Self {
        Self {
            lines: Vec::new(),
            unused: None,
            unused_before: BTreeMap::new(),
            tables_before: 0,
            options,
            limits,
            meter: Rc::default(),
            folders: Folders::default(),
            tables: Vec::new(),
            documents: Vec::new(),
            records: Vec::new(),
            report: Report::default(),
            file: None,
            file_has_words: false,
            last_start: (0, 0),
            records_met: 0,
            bytes_held: 0,
            bytes_in_all,
            pace,
        }
    }

    pub(super) fn open_file(&mut self, path: &str) {
        self.lines.clear();
        self.tables_before = self.tables.len();
        (self.file_has_words, self.last_start) = (false, (0, 0));
        self.file = Some(FileReport { name: path.to_owned(), ..FileReport::default() });
    }

    /// Names the present file's format, unless it has a name.
    pub(super) fn name_format(&mut self, format: &str) {
        if self.file().format.is_empty() {
            self.file().format = format.to_owned();
        }
    }

    /// Takes a record that starts on the given line. An error ends the file.
    pub(super) async fn put(&mut self, line: usize, mut record: Record) -> Result<()> {
        clean::record(&mut record);
        let has_words = !record.title.is_empty() || !record.text.is_empty();
        if !has_words && record.id.is_empty() && record.authors.is_empty() {
            return self.skip(line, "It has no title, text, authors or id.").await;
        }
        self.file_has_words |= has_words;
        self.count_record().await?;
        if record.id.is_empty() {
            record.id = self.id_by_place(line);
        }
        self.lines.push(line as u32);
        self.keep(record)
    }

    /// The same for an entry with more fields than a record has, which the corrected corpus gives back.
    pub(super) async fn put_with(&mut self, line: usize, record: Record, mut unused: Unused) -> Result<()> {
        let place = self.file().read;
        self.put(line, record).await?;
        unused.retain(|(_, value)| !value.trim().is_empty());
        if self.options.keeps_rows && self.file().read > place && !unused.is_empty() {
            self.unused.get_or_insert_with(KeptRows::new).push(&(place, unused));
        }
        Ok(())
    }

    /// Tells the user something about the present file, once.
    pub(super) fn note(&mut self, note: &str) {
        if !self.file().notes.iter().any(|known| known == note) {
            self.file().notes.push(note.to_owned());
        }
    }

    /// Adds the author and the affiliations of a row to a paper that an earlier row gave.
    pub(super) async fn add_author(&mut self, place: usize, mut row: Record) -> Result<()> {
        clean::record(&mut row);
        self.bytes_held += size_of_record(&row);
        let paper = &mut self.records[place];
        row.values("affiliations")
            .take(1)
            .for_each(|affiliation| paper.add_value("affiliations", affiliation));
        paper.authors.append(&mut row.authors);
        self.note("Rows that repeat a paper with another author were joined into one paper.");
        self.count_record().await
    }

    pub(super) async fn skip(&mut self, line: usize, reason: &str) -> Result<()> {
        self.count_record().await?;
        let problem = Problem { file: self.file().name.clone(), line: Some(line), reason: reason.to_owned() };
        // The pieces of one broken line are one problem.
        if self
            .report
            .problems
            .last()
            .is_none_or(|last| (&last.file, last.line) != (&problem.file, problem.line))
        {
            self.file().skipped += 1;
            self.report.add_problem(problem);
        }
        Ok(())
    }

    /// Notes how a file ended. Only a limit on the whole import is an error.
    pub(super) async fn close_file(&mut self, path: &str, outcome: Result<()>) -> Result<()> {
        self.check_totals()?;
        let cut_short = self.meter.failure.take().map_or(Ok(()), |error| Err(signature::unreadable(error)));
        let outcome =
            self.limits.check_record(self.meter.since_last_record.take()).and(cut_short).and(outcome);
        let file = self.file.take();
        let is_blank = file.as_ref().is_some_and(|file| file.read + file.skipped == 0);
        let is_wordless = !self.file_has_words && file.as_ref().is_some_and(|file| file.read > 0);
        let reason = match outcome {
            Err(error) => Some(error.to_string()),
            Ok(()) if is_blank => Some("The file holds no papers.".to_owned()),
            Ok(()) if is_wordless => Some(WORDLESS.to_owned()),
            Ok(()) => None,
        };
        if let Some(reason) = reason {
            self.report.add_problem(Problem { file: path.to_owned(), line: None, reason });
        }
        let decoding = self.meter.decoding.take();
        if let Some(mut file) = file.filter(|_| !is_blank) {
            file.notes.extend(notes::about(&file, &self.records[self.records.len() - file.read..]));
            let named = |(encoding, sample): (&str, _)| Decoding {
                file: path.to_owned(),
                encoding: encoding.to_owned(),
                sample,
            };
            file.encodings.extend(decoding.map(named));
            if let Some(table) = self.tables.get_mut(self.tables_before).filter(|_| file.format != TEXT_FILES)
            {
                (table.file, table.lines) = (Some(self.report.files.len()), std::mem::take(&mut self.lines));
            }
            self.unused_before
                .extend(self.unused.take().map(|rows| (self.report.files.len(), rows.finish())));
            self.report.add_file(file);
        }
        self.pause().await;
        Ok(())
    }

    pub(super) fn finish(self) -> Import {
        let Self { records, report, tables, unused_before: unused, documents, .. } = self;
        Import { records, report, tables, unused, documents }
    }

    fn file(&mut self) -> &mut FileReport {
        self.file.get_or_insert_default()
    }

    /// `file:line`, and a count too where records share a line, as in JSON without line ends.
    fn id_by_place(&mut self, line: usize) -> String {
        let count = if self.last_start.0 == line { self.last_start.1 + 1 } else { 1 };
        self.last_start = (line, count);
        let name = &self.file().name;
        if count == 1 { format!("{name}:{line}") } else { format!("{name}:{line}:{count}") }
    }

    fn keep(&mut self, record: Record) -> Result<()> {
        let file = self.file();
        file.read += 1;
        file.without_abstract += usize::from(record.text.is_empty());
        file.without_authors += usize::from(record.authors.is_empty());
        self.bytes_held += size_of_record(&record);
        self.records.push(record);
        self.limits.check_held(self.bytes_held)
    }

    async fn count_record(&mut self) -> Result<()> {
        self.limits.check_record(self.meter.since_last_record.get())?;
        self.meter.since_last_record.set(0);
        self.records_met += 1;
        if self.records_met.is_multiple_of(64) {
            self.pause().await;
        }
        self.check_totals()
    }

    fn check_totals(&self) -> Result<()> {
        self.limits.check_unpacked(self.meter.unpacked.get())?;
        self.limits.check_records(self.records_met)?;
        self.limits.check_held(self.bytes_held)
    }

    pub(super) async fn pause(&self) {
        let kilobytes = |bytes: u64| (bytes >> 10) as usize;
        self.pace.pause("Reading", kilobytes(self.meter.consumed.get()), kilobytes(self.bytes_in_all)).await;
    }
}
