//! The ids that sources give to people.

use rustc_hash::FxHashMap;

use crate::corpus::Name;
use crate::corpus::identity::fold;

/// OpenAlex files unknown and deleted authors under these.
const NOBODY: [&str; 2] = ["A9999999999", "A5317838346"];

/// An id with its scheme, which is told from its shape.
pub(super) fn parse(text: &str) -> Option<String> {
    let text = text.trim();
    let last = text.rsplit(['/', ' ', ':']).next()?;
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let compact = last.replace('-', "").to_uppercase();
    if compact.len() == 16 && compact.starts_with("000") && is_digits(compact.trim_end_matches('X')) {
        let group = |number: usize| &compact[number * 4..][..4];
        Some(format!("orcid:{}", [0, 1, 2, 3].map(group).join("-")))
    } else if last.len() > 7 && last.strip_prefix('A').is_some_and(is_digits) {
        (!NOBODY.contains(&last)).then(|| format!("openalex:{last}"))
    } else if (10..=12).contains(&text.len()) && is_digits(text) {
        Some(format!("scopus:{text}"))
    } else if text.starts_with('~') && text.ends_with(|c: char| c.is_ascii_digit()) {
        Some(format!("openreview:{text}"))
    } else {
        let (scheme, value) = text.split_once(':')?;
        let is_word = !scheme.is_empty() && scheme.bytes().all(|byte| byte.is_ascii_lowercase());
        (is_word && !value.is_empty() && !value.contains([' ', '/'])).then(|| text.to_owned())
    }
}

pub(super) fn give(name: &mut Name, id: &str) {
    name.ids.extend(parse(id).filter(|id| !name.ids.contains(id)));
}

/// Hands out a list of ids: one for each author in order, or each after a name, as in `Moor, Ada/0000-…`.
pub(super) fn hand_out(authors: &mut [Name], list: &str) {
    let mut entries: Vec<_> = list.split([';', '|']).map(str::trim).collect();
    if list.contains(',') {
        return hand_out_by_name(authors, &entries);
    }
    entries.pop_if(|last| last.is_empty() && list.matches([';', '|']).count() == authors.len());
    // Where the counts differ, nothing says whose id is missing.
    if entries.len() == authors.len() {
        for (name, entry) in authors.iter_mut().zip(entries) {
            entry.split(' ').for_each(|id| give(name, id));
        }
    }
}

/// Web of Science writes these names as their owners registered them, so only surname and initial agree.
fn hand_out_by_name(authors: &mut [Name], entries: &[&str]) {
    let key =
        |name: &str| name.split_once(',').map(|(family, given)| (fold(family), fold(given).chars().next()));
    let mut places = FxHashMap::default();
    for (place, name) in authors.iter().enumerate() {
        places.entry(key(&name.written)).and_modify(|only| *only = None).or_insert(Some(place));
    }
    for (name, id) in entries.iter().filter_map(|entry| entry.split_once('/')) {
        if let Some(&Some(place)) = key(name).and_then(|key| places.get(&Some(key)))
            && authors[place].ids.is_empty()
        {
            give(&mut authors[place], id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn handed_out(names: &[&str], list: &str) -> Vec<String> {
        let mut authors: Vec<Name> = names.iter().map(|&name| name.into()).collect();
        hand_out(&mut authors, list);
        authors.iter().map(|name| name.ids.join(" ")).collect()
    }

    #[test]
    fn ids_in_order_go_only_to_a_byline_of_their_length() {
        assert_eq!(
            handed_out(&["A", "B"], "57193900001;57193900002;"),
            ["scopus:57193900001", "scopus:57193900002"]
        );
        assert_eq!(
            handed_out(&["A", "B"], "https://orcid.org/0000-0001-0000-000x|"),
            ["orcid:0000-0001-0000-000X", ""]
        );
        assert_eq!(handed_out(&["A", "B"], "57193900001"), ["", ""]);
    }

    #[test]
    fn an_id_after_a_name_goes_to_the_only_one_it_can_mean() {
        let list = "Lind, Bo/0000-0001-0000-0001; Wu, Xin/0000-0001-0000-0002";
        assert_eq!(handed_out(&["Wu, X", "Lind, BC", "Wu, XY"], list), ["", "orcid:0000-0001-0000-0001", ""]);
    }
}
