//! The corpus's own words and phrases, as its authors write them. Get them with `workspace.terms()`.

mod acronyms;
mod build;
mod describe;
mod dictionary;
mod fiction;
mod phrases;
mod reading;
mod search;
mod settings;
mod spelling;
mod stress;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::dictionary::Dictionary;
use self::phrases::Role;
use self::reading::Reading;
pub use self::settings::TermSettings;
use self::spelling::Key;
use crate::corpus::{PaperId, Ragged, Record};
use crate::vectors::sparse::{Entry, unit};

/// In words.
pub(crate) const LONGEST_PHRASE: usize = 5;

/// A term, until the texts or the settings change. Store a term's name, never this.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct TermId(pub(crate) u32);

/// A term that describes some papers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[non_exhaustive]
pub struct TermScore {
    /// As authors write it.
    pub term: String,
    /// How many of the described papers hold it.
    pub papers: usize,
    /// How far it sets them apart.
    pub score: f32,
}

struct Term {
    key: Key,
    name: String,
    role: Role,
    burstiness: f32,
    /// The papers that hold it, but for stories that do so incidentally.
    papers: usize,
}

/// A term in a paper.
#[derive(Clone, Copy)]
struct Mention {
    term: TermId,
    uses: u16,
    emphasis: Emphasis,
    /// False if the paper has only its acronym.
    is_spelled_out: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Emphasis {
    Stressed,
    Passing,
    /// A story holds most words somewhere, so it is described only by those that it stresses.
    Incidental,
}

impl Mention {
    fn is_stressed(&self) -> bool {
        self.emphasis == Emphasis::Stressed
    }

    fn is_incidental(&self) -> bool {
        self.emphasis == Emphasis::Incidental
    }
}

pub(crate) struct Terms {
    terms: Vec<Term>,
    dictionary: Dictionary,
    by_name: FxHashMap<String, TermId>,
    /// A row for each paper id.
    mentions: Ragged<Mention>,
    papers_by_term: Ragged<PaperId>,
    paper_count: usize,
}

impl Terms {
    /// The ids are `0..len`.
    pub(crate) fn len(&self) -> usize {
        self.terms.len()
    }

    pub(crate) fn name(&self, term: TermId) -> &str {
        &self.term(term).name
    }

    pub(crate) fn is_phrase(&self, term: TermId) -> bool {
        let name = self.name(term);
        name.contains(' ') || name.chars().filter(|&c| c >= '\u{3040}').count() > 2
    }

    /// Whether a term names a subject. Stock words ("propose") and parts of names ("federated") do not.
    pub(crate) fn is_subject(&self, term: TermId) -> bool {
        self.term(term).role == Role::Subject
    }

    /// The term that a name stands for, whatever its capitals, hyphens and number, or by its acronym.
    pub(crate) fn find(&self, name: &str) -> Option<TermId> {
        let Dictionary { ids, acronyms, .. } = &self.dictionary;
        let by_key = || {
            let key = self.dictionary.key_of(name);
            ids.get(&key).or_else(|| ids.get(&acronyms.meaning(key)?))
        };
        self.by_name.get(name).or_else(by_key).copied().filter(|&term| !self.papers_with(term).is_empty())
    }

    /// A paper's distinct terms, ascending, those inside longer ones included. Also where its text was left out.
    pub(crate) fn of_paper(&self, paper: PaperId) -> impl ExactSizeIterator<Item = TermId> + Clone {
        self.mentions(paper).iter().map(|mention| mention.term)
    }

    /// The same for a text from outside, such as a submission.
    pub(crate) fn of_record(&self, record: &Record) -> Vec<TermId> {
        let mut reading = Reading::default();
        build::add(&mut reading, record);
        let text = self.dictionary.text(&reading, &self.dictionary.spelling.words(&reading), 0);
        let read = self.dictionary.mentions(&text, |_, _| {}).into_iter().map(|mention| mention.term);
        let given = build::given(record.left_out_terms.as_deref().unwrap_or_default());
        let mut terms: Vec<_> = read.chain(given.filter_map(|(name, ..)| self.find(name))).collect();
        terms.sort_unstable();
        terms.dedup();
        terms
    }

    /// Ascending.
    pub(crate) fn papers_with(&self, term: TermId) -> &[PaperId] {
        &self.papers_by_term[term.0 as usize]
    }

    /// What a paper is about, at length one: TF-IDF of its terms, times their burstiness.
    pub(crate) fn vector(&self, paper: PaperId) -> Vec<Entry> {
        let is_telling = |term| self.term(term).role != Role::General;
        // As in a tiny corpus, a paper may have nothing but what looks like stock words.
        let has_telling = self.of_paper(paper).any(is_telling);
        let is_wanted = |term| if has_telling { is_telling(term) } else { !self.is_stopped(term) };
        let entry = |mention: &Mention| {
            let term = self.term(mention.term);
            let rarity = libm::logf((self.paper_count + 1) as f32 / term.papers as f32);
            let weight = (1.0 + libm::logf(mention.uses.into())) * rarity * term.burstiness.max(0.05);
            (term.papers > 1 && !mention.is_incidental() && is_wanted(mention.term))
                .then_some((mention.term.0, weight))
        };
        unit(self.mentions(paper).iter().filter_map(entry).collect())
    }

    /// Whether a word of a model's vocabulary is a stock word of the genre, or occurs only in addresses.
    pub(crate) fn is_general(&self, word: &str) -> bool {
        let key = self.dictionary.spelling.word(word).key;
        let is_acronym = self.dictionary.acronyms.meaning(key).is_some();
        !is_acronym && self.dictionary.ids.get(&key).is_none_or(|&term| self.term(term).role == Role::General)
    }

    /// Whether such a word belongs to no subject, however its uses lie: the user stopped it, or it names a character.
    pub(crate) fn is_barred(&self, word: &str) -> bool {
        let Dictionary { spelling, ids, kept, characters, .. } = &self.dictionary;
        let key = spelling.word(word).key;
        ids.get(&key).is_some_and(|&term| self.is_stopped(term))
            || characters.contains(&key) && !kept.contains(&key)
    }

    pub(crate) fn has_characters(&self) -> bool {
        !self.dictionary.characters.is_empty()
    }

    /// What a shared page keeps in place of a paper's text: its subjects, a line each, in alphabetical order.
    /// Marks say that a term is stressed (s), incidental (i), only an acronym (a), or stands in for a subject (g).
    pub(crate) fn left_out(&self, paper: PaperId) -> String {
        let has_subjects = self.of_paper(paper).any(|term| self.is_subject(term));
        let is_kept = |term| if has_subjects { self.is_subject(term) } else { !self.is_phrase(term) };
        let line = |mention: &Mention| {
            let marks = [
                (mention.is_stressed(), 's'),
                (mention.is_incidental(), 'i'),
                (!mention.is_spelled_out, 'a'),
                (!has_subjects, 'g'),
            ];
            let marks: String =
                marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect();
            format!("{}\t{marks}\n", self.name(mention.term))
        };
        let mut lines: Vec<_> =
            self.mentions(paper).iter().filter(|mention| is_kept(mention.term)).map(line).collect();
        lines.sort_unstable();
        lines.concat()
    }

    fn is_stopped(&self, term: TermId) -> bool {
        self.dictionary.stopped.contains(&term)
    }

    fn term(&self, term: TermId) -> &Term {
        &self.terms[term.0 as usize]
    }

    /// Empty for a paper that has been removed.
    fn mentions(&self, paper: PaperId) -> &[Mention] {
        if (paper.0 as usize) < self.mentions.len() { &self.mentions[paper.0 as usize] } else { &[] }
    }
}
