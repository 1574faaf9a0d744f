//! The part of a paper that is compared.

use crate::corpus::Record;
use crate::terms::{TermId, Terms};

/// An abstract is seldom longer.
const ABSTRACT_BYTES: usize = 2500;
/// A shorter text may still be an abstract, and stays whole.
const PAPER_BYTES: usize = 10_000;

/// How much of a text is compared with these. Beside abstracts, a whole paper would match by its notation and
/// its asides, so only its opening counts.
pub(super) fn comparable_length<'a>(records: impl Iterator<Item = &'a Record>) -> usize {
    let mut lengths: Vec<_> = records.map(|record| record.body().len()).collect();
    lengths.sort_unstable();
    ABSTRACT_BYTES.max(lengths.get(lengths.len() / 2).map_or(0, |median| 2 * median))
}

/// Keeps the last line, where [`text_of`] has the keywords.
pub(super) fn shortened(mut text: Record, length: usize) -> Record {
    let end = text.text.rfind('\n').unwrap_or(text.text.len());
    if end >= PAPER_BYTES {
        text.text.replace_range(text.text.floor_char_boundary(length.min(end))..end, "");
    }
    text
}

/// The corpus's terms in a text's title, opening and keywords.
pub(super) fn subjects_of(terms: &Terms, record: &Record) -> Vec<TermId> {
    terms.of_record(&shortened(text_of(record), ABSTRACT_BYTES))
}

/// All of a record that tells its subject.
pub(super) fn text_of(record: &Record) -> Record {
    let keywords = record.fields.get("keywords").map_or("", String::as_str);
    Record { title: record.title.clone(), text: [record.body(), keywords].join("\n"), ..Record::default() }
}
