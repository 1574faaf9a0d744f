//! Tables: CSV, tab-separated text and workbooks, from a database or made by hand.

mod author_rows;
mod delimited;
mod exports;
mod guess;
mod header;
mod kept;
mod layout;
mod workbook;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::author_rows::AuthorRows;
pub(super) use self::delimited::{Delimited, Shape};
pub(super) use self::exports::web_of_science_column;
use self::header::Header;
pub(crate) use self::kept::{RereadTask, Table, unused_cells};
use self::layout::Layout;
pub(super) use self::workbook::{xls_sheets, xlsx_sheets, xml_sheets};
use super::Collector;
use super::bylines::Separator;
use super::kept_rows::KeptRows;
use super::roles::Role;
use crate::error::{Result, ensure};

/// The rows that columns are guessed from.
const SAMPLE_ROWS: usize = 300;
const SAMPLE_BYTES: usize = 4 << 20;
const PREVIEW_ROWS: usize = 5;

/// A row that is not empty, its cells trimmed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
    /// Whether its quotes are not as CSV has them.
    has_stray_quote: bool,
}

pub(crate) struct Sheet {
    pub(super) name: String,
    pub(super) rows: Vec<Row>,
}

/// The first rows of a table and how they were understood, for the user to correct.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub(crate) struct Preview {
    table: String,
    columns: Vec<PreviewColumn>,
    separator: Separator,
    #[serde(default)]
    has_header: bool,
    /// Why the guess may be wrong.
    doubt: Option<String>,
}

#[derive(Clone, Serialize, Deserialize, Tsify)]
pub(crate) struct PreviewColumn {
    name: String,
    role: Role,
    cells: Vec<String>,
}

impl Preview {
    pub(super) fn warning(&self) -> Option<String> {
        self.doubt.as_ref().map(|doubt| format!("{}: {doubt}", self.table))
    }
}

pub(super) async fn read(name: &str, rows: &mut dyn Iterator<Item = Row>, out: &mut Collector) -> Result<()> {
    let (mut kept, number) = (out.options.keeps_rows.then(KeptRows::new), out.tables.len());
    let outcome =
        read_rows(name, &mut rows.inspect(|row| kept.iter_mut().for_each(|kept| kept.push(row))), out).await;
    if let Some((table, kept)) = out.tables.get_mut(number).zip(kept) {
        table.rows = kept.finish();
    }
    outcome
}

async fn read_rows(name: &str, rows: &mut dyn Iterator<Item = Row>, out: &mut Collector) -> Result<()> {
    let (mut sample, mut bytes) = (Vec::new(), 0);
    while sample.len() < SAMPLE_ROWS
        && bytes < SAMPLE_BYTES
        && let Some(row) = rows.next()
    {
        bytes += row.cells.iter().map(String::len).sum::<usize>();
        sample.push(row);
    }
    let choice = out.options.correction(out.tables.len());
    let header = Header::take_from(&mut sample, choice.is_some_and(|choice| choice.has_no_header));
    if sample.is_empty() {
        return Ok(());
    }
    let is_skipped = choice.is_some_and(|choice| choice.is_skipped);
    let layout = Layout::new(header, &sample, choice, out.options.as_listed)?;
    out.name_format(layout.format());
    let mut preview = layout.preview(name, &sample[..sample.len().min(PREVIEW_ROWS)]);
    preview.doubt.take_if(|_| is_skipped);
    out.tables.push(Table { preview, file: None, lines: Vec::new(), rows: Default::default() });
    ensure!(!is_skipped, Stopped, "It was left out, since its columns were not confirmed.");
    layout.check()?;
    let mut author_rows = AuthorRows::default();
    for row in sample.into_iter().chain(rows) {
        match (row.line, layout.record(row)) {
            (line, Ok(Some(record))) => match author_rows.paper_of(&record, &out.records) {
                Some(place) => out.add_author(place, record).await?,
                None => out.put(line, record).await?,
            },
            (_, Ok(None)) => {}
            (line, Err(reason)) => out.skip(line, &reason.to_string()).await?,
        }
    }
    Ok(())
}

/// Reads the sheets that list papers or, if none says that it does, the longest.
pub(super) async fn read_sheets(path: &str, mut sheets: Vec<Sheet>, out: &mut Collector) -> Result<()> {
    out.open_file(path);
    let lists_papers = |sheet: &Sheet| Header::names_papers(&sheet.rows);
    // EasyChair's other sheets, such as the reviews, have texts too.
    let is_submissions = |sheet: &Sheet| sheet.name == "Submissions" && lists_papers(sheet);
    if sheets.iter().any(is_submissions) {
        sheets.retain(is_submissions);
    } else if sheets.iter().any(lists_papers) {
        sheets.retain(lists_papers);
    } else {
        sheets = sheets.into_iter().max_by_key(|sheet| sheet.rows.len()).into_iter().collect();
    }
    let is_only = sheets.len() == 1;
    for sheet in sheets {
        let name = if is_only { path.to_owned() } else { format!("{path} ({})", sheet.name) };
        out.open_file(&name);
        let outcome = read(&name, &mut sheet.rows.into_iter(), out).await;
        out.close_file(&name, outcome).await?;
    }
    Ok(())
}
