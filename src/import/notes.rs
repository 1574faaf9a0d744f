//! What the user should know about a file that was read without a problem.

use rustc_hash::FxHashMap;

use super::bylines;
use super::report::FileReport;
use crate::corpus::Record;
use crate::corpus::identity::fold;
use crate::prose::counted;

/// OpenAlex lists no more authors of a work.
const OPENALEX_BYLINE: usize = 100;

pub(super) fn about(file: &FileReport, records: &[Record]) -> Vec<String> {
    let mut notes: Vec<_> = suspect_names(records).into_iter().chain(stroked_names(records)).collect();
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
    let mut verdicts = FxHashMap::default();
    let mut suspects =
        names.filter(|&name| *verdicts.entry(name).or_insert_with(|| bylines::is_suspect(name)));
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

/// Unlike an accent, a stroke makes a letter of its own, so it alone joins no names.
fn stroked_names(records: &[Record]) -> Option<String> {
    let has_stroke = |name: &&String| !name.is_ascii() && name.contains(['ł', 'Ł', 'ø', 'Ø', 'đ', 'Đ', 'ı']);
    let names = || records.iter().flat_map(|record| &record.authors).map(|name| &name.written);
    let stroked: FxHashMap<_, _> = names().filter(has_stroke).map(|name| (fold(name), name)).collect();
    let mut others = names().take_while(|_| !stroked.is_empty()).filter(|name| !has_stroke(name));
    let (stroked, plain) = others.find_map(|plain| Some((stroked.get(&fold(plain))?, plain)))?;
    Some(format!("Names such as “{stroked}” and “{plain}” differ only by a stroke, and may be one person's."))
}
