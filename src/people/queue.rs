//! The cases in which the job was unsure who is who, with their evidence and the user's answers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

use super::details::{affiliations, years};
use crate::corpus::identity::{Case, Change, PersonName, Resemblance, Signature};
use crate::corpus::{AuthorId, AuthorLine, Corpus, PaperId, PaperLine};
use crate::error::{Result, error};
use crate::prose::listed;
use crate::workspace::{Action, People, Workspace};

const SHOWN: usize = 4;

#[derive(Serialize, Tsify)]
pub(crate) struct Queue {
    pub(crate) count: usize,
    pub(crate) first: Vec<ShownCase>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ShownCase {
    pub(crate) key: CaseKey,
    /// Whether the two sides count as one person now.
    pub(crate) is_joined: bool,
    /// That they are one person.
    pub(crate) chance: f32,
    #[tsify(type = "[Side, Side]")]
    pub(crate) sides: [Side; 2],
    pub(crate) evidence: Vec<String>,
}

/// A case's place in the queue, and a paper of it, lest a late answer decide a case of another grouping.
#[derive(Clone, Copy, Serialize, serde::Deserialize, Tsify)]
pub(crate) struct CaseKey {
    place: usize,
    paper: PaperId,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Side {
    pub(crate) author: AuthorLine,
    pub(crate) papers: Vec<PaperId>,
    years: Option<(i32, i32)>,
    affiliations: Vec<String>,
    coauthors: Vec<AuthorLine>,
    latest: Vec<PaperLine>,
}

/// A case that neither an answer nor another edit has settled.
struct OpenCase<'a> {
    place: usize,
    case: &'a Case,
    /// Those of the larger side and the smaller, who are the same if the sides are joined.
    authors: [AuthorId; 2],
}

fn open_cases(workspace: &Workspace) -> impl Iterator<Item = OpenCase<'_>> {
    let (corpus, mut seen) = (workspace.corpus(), BTreeSet::new());
    let cases = if workspace.settings().people == People::Resolve { corpus.cases() } else { &[] };
    cases.iter().enumerate().filter_map(move |(place, case)| {
        let [one, other] = [corpus.at(&case.larger)?, corpus.at(case.smaller.first()?)?];
        let is_open = if case.is_joined {
            one == other && !corpus.is_confirmed(one)
        } else {
            let have_signed_together =
                || corpus.papers_of(other).any(|paper| corpus.byline(paper).contains(&one));
            !corpus.are_apart(one, other) && !have_signed_together()
        };
        (is_open && seen.insert([one.min(other), one.max(other)])).then_some(OpenCase {
            place,
            case,
            authors: [one, other],
        })
    })
}

/// With an author, only the cases that concern them.
pub(crate) fn queue(workspace: &Workspace, author: Option<AuthorId>, count: usize) -> Queue {
    let concerns = |open: &OpenCase<'_>| author.is_none_or(|author| open.authors.contains(&author));
    let open: Vec<_> = open_cases(workspace).filter(concerns).collect();
    Queue {
        count: open.len(),
        first: open.iter().take(count).map(|open| open.shown(workspace.corpus())).collect(),
    }
}

pub(crate) fn answer(workspace: &Workspace, key: CaseKey, is_one_person: bool) -> Result<Action> {
    let corpus = workspace.corpus();
    let open =
        open_cases(workspace).find(|open| open.place == key.place && open.case.larger.paper == key.paper);
    let open = open.ok_or_else(|| error!(OutOfDate, "This case is no longer open."))?;
    let [larger, smaller] = open.authors;
    match (open.case.is_joined, is_one_person) {
        (true, true) => {
            Ok(Action::new(format!("Confirmed that “{}” is one person.", corpus.author_name(larger)))
                .names([Change::Confirm(open.case.larger.clone())]))
        }
        (true, false) => super::split(corpus, larger, &open.papers(corpus)[1]),
        (false, true) => {
            let is_short = |author| PersonName::new(corpus.author_name(author)).has_only_initial();
            let [from, into] =
                if is_short(larger) && !is_short(smaller) { [larger, smaller] } else { [smaller, larger] };
            super::merge(corpus, from, into)
        }
        (false, false) => Ok(super::keep_apart(corpus, open.authors)),
    }
}

