//! Recognising a paper that is already in the corpus: by DOI, or by title and year where the bylines agree.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::identity::{fold, may_be_one_person};
use super::{Name, Record, tokens};

/// A key that more papers share tells nothing, and only the last of them is compared with. This keeps merging
/// quick among thousands of papers called "Editorial".
const MOST_CANDIDATES: u32 = 32;
/// Between sources, a text shorter than this may be a stub or a teaser, and says nothing against a match.
const SHORT_TEXT: usize = 300;

/// The distinct papers among some records, in the order of their first mention.
#[derive(Default)]
pub(crate) struct Merger {
    pub(crate) papers: Vec<Arc<Record>>,
    /// For each key, the last of its entries and their number.
    lists: FxHashMap<u64, (u32, u32)>,
    /// A paper's place, and the entry before it in its list.
    entries: Vec<(u32, u32)>,
    /// Where the papers of the present file start.
    source_start: usize,
}

impl Merger {
    pub(crate) fn start_source(&mut self) {
        self.source_start = self.papers.len();
    }

    /// Merges a record into a paper that it repeats and `may_join`, and gives that one's place. Or else appends it.
    pub(crate) fn add(&mut self, record: Arc<Record>, may_join: impl Fn(usize) -> bool) -> Option<usize> {
        let keys = keys(&record);
        let places = |&(last, count): &(u32, u32)| {
            let entry = |number: u32| self.entries.get(number as usize);
            let list = std::iter::successors(entry(last), move |&&(_, before)| entry(before));
            list.take(if count > MOST_CANDIDATES { 1 } else { count as usize })
                .map(|&(place, _)| place as usize)
        };
        let candidates = keys.iter().filter_map(|key| self.lists.get(key)).flat_map(places);
        let is_twin =
            |&place: &usize| is_same_paper(&self.papers[place], &record, place >= self.source_start);
        let twin = candidates.filter(|&place| may_join(place)).find(is_twin);
        self.index(twin.unwrap_or(self.papers.len()), keys);
        match twin {
            Some(place) if self.papers[place] == record => {}
            Some(place) => absorb(Arc::make_mut(&mut self.papers[place]), Arc::unwrap_or_clone(record)),
            None => self.papers.push(record),
        }
        twin
    }

    fn index(&mut self, place: usize, keys: Vec<u64>) {
        for key in keys {
            let (last, count) = self.lists.entry(key).or_default();
            if *count == 0 || self.entries[*last as usize].0 as usize != place {
                self.entries.push((place as u32, *last));
                (*last, *count) = (self.entries.len() as u32 - 1, *count + 1);
            }
        }
    }
}

/// Hashes that two records share if they may be one paper, the most telling first, so that a twin is found among
/// any number of papers with its title or DOI. A passage only ever repeats itself.
fn keys(record: &Record) -> Vec<u64> {
    let text = FxBuildHasher.hash_one(&record.text);
    let mut keys = Vec::with_capacity(12);
    keys.push(FxBuildHasher.hash_one((&record.id, &record.title, text)));
    if record.document.is_some() {
        return keys;
    }
    let title = title_key(record);
    let titled_doi = record.doi.as_ref().map(|doi| FxBuildHasher.hash_one((doi, &title)));
    let year = record.year.filter(|_| !record.title.is_empty());
    let dated_title = year.map(|year| FxBuildHasher.hash_one((&title, year)));
    let first_author = record.authors.first().map(|name| tokens::words(&name.written)).unwrap_or_default();
    let names =
        first_author.iter().take(3).filter(|name| name.len() > 1).map(|name| FxBuildHasher.hash_one(name));
    let details = (record.text.len() > 1).then_some(text).into_iter().chain(names);
    for key in titled_doi.into_iter().chain(dated_title) {
        keys.extend(details.clone().map(|detail| FxBuildHasher.hash_one((key, detail))).chain([key]));
    }
    keys.extend(record.doi.iter().map(|doi| FxBuildHasher.hash_one(doi)));
    keys
}

fn title_key(record: &Record) -> String {
    if !record.title.is_ascii() {
        return fold(&record.title);
    }
    let mut key = record.title.to_ascii_lowercase();
    key.retain(|c| c.is_ascii_alphanumeric());
    key
}

