//! Conflicts of interest that the data shows.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use web_time::SystemTime;

use super::institutions::{Institution, InstitutionIndex};
use super::names::NameIndex;
use super::reviewer::{Identity, ProfilePaperId, Reviewer};
use super::workplaces::Workplaces;
use super::{Conference, ReviewRules, ReviewerId, SubmissionId};
use crate::corpus::identity::fold;
use crate::corpus::{AuthorId, Corpus, PaperId, Record};

const SECONDS_A_YEAR: u64 = 31_556_952;

/// Why a reviewer should not see a submission. The variants come from the gravest down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Conflict<'a> {
    Author,
    SameTitle,
    Declared,
    /// In a line of a file that matched nobody when it was read.
    Listed,
    Coauthor {
        year: Option<Reverse<i32>>,
        name: &'a str,
    },
    Affiliation(&'a str),
    /// Through another entry of the committee, or a namesake in the corpus.
    SamePerson(&'a str),
}

impl std::fmt::Display for Conflict<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Author => write!(formatter, "Is named as an author"),
            Self::SameTitle => write!(formatter, "Has a paper with the same title"),
            Self::Declared => write!(formatter, "Declared with the submission"),
            Self::Listed => write!(formatter, "Declared earlier"),
            Self::Coauthor { name, year: None } => write!(formatter, "Wrote with {name}"),
            Self::Coauthor { name, year: Some(Reverse(year)) } => {
                write!(formatter, "Wrote with {name} in {year}")
            }
            Self::Affiliation(name) => write!(formatter, "Shares an affiliation: {name}"),
            Self::SamePerson(name) => {
                write!(formatter, "May be the same person as {name}, who has a conflict")
            }
        }
    }
}

type Tie<'a> = (SubmissionId, Conflict<'a>);

/// The submissions, filed under all that can tie a reviewer to them.
#[derive(Default)]
pub(super) struct Ties<'a> {
    by_author: NameIndex<SubmissionId>,
    by_declared_name: NameIndex<SubmissionId>,
    /// By e-mail address, or by OpenReview's profile id.
    by_address: FxHashMap<String, Vec<Tie<'a>>>,
    by_title: FxHashMap<String, Vec<Tie<'a>>>,
    by_institution: InstitutionIndex<Tie<'a>>,
    /// The submissions of each name met so far. Most names are met many times.
    by_name: FxHashMap<&'a str, Vec<SubmissionId>>,
    /// The same for each paper of the corpus, so that a byline is walked once however many reviewers it has.
    by_paper: FxHashMap<PaperId, Vec<Tie<'a>>>,
    /// How those papers write each of their authors. After a merge or a split, that is not the name shown.
    spellings: FxHashMap<AuthorId, BTreeSet<&'a str>>,
    workplaces: Workplaces<'a>,
    /// The first year whose papers make co-authors, if any do.
    coauthors_since: Option<i32>,
}

impl<'a> Ties<'a> {
    pub(super) fn new(
        submissions: impl IntoIterator<Item = (&'a SubmissionId, &'a Record)>,
        rules: &ReviewRules,
        since: Option<i32>,
    ) -> Self {
        let coauthors_since = (rules.coauthor_years > 0).then_some(since.unwrap_or(i32::MIN));
        let mut ties = Self { coauthors_since, ..Self::default() };
        for (&id, record) in submissions {
            for name in &record.authors {
                // "Ada Apis, Bo Firn" may have been read as one name.
                let halves = name.written.split(',').map(str::trim).filter(|half| half.contains(' '));
                halves.chain([name.written.as_str()]).for_each(|name| ties.by_author.insert(name, id));
                for profile in name.ids.iter().filter_map(|id| id.strip_prefix("openreview:")) {
                    ties.by_address.entry(profile.to_lowercase()).or_default().push((id, Conflict::Author));
                }
            }
            for (field, conflict) in [
                ("emails", Conflict::Author),
                ("authorids", Conflict::Author),
                ("pc_conflicts", Conflict::Declared),
            ] {
                let words = record
                    .values(field)
                    .flat_map(|value| value.split([' ', ',', '|', '<', '>', '(', ')', '*']));
                for address in words.filter(|word| word.contains(['@', '~'])) {
                    ties.by_address.entry(address.to_lowercase()).or_default().push((id, conflict));
                }
            }
            for listed in record.values("pc_conflicts") {
                let names =
                    listed.split(',').chain([listed]).filter_map(|name| name.split(['(', '<']).next());
                names.for_each(|name| ties.by_declared_name.insert(name, id));
            }
            for institution in
                record.values("affiliations").flat_map(Institution::all).filter(|_| rules.affiliations)
            {
                ties.by_institution.insert(&institution, (id, Conflict::Affiliation(institution.name)));
            }
            if !fold(&record.title).is_empty() {
                ties.by_title.entry(fold(&record.title)).or_default().push((id, Conflict::SameTitle));
            }
        }
        ties
    }

    fn submissions_by(&mut self, name: &'a str) -> &[SubmissionId] {
        self.by_name.entry(name).or_insert_with(|| self.by_author.find(name))
    }

