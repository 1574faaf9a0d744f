//! The corpus at a glance: its years, and what leads in each respect.

use std::cmp::Reverse;

use serde::Serialize;
use tsify::Tsify;

use super::fields::{LISTED_FIELDS, ValueCount};
use super::selection::{CitedPaper, Subject};
use super::timeline::{Period, Years};
use super::{Overview, tally};
use crate::corpus::AuthorLine;
use crate::terms::TermId;

/// The page says so where a table is this long.
const LISTED: usize = 1000;
const LISTED_TERMS: usize = 50;
const TERMS_EACH: usize = 3;
/// A single word is seldom a subject where there are phrases, but a corpus may have few of those.
const WEIGHT_OF_WORD: f32 = 0.1;

#[derive(Serialize, Tsify)]
pub(crate) struct LeadingPerson {
    pub(super) author: AuthorLine,
    pub(super) papers: usize,
    years: Option<[i32; 2]>,
    pub(super) citations: Option<u32>,
    terms: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct LeadingSubject {
    name: String,
    subject: Subject,
    papers: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Leaders {
    pub(super) papers: usize,
    authors: usize,
    citations: Option<u32>,
    /// Each year that has a paper.
    pub(super) years: Vec<Period>,
    pub(super) people: Vec<LeadingPerson>,
    terms: Vec<LeadingSubject>,
    topics: Vec<LeadingSubject>,
    /// The columns that have any value.
    pub(super) fields: Vec<(String, Vec<ValueCount>)>,
    most_cited: Vec<CitedPaper>,
}

impl Overview<'_> {
    pub(crate) fn leaders(&self) -> Leaders {
        let values = |field: &str| (field.to_owned(), self.commonest_values(&self.works, field, LISTED));
        let cited = self.foremost(self.works.clone()).take_while(|paper| paper.citations > Some(0));
        Leaders {
            papers: self.works.len(),
            authors: self.corpus.authors().count(),
            citations: self.citations_of(&self.works),
            years: self.by_year(&self.works, Years::default()),
            people: self.leading_people(),
            terms: self.leading_terms(),
            topics: self.leading_topics(),
            fields: LISTED_FIELDS.map(values).into_iter().filter(|(_, values)| !values.is_empty()).collect(),
            most_cited: cited.take(LISTED).collect(),
        }
    }

    fn leading_people(&self) -> Vec<LeadingPerson> {
        let ranked = tally(self.works.iter().flat_map(|&work| self.corpus.byline(work)).copied());
        let person = |(author, count)| {
            let papers: Vec<_> = self.corpus.papers_of(author).collect();
            LeadingPerson {
                author: self.corpus.author_line(author),
                papers: count,
                years: self.span(&papers),
                terms: self.term_names(&papers, TERMS_EACH),
                citations: self.citations_of(&self.works_among(papers)),
            }
        };
        let mut people: Vec<_> = ranked.into_iter().take(LISTED).map(person).collect();
        people.sort_by_key(|person| Reverse((person.papers, person.citations)));
        people
    }

    fn leading_terms(&self) -> Vec<LeadingSubject> {
        let terms = self.terms();
        let subjects = (0..terms.len() as u32).map(TermId).filter(|&term| terms.is_subject(term));
        let weight = |term| if terms.is_phrase(term) { 1.0 } else { WEIGHT_OF_WORD };
        let scored = subjects.map(|term| (term, weight(term) * terms.papers_with(term).len() as f32));
        let line = |(term, _)| {
            let name = terms.name(term).to_owned();
            let papers = self.works_among(terms.papers_with(term).iter().copied()).len();
            LeadingSubject { subject: Subject::Term(name.clone()), name, papers }
        };
        by_papers(terms.without_repeats(scored.collect(), LISTED_TERMS).into_iter().map(line))
    }

    fn leading_topics(&self) -> Vec<LeadingSubject> {
        by_papers(self.topics().into_iter().zip(0..).map(|((name, papers), topic)| LeadingSubject {
            name,
            subject: Subject::Topic(topic),
            papers: self.works_among(papers).len(),
        }))
    }
}

fn by_papers(subjects: impl Iterator<Item = LeadingSubject>) -> Vec<LeadingSubject> {
    let mut subjects: Vec<_> = subjects.filter(|subject| subject.papers > 0).collect();
    subjects.sort_by_key(|subject| Reverse(subject.papers));
    subjects
}
