//! VOSviewer's thesaurus: labels, each with the label that replaces it, or with none if it is to be ignored.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Corpus, Target, name_key, name_parts};
use crate::corpus::{AuthorId, PaperId};

/// What a thesaurus would do to the corpus.
#[derive(Default)]
pub(crate) struct Replacements<'a> {
    pub(crate) found: Vec<(AuthorId, Target)>,
    /// Labels that stand for nobody here, or for several people.
    pub(crate) unknown: Vec<&'a str>,
}

impl Corpus {
    /// Labels that an earlier edit has dealt with are passed over.
    pub(crate) fn look_up_thesaurus<'a>(&self, rows: &'a [[String; 2]]) -> Replacements<'a> {
        let short_forms = self.short_forms();
        let bearer = |label: &str| {
            let exact = self.labelled(label);
            exact.or_else(|| *short_forms.get(&name_key(label))?)
        };
        let mut replacements = Replacements::default();
        for [label, by] in rows {
            let Some(author) = bearer(label) else {
                replacements.unknown.push(label);
                continue;
            };
            let replacement = match bearer(by).and_then(|bearer| self.heir_of(bearer)) {
                _ if self.papers_of(author).len() == 0 => continue,
                _ if by.is_empty() => Target::Nobody,
                Some(other) if other == author => continue,
                Some(other) => self.target(other),
                None => Target::Named(by.clone()),
            };
            replacements.found.push((author, replacement));
        }
        replacements
    }

    /// Each written name that is shown as another, with that other, or with `""` if it is ignored.
    /// A thesaurus cannot tell two bearers of a name apart, so it holds no splits, and no name that is shared.
    pub(crate) fn thesaurus(&self) -> Vec<(String, &str)> {
        let heirs = &self.authorship.edited.heirs;
        let signatures = |paper: PaperId| {
            self.record(paper).authors.iter().zip(&self.authorship.mentions[paper.0 as usize])
        };
        let mut labels = BTreeMap::new();
        for (name, person) in self.papers().flat_map(signatures) {
            let Some(person) = person else { continue };
            let heir = heirs[person.0 as usize];
            let only = labels.entry(name.written.to_lowercase()).or_insert(Some(heir));
            only.take_if(|only| *only != heir);
        }
        let rows = labels.into_iter().filter_map(|(label, heir)| {
            let by = heir?.map_or("", |heir| self.author_name(heir));
            (label != by.to_lowercase()).then_some((label, by))
        });
        rows.collect()
    }

    /// VOSviewer often has only initials where this corpus has full names. `None` marks a form of several people.
    fn short_forms(&self) -> FxHashMap<String, Option<AuthorId>> {
        let mut forms = FxHashMap::default();
        for author in self.authors() {
            let parts = name_parts(self.author_name(author));
            // Nothing says where "Nees Jan van Eck" turns from given names to surname.
            for given in 1..parts.len().min(5) {
                for initials in [1, given] {
                    let initials = parts[..initials].iter().filter_map(|part| part.chars().next());
                    let form = initials.collect::<String>() + &parts[given..].concat();
                    forms.entry(form).or_insert(Some(author)).take_if(|only| *only != author);
                }
            }
        }
        forms
    }
}
