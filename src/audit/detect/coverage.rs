//! What the audit could judge, and why not the rest.

use serde::{Deserialize, Serialize};

use crate::corpus::{Basis, Corpus, PaperId};
use crate::stored::stored;

#[derive(Clone)]
pub(crate) struct Coverage {
    pub(crate) papers_judged: usize,
    pub(crate) unscorable: Vec<(PaperId, Unscorable)>,
    pub(crate) names_judged: usize,
}
stored!(Coverage { "papers_judged": papers_judged, "unscorable": unscorable, "names_judged": names_judged });

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Unscorable {
    NoAuthors,
    Empty,
    NoKnownWord,
    NoOtherPaper,
    NothingToLearnFrom,
}

impl Unscorable {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::NoAuthors => "It has no authors.",
            Self::Empty => "It has no text.",
            Self::NoKnownWord => "It has only stop words and words too rare to be known.",
            Self::NoOtherPaper => "None of its authors has another paper here to compare it with.",
            Self::NothingToLearnFrom => "The corpus has too few different bylines to learn from.",
        }
    }
}

/// The papers that are not in the basis.
pub(super) fn left_out(corpus: &Corpus, basis: &Basis) -> Vec<(PaperId, Unscorable)> {
    let why = |paper| {
        let record = corpus.record(paper);
        if corpus.byline(paper).is_empty() {
            Unscorable::NoAuthors
        } else if record.body().trim().is_empty() && basis.encode(record).unknown_words == 0 {
            Unscorable::Empty
        } else {
            Unscorable::NoKnownWord
        }
    };
    corpus
        .papers()
        .filter(|&paper| basis.paper_row(paper).is_none())
        .map(|paper| (paper, why(paper)))
        .collect()
}
