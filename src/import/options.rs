use serde::de::IntoDeserializer;
use serde::de::value::Error as ParseError;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::bylines::Separator;
use super::roles::Role;
use crate::corpus::passages;
use crate::error::{Result, error};

/// How to read files where the default, or a guess, is not what is wanted.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImportOptions {
    #[serde(skip)]
    passage_words: Option<u32>,
    corrections: Vec<ColumnChoice>,
    /// See [`Self::take_as_listed`].
    pub(super) as_listed: bool,
    /// Whether tables keep their rows, so that they can be read again.
    pub(super) keeps_rows: bool,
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

    /// Says what stands between the names in a table's cell: `semicolon`, `comma`, `and` and so on.
    pub fn separate_authors_by(&mut self, separator: &str) -> Result<()> {
        self.for_every_table().separator = Some(parse(separator, "an author separator")?);
        Ok(())
    }

    pub(super) fn for_rereading(choice: ColumnChoice) -> Self {
        Self { corrections: vec![ColumnChoice { table: None, ..choice }], ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<()> {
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
