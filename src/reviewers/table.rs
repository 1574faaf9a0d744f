//! Small tables that may or may not have a header.

use quick_xml::events::Event;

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
            let has_load = keys(row).iter().any(|title| title.len() > 3 && is_load(title, "max"));
            let is_known = has_load || known.iter().any(|titles| column(&keys(row), titles).is_some());
            is_known && !row.cells.iter().any(is_data)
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

    pub(super) fn width(&self) -> usize {
        self.titles.len()
    }

    /// The column of the `"min"` or the `"max"` load, be it called "Max. reviews" or "papers (min)".
    pub(super) fn load_column(&self, bound: &str) -> Option<usize> {
        let unnamed = || self.column(&["quota", "limit", "load", "capacity"]).filter(|_| bound == "max");
        self.titles.iter().position(|title| is_load(title, bound)).or_else(unnamed)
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
    if let Some(table) = cmt_pairs(contents) {
        return Ok(vec![table.map_err(|error| error.in_file(file_name))?]);
    }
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

/// CMT's XML of bids, conflicts or assignments, if that is what the file holds: users within submissions.
fn cmt_pairs(contents: &[u8]) -> Option<Result<Table>> {
    let text = import::decode(contents);
    if !text.trim_start().starts_with('<') || !text.contains("<submission ") {
        return None;
    }
    let (mut reader, mut paper, mut rows) = (quick_xml::Reader::from_str(&text), String::new(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    loop {
        let element = match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => element,
            Ok(Event::Eof) => break,
            Ok(_) => continue,
            Err(cause) => return Some(Err(error!(InvalidInput, "This XML is damaged: {cause}."))),
        };
        let end = reader.buffer_position() as usize;
        line += text.as_bytes()[std::mem::replace(&mut counted, end)..end]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        let value = |name| {
            let attribute = element.try_get_attribute(name).ok().flatten();
            attribute
                .map(|found| html_escape::decode_html_entities(&found.value).into_owned())
                .unwrap_or_default()
        };
        match element.name().as_ref() {
            "submission" => paper = value("submissionId"),
            "user" => rows.push(Row { line, cells: vec![paper.clone(), value("email"), value("bid")] }),
            _ => {}
        }
    }
    let width = if rows.iter().any(|row| !row.cells[2].is_empty()) { 3 } else { 2 };
    Some(Ok(Table {
        titles: ["paper", "email", "bid"][..width].iter().map(|&title| title.into()).collect(),
        rows,
    }))
}

/// Whether a title is `bound` and nothing but words for what is counted.
fn is_load(title: &str, bound: &str) -> bool {
    const UNITS: [&str; 11] = [
        "imum",
        "load",
        "papers",
        "reviews",
        "submissions",
        "assignments",
        "number",
        "num",
        "no",
        "of",
        "work",
    ];
    UNITS.iter().fold(title.to_owned(), |rest, unit| rest.replace(unit, "")) == bound
}

/// A number with a decimal point or a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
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
