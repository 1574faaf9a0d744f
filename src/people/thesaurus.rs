//! VOSviewer's thesaurus file: a table with the columns "label" and "replace by".

use std::io::{self, Write};

use serde::Serialize;
use tsify::Tsify;

use crate::corpus::Corpus;
use crate::error::{Result, ensure, error};
use crate::import::for_each_row;
use crate::prose::counted;
use crate::table::inert;
use crate::workspace::Action;

const HEADER: [&str; 2] = ["label", "replace by"];
const EXAMPLES: usize = 5;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ThesaurusReceipt {
    pub(super) rows: usize,
    /// How many authors were merged, renamed or taken out.
    pub(super) changed: usize,
    /// How many labels stand for nobody here, or for several people.
    pub(super) unknown: usize,
    pub(super) unknown_examples: Vec<String>,
}

pub(crate) fn load_thesaurus(corpus: &Corpus, file: &[u8]) -> Result<(Action, ThesaurusReceipt)> {
    let rows = read(file)?;
    let replacements = corpus.look_up_thesaurus(&rows);
    let changes = corpus.merge_all(replacements.found);
    let receipt = ThesaurusReceipt {
        rows: rows.len(),
        changed: changes.len(),
        unknown: replacements.unknown.len(),
        unknown_examples: replacements.unknown.iter().take(EXAMPLES).map(|&label| label.to_owned()).collect(),
    };
    Ok((
        Action::new(format!("Changed {} by a thesaurus.", counted(changes.len(), "name"))).names(changes),
        receipt,
    ))
}

pub(crate) fn write_thesaurus(corpus: &Corpus, output: impl Write) -> io::Result<()> {
    let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(output);
    table.write_record(HEADER)?;
    for (label, by) in corpus.thesaurus() {
        table.write_record([inert(&label).as_bytes(), inert(by).as_bytes()])?;
    }
    table.flush()
}

fn read(file: &[u8]) -> Result<Vec<[String; 2]>> {
    const NO_HEADER: &str = "A thesaurus starts with the columns “label” and “replace by”";
    let (mut columns, mut rows) = (None, Vec::new());
    for_each_row(file, |_, line, cells| {
        let Some((label, by)) = columns else {
            let [label, by] =
                HEADER.map(|title| cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case(title)));
            columns = label.zip(by);
            return columns.map(drop).ok_or_else(|| error!(InvalidInput, "{NO_HEADER}.").at_line(line));
        };
        let row = [label, by].map(|column| cells.get(column).map_or("", |cell| cell.trim()).to_owned());
        rows.extend((!row[0].is_empty()).then_some(row));
        Ok(())
    })?;
    ensure!(columns.is_some(), InvalidInput, "{NO_HEADER}, but this file is empty.");
    Ok(rows)
}
