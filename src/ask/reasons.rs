//! The words and papers behind an answer.

use serde::Serialize;
use tsify::Tsify;

use crate::corpus::{AuthorLine, Corpus, PaperLine, Vocabulary};
use crate::math::best;
use crate::models::matching::Index;
use crate::terms::{self, TermId};
use crate::vectors::Terms;
use crate::vectors::sparse::{self, Entry};
use crate::workspace::Models;

const SHOWN_WORDS: usize = 7;
const SHOWN_PAPERS: usize = 3;
/// Shared words are sought in this many of an author's nearest papers.
const SEARCHED_PAPERS: usize = 12;

/// An author in an answer, with the reasons.
#[derive(Serialize, Tsify)]
pub(crate) struct AuthorFit {
    pub(super) author: AuthorLine,
    pub(super) score: f32,
    pub(super) words: Vec<String>,
    /// The author's nearest papers.
    pub(super) papers: Vec<PaperLine>,
}

/// A text or a profile, compared with every paper.
pub(super) struct Comparison<'a> {
    pub(super) models: &'a Models,
    pub(super) index: &'a Index,
    pub(super) terms: &'a terms::Terms,
    /// Those of the text or the profile.
    pub(super) own_terms: Vec<TermId>,
    pub(super) paper_cosines: Vec<f32>,
}

impl Comparison<'_> {
    pub(super) fn author_fit(&self, corpus: &Corpus, row: u32, score: f32) -> AuthorFit {
        let basis = &self.models.basis;
        let papers =
            self.index.papers_of(row).iter().map(|&paper| (paper, self.paper_cosines[paper as usize]));
        let nearest = best(
            papers.filter(|&(paper, cosine)| cosine > 0.0 && corpus.has(basis.papers[paper as usize])),
            SEARCHED_PAPERS,
        );
        let line = |&(paper, _): &Entry| corpus.paper_line(basis.papers[paper as usize]);
        AuthorFit {
            author: corpus.author_line(basis.authors[row as usize]),
            score,
            words: self.words_shared_with(nearest.iter().map(|&(paper, _)| paper)),
            papers: nearest.iter().take(SHOWN_PAPERS).map(line).collect(),
        }
    }

    pub(super) fn words_shared_with(&self, rows: impl IntoIterator<Item = u32>) -> Vec<String> {
        let papers: Vec<_> = rows.into_iter().map(|row| self.models.basis.papers[row as usize]).collect();
        self.terms
            .in_common(&self.own_terms, &papers, SHOWN_WORDS)
            .into_iter()
            .map(|line| line.term)
            .collect()
    }
}

pub(super) fn shared_words(
    left: &[Entry],
    right: &[Entry],
    terms: &Terms,
    vocabulary: &Vocabulary,
) -> Vec<String> {
    spelled(&sparse::shared_terms(left, right, 3 * SHOWN_WORDS), SHOWN_WORDS, terms, vocabulary)
}

/// The first terms as text, with no word twice. A pair takes the place of its own words.
pub(super) fn spelled(ranked: &[Entry], count: usize, terms: &Terms, vocabulary: &Vocabulary) -> Vec<String> {
    let mut shown: Vec<Vec<u32>> = Vec::new();
    for &(term, _) in ranked {
        let (first, second) = terms.words_of(term);
        let words: Vec<u32> = [first].into_iter().chain(second).collect();
        let overlaps = |earlier: &Vec<u32>| earlier.iter().any(|word| words.contains(word));
        if shown.iter().any(|earlier| overlaps(earlier) && earlier.len() >= words.len()) {
            continue;
        }
        let place = shown.iter().position(overlaps).unwrap_or(shown.len());
        shown.retain(|earlier| !overlaps(earlier));
        shown.insert(place, words);
    }
    let spell =
        |words: &Vec<u32>| words.iter().map(|&word| vocabulary.word(word)).collect::<Vec<_>>().join(" ");
    shown.iter().take(count).map(spell).collect()
}
