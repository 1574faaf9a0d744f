//! Names that may be one person's, with the evidence. Only the user merges them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::audit::{Variant, VariantTask};
use crate::corpus::AuthorId;
use crate::corpus::identity::Likeness;
use crate::error::Result;
use crate::project::Project;
use crate::project::profile::{AuthorLine, PaperLine};
use crate::prose::listed;

const STRONG: f32 = 0.9;
const FAIR: f32 = 0.5;

#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct Suggestions {
    /// The pairs that the user has called two people, the lower id first.
    rejected: BTreeSet<[AuthorId; 2]>,
    /// They are quickly found again.
    #[serde(skip)]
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
    pub(super) rejected: usize,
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

impl Project {
    pub(crate) fn variant_task(&self) -> Result<VariantTask> {
        Ok(VariantTask::new(&self.corpus, self.audit_task()?))
    }

    pub(crate) fn install_variants(&mut self, variants: Vec<Variant>) {
        self.suggestions.found = Some(Found { variants, papers: self.records().len() });
    }

    pub(crate) fn name_suggestions(&self, count: usize) -> SuggestionList {
        SuggestionList {
            is_due: self.suggestions.found.as_ref().is_none_or(|found| found.papers != self.records().len()),
            count: self.open_variants().count(),
            clear: self.clear_variants().count(),
            rejected: self.suggestions.rejected.len(),
            first: self
                .open_variants()
                .take(count)
                .map(|(variant, pair)| self.suggestion(variant, pair))
                .collect(),
        }
    }

    /// Merges, as one edit, the pairs that have strong evidence and no rival.
    pub(crate) fn merge_clear_variants(&mut self) {
        let pairs: Vec<_> = self.clear_variants().map(|[from, into]| (from, Some(into))).collect();
        if !pairs.is_empty() {
            self.edit_corpus(|corpus| corpus.replace_authors(pairs));
        }
    }

    pub(crate) fn reject_variant(&mut self, one: AuthorId, other: AuthorId) {
        self.suggestions.rejected.insert(ascending([one, other]));
    }

    pub(crate) fn restore_rejected_variants(&mut self) {
        self.suggestions.rejected.clear();
    }

    /// Each with its pair as known now. A name that has been merged away is not offered again.
    fn open_variants(&self) -> impl Iterator<Item = (&Variant, [AuthorId; 2])> {
        let mut seen = BTreeSet::new();
        self.suggestions.found.iter().flat_map(|found| &found.variants).filter_map(move |variant| {
            let [from, into] = variant.pair;
            let pair = [from, self.corpus.heir_of(into)?];
            let is_rejected =
                [variant.pair, pair].iter().any(|&p| self.suggestions.rejected.contains(&ascending(p)));
            let is_open = self.corpus.heir_of(from) == Some(from) && pair[0] != pair[1] && !is_rejected;
            (is_open && seen.insert(ascending(pair))).then_some((variant, pair))
        })
    }

    fn clear_variants(&self) -> impl Iterator<Item = [AuthorId; 2]> {
        let clear =
            self.open_variants().filter(|(variant, _)| variant.score >= STRONG && variant.rivals == 0);
        clear.map(|(_, pair)| pair)
    }

    fn suggestion(&self, variant: &Variant, pair: [AuthorId; 2]) -> Suggestion {
        let likeness = match variant.likeness {
            Likeness::SameLetters => "The names have the same letters.",
            Likeness::MiddleName => "One has a further name or initial.",
            Likeness::Initials => "The initials agree with the full name.",
            Likeness::ShortForm => "One given name is the start of the other.",
            Likeness::Order => "The words are in another order.",
            Likeness::Misspelling => "They differ by a slip of typing or scanning.",
        };
        let coauthors =
            listed(variant.shared_coauthors.iter().map(|&author| self.corpus.author_name(author)));
        let mut evidence = vec![
            likeness.to_owned(),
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
        let [from, into] = pair.map(|author| self.name_sample(author));
        Suggestion { from, into, strength, evidence }
    }

    fn name_sample(&self, author: AuthorId) -> NameSample {
        let year = |paper| self.corpus.record(paper).year;
        let years = || self.corpus.papers_of(author).filter_map(year);
        NameSample {
            author: self.author_line(author),
            years: years().min().zip(years().max()),
            latest: self
                .corpus
                .papers_of(author)
                .max_by_key(|&paper| year(paper))
                .map(|paper| self.paper_line(paper)),
        }
    }
}

fn ascending([one, other]: [AuthorId; 2]) -> [AuthorId; 2] {
    [one.min(other), one.max(other)]
}