    /// The ties that a paper gives each of its authors. `corrected` are their names where it is in the corpus.
    fn through(&mut self, paper: &'a Record, corrected: impl Iterator<Item = &'a str>) -> Vec<Tie<'a>> {
        let mut found = Gravest::default();
        found.add(self.by_title.get(&fold(&paper.title)).into_iter().flatten().copied());
        if self.coauthors_since.is_some_and(|since| paper.year.is_none_or(|year| year >= since)) {
            for name in paper.authors.iter().map(|name| name.written.as_str()).chain(corrected) {
                let conflict = Conflict::Coauthor { name, year: paper.year.map(Reverse) };
                found.add(self.submissions_by(name).iter().map(|&id| (id, conflict)));
            }
        }
        found.0.into_iter().collect()
    }

    fn through_corpus(&mut self, corpus: &'a Corpus, paper: PaperId) -> impl Iterator<Item = Tie<'a>> {
        if !self.by_paper.contains_key(&paper) {
            for (name, person) in corpus.signed_by(paper) {
                self.spellings.entry(person).or_default().insert(&name.written);
            }
            let corrected = corpus.byline(paper).iter().map(|&person| corpus.author_name(person));
            let found = self.through(corpus.record(paper), corrected);
            self.by_paper.insert(paper, found);
        }
        self.by_paper[&paper].iter().copied()
    }

    /// A reviewer's gravest tie to each submission that they have one to.
    pub(super) fn of(
        &mut self,
        conference: &'a Conference<'_>,
        reviewer: &'a Reviewer,
    ) -> impl Iterator<Item = Tie<'a>> + use<'a> {
        let (corpus, author) = (conference.corpus, conference.author_of(reviewer));
        let (mut found, mut papers) = (Gravest::default(), Vec::new());
        for (id, paper) in conference.papers_by(reviewer) {
            papers.push(paper);
            match id {
                ProfilePaperId::Corpus(id) => found.add(self.through_corpus(corpus, id)),
                ProfilePaperId::Given(_) => found.add(self.through(paper, std::iter::empty())),
            }
        }
        for namesake in author.into_iter().flat_map(|author| possible_selves(corpus, reviewer, author)) {
            let why = Conflict::SamePerson(corpus.author_name(namesake));
            for paper in corpus.papers_of(namesake) {
                found.add(self.through_corpus(corpus, paper).map(|(id, _)| (id, why)));
            }
        }

        let mut names = author.and_then(|author| self.spellings.get(&author)).cloned().unwrap_or_default();
        names.extend(reviewer.names());
        for name in names {
            found.add(self.submissions_by(name).iter().map(|&id| (id, Conflict::Author)));
            found.add(self.by_declared_name.find(name).into_iter().map(|id| (id, Conflict::Declared)));
        }
        for address in reviewer.keys() {
            found.add(self.by_address.get(&address.to_lowercase()).into_iter().flatten().copied());
        }
        if !self.by_institution.is_empty() {
            for institution in self.workplaces.of(&reviewer.details.affiliation, papers) {
                found.add(self.by_institution.find(&institution));
            }
        }
        found.0.into_iter()
    }
}

#[derive(Default)]
struct Gravest<'a>(FxHashMap<SubmissionId, Conflict<'a>>);

impl<'a> Gravest<'a> {
    fn add(&mut self, ties: impl IntoIterator<Item = Tie<'a>>) {
        for (id, conflict) in ties {
            self.0.entry(id).and_modify(|known| *known = conflict.min(*known)).or_insert(conflict);
        }
    }
}

/// The namesakes whose papers may be a reviewer's too: people are told apart by a model, which errs. Only outside
/// ids and the user's word are sure, and neither says which of them a bare name on the committee means.
fn possible_selves(corpus: &Corpus, reviewer: &Reviewer, author: AuthorId) -> Vec<AuthorId> {
    let is_sure = |other| reviewer.identity != Identity::ByName && corpus.are_surely_two(author, other);
    corpus.namesakes(author).filter(|&other| !is_sure(other)).collect()
}

/// The year from which the recent past is counted. One that has not begun yet is a mistake, or a paper in press.
pub(super) fn newest_year<'a>(records: impl Iterator<Item = &'a Record>) -> Option<i32> {
    let elapsed = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let this_year = 1970 + (elapsed.as_secs() / SECONDS_A_YEAR) as i32;
    records.filter_map(|record| record.year).filter(|&year| year <= this_year).max()
}

impl Conference<'_> {
    /// The first year whose papers make co-authors, counting back from the newest year in the data.
    pub(super) fn coauthors_since(&self) -> Option<i32> {
        let given = self.reviewing.committee.values().flat_map(|reviewer| &reviewer.given);
        let newest =
            newest_year(self.corpus.records().chain(given).chain(self.reviewing.submissions.values()))?;
        Some(newest.saturating_sub(self.reviewing.rules.coauthor_years.into()))
    }

    /// The gravest conflict of each pair that has one, waived or not.
    pub(super) fn found_conflicts(&self) -> BTreeMap<(SubmissionId, ReviewerId), Conflict<'_>> {
        let reviewing = self.reviewing;
        let mut ties = Ties::new(&reviewing.submissions, &reviewing.rules, self.coauthors_since());
        let mut found: Vec<_> =
            reviewing.late_matches().into_iter().map(|pair| (pair, Conflict::Listed)).collect();
        for (&id, reviewer) in &reviewing.committee {
            found.extend(ties.of(self, reviewer).map(|(submission, why)| ((submission, id), why)));
        }

        let mut doubles: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (one, other) in self.doubles().into_iter().flat_map(|(one, other)| [(one, other), (other, one)]) {
            doubles.entry(one).or_default().push(other);
        }
        let standing =
            found.iter().map(|(pair, _)| pair).filter(|pair| !reviewing.marks.waived.contains(pair));
        let shared = standing.chain(&reviewing.marks.forbidden).flat_map(|&(submission, one)| {
            let why =
                move |&other| ((submission, other), Conflict::SamePerson(&reviewing.committee[&one].name));
            doubles.get(&one).into_iter().flatten().map(why)
        });
        found.extend(shared.collect::<Vec<_>>());
        found.sort_unstable();
        found.dedup_by_key(|(pair, _)| *pair);
        found.into_iter().collect()
    }
}