impl OpenCase<'_> {
    fn papers(&self, corpus: &Corpus) -> [Vec<PaperId>; 2] {
        if !self.case.is_joined {
            return self.authors.map(|author| corpus.papers_of(author).collect());
        }
        let text = |paper| corpus.record(paper).document.as_ref().ok_or(corpus.whole(paper));
        let smaller: BTreeSet<_> =
            self.case.smaller.iter().map(|&Signature { paper, .. }| text(paper)).collect();
        let (rest, apart) =
            corpus.papers_of(self.authors[0]).partition(|&paper| !smaller.contains(&text(paper)));
        [rest, apart]
    }

    fn shown(&self, corpus: &Corpus) -> ShownCase {
        let papers = self.papers(corpus);
        let coauthors = papers.each_ref().map(|papers| {
            let mut counts = BTreeMap::<AuthorId, u32>::new();
            let names = papers.iter().flat_map(|&paper| corpus.byline(paper));
            names
                .filter(|name| !self.authors.contains(name))
                .for_each(|&name| *counts.entry(name).or_default() += 1);
            let mut counts = Vec::from_iter(counts);
            counts.sort_by_key(|&(_, count)| Reverse(count));
            counts.into_iter().map(|(name, _)| name).collect::<Vec<_>>()
        });
        let side = |side: usize| {
            let mut latest = papers[side].clone();
            latest.sort_by_key(|&paper| Reverse(corpus.record(paper).year));
            Side {
                author: corpus.author_line(self.authors[side]),
                papers: papers[side].clone(),
                years: years(corpus, &latest),
                affiliations: affiliations(corpus, &latest),
                coauthors: coauthors[side].iter().take(SHOWN).map(|&name| corpus.author_line(name)).collect(),
                latest: latest.iter().take(SHOWN - 1).map(|&paper| corpus.paper_line(paper)).collect(),
            }
        };
        let others: BTreeSet<_> = coauthors[1].iter().collect();
        let shared = coauthors[0].iter().filter(|name| others.contains(name)).take(SHOWN);
        let shared = listed(shared.map(|&name| corpus.author_name(name)));
        let evidence = [
            self.resemblance(corpus).map(str::to_owned),
            Some(match shared.is_empty() {
                true => "They have no co-author in common.".to_owned(),
                false => format!("Both have signed with {shared}."),
            }),
            Some(match &self.case.shared_words[..] {
                [] => "Their papers have no telling word in common.".to_owned(),
                words => format!("Words in common: {}.", words.join(", ")),
            }),
        ];
        ShownCase {
            key: CaseKey { place: self.place, paper: self.case.larger.paper },
            is_joined: self.case.is_joined,
            chance: self.case.chance,
            sides: [side(0), side(1)],
            evidence: evidence.into_iter().flatten().collect(),
        }
    }

    fn resemblance(&self, corpus: &Corpus) -> Option<&'static str> {
        let [one, other] = self.authors.map(|author| PersonName::new(corpus.author_name(author)));
        Some(match one.resemblance(&other).unwrap_or(self.case.resemblance) {
            Resemblance::Same => return None,
            Resemblance::MiddleName => "One has a further name or initial.",
            Resemblance::Initials => "The initials agree with the full name.",
            Resemblance::Transliteration => "The names can be two transliterations of one.",
            Resemblance::ShortForm => "One given name is short for the other.",
            Resemblance::SecondSurname => "One has a second surname.",
            Resemblance::Order => "The words are in another order.",
            Resemblance::Misspelling => "They differ by a slip of typing or scanning.",
        })
    }
}
