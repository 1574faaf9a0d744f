//! What the user should know about a file that was read without a problem.

use super::bylines;
use super::report::FileReport;
use crate::corpus::Record;
use crate::prose::counted;

/// OpenAlex lists no more authors of a work.
const OPENALEX_BYLINE: usize = 100;

pub(super) fn about(file: &FileReport, records: &[Record]) -> Vec<String> {
    let mut notes: Vec<_> = suspect_names(records).into_iter().collect();
    if file.format == "OpenAlex" {
        let cut = records.iter().filter(|record| record.authors.len() == OPENALEX_BYLINE).count();
        if cut > 0 {
            notes.push(format!(
                "OpenAlex cut {} at {OPENALEX_BYLINE} authors, so any later authors are missing.",
                counted(cut, "byline")
            ));
        }
        if file.without_abstract == file.read {
            notes.push(
                "OpenAlex's website exports abstracts only if you choose the column “Abstract”.".to_owned(),
            );
        }
    }
    notes
}

fn suspect_names(records: &[Record]) -> Option<String> {
    let names = records.iter().flat_map(|record| &record.authors).map(|name| &name.written);
    let mut suspects = names.filter(|name| bylines::is_suspect(name));
    let example = suspects.next()?;
    let example = &example[..example.floor_char_boundary(120)];
    Some(match suspects.count() {
        0 => format!("The name “{example}” looks like several people, or holds an address or digits."),
        more => format!(
            "{} names look like several people, or hold an address or digits, such as “{example}”.",
            more + 1
        ),
    })
}
