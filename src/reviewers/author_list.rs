//! Lists with a line for each author of each submission. EasyChair and HotCRP give affiliations only there.

use super::constraint_file::PAPER;
use super::roster::{AFFILIATION, EMAIL};
use super::{Reviewing, table};
use crate::corpus::Record;
use crate::corpus::identity::name_key;
use crate::error::{Result, ensure};
use crate::prose::counted;

fn add_name(record: &mut Record, name: String) {
    if !name.is_empty() && record.authors.iter().all(|author| name_key(&author.written) != name_key(&name)) {
        record.authors.push(name.into());
    }
}

impl Reviewing {
    /// Completes the submissions' bylines, addresses and affiliations, and says what was done.
    pub(crate) fn add_author_list(&mut self, file_name: &str, contents: &[u8]) -> Result<String> {
        let directory = self.directory();
        let mut records: Vec<_> = self.submissions.values_mut().collect();
        let (mut known, mut unknown) = (0, 0);
        for table in table::read(file_name, contents, "authors", &[PAPER])? {
            for row in &table.rows {
                let cell = |titles| row.cell(table.column(titles));
                let (name, email) = (table.name(row), cell(EMAIL));
                match directory.paper(cell(PAPER)).filter(|_| !name.is_empty() || !email.is_empty()) {
                    Some(paper) => {
                        known += 1;
                        add_name(records[paper], name);
                        records[paper].add_value("emails", email);
                        records[paper].add_value("affiliations", cell(AFFILIATION));
                    }
                    None => unknown += 1,
                }
            }
        }
        ensure!(
            known > 0,
            InvalidInput,
            "{file_name} names no author of these submissions. It needs the columns paper and name, and may \
             have email and affiliation."
        );
        let passed = match unknown {
            0 => String::new(),
            _ => {
                format!(" Passed over {} without an author or a listed submission.", counted(unknown, "line"))
            }
        };
        Ok(format!("Read {} from {file_name}.{passed}", counted(known, "author")))
    }
}
