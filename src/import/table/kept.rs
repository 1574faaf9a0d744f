//! A table's rows, kept so that its columns can be corrected long after its file is gone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Layout, Preview, Row};
use crate::error::Result;
use crate::import::bylines::Separator;
use crate::import::kept_rows::{KeptRows, Unused};
use crate::import::limits::Limits;
use crate::import::{Collector, ColumnChoice, Import, ImportOptions};
use crate::job::{Script, Task};

/// A table of an import.
#[derive(Serialize, Deserialize)]
pub(crate) struct Table {
    pub(crate) preview: Preview,
    /// Its place among the report's files, unless nothing of it was read.
    pub(crate) file: Option<usize>,
    /// The line of each of its records.
    pub(crate) lines: Vec<u32>,
    /// Its [`KeptRows`]. Empty unless the options ask for it.
    pub(crate) rows: Arc<ByteBuf>,
}

impl Table {
    /// Keeps the number of a file that the user says is no table.
    pub(in crate::import) fn taken_as_text(name: &str) -> Self {
        let (table, columns) = (name.to_owned(), Vec::new());
        let preview =
            Preview { table, columns, separator: Separator::Automatic, has_header: false, doubt: None };
        Self { preview, file: None, lines: Vec::new(), rows: Arc::default() }
    }
}

/// For each row, its line and the cells that were not read into its record, by the names of their columns.
pub(crate) fn unused_cells(rows: &[u8], preview: &Preview) -> impl Iterator<Item = (u32, Unused)> {
    let unused = Layout::unused_cells(preview);
    KeptRows::read::<Row>(rows).map(move |row| (row.line as u32, unused(row)))
}

/// Reads a source's table in another way.
#[derive(Serialize, Deserialize)]
pub(crate) struct RereadTask {
    pub(crate) source: u32,
    pub(crate) name: String,
    pub(crate) rows: Arc<ByteBuf>,
    pub(crate) choice: ColumnChoice,
}

impl Task for RereadTask {
    type Job = Script<(u32, Import)>;

    fn start(self) -> Result<Self::Job> {
        let Self { source, name, rows, choice } = self;
        Ok(Script::new(|pace| async move {
            let mut out = Collector::new(ImportOptions::for_rereading(choice), Limits::DEFAULT, 0, pace);
            out.open_file(&name);
            let outcome = super::read(&name, &mut KeptRows::read(&rows), &mut out).await;
            out.close_file(&name, outcome).await?;
            Ok((source, out.finish()))
        }))
    }
}
