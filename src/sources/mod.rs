//! The files that the corpus came from, the papers that they gave, and the words that those hold.

pub(crate) mod duplicates;
pub(crate) mod export;
pub(crate) mod papers;
pub(crate) mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;

use crate::corpus::stop_words::StopList;
use crate::corpus::{Corpus, PaperEdit, Record, Source, passages};
use crate::error::{Result, error};
use crate::import::report::{FileReport, Problem, Report};
use crate::import::{self, ColumnChoice, Import, Preview, RereadTask};
use crate::prose::{counted, listed};
use crate::stored::stored;
use crate::workspace::{Action, Workspace};

/// Papers with more words than this are worth cutting into passages.
const LONG_TEXT: usize = 2000;

/// What is known of each reading of a file, by the reading's number.
#[derive(Default, Clone)]
pub(crate) struct Sources {
    files: BTreeMap<u32, SourceFile>,
}
stored!(Sources { "files": files });

#[derive(Default, Clone)]
struct SourceFile {
    report: FileReport,
    problems: Vec<Problem>,
    unlisted_problems: usize,
    preview: Option<Preview>,
    /// Those of a table, with its first reading only. Any other file has its records' unused fields here.
    rows: Arc<ByteBuf>,
}
stored!(SourceFile {
    "report": report, "problems": problems, "unlisted_problems": unlisted_problems, "preview": preview, "rows": rows
});

/// The corpus as the sum of its files.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SourcesOverview {
    pub(crate) files: Vec<SourceLine>,
    problems: Vec<Problem>,
    unlisted_problems: usize,
    papers_without_text: usize,
    /// Texts that a shared page left out.
    texts_left_out: usize,
    long_texts: usize,
    /// The length of the passages that any were cut into.
    passage_words: Option<u32>,
    years: Option<(i32, i32)>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct SourceLine {
    pub(crate) source: u32,
    pub(crate) report: FileReport,
    /// How it was understood, if it is a table that can be read again.
    table: Option<Preview>,
}

impl Sources {
    /// Adds each file of an import as a source, and gives any stop list that came with them. A new corpus gets that
    /// of its language. Later on, the lists are the user's choice.
    pub(crate) fn add(
        &mut self,
        workspace: &mut Workspace,
        import: Import,
        passage_words: Option<u32>,
    ) -> Result<(Action, Option<StopList>)> {
        import::check_room(workspace.corpus().records().chain(&import.records))?;
        passages::check_words(passage_words)?;
        Ok(self.add_any(workspace, import, passage_words))
    }

    /// The same without limits.
    pub(crate) fn add_any(
        &mut self,
        workspace: &mut Workspace,
        import: Import,
        words: Option<u32>,
    ) -> (Action, Option<StopList>) {
        let mut settings = workspace.settings().clone();
        let is_new = workspace.corpus().papers().len() == 0 && settings.words.has_default_stop_lists();
        let list = is_new.then(|| settings.words.suggest_stop_list(import.records.iter())).flatten();
        settings.words.stop_lists.extend(list.iter().map(|list| list.code.to_owned()));

        let names = listed(import.report.files.iter().map(|file| &file.name));
        let description = format!("Added {} from {names}.", counted(import.records.len(), "record"));
        let sources = self.keep(workspace, import);
        let read = sources.iter().map(|&source| PaperEdit::Read { source, reading: source });
        let edits = read.chain(
            sources.iter().filter(|_| words.is_some()).map(|&source| PaperEdit::Cut { source, words }),
        );
        (
            Action { settings: list.is_some().then_some(settings), ..Action::new(description).papers(edits) },
            list,
        )
    }

    pub(crate) fn remove(&self, corpus: &Corpus, source: u32) -> Result<Action> {
        let name = &self.file(corpus, source)?.report.name;
        Ok(Action::new(format!("Removed {name}.")).papers([PaperEdit::RemoveSource(source)]))
    }

    pub(crate) fn reread_task(
        &self,
        corpus: &Corpus,
        source: u32,
        choice: ColumnChoice,
    ) -> Result<RereadTask> {
        let name = self.file(corpus, source)?.report.name.clone();
        Ok(RereadTask { source, name, rows: Arc::clone(&self.files[&source].rows), choice })
    }

