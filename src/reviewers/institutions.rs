//! The institution behind an affiliation, whatever department and address are written around it.

use crate::corpus::identity::fold;

/// Starts of words that mark an institution, the surest first.
const KINDS: [&[&str]; 2] =
    [&["univ"], &["inst", "college", "polyte", "polite", "ecole", "acad", "hochschule"]];
const SUBUNITS: [&str; 8] = ["depart", "dept", "school", "facul", "division", "chair", "group", "section"];
const FILLERS: [&str; 9] = ["the", "of", "at", "for", "and", "de", "di", "inc", "ltd"];
const NOWHERE: [&str; 7] =
    ["", "none", "na", "unknown", "unaffiliated", "independent", "independentresearcher"];

#[derive(Clone)]
pub(super) struct Institution<'a> {
    pub(super) name: &'a str,
    /// Equal for "Univ. of Oslo" and "Dept. of Physics, The University of Oslo, Norway".
    pub(super) key: String,
}

impl<'a> Institution<'a> {
    pub(super) fn new(affiliation: &'a str) -> Option<Self> {
        let parts =
            || affiliation.split([',', '(', ')', '[', ']']).map(str::trim).filter(|part| !part.is_empty());
        let has = |part: &str, starts: &[&str]| words(part).any(|word| start_of(&word, starts).is_some());
        let is_subunit =
            |part: &str| words(part).next().is_some_and(|word| start_of(&word, &SUBUNITS).is_some());
        let marked = KINDS.iter().find_map(|kind| parts().find(|part| has(part, kind)));
        let name = marked.or_else(|| parts().find(|part| !is_subunit(part)))?;
        let short =
            |word: String| KINDS.iter().find_map(|kind| start_of(&word, kind)).map_or(word, str::to_owned);
        let key: String = words(name).filter(|word| !FILLERS.contains(&word.as_str())).map(short).collect();
        (!NOWHERE.contains(&key.as_str())).then_some(Self { name, key })
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split_whitespace().map(fold)
}

fn start_of<'a>(word: &str, starts: &[&'a str]) -> Option<&'a str> {
    starts.iter().copied().find(|start| word.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn departments_addresses_and_abbreviations_do_not_matter() {
        let key = |affiliation| Institution::new(affiliation).map(|institution| institution.key);
        assert_eq!(key("Institute of Physics, The University of Oslo, Norway"), key("Univ. Oslo"));
        assert_eq!(key("Department of Ice, Firn Inc., Oslo"), key("Firn"));
        assert_ne!(
            key("Dept. of Physics, University of Oslo"),
            key("Dept. of Physics, University of Bergen")
        );
        assert_eq!([key("N/A"), key("Department of Physics")], [None, None]);
    }
}
