//! Names that may be one person's, with the evidence. Only the user merges them.

use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;

use super::variants::Variant;
use crate::corpus::identity::VariantKind;
use crate::corpus::{AuthorId, AuthorLine, Corpus, PaperLine};
use crate::prose::{counted, listed};
use crate::workspace::Action;

const STRONG: f32 = 0.9;
const FAIR: f32 = 0.5;

/// They are not saved, since they are quickly found again.
#[derive(Default, Clone)]
pub(crate) struct Suggestions {
    found: Option<Found>,
}

#[derive(Clone)]
struct Found {
    variants: Vec<Variant>,
    /// The size of the corpus then. Merges leave the other suggestions standing, but new papers do not.
    papers: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SuggestionList {
    /// Whether the names have yet to be searched.
    pub(super) is_due: bool,
    pub(super) count: usize,
    /// How many have strong evidence and no rival.
    pub(super) clear: usize,
    pub(super) first: Vec<Suggestion>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct Suggestion {
    pub(super) from: NameSample,
    pub(super) into: NameSample,
    pub(super) strength: Strength,
    pub(super) evidence: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct NameSample {
    pub(super) author: AuthorLine,
    years: Option<(i32, i32)>,
    latest: Option<PaperLine>,
}

#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Strength {
    Strong,
    Fair,
    Weak,
}

impl Suggestions {
    pub(crate) fn install(&mut self, corpus: &Corpus, variants: Vec<Variant>) {
        self.found = Some(Found { variants, papers: corpus.records().len() });
    }

    pub(crate) fn list(&self, corpus: &Corpus, count: usize) -> SuggestionList {
        SuggestionList {
            is_due: self.found.as_ref().is_none_or(|found| found.papers != corpus.records().len()),
            count: self.open_variants(corpus).count(),
            clear: self.clear_variants(corpus).count(),
            first: self
                .open_variants(corpus)
                .take(count)
                .map(|(variant, pair)| suggestion(corpus, variant, pair))
                .collect(),
        }
    }

    /// Merges the pairs that have strong evidence and no rival.
    pub(crate) fn merge_clear(&self, corpus: &Corpus) -> Action {
        let changes =
            corpus.merge_all(self.clear_variants(corpus).map(|[from, into]| (from, corpus.target(into))));
        Action::new(format!("Merged {} of names with strong evidence.", counted(changes.len(), "pair")))
            .names(changes)
    }

    /// Each with its pair as known now. A name that has been merged away is not offered again.
    fn open_variants(&self, corpus: &Corpus) -> impl Iterator<Item = (&Variant, [AuthorId; 2])> {
        let mut seen = BTreeSet::new();
        self.found.iter().flat_map(|found| &found.variants).filter_map(move |variant| {
            let [from, into] = variant.pair;
            let pair = [from, corpus.heir_of(into)?];
            let is_rejected = corpus.are_apart(pair[0], pair[1]);
            let is_open = corpus.heir_of(from) == Some(from) && pair[0] != pair[1] && !is_rejected;
            (is_open && seen.insert(ascending(pair))).then_some((variant, pair))
        })
    }

    fn clear_variants(&self, corpus: &Corpus) -> impl Iterator<Item = [AuthorId; 2]> {
        let clear =
            self.open_variants(corpus).filter(|(variant, _)| variant.score >= STRONG && variant.rivals == 0);
        clear.map(|(_, pair)| pair)
    }
}

fn ascending([one, other]: [AuthorId; 2]) -> [AuthorId; 2] {
    [one.min(other), one.max(other)]
}

fn suggestion(corpus: &Corpus, variant: &Variant, pair: [AuthorId; 2]) -> Suggestion {
    let kind = match variant.kind {
        VariantKind::SameLetters => "The names have the same letters.",
        VariantKind::MiddleName => "One has a further name or initial.",
        VariantKind::Initials => "The initials agree with the full name.",
        VariantKind::ShortForm => "One given name is the start of the other.",
        VariantKind::Order => "The words are in another order.",
        VariantKind::Misspelling => "They differ by a slip of typing or scanning.",
    };
    let coauthors = listed(variant.shared_coauthors.iter().map(|&author| corpus.author_name(author)));
    let mut evidence = vec![
        kind.to_owned(),
        match coauthors.is_empty() {
            true => "They have no co-author in common.".to_owned(),
            false => format!("Both have signed with {coauthors}."),
        },
        match variant.shared_words.is_empty() {
            true => "Their papers have no word in common.".to_owned(),
            false => format!("Words in common: {}.", variant.shared_words.join(", ")),
        },
    ];
    evidence.extend(match variant.rivals {
        0 => None,
        1 => Some("One other name matches in the same way.".to_owned()),
        rivals => Some(format!("{rivals} other names match in the same way.")),
    });
    let strength = match variant.score {
        STRONG.. => Strength::Strong,
        FAIR.. => Strength::Fair,
        _ => Strength::Weak,
    };
    let [from, into] = pair.map(|author| name_sample(corpus, author));
    Suggestion { from, into, strength, evidence }
}

fn name_sample(corpus: &Corpus, author: AuthorId) -> NameSample {
    let year = |paper| corpus.record(paper).year;
    let years = || corpus.papers_of(author).filter_map(year);
    NameSample {
        author: corpus.author_line(author),
        years: years().min().zip(years().max()),
        latest: corpus
            .papers_of(author)
            .max_by_key(|&paper| year(paper))
            .map(|paper| corpus.paper_line(paper)),
    }
}
