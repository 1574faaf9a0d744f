use encoding_rs::Encoding;
use serde::de::IntoDeserializer;
use serde::de::value::Error as ParseError;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::bylines::Separator;
use super::roles::Role;
use crate::corpus::passages;
use crate::error::{Result, ensure, error};

/// How to read files where the default, or a guess, is not what is wanted.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImportOptions {
    #[serde(skip)]
    passage_words: Option<u32>,
    corrections: Vec<ColumnChoice>,
    /// See [`Self::take_as_listed`].
    pub(super) as_listed: bool,
    /// Whether tables keep their rows, so that they can be read again, and other files their unused fields.
    pub(super) keeps_rows: bool,
    /// See [`Self::keep_abstracts_only`].
    #[serde(default)]
    #[tsify(optional)]
    pub(super) abstracts_only: bool,
    /// Paths and the names of their encodings. An empty path stands for every file.
    #[serde(default)]
    #[tsify(optional)]
    encodings: Vec<(String, String)>,
    /// The paths of files that ended an earlier attempt to read them.
    #[serde(default)]
    #[tsify(optional)]
    pub(super) damaged: Vec<String>,
}

/// What the user has said about a table.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ColumnChoice {
    /// Counts the tables of one import from 0. `None` is every table.
    table: Option<usize>,
    /// Whether the table is not to be read at all.
    pub(super) is_skipped: bool,
    pub(super) columns: Vec<(String, Role)>,
    pub(super) separator: Option<Separator>,
    /// Whether the first row is a paper.
    #[serde(default)]
    #[tsify(optional)]
    pub(super) has_no_header: bool,
    /// Whether the file is one text, and no table.
    #[serde(default)]
    #[tsify(optional)]
    pub(super) is_plain_text: bool,
}

impl ImportOptions {
    /// Cuts long texts into passages of about this many words.
    pub fn cut_into_passages(&mut self, words: u32) {
        self.passage_words = Some(words);
    }

    /// For papers that get an answer each, such as submissions: none are merged, and none needs an author.
    pub fn take_as_listed(&mut self) {
        self.as_listed = true;
    }

    /// Says what a column of the tables holds: `title`, `text`, `authors`, `year`, `ignore` and so on.
    pub fn assign_column(&mut self, column: &str, role: &str) -> Result<()> {
        let role = parse(role, "a role for a column")?;
        self.for_every_table().columns.push((column.to_owned(), role));
        Ok(())
    }

    /// Says what stands between the names in a table's cell: `semicolon`, `comma`, `and` and so on, or the mark itself.
    pub fn separate_authors_by(&mut self, separator: &str) -> Result<()> {
        let is_mark =
            !separator.is_empty() && !separator.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        let separator = if is_mark || separator == "-" {
            Separator::Other(separator.to_owned())
        } else {
            parse(separator, "an author separator")?
        };
        self.for_every_table().separator = Some(separator);
        Ok(())
    }

    /// Says that the first row of each table is a paper.
    pub fn expect_no_header(&mut self) {
        self.for_every_table().has_no_header = true;
    }

    /// Reads as one text any file that looks like a table.
    pub fn take_tables_as_text(&mut self) {
        self.for_every_table().is_plain_text = true;
    }

    /// Leaves out the body of a document that has an abstract.
    pub fn keep_abstracts_only(&mut self) {
        self.abstracts_only = true;
    }

    /// Reads every text file in this encoding, such as `utf-8` or `windows-1250`.
    pub fn decode_as(&mut self, encoding: &str) {
        self.encodings.push((String::new(), encoding.to_owned()));
    }

    pub(super) fn encoding(&self, path: &str) -> Option<&'static Encoding> {
        let (_, label) = self.encodings.iter().rfind(|(own, _)| own.is_empty() || own == path)?;
        Encoding::for_label_no_replacement(label.as_bytes())
    }

    pub(super) fn for_rereading(choice: ColumnChoice) -> Self {
        Self { corrections: vec![ColumnChoice { table: None, ..choice }], ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<()> {
        for (_, label) in &self.encodings {
            let is_known = Encoding::for_label_no_replacement(label.as_bytes()).is_some();
            ensure!(
                is_known,
                InvalidArgument,
                "`{label}` is not an encoding. Use a name such as utf-8, windows-1252 or gbk."
            );
        }
        passages::check_words(self.passage_words)
    }

    pub(super) fn passage_words(&self) -> Option<usize> {
        self.passage_words.map(|words| words as usize)
    }

    pub(super) fn correction(&self, table: usize) -> Option<&ColumnChoice> {
        self.corrections.iter().rfind(|correction| correction.table.is_none_or(|own| own == table))
    }

    fn for_every_table(&mut self) -> &mut ColumnChoice {
        if self.corrections.is_empty() {
            self.corrections.push(ColumnChoice::default());
        }
        &mut self.corrections[0]
    }
}

fn parse<'a, T: Deserialize<'a>>(word: &'a str, what: &str) -> Result<T> {
    T::deserialize(word.into_deserializer()).map_err(|error: ParseError| {
        let message = error.to_string();
        let choices = message.split_once("expected one of ").map_or("", |(_, choices)| choices);
        error!(InvalidArgument, "`{word}` is not {what}. Use one of {choices}.")
    })
}