    pub(crate) fn reread(
        &mut self,
        workspace: &mut Workspace,
        source: u32,
        import: Import,
    ) -> Result<Action> {
        let description =
            format!("Corrected the columns of {}.", self.file(workspace.corpus(), source)?.report.name);
        import.report.refusal().map_or(Ok(()), |refusal| Err(error!(InvalidInput, "{refusal}")))?;
        let readings = self.keep(workspace, import).into_iter();
        Ok(Action::new(description).papers(readings.map(|reading| PaperEdit::Read { source, reading })))
    }

    pub(crate) fn overview(&self, corpus: &Corpus) -> SourcesOverview {
        let files = || {
            corpus
                .sources()
                .iter()
                .filter_map(|(number, source)| Some((*number, source, self.files.get(&source.reading)?)))
        };
        let line = |(source, used, file): (u32, &Source, &SourceFile)| SourceLine {
            source,
            report: FileReport { merged: file.report.merged + used.merged.len(), ..file.report.clone() },
            table: file.preview.clone(),
        };
        let count = |test: fn(&&Record) -> bool| corpus.records().filter(test).count();
        let years = || corpus.records().filter_map(|record| record.year);
        SourcesOverview {
            files: files().map(line).collect(),
            problems: files().flat_map(|(.., file)| file.problems.clone()).collect(),
            unlisted_problems: files().map(|(.., file)| file.unlisted_problems).sum(),
            papers_without_text: count(|record| record.text.is_empty() && record.left_out.is_none()),
            texts_left_out: count(|record| record.left_out.is_some()),
            long_texts: count(|record| is_long(record)),
            passage_words: corpus.sources().values().rev().find_map(|source| source.passage_words),
            years: years().min().zip(years().max()),
        }
    }

    /// Notes the files of an import, whose readings have these numbers.
    pub(crate) fn note(
        &mut self,
        readings: &[u32],
        Report { files, mut problems, mut unlisted_problems }: Report,
    ) {
        for (place, (&reading, report)) in readings.iter().zip(files).enumerate().rev() {
            // Files that gave nothing have no source, so the first takes their problems.
            let is_own = |problem: &mut Problem| place == 0 || problem.file.starts_with(&report.name);
            let problems = problems.extract_if(.., is_own).collect();
            let unlisted_problems = std::mem::take(&mut unlisted_problems);
            self.files
                .insert(reading, SourceFile { report, problems, unlisted_problems, ..SourceFile::default() });
        }
    }

    /// Keeps each file's records and report, and gives the numbers of the readings.
    fn keep(
        &mut self,
        workspace: &mut Workspace,
        Import { records, report, tables, unused, .. }: Import,
    ) -> Vec<u32> {
        let tables: BTreeMap<_, _> =
            tables.into_iter().filter_map(|table| Some((table.file?, table))).collect();
        let mut records = records.into_iter();
        let keep = |(place, file): (usize, &FileReport)| {
            let lines = tables.get(&place).map(|table| table.lines.clone());
            workspace.keep_reading(records.by_ref().take(file.read).collect(), lines)
        };
        let readings: Vec<_> = report.files.iter().enumerate().map(keep).collect();
        self.note(&readings, report);
        for (place, table) in tables {
            let file = self.files.entry(readings[place]).or_default();
            (file.preview, file.rows) = (Some(table.preview), table.rows);
        }
        for (place, rows) in unused {
            self.files.entry(readings[place]).or_default().rows = rows;
        }
        readings
    }

    fn file(&self, corpus: &Corpus, source: u32) -> Result<&SourceFile> {
        let file = corpus.sources().get(&source).and_then(|source| self.files.get(&source.reading));
        file.ok_or_else(|| error!(NotFound, "This file is no longer part of the corpus."))
    }
}

/// Cuts the long texts of the files that are in the corpus now, or makes them whole again.
pub(crate) fn cut_into_passages(corpus: &Corpus, words: Option<u32>) -> Result<Action> {
    let is_affected = |(_, source): &(&u32, &Source)| {
        let has_long_texts = || corpus.records_read(source.reading).iter().any(|record| is_long(record));
        source.passage_words != words && (source.passage_words.is_some() || has_long_texts())
    };
    let sources = corpus.sources().iter().filter(is_affected).map(|(&number, _)| number);
    let description = match words {
        Some(words) => format!("Cut long texts into passages of {words} words."),
        None => "Made long texts whole again.".to_owned(),
    };
    passages::check_words(words)?;
    Ok(Action::new(description).papers(sources.map(|source| PaperEdit::Cut { source, words })))
}

fn is_long(record: &Record) -> bool {
    record.text.len() > 3 * LONG_TEXT && record.text.split_whitespace().nth(LONG_TEXT).is_some()
}
