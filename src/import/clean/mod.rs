//! Taking out of a record what its authors did not mean as words.

mod copyright;
mod markup;
pub(super) mod tex;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use crate::corpus::Record;

pub(super) fn record(record: &mut Record) {
    record.id = one_line(&record.id);
    record.title = line(&record.title);
    let text = tex::remove_if_present(markup::remove(std::mem::take(&mut record.text)));
    let kept = copyright::remove(text.trim());
    let is_missing = kept.len() < 30 && is_placeholder(kept);
    record.text = match kept {
        _ if is_missing => String::new(),
        _ if kept.len() == text.len() => text,
        _ => kept.to_owned(),
    };
    record.doi = record.doi.as_deref().and_then(doi);
    record.fields.retain(|name, value| {
        *value = if name == "affiliations" { list(&without_square_brackets(value)) } else { list(value) };
        !value.is_empty()
    });
}

/// A title or a name: without markup and TeX, and on one line.
pub(super) fn line(text: &str) -> String {
    one_line(&tex::remove_if_present(markup::remove(text.to_owned())))
}

pub(super) fn one_line(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain && !text.as_bytes().windows(2).any(|pair| pair == b"  ") {
        return text.trim().to_owned();
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    line
}

/// Whether a value is a source's way to say that there is none.
pub(super) fn is_placeholder(text: &str) -> bool {
    let text = text.trim_matches(|c: char| matches!(c, '[' | ']' | '.') || c.is_whitespace());
    ["", "-", "n/a", "#n/a", "na", "nan", "null", "none", "no abstract available", "no author name available"]
        .iter()
        .any(|placeholder| text.eq_ignore_ascii_case(placeholder))
}

/// The first year in a date of any layout.
pub(super) fn year(date: &str) -> Option<i32> {
    let date: String = if date.is_ascii() { date.trim().to_owned() } else { date.trim().nfkc().collect() };
    match date.strip_suffix(".0").unwrap_or(&date).parse() {
        Ok(year @ (-3000..=-1 | 1..=2200)) => return Some(year),
        // A spreadsheet counts days from 1900, and may have lost the format that showed them as a date.
        Ok(day @ 10_000..70_000) => return Some(1900 + 4 * (day - 1) / 1461),
        _ => {}
    }
    // It may also have grouped the digits.
    let marks: &[char] = if date.chars().count() == 5 { &[',', '.', ' ', '\''] } else { &[] };
    let date = date.replace(marks, "");
    let numbers = date.split(|c: char| !c.is_ascii_digit()).filter(|digits| matches!(digits.len(), 4 | 8));
    numbers.filter_map(|digits| digits[..4].parse().ok()).find(|year| (1000..=2200).contains(year))
}

/// A DOI without the address before it, in lower case as DOIs know no case.
pub(super) fn doi(text: &str) -> Option<String> {
    let doi = text[text.find("10.")?..].split_whitespace().next()?.trim_end_matches(['.', ',', ';']);
    let doi = doi.to_lowercase().replace("%2f", "/").replace(['\\', '{', '}'], "");
    doi.split_once('/').is_some_and(|(_, suffix)| !suffix.is_empty()).then_some(doi)
}

/// Values joined by `"; "`, each once.
fn list(values: &str) -> String {
    let values = markup::remove(values.to_owned());
    let mut seen = FxHashSet::default();
    let values = values.split([';', '|', '\n']).map(one_line);
    values.filter(|value| !is_placeholder(value) && seen.insert(value.clone())).collect::<Vec<_>>().join("; ")
}

/// Web of Science puts the people of an address in brackets before it.
fn without_square_brackets(text: &str) -> String {
    text.split('[').map(|part| part.split_once(']').map_or(part, |(_, after)| after)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_year_is_found_in_any_date() {
        for date in [
            "2019",
            "2019//",
            "2019 Feb",
            "03/05/2019",
            "20190503",
            "2019.0",
            "2,019",
            "２０１９年",
            "43466",
            "43830",
            "Mon, 2 Apr 2019 19:18",
        ] {
            assert_eq!(year(date), Some(2019), "{date}");
        }
        assert_eq!([year("n.d."), year("0"), year("435880"), year("-44")], [None, None, None, Some(-44)]);
    }

    #[test]
    fn a_doi_is_the_same_however_it_is_linked() {
        for text in ["10.1000/A_b", "https://doi.org/10.1000/a_b", "doi:10.1000/a\\_b.", "10.1000/a_b [doi]"]
        {
            assert_eq!(doi(text).as_deref(), Some("10.1000/a_b"));
        }
        assert_eq!([doi("n/a"), doi("10.5")], [None, None]);
    }
}
