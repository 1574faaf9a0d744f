use std::borrow::Cow;
use std::io::{self, Write};

use crate::error::{Result, error};

/// Makes spreadsheets read a file as UTF-8.
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Writes CSV in which text stays text: a cell that a spreadsheet would run as a formula gets a leading `'`.
pub struct TableWriter<W: Write> {
    output: csv::Writer<W>,
    keeps_ids: bool,
}

impl<W: Write> TableWriter<W> {
    pub fn new(output: W) -> Self {
        Self { output: csv::Writer::from_writer(output), keeps_ids: false }
    }

    /// For a file that a program reads: an id such as `-Ab3_d` stays as it is. It can call no function.
    pub fn for_upload(output: W) -> Self {
        Self { keeps_ids: true, ..Self::new(output) }
    }

    /// Writes a header or a row. All must have the same number of cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        for cell in cells {
            let cell = cell.as_ref();
            let is_id =
                self.keeps_ids && cell.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
            self.output
                .write_field(if is_id { cell.into() } else { inert(cell) }.as_bytes())
                .map_err(io_error)?;
        }
        self.output.write_record(None::<&[u8]>).map_err(io_error)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.output.flush()
    }
}

/// A whole table in memory.
pub(crate) fn csv_bytes(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    in_memory(rows, false)
}

/// See [`TableWriter::for_upload`].
pub(crate) fn upload_bytes(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    in_memory(rows, true)
}

fn in_memory(rows: impl IntoIterator<Item = Vec<String>>, keeps_ids: bool) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut table = TableWriter { keeps_ids, ..TableWriter::new(&mut bytes) };
    let written = rows.into_iter().try_for_each(|row| table.row(row)).and_then(|()| table.finish());
    written.map_err(|error| error!(Io, "The table could not be written: {error}."))?;
    Ok(bytes)
}

/// The cell in a form that no spreadsheet evaluates.
pub(crate) fn inert(cell: &str) -> Cow<'_, str> {
    if is_formula(cell) { format!("'{cell}").into() } else { cell.into() }
}

/// The cell as it was before [`inert`].
pub(crate) fn as_meant(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err()
}

/// Keeps the kind of an I/O error, so that callers can tell a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        let mut bytes = Vec::new();
        let mut table = TableWriter::new(&mut bytes);
        table.row(["=1+1", "-0.5", "\t@sum", "a\nb"]).unwrap();
        table.finish().unwrap();
        assert_eq!(String::from_utf8(bytes).unwrap(), "'=1+1,-0.5,'\t@sum,\"a\nb\"\n");
    }
}
