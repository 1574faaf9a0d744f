//! Venues, institutions, keywords and citations, from the columns that an export has.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::{Overview, tally};
use crate::corpus::identity::fold;
use crate::corpus::{PaperId, Record};

pub(super) const AFFILIATIONS: &str = "affiliations";
pub(super) const LISTED_FIELDS: [&str; 4] = ["venue", AFFILIATIONS, "keywords", "category"];

/// What marks the part of an address that names an institution, the surest signs first.
const INSTITUTION_SIGNS: [&[&str]; 3] = [
    &["univ", "polytech", "politec", "hochschule", "instituteoftech", "insttechnol", "大学"],
    &["academy", "acad", "college", "hospital", "hosp", "museum", "council", "ministry"],
    &["institut", "istitut", "inst", "ecole", "corporation", "research", "laborator", "centre", "center"],
];
const SUBUNITS: [&str; 7] = ["department", "dept", "division", "faculty", "schoolof", "collegeof", "section"];

#[derive(Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct ValueCount {
    pub(super) value: String,
    pub(super) papers: usize,
}

/// A paper's distinct values, each in its folded form and as it is written.
pub(super) fn values<'a>(record: &'a Record, field: &str) -> Vec<(String, &'a str)> {
    let cells = record.fields.get(field).into_iter().flat_map(|joined| outside_brackets(joined));
    let values = cells.flat_map(|cell| cell.split([';', '|'])).map(str::trim);
    let values = values.map(|value| if field == AFFILIATIONS { institution(value) } else { value });
    let mut values: Vec<_> =
        values.map(|value| (key(value), value)).filter(|(key, _)| !key.is_empty()).collect();
    values.sort_unstable();
    values.dedup_by(|a, b| a.0 == b.0);
    values
}

/// The same for spellings that differ in case, accents or hyphens. "C++" stays apart from "C".
pub(super) fn key(value: &str) -> String {
    fold(value) + &value.matches(['+', '#']).collect::<String>()
}

/// Web of Science puts the authors at an address in brackets before it.
fn outside_brackets(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('[').map(|piece| piece.split_once(']').map_or(piece, |(_, rest)| rest))
}

fn institution(address: &str) -> &str {
    let parts: Vec<_> =
        address.split(',').map(|part| (fold(part), part.trim().trim_end_matches('.'))).collect();
    let wholes = || parts.iter().filter(|(folded, _)| !SUBUNITS.iter().any(|unit| folded.starts_with(unit)));
    let marked =
        |signs: &&[&str]| wholes().find(|(folded, _)| signs.iter().any(|sign| folded.contains(sign)));
    let found = INSTITUTION_SIGNS.iter().find_map(marked).or_else(|| wholes().next());
    // An institution's own name may hold a comma: "University of California, Davis".
    match found {
        Some((_, part)) if parts.len() > 2 || *part != parts[0].1 => part,
        _ => address,
    }
}

pub(super) fn citations(record: &Record) -> Option<u32> {
    record.values("citations").filter_map(|count| count.parse::<f64>().ok()).map(|count| count as u32).max()
}

impl Overview<'_> {
    /// Each in its commonest spelling.
    pub(super) fn commonest_values(&self, works: &[PaperId], field: &str, count: usize) -> Vec<ValueCount> {
        let mut spellings: FxHashMap<String, Vec<&str>> = FxHashMap::default();
        for (key, value) in works.iter().flat_map(|&work| values(self.corpus.record(work), field)) {
            spellings.entry(key).or_default().push(value);
        }
        let mut ranked = Vec::from_iter(spellings);
        ranked.sort_unstable_by(|a, b| b.1.len().cmp(&a.1.len()).then_with(|| a.0.cmp(&b.0)));
        let line = |(_, uses): (String, Vec<&str>)| ValueCount {
            papers: uses.len(),
            value: tally(uses)[0].0.to_owned(),
        };
        ranked.into_iter().take(count).map(line).collect()
    }

    /// `None` where none of the works has a count.
    pub(super) fn citations_of(&self, works: &[PaperId]) -> Option<u32> {
        works.iter().filter_map(|&work| citations(self.corpus.record(work))).reduce(u32::saturating_add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_its_institution() {
        let mut record = Record::default();
        let addresses = "[Apis, A; Firn, B] Univ Bergen, Dept Biol, Bergen, Norway; \
            Department of Physics, Aalto University, Espoo, Finland; University of California, Davis; \
            School of Music, AALTO UNIVERSITY; Acme Honey, Lyon, France";
        record.fields.insert(AFFILIATIONS.to_owned(), addresses.to_owned());
        let found: Vec<_> = values(&record, AFFILIATIONS).into_iter().map(|(_, value)| value).collect();
        assert_eq!(
            found,
            ["AALTO UNIVERSITY", "Acme Honey", "Univ Bergen", "University of California, Davis"]
        );
    }
}
