//! What an import did, file by file.

use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::documents::{DOCUMENTS, TEXT_FILES};

/// Problems past this many are only counted.
const MOST_PROBLEMS: usize = 1000;
const MOST_NOTES: usize = 5;

#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    /// In the order of their records.
    pub(crate) files: Vec<FileReport>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) unlisted_problems: usize,
}

/// The counts of one file, or of the text files of one folder.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FileReport {
    pub(crate) name: String,
    pub(crate) format: String,
    /// Counts the merged records too.
    pub(crate) read: usize,
    pub(crate) merged: usize,
    pub(crate) without_abstract: usize,
    pub(crate) without_authors: usize,
    pub(crate) skipped: usize,
    /// What may have been read wrongly.
    #[serde(default)]
    pub(crate) notes: Vec<String>,
    /// The first of its files that were not read as UTF-8.
    #[serde(default)]
    pub(crate) encodings: Vec<Decoding>,
}

/// The encoding in which a file was read, and a word that shows whether that was right.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub(crate) struct Decoding {
    pub(crate) file: String,
    pub(crate) encoding: String,
    pub(crate) sample: String,
}

impl FileReport {
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let decoding = |Decoding { file, encoding, sample }: &Decoding| {
            format!(
                "{file}: It was read as {encoding}, which gives “{sample}”. If that is wrong, choose another encoding."
            )
        };
        self.notes
            .iter()
            .map(|note| format!("{}: {note}", self.name))
            .chain(self.encodings.iter().map(decoding))
    }
}

/// A record that was skipped, or without a line, a file that could not be read to its end.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub(crate) struct Problem {
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    pub(crate) reason: String,
}

impl Report {
    pub(super) fn add_problem(&mut self, problem: Problem) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(problem);
        } else {
            self.unlisted_problems += 1;
        }
    }

    pub(super) fn add_file(&mut self, mut file: FileReport) {
        let is_texts = |file: &FileReport| [TEXT_FILES, DOCUMENTS].contains(&file.format.as_str());
        if is_texts(&file) {
            file.name.truncate(file.name.find('/').unwrap_or(file.name.len()));
            if let Some(last) = self.files.last_mut().filter(|last| last.name == file.name && is_texts(last))
            {
                if last.format != file.format {
                    DOCUMENTS.clone_into(&mut last.format);
                }
                last.notes.extend(file.notes.into_iter().take(MOST_NOTES.saturating_sub(last.notes.len())));
                last.encodings.extend(
                    file.encodings.into_iter().take(MOST_PROBLEMS.saturating_sub(last.encodings.len())),
                );
                last.read += file.read;
                last.merged += file.merged;
                last.without_abstract += file.without_abstract;
                last.without_authors += file.without_authors;
                last.skipped += file.skipped;
                return;
            }
        }
        self.files.push(file);
    }

    pub(crate) fn total(&self, count: fn(&FileReport) -> usize) -> usize {
        self.files.iter().map(count).sum()
    }

    /// Why there is nothing to import, if that is so.
    pub(crate) fn refusal(&self) -> Option<String> {
        let cause = || match (self.problems.first(), self.problems.len() + self.unlisted_problems) {
            (None, _) => "There are no files to read.".to_owned(),
            (Some(only), 1) => only.to_string(),
            (Some(first), count) => format!("No paper could be read. The first of {count} problems: {first}"),
        };
        (self.total(|file| file.read) == 0).then(cause)
    }

    pub(crate) fn problem_lines(&self) -> impl Iterator<Item = String> {
        let more = (self.unlisted_problems > 0)
            .then(|| format!("There are {} more problems.", self.unlisted_problems));
        self.problems.iter().map(ToString::to_string).chain(more)
    }

    /// What the user should know although nothing was skipped.
    pub(crate) fn remarks(&self) -> Option<String> {
        let read = self.total(|file| file.read);
        (read > 0 && self.total(|file| file.without_abstract) == read).then(|| {
            "These papers have no abstracts, so Byline goes on with their titles. An export with abstracts gives \
             better results."
                .to_owned()
        })
    }
}

impl fmt::Display for FileReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, format, read, merged, without_abstract, without_authors, skipped, .. } = self;
        write!(
            formatter,
            "{name} ({format}): {read} read, {merged} merged, {without_abstract} without abstract, \
             {without_authors} without authors, {skipped} skipped"
        )
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}, line {line}: {}", self.file, self.reason),
            None => write!(formatter, "{}: {}", self.file, self.reason),
        }
    }
}