fn is_same_paper(old: &Record, new: &Record, is_same_source: bool) -> bool {
    if (&old.id, &old.title, &old.text) == (&new.id, &new.title, &new.text)
        && (old.authors == new.authors || bylines_agree(&old.authors, &new.authors))
    {
        return true;
    }
    if old.document.is_some() || new.document.is_some() {
        return false;
    }
    // One file may give a series of essays one title, or the parts of a book one DOI.
    let is_short = old.text.len().min(new.text.len()) < SHORT_TEXT;
    match old.doi.as_ref().zip(new.doi.as_ref()) {
        Some((one, other)) if one != other => false,
        Some(_) => {
            let is_unsigned = old.authors.is_empty() || new.authors.is_empty();
            let has_same_byline = bylines_agree(&old.authors, &new.authors);
            if titles_agree(old, new, is_same_source) {
                !is_same_source
                    || (is_unsigned || has_same_byline) && (is_short || texts_agree(&old.text, &new.text))
            } else {
                // One title may be a translation, or else these are chapters of one author's book.
                let has_texts = !old.text.is_empty() && !new.text.is_empty();
                let is_translated = [old, new].iter().any(|record| record.title.starts_with('['));
                has_same_byline && (is_translated || (has_texts && texts_agree(&old.text, &new.text)))
            }
        }
        None => {
            (old.year.is_some() && old.year == new.year && title_key(old) == title_key(new))
                && bylines_agree(&old.authors, &new.authors)
                && ((is_short && !is_same_source) || texts_agree(&old.text, &new.text))
        }
    }
}

/// Sources drop a subtitle, add a translation, and spell formulas differently. One source writes a title one way.
fn titles_agree(old: &Record, new: &Record, is_same_source: bool) -> bool {
    let (one, other) = (title_key(old), title_key(new));
    let numbers = |title: &str| title.matches(|c: char| c.is_ascii_digit()).collect::<String>();
    let is_near = || {
        let is_part = one.len().min(other.len()) >= 15 && (one.contains(&other) || other.contains(&one));
        is_part || (numbers(&one) == numbers(&other) && strsim::sorensen_dice(&one, &other) > 0.8)
    };
    one == other || one.is_empty() || other.is_empty() || (!is_same_source && is_near())
}

/// Whether half the word pairs of the shorter text are in the longer. No text agrees with any.
fn texts_agree(one: &str, other: &str) -> bool {
    let pairs = |text: &str| {
        let (mut pairs, mut previous) = (FxHashSet::default(), 0);
        tokens::for_each_word(text, |word, _| {
            let word = FxBuildHasher.hash_one(word);
            pairs.insert((std::mem::replace(&mut previous, word), word));
        });
        pairs
    };
    let (one, other) = (pairs(one), pairs(other));
    one.intersection(&other).count() * 2 >= one.len().min(other.len())
}

/// Sources spell a few names differently, and cut long bylines short. Some leave out a group after the people.
fn bylines_agree(one: &[Name], other: &[Name]) -> bool {
    let (one, other) = (without_groups(one), without_groups(other));
    let shared = one.len().min(other.len());
    let agreeing = || one.iter().zip(other).filter(|(a, b)| may_be_one_person(a, b)).count();
    shared > 0 && (one.len() == other.len() || shared >= 3) && agreeing() * 4 >= shared * 3
}

fn without_groups(mut byline: &[Name]) -> &[Name] {
    let words = ["Group", "Grp", "Consortium", "Collaborat", "Investigators", "Committee", "Network", "Team"];
    while let [people @ .., last] = byline
        && !people.is_empty()
        && words.iter().any(|word| last.written.contains(word))
    {
        byline = people;
    }
    byline
}

