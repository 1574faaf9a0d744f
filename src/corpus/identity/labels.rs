//! Labels that tell the bearers of one name apart.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Register, without_number};
use crate::corpus::{AuthorId, Ragged};

/// The bearer with most papers has the plain name. The others are numbered in the order of their ids, so that
/// new papers seldom change a label. A number that came with a name, as after a split, stays.
#[derive(Default, Clone)]
pub(super) struct Labels {
    /// For each spelling of several people, their ids and numbers. The plain name has the number 1.
    shared: FxHashMap<usize, (Vec<AuthorId>, Vec<u32>)>,
    numbered: FxHashMap<AuthorId, String>,
}

fn number_of(label: &str) -> u32 {
    label[without_number(label).len()..].trim_matches([' ', '(', ')']).parse().unwrap_or(1)
}

impl Labels {
    pub(super) fn new(register: &Register, papers: &Ragged<u32>) -> Self {
        let name = |author: AuthorId| &register.names[author.0 as usize];
        let authors = (0..).zip(papers.rows()).filter(|(_, papers)| !papers.is_empty());
        let spelt = |author| Some((register.find_spelling(without_number(name(author)))?, author));
        let mut bearers: Vec<_> = authors.filter_map(|(author, _)| spelt(AuthorId(author))).collect();
        bearers.sort_unstable();

        let mut labels = Self::default();
        for group in bearers.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
            let authors: Vec<_> = group.iter().map(|&(_, author)| author).collect();
            let mut numbers: Vec<_> = authors.iter().map(|&author| number_of(name(author))).collect();
            let mut claims: Vec<_> = (0..authors.len()).collect();
            claims.sort_by_key(|&place| Reverse(papers[authors[place].0 as usize].len()));
            let mut holders = FxHashMap::default();
            claims.into_iter().for_each(|place| _ = holders.entry(numbers[place]).or_insert(place));
            let mut free = (2..).filter(|number| !holders.contains_key(number));
            for (place, (number, &author)) in numbers.iter_mut().zip(&authors).enumerate() {
                if holders[number] != place {
                    *number = free.next().expect("the numbers do not run out");
                    labels.numbered.insert(author, format!("{} ({number})", without_number(name(author))));
                }
            }
            labels.shared.insert(group[0].0, (authors, numbers));
        }
        labels
    }

    pub(super) fn numbered(&self, author: AuthorId) -> Option<&String> {
        self.numbered.get(&author)
    }

    /// Everyone with a label's name, or nobody if it is not shared.
    pub(super) fn bearers(&self, register: &Register, label: &str) -> &[AuthorId] {
        self.group(register, label).map_or(&[], |(authors, _)| authors)
    }

    pub(super) fn find(&self, register: &Register, label: &str) -> Option<AuthorId> {
        let (authors, numbers) = self.group(register, label)?;
        Some(authors[numbers.iter().position(|&number| number == number_of(label))?])
    }

    fn group(&self, register: &Register, label: &str) -> Option<&(Vec<AuthorId>, Vec<u32>)> {
        self.shared.get(&register.find_spelling(without_number(label))?)
    }
}
