//! Conflicts of interest that the data shows.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use web_time::SystemTime;

use super::institutions::{Institution, InstitutionIndex};
use super::names::NameIndex;
use super::reviewer::Reviewer;
use super::{Conference, ReviewRules, ReviewerId, SubmissionId};
use crate::corpus::Record;
use crate::corpus::identity::fold;

/// How many of a reviewer's newest papers are asked where they work.
const LATEST: usize = 5;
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
    /// Through another entry of the committee.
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

    /// Each tie of a reviewer to a submission, some more than once.
    pub(super) fn of(&mut self, conference: &'a Conference<'_>, reviewer: &'a Reviewer) -> Vec<Tie<'a>> {
        let (corpus, author) = (conference.corpus, conference.author_of(reviewer));
        let papers: Vec<_> = conference.papers_by(reviewer).map(|(_, paper)| paper).collect();
        let in_corpus = || author.into_iter().flat_map(|author| corpus.papers_of(author));
        let mut found = Vec::new();

        // After a merge or a split, these differ from the name that is shown.
        let signatures = in_corpus().flat_map(|paper| corpus.signed_by(paper));
        let own =
            signatures.filter(|&(_, person)| Some(person) == author).map(|(name, _)| name.written.as_str());
        for name in own.chain(reviewer.names()).collect::<BTreeSet<_>>() {
            found.extend(self.submissions_by(name).iter().map(|&id| (id, Conflict::Author)));
            found.extend(self.by_declared_name.find(name).into_iter().map(|id| (id, Conflict::Declared)));
        }
        for address in reviewer.keys() {
            found.extend(self.by_address.get(&address.to_lowercase()).into_iter().flatten());
        }
        for paper in &papers {
            found.extend(self.by_title.get(&fold(&paper.title)).into_iter().flatten());
        }

        let as_written = papers
            .iter()
            .flat_map(|&paper| paper.authors.iter().map(move |name| (paper, name.written.as_str())));
        let as_corrected = in_corpus().flat_map(|paper| {
            corpus.byline(paper).iter().map(move |&person| (corpus.record(paper), corpus.author_name(person)))
        });
        for (paper, name) in as_written.chain(as_corrected) {
            if self.coauthors_since.is_some_and(|since| paper.year.is_none_or(|year| year >= since)) {
                let conflict = Conflict::Coauthor { name, year: paper.year.map(Reverse) };
                found.extend(self.submissions_by(name).iter().map(|&id| (id, conflict)));
            }
        }
        if !self.by_institution.is_empty() {
            for institution in institutions_of(reviewer, papers) {
                found.extend(self.by_institution.find(&institution));
            }
        }
        found
    }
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
            found
                .extend(ties.of(self, reviewer).into_iter().map(|(submission, why)| ((submission, id), why)));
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

/// Where a reviewer works. Papers list the affiliations of all their authors together, so unless the
/// committee list says, it is taken to be whatever is commonest on the reviewer's latest papers.
pub(super) fn institutions_of<'a>(
    reviewer: &'a Reviewer,
    mut papers: Vec<&'a Record>,
) -> Vec<Institution<'a>> {
    if !reviewer.details.affiliation.is_empty() {
        return Institution::all(&reviewer.details.affiliation).collect();
    }
    papers.retain(|paper| paper.fields.contains_key("affiliations"));
    papers.sort_by_key(|paper| Reverse(paper.year));
    let mut counted: BTreeMap<String, (usize, Institution<'_>)> = BTreeMap::new();
    for paper in papers.into_iter().take(LATEST) {
        let listed = paper.values("affiliations").filter_map(Institution::new);
        let distinct: BTreeMap<_, _> =
            listed.map(|institution| (institution.key.clone(), institution)).collect();
        for (key, institution) in distinct {
            counted.entry(key).or_insert((0, institution)).0 += 1;
        }
    }
    let most = counted.values().map(|&(count, _)| count).max();
    counted
        .into_values()
        .filter(|&(count, _)| Some(count) == most)
        .map(|(_, institution)| institution)
        .collect()
}