/// Fills the gaps of a record from its duplicate, and keeps the fuller form of each name.
fn absorb(old: &mut Record, mut new: Record) {
    if old.title.is_empty() {
        (old.title, old.is_named_after_file) = (new.title, new.is_named_after_file);
    }
    if old.text.len() < SHORT_TEXT && new.text.len() > 2 * old.text.len() {
        (old.text, old.left_out) = (new.text, None);
    }
    old.year = old.year.or(new.year);
    old.doi = old.doi.take().or(new.doi);
    new.fields.append(&mut old.fields);
    old.fields = new.fields;
    if new.authors.len() > old.authors.len() {
        std::mem::swap(&mut old.authors, &mut new.authors);
    }
    let letters = |name: &Name| name.written.chars().filter(|c| c.is_alphabetic()).count();
    for (kept, other) in old.authors.iter_mut().zip(new.authors).filter(|(a, b)| may_be_one_person(a, b)) {
        if letters(&other) > letters(kept) {
            kept.written = other.written;
        }
        for id in other.ids {
            let scheme = |id: &str| id.split(':').next().map(str::to_owned);
            if !kept.ids.iter().any(|known| scheme(known) == scheme(&id)) {
                kept.ids.push(id);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paper(id: &str, text: &str, authors: &[&str]) -> Record {
        Record {
            title: "On Bees".to_owned(),
            year: Some(2020),
            ..Record::new(id, text, authors.iter().copied())
        }
    }

    fn merged(sources: Vec<Vec<Record>>) -> Vec<Record> {
        let mut merger = Merger::default();
        for source in sources {
            merger.start_source();
            source.into_iter().for_each(|record| _ = merger.add(record.into(), |_| true));
        }
        merger.papers.into_iter().map(Arc::unwrap_or_clone).collect()
    }

    #[test]
    fn two_sources_give_one_paper_with_the_best_of_each() {
        let mut short = paper("a", "", &["Wang W.", "Wang W.", "Lind BC"]);
        short.authors[0].ids.push("scopus:1".to_owned());
        let full = Record {
            title: "ON BEES.".to_owned(),
            ..paper("b", "Bees dance.", &["Wang, Wei", "Wen Wang", "Lind, Bo C."])
        };
        for sources in [[&short, &full], [&full, &short]] {
            let [record] = &merged(sources.map(|record| vec![record.clone()]).into())[..] else {
                panic!("not merged")
            };
            let names: Vec<_> = record.authors.iter().map(|name| name.written.as_str()).collect();
            assert_eq!(names, ["Wang, Wei", "Wen Wang", "Lind, Bo C."]);
            assert_eq!(
                (record.text.as_str(), &record.authors[0].ids[..]),
                ("Bees dance.", &short.authors[0].ids[..])
            );
        }
    }

    #[test]
    fn a_doi_decides_where_both_have_one() {
        let with_doi = |id: &str, doi: &str, author: &str| {
            vec![Record { doi: Some(doi.to_owned()), ..paper(id, "", &[author]) }]
        };
        assert_eq!(
            merged(vec![with_doi("a", "10.1/x", "Ada Moor"), with_doi("b", "10.1/x", "Bo Lind")]).len(),
            1
        );
        assert_eq!(
            merged(vec![with_doi("a", "10.1/x", "Ada Moor"), with_doi("b", "10.1/y", "Ada Moor")]).len(),
            2
        );
    }

    #[test]
    fn one_title_is_not_enough() {
        let first = paper("a", "Bees dance.", &["Wei Wang"]);
        for other in [
            paper("b", "Bees dance.", &["Wen Wang"]),
            paper("b", "Bees dance.", &["Wei Li"]),
            paper("b", "Bees dance.", &[]),
            paper("b", "The same subject continued.", &["Wei Wang"]),
            Record { year: Some(2021), id: "b".to_owned(), ..first.clone() },
            Record { document: Some("book".to_owned()), id: "b".to_owned(), ..first.clone() },
        ] {
            assert_eq!(merged(vec![vec![first.clone(), other.clone()]]).len(), 2, "{other:?}");
        }
    }

    #[test]
    fn a_file_that_is_added_twice_counts_once() {
        let passage = |number: usize| Record {
            document: Some("book".to_owned()),
            ..paper("p", &format!("Part {number}"), &[])
        };
        let file: Vec<_> = (0..100).map(passage).collect();
        assert_eq!(merged(vec![file.clone(), file.clone()]), file);
    }
}
