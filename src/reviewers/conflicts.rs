//! Conflicts of interest that the data shows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::institutions::Institution;
use super::names::Person;
use super::reviewer::Reviewer;
use super::{Conference, ReviewerId, SubmissionId};
use crate::corpus::Record;

/// How many of a reviewer's newest papers are asked where they work.
const LATEST: usize = 5;

/// Why a reviewer should not see a submission. The variants come from the gravest down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Conflict<'a> {
    Author,
    SameTitle,
    Declared,
    Coauthor { name: &'a str, year: Option<Reverse<i32>> },
    Affiliation(&'a str),
}

impl std::fmt::Display for Conflict<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Author => write!(formatter, "Is named as an author"),
            Self::SameTitle => write!(formatter, "Has a paper with the same title"),
            Self::Declared => write!(formatter, "Declared with the submission"),
            Self::Coauthor { name, year: None } => write!(formatter, "Wrote with {name}"),
            Self::Coauthor { name, year: Some(Reverse(year)) } => {
                write!(formatter, "Wrote with {name} in {year}")
            }
            Self::Affiliation(name) => write!(formatter, "Shares an affiliation: {name}"),
        }
    }
}

type Filed<T> = FxHashMap<String, Vec<(SubmissionId, T)>>;

/// The submissions, filed under all that can tie a reviewer to them.
#[derive(Default)]
struct Ties<'a> {
    by_surname: Filed<Person>,
    by_email: Filed<Conflict<'a>>,
    by_title: Filed<Conflict<'a>>,
    by_institution: Filed<Conflict<'a>>,
    /// The submissions of each name met so far. Most names are met many times.
    by_name: FxHashMap<&'a str, Vec<SubmissionId>>,
}

impl<'a> Ties<'a> {
    fn new(submissions: &'a BTreeMap<SubmissionId, Record>) -> Self {
        let mut ties = Self::default();
        for (&id, record) in submissions {
            for person in record.authors.iter().map(|name| Person::new(&name.written)) {
                for surname in person.surnames() {
                    ties.by_surname.entry(surname.to_owned()).or_default().push((id, person.clone()));
                }
            }
            for (field, conflict) in [("emails", Conflict::Author), ("pc_conflicts", Conflict::Declared)] {
                for email in record.values(field) {
                    ties.by_email
                        .entry(email.trim_end_matches('*').to_lowercase())
                        .or_default()
                        .push((id, conflict));
                }
            }
            for Institution { name, key } in record.values("affiliations").filter_map(Institution::new) {
                ties.by_institution.entry(key).or_default().push((id, Conflict::Affiliation(name)));
            }
            if !record.title.is_empty() {
                ties.by_title.entry(record.title.to_lowercase()).or_default().push((id, Conflict::SameTitle));
            }
        }
        ties
    }

    fn submissions_by(&mut self, name: &'a str) -> &[SubmissionId] {
        self.by_name.entry(name).or_insert_with(|| {
            let person = Person::new(name);
            let namesakes = person.surnames().filter_map(|surname| self.by_surname.get(surname)).flatten();
            namesakes.filter(|(_, author)| author.may_be(&person)).map(|&(id, _)| id).collect()
        })
    }
}

impl Conference<'_> {
    /// The first year whose papers make co-authors, counting back from the newest year in the data.
    pub(super) fn coauthors_since(&self) -> Option<i32> {
        let given = self.reviewing.committee.values().flat_map(|reviewer| &reviewer.given);
        let records = self.corpus.records().chain(given).chain(self.reviewing.submissions.values());
        let newest = records.filter_map(|record| record.year).max()?;
        Some(newest.saturating_sub(self.reviewing.rules.coauthor_years.into()))
    }

    /// The gravest conflict of each pair that has one, waived or not.
    pub(super) fn found_conflicts(&self) -> BTreeMap<(SubmissionId, ReviewerId), Conflict<'_>> {
        let rules = &self.reviewing.rules;
        let since = self.coauthors_since();
        let is_recent =
            |paper: &Record| rules.coauthor_years > 0 && (paper.year.is_none() || paper.year >= since);
        let mut ties = Ties::new(&self.reviewing.submissions);
        let mut conflicts = BTreeMap::new();
        for (&id, reviewer) in &self.reviewing.committee {
            let mut found = Vec::new();
            let papers: Vec<_> = self.papers_by(reviewer).map(|(_, paper)| paper).collect();
            let author = self.author_of(reviewer);
            let in_corpus = || author.into_iter().flat_map(|author| self.corpus.papers_of(author));
            // After a merge or a split, these differ from the name that is shown.
            let signatures = in_corpus().flat_map(|paper| self.corpus.signed_by(paper));
            let own = signatures.filter(|&(_, person)| Some(person) == author);
            for name in own.map(|(name, _)| name.written.as_str()).chain([reviewer.name.as_str()]) {
                found.extend(
                    ties.submissions_by(name).iter().map(|&submission| (submission, Conflict::Author)),
                );
            }
            found.extend(ties.by_email.get(&reviewer.details.email.to_lowercase()).into_iter().flatten());
            for paper in &papers {
                found.extend(ties.by_title.get(&paper.title.to_lowercase()).into_iter().flatten());
            }
            let as_written = papers
                .iter()
                .flat_map(|&paper| paper.authors.iter().map(move |name| (paper, name.written.as_str())));
            let as_corrected = in_corpus().flat_map(|paper| {
                let named = move |&person| (self.corpus.record(paper), self.corpus.author_name(person));
                self.corpus.byline(paper).iter().map(named)
            });
            for (paper, name) in as_written.chain(as_corrected).filter(|&(paper, _)| is_recent(paper)) {
                let conflict = Conflict::Coauthor { name, year: paper.year.map(Reverse) };
                found.extend(ties.submissions_by(name).iter().map(|&submission| (submission, conflict)));
            }
            if rules.affiliations && !ties.by_institution.is_empty() {
                for institution in institutions_of(reviewer, papers) {
                    found.extend(ties.by_institution.get(&institution.key).into_iter().flatten());
                }
            }
            for (submission, conflict) in found {
                let gravest = conflicts.entry((submission, id)).or_insert(conflict);
                *gravest = conflict.min(*gravest);
            }
        }
        conflicts
    }
}

/// Where a reviewer works. Papers list the affiliations of all their authors together, so unless the
/// committee list says, it is taken to be whatever is commonest on the reviewer's latest papers.
pub(super) fn institutions_of<'a>(
    reviewer: &'a Reviewer,
    mut papers: Vec<&'a Record>,
) -> Vec<Institution<'a>> {
    if !reviewer.details.affiliation.is_empty() {
        return reviewer.details.affiliation.split(';').filter_map(Institution::new).collect();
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
