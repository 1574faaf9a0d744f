//! The institution behind an affiliation, whatever department and address are written around it.

use rustc_hash::FxHashMap;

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
    /// What the name may be shortened to, and the capitals that it is written with.
    initials: Vec<String>,
    acronyms: Vec<String>,
}

/// Values filed under institutions. An acronym finds a full name and the reverse, but no full name finds
/// another by their initials.
pub(super) struct InstitutionIndex<T>(FxHashMap<(Form, String), Vec<T>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Key,
    Initials,
    Acronym,
}

impl<T> Default for InstitutionIndex<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Copy> InstitutionIndex<T> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn insert(&mut self, institution: &Institution<'_>, value: T) {
        institution.forms().for_each(|form| self.0.entry(form).or_default().push(value));
    }

    pub(super) fn find(&self, institution: &Institution<'_>) -> Vec<T> {
        let sought = institution.forms().flat_map(|(form, text)| {
            let others: &[Form] = match form {
                Form::Key => &[Form::Key],
                Form::Initials => &[Form::Acronym],
                Form::Acronym => &[Form::Acronym, Form::Initials],
            };
            others.iter().map(move |&other| (other, text.clone()))
        });
        sought.filter_map(|form| self.0.get(&form)).flatten().copied().collect()
    }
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
        let campus = parts().skip_while(|&part| part != name).nth(1).map(|campus| format!("{name} {campus}"));
        let initials = campus.as_deref().into_iter().chain([name]).flat_map(initials).collect();
        let bracketed = affiliation.split('(').skip(1).filter_map(|rest| rest.split(')').next());
        let acronyms = bracketed.chain([name]).flat_map(acronyms).collect();
        (!NOWHERE.contains(&key.as_str())).then_some(Self { name, key, initials, acronyms })
    }

    /// Of "Hive University / Firn Inc.", both.
    pub(super) fn all(affiliations: &'a str) -> impl Iterator<Item = Self> {
        let parts = affiliations.split(';').flat_map(|part| part.split(" / "));
        parts
            .flat_map(|part| {
                part.split(" & ").filter(move |&half| half != part && half.len() > 2).chain([part])
            })
            .filter_map(Self::new)
    }

    fn forms(&self) -> impl Iterator<Item = (Form, String)> {
        let initials = self.initials.iter().map(|text| (Form::Initials, text.clone()));
        let acronyms = self.acronyms.iter().map(|text| (Form::Acronym, text.clone()));
        initials.chain(acronyms).chain([(Form::Key, self.key.clone())])
    }
}

/// "mit" of "MIT CSAIL". "UC" of "UC Berkeley" is shared by too many, so short ones count only with the rest.
fn acronyms(name: &str) -> Vec<String> {
    let is_capitals = |word: &str| word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    match name.split_whitespace().collect::<Vec<_>>()[..] {
        [only] if is_capitals(only) || only.chars().filter(|c| c.is_uppercase()).count() > 2 => {
            vec![fold(only)]
        }
        [first, ..]
            if is_capitals(first)
                && (3..=4).contains(&first.len())
                && !["THE", "UNIV", "INST"].contains(&first) =>
        {
            vec![fold(first), fold(name)]
        }
        [first, ..] if is_capitals(first) => vec![fold(name)],
        _ => Vec::new(),
    }
}

/// "tum" and "tumunich" of "Technical University of Munich".
fn initials(name: &str) -> Vec<String> {
    let words =
        name.split([' ', '-']).map(fold).filter(|word| !word.is_empty() && !FILLERS.contains(&word.as_str()));
    let words: Vec<_> = words.collect();
    let shortened = |count: usize| {
        words[..count].iter().filter_map(|word| word.chars().next()).collect::<String>()
            + &words[count..].concat()
    };
    (2..=words.len()).map(shortened).collect()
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

    #[test]
    fn an_acronym_meets_its_full_name() {
        let meet = |one, other| {
            let mut index = InstitutionIndex::default();
            Institution::all(one).for_each(|institution| index.insert(&institution, ()));
            Institution::all(other).any(|institution| !index.find(&institution).is_empty())
        };
        for (one, other, expected) in [
            ("MIT", "Massachusetts Institute of Technology, Cambridge", true),
            ("MIT CSAIL", "M.I.T.", true),
            ("UCLA", "University of California, Los Angeles", true),
            ("UC Berkeley", "University of California, Berkeley", true),
            ("TU Munich", "Technical University of Munich", true),
            ("ETH Zürich", "Swiss Federal Institute of Technology (ETH)", true),
            ("Hive University & Firn", "Firn Inc.", true),
            ("TU Munich", "TU Delft", false),
            ("Manipal Institute of Technology", "Massachusetts Institute of Technology", false),
        ] {
            assert_eq!([meet(one, other), meet(other, one)], [expected; 2], "{one}");
        }
    }
}
