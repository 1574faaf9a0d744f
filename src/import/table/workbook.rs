//! The sheets of a workbook: .xlsx, .xls, or the XML that Excel 2003 wrote and some systems still do.

use std::io::Cursor;
use std::panic::catch_unwind;

use calamine::{Data, Reader, Xls, Xlsx, XlsxError};

use super::{Row, Sheet};
use crate::error::{Result, error};
use crate::import::input::Source;
use crate::import::limits::Limits;
use crate::import::text::Text;
use crate::import::xml::{Node, Nodes};

/// Excel has no more.
const MOST_COLUMNS: usize = 16_384;

/// Sheets filled cell by cell. Sizes that a file states are not trusted.
struct Workbook {
    sheets: Vec<Sheet>,
    bytes: u64,
    limits: Limits,
}

impl Workbook {
    fn new(limits: Limits) -> Self {
        Self { sheets: Vec::new(), bytes: 0, limits }
    }

    fn start_sheet(&mut self, name: String) {
        self.sheets.push(Sheet { name, rows: Vec::new() });
    }

    fn set(&mut self, line: usize, column: usize, value: &str) -> Result<()> {
        let value = value.trim();
        let Some(sheet) = self.sheets.last_mut().filter(|_| !value.is_empty() && column < MOST_COLUMNS)
        else {
            return Ok(());
        };
        let mut row = sheet.rows.pop_if(|row| row.line == line).unwrap_or(Row {
            line,
            cells: Vec::new(),
            has_stray_quote: false,
        });
        let added = (column + 1).saturating_sub(row.cells.len());
        row.cells.resize(row.cells.len() + added, String::new());
        row.cells[column] = value.replace("_x000D_", "").replace("\r\n", "\n");
        sheet.rows.push(row);
        self.bytes += (value.len() + added * size_of::<String>()) as u64;
        self.limits.check_held(self.bytes)
    }

    /// In a workbook no cell can be out of place, so all rows of a sheet get one length.
    fn finish(mut self) -> Result<Vec<Sheet>> {
        for sheet in &mut self.sheets {
            let width = sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            self.limits.check_held(sheet.rows.len() as u64 * (width * size_of::<String>()) as u64)?;
            sheet.rows.iter_mut().for_each(|row| row.cells.resize(width, String::new()));
        }
        Ok(self.sheets)
    }
}

pub(crate) fn xlsx_sheets(source: &mut dyn Source, limits: Limits) -> Result<Vec<Sheet>> {
    let damaged =
        |error: XlsxError| error!(InvalidInput, "The workbook cannot be read ({error}). Save it as CSV.");
    let mut xlsx = Xlsx::new(source).map_err(damaged)?;
    let mut workbook = Workbook::new(limits);
    for name in xlsx.sheet_names() {
        let mut cells = match xlsx.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(damaged)?,
        };
        workbook.start_sheet(name);
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let value = text_of(&cell.get_value().clone().into());
            let (row, column) = cell.get_position();
            workbook.set((row as usize).saturating_add(1), column as usize, &value)?;
        }
    }
    workbook.finish()
}

pub(crate) fn xls_sheets(bytes: &[u8], limits: Limits) -> Result<Vec<Sheet>> {
    let unreadable = || {
        error!(
            InvalidInput,
            "This old Word or Excel file is a text, is damaged or has a password. Save a text as \
             .docx, and a table as .xlsx or CSV."
        )
    };
    // The library panics on some damaged files.
    let sheets = catch_unwind(|| Xls::new(Cursor::new(bytes)).map(|mut xls| xls.worksheets()));
    let mut workbook = Workbook::new(limits);
    for (name, cells) in sheets.ok().and_then(Result::ok).ok_or_else(unreadable)? {
        workbook.start_sheet(name);
        let (top, left) = cells.start().unwrap_or_default();
        for (row, column, value) in cells.used_cells() {
            workbook.set(top as usize + row + 1, left as usize + column, &text_of(value))?;
        }
    }
    workbook.finish()
}

fn text_of(value: &Data) -> String {
    match value {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::Error(_) => String::new(),
        value => value.to_string(),
    }
}

pub(crate) fn xml_sheets(text: Text<'_>, limits: Limits) -> Result<Vec<Sheet>> {
    let mut workbook = Workbook::new(limits);
    let mut nodes = Nodes::new(text);
    let (mut line, mut column, mut value) = (0usize, 0usize, String::new());
    while let Some(node) = nodes.next()? {
        match node {
            Node::Open(element) => {
                let index = element.attribute("Index").and_then(|index| index.parse().ok());
                match element.name.as_str() {
                    "Worksheet" => {
                        workbook.start_sheet(element.attribute("Name").unwrap_or_default().to_owned());
                        line = 0;
                    }
                    "Row" => (line, column) = (index.unwrap_or(line.saturating_add(1)), 0),
                    "Cell" => column = index.unwrap_or(column.saturating_add(1)),
                    "Data" => value.clear(),
                    _ => {}
                }
            }
            Node::Text(text) => value.push_str(&text),
            Node::Close(name) if name == "Data" => {
                workbook.set(line, column.saturating_sub(1), &std::mem::take(&mut value))?
            }
            Node::Close(_) => {}
        }
    }
    workbook.finish()
}
