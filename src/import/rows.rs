//! The plain rows of a table that holds something other than papers.

use std::io::Cursor;

use super::format::Format;
use super::limits::Limits;
use super::signature;
use super::table::{Delimited, xls_sheets, xlsx_sheets, xml_sheets};
use super::text::Text;
use crate::error::{Result, ensure, error};

/// Calls `visit` with the sheet's name, the line and the cells of each row that is not empty, headers included.
pub(crate) fn for_each_row(
    bytes: &[u8],
    mut visit: impl FnMut(&str, usize, &[String]) -> Result<()>,
) -> Result<()> {
    signature::refuse_by_signature(bytes)?;
    let mut input = bytes;
    let mut text = Text::new(&mut input);
    let sheets = if bytes.starts_with(signature::ZIP) {
        xlsx_sheets(&mut Cursor::new(bytes), Limits::DEFAULT)?
    } else if bytes.starts_with(signature::OLD_OFFICE) {
        xls_sheets(bytes, Limits::DEFAULT)?
    } else {
        ensure!(
            !signature::is_pdf(bytes),
            InvalidInput,
            "This is a PDF, not a table. Save the table as CSV or .xlsx."
        );
        ensure!(!text.peek().contains('\0'), InvalidInput, "This is not a table. Save it as CSV or .xlsx.");
        match Format::of("table.csv", text.peek())? {
            Format::SpreadsheetXml => xml_sheets(text, Limits::DEFAULT)?,
            Format::Table(delimiter) => {
                return Delimited::new(text, delimiter).try_for_each(|row| visit("", row.line, &row.cells));
            }
            _ => return Err(error!(InvalidInput, "This is not a table. Save it as CSV or .xlsx.")),
        }
    };
    sheets
        .iter()
        .try_for_each(|sheet| sheet.rows.iter().try_for_each(|row| visit(&sheet.name, row.line, &row.cells)))
}
