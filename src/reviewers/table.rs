//! Small tables that may or may not have a header.

use crate::corpus::identity::fold;
use crate::error::{Result, error};
use crate::import;

pub(super) const NAME: &[&str] = &["name", "fullname", "reviewer", "reviewername", "membername", "author"];
const FIRST_NAME: &[&str] = &["first", "firstname", "givenname", "reviewerfirstname"];
pub(super) const LAST_NAME: &[&str] = &["last", "lastname", "familyname", "surname", "reviewerlastname"];
/// A header may come after this many lines of notices.
const NOTICES: usize = 4;

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
}

impl Row {
    /// Empty where there is no such column.
    pub(super) fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }

    pub(super) fn count(&self, column: Option<usize>) -> Result<Option<usize>> {
        let cell = Some(self.cell(column)).filter(|cell| !cell.is_empty());
        let refuse = |cell| error!(InvalidInput, "“{cell}” is not a number of papers.");
        cell.map(|cell| cell.parse::<u32>().map(|count| count as usize).map_err(|_| refuse(cell))).transpose()
    }
}

pub(super) struct Table {
    /// As [`title_key`] gives them. Empty if there is no header.
    titles: Vec<String>,
    pub(super) rows: Vec<Row>,
}

impl Table {
    /// A header is an early row that has one of the known titles, and no number or address.
    pub(super) fn new(mut rows: Vec<Row>, known: &[&[&str]]) -> Self {
        rows.retain(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()));
        let keys = |row: &Row| row.cells.iter().map(|cell| title_key(cell)).collect::<Vec<_>>();
        let is_data = |cell: &String| cell.contains('@') || cell.trim().parse::<f64>().is_ok();
        let is_header = |row: &Row| {
            !row.cells.iter().any(is_data) && known.iter().any(|titles| column(&keys(row), titles).is_some())
        };
        let header = rows.iter().take(NOTICES + 1).position(is_header);
        let titles = header.and_then(|place| rows.drain(..=place).next_back()).map(|row| keys(&row));
        Self { titles: titles.unwrap_or_default(), rows }
    }

    pub(super) fn has_header(&self) -> bool {
        !self.titles.is_empty()
    }

    pub(super) fn column(&self, titles: &[&str]) -> Option<usize> {
        column(&self.titles, titles)
    }

    /// From the columns for the parts of a name, or else from one for the whole. Empty if there are none.
    pub(super) fn name(&self, row: &Row) -> String {
        let joined = [FIRST_NAME, LAST_NAME].map(|part| row.cell(self.column(part))).join(" ");
        Some(joined.trim()).filter(|name| !name.is_empty()).unwrap_or(row.cell(self.column(NAME))).to_owned()
    }
}

/// The sheets whose names hold `sheet_word`, or all sheets if none does.
pub(super) fn read(
    file_name: &str,
    contents: &[u8],
    sheet_word: &str,
    titles: &[&[&str]],
) -> Result<Vec<Table>> {
    let mut sheets: Vec<(String, Vec<Row>)> = Vec::new();
    for_each_row(file_name, contents, |sheet, line, cells| {
        let row = Row { line, cells: cells.to_vec() };
        match sheets.last_mut() {
            Some((name, rows)) if name == sheet => rows.push(row),
            _ => sheets.push((sheet.to_owned(), vec![row])),
        }
        Ok(())
    })?;
    let is_wanted = |(name, _): &(String, _)| name.to_lowercase().contains(sheet_word);
    if sheets.iter().any(is_wanted) {
        sheets.retain(is_wanted);
    }
    Ok(sheets.into_iter().map(|(_, rows)| Table::new(rows, titles)).collect())
}

/// The place of the first of `wanted` that is among the titles.
pub(super) fn column(titles: &[String], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| titles.iter().position(|title| title == wanted))
}

/// "Submission #" becomes `submissionid`, and "# First Name" `firstname`.
pub(super) fn title_key(title: &str) -> String {
    fold(title) + if title.trim_end().ends_with('#') { "id" } else { "" }
}

/// An error is given its file and line.
pub(super) fn for_each_row(
    file_name: &str,
    contents: &[u8],
    mut visit: impl FnMut(&str, usize, &[String]) -> Result<()>,
) -> Result<()> {
    // A conference without conflicts exports an empty file of them.
    if contents.trim_ascii().is_empty() {
        return Ok(());
    }
    let visit =
        |sheet: &str, line, cells: &[String]| visit(sheet, line, cells).map_err(|error| error.at_line(line));
    import::for_each_row(contents, visit).map_err(|error| error.in_file(file_name))
}
