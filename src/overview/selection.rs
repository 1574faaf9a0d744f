//! The papers behind any figure of the overview.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::fields::{self, citations};
use super::timeline::{Period, Years};
use super::{Overview, tally};
use crate::Model;
use crate::corpus::{AuthorLine, PaperId, PaperLine};
use crate::error::{Result, error};
use crate::table::csv_bytes;
use crate::terms::TermScore;
use crate::workspace::Grain;

const PEOPLE_LISTED: usize = 50;
const TERMS_LISTED: usize = 12;

/// What some papers have in common.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Subject {
    All,
    /// A term, or else any words in a row.
    Term(String),
    /// It leads in each of them.
    Topic(u32),
    /// All of these wrote each of them.
    People(Vec<u32>),
    /// Known by any one of its members, since teams are numbered anew after an edit.
    Team(u32, Grain),
    /// A column, and a value in it.
    Field(String, String),
}

#[derive(Serialize, Tsify)]
pub(crate) struct CitedPaper {
    pub(super) paper: PaperLine,
    pub(super) citations: Option<u32>,
}

/// A person's part in some papers.
#[derive(Serialize, Tsify)]
pub(crate) struct Contributor {
    pub(super) author: AuthorLine,
    pub(super) papers: usize,
    years: Option<[i32; 2]>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct Selected {
    name: String,
    pub(super) count: usize,
    /// Those of the whole corpus, whatever years were selected.
    periods: Vec<Period>,
    /// The subject's papers in each of those.
    counts: Vec<usize>,
    pub(super) people: Vec<Contributor>,
    terms: Vec<TermScore>,
    /// The first few: the most cited, or else the newest.
    papers: Vec<CitedPaper>,
}

impl Overview<'_> {
    pub(crate) fn select(&self, subject: &Subject, years: Years, listed: usize) -> Result<Selected> {
        let (name, mut papers) = self.papers_on(subject)?;
        let timeline = self.timeline(Years::default());
        let counts = timeline.counts(&self.works_among(papers.iter().copied()));
        papers.retain(|&paper| years.admit(self.year(paper)));
        let works = self.works_among(papers.iter().copied());
        Ok(Selected {
            name,
            count: works.len(),
            periods: timeline.periods,
            counts,
            people: self.contributors(&works, PEOPLE_LISTED),
            terms: self.terms().distinctive(&papers, TERMS_LISTED),
            papers: self.foremost(works).take(listed).collect(),
        })
    }

    pub(crate) fn selection_table(&self, subject: &Subject, years: Years) -> Result<Vec<u8>> {
        let papers = self.papers_on(subject)?.1.into_iter().filter(|&paper| years.admit(self.year(paper)));
        let row = |CitedPaper { paper, citations }| {
            let names: Vec<_> = paper.authors.into_iter().map(|author| author.name).collect();
            let year = paper.year.map(|year| year.to_string()).unwrap_or_default();
            let citations = citations.map(|count| count.to_string()).unwrap_or_default();
            vec![paper.source_id, paper.title, names.join("; "), year, citations]
        };
        let header = ["id", "title", "authors", "year", "citations"].map(str::to_owned).into();
        csv_bytes(std::iter::once(header).chain(self.foremost(self.works_among(papers)).map(row)))
    }

    /// Those with most of the works first.
    pub(super) fn contributors(&self, works: &[PaperId], count: usize) -> Vec<Contributor> {
        let ranked = tally(works.iter().flat_map(|&work| self.corpus.byline(work)).copied());
        let contributor = |(author, papers)| {
            let own = self.corpus.papers_of(author).filter(|paper| works.binary_search(paper).is_ok());
            Contributor {
                author: self.corpus.author_line(author),
                papers,
                years: self.span(&Vec::from_iter(own)),
            }
        };
        ranked.into_iter().take(count).map(contributor).collect()
    }

    pub(super) fn foremost(&self, mut works: Vec<PaperId>) -> impl Iterator<Item = CitedPaper> {
        let cited = |work| citations(self.corpus.record(work));
        works.sort_by_cached_key(|&work| Reverse((cited(work), self.year(work))));
        works
            .into_iter()
            .map(move |work| CitedPaper { paper: self.corpus.paper_line(work), citations: cited(work) })
    }

    /// What the subject is called, and its papers.
    fn papers_on(&self, subject: &Subject) -> Result<(String, Vec<PaperId>)> {
        let corpus = self.corpus;
        Ok(match subject {
            Subject::All => ("All papers".to_owned(), corpus.papers().collect()),
            Subject::Term(phrase) => (format!("“{phrase}”"), self.papers_saying(phrase)),
            Subject::Topic(topic) => self.topics().into_iter().nth(*topic as usize).ok_or_else(|| {
                error!(NotFound, "The topic model has no such topic, or has not been trained yet.")
            })?,
            Subject::People(ids) => {
                let people = ids.iter().map(|&id| corpus.author_id(id)).collect::<Result<Vec<_>>>()?;
                let names: Vec<_> = people.iter().map(|&author| corpus.author_name(author)).collect();
                let is_joint = |&paper: &PaperId| people.iter().all(|one| corpus.byline(paper).contains(one));
                (names.join(" with "), corpus.papers().filter(is_joint).collect())
            }
            Subject::Team(member, grain) => {
                let (teams, team) = self.team_of(*member, *grain)?;
                (teams.name(corpus, team), teams.papers[team as usize].to_vec())
            }
            Subject::Field(field, value) => {
                let wanted = fields::key(value);
                let has_value = |&paper: &PaperId| {
                    fields::values(corpus.record(paper), field).iter().any(|(key, _)| *key == wanted)
                };
                (value.clone(), corpus.papers().filter(has_value).collect())
            }
        })
    }

    pub(super) fn papers_saying(&self, phrase: &str) -> Vec<PaperId> {
        let terms = self.terms();
        terms
            .find(phrase)
            .map_or_else(|| terms.papers_saying(self.corpus, phrase), |term| terms.papers_with(term).to_vec())
    }

    /// Each topic's name, and the papers in which it leads. Empty until there is a topic model.
    pub(super) fn topics(&self) -> Vec<(String, Vec<PaperId>)> {
        let Ok(models) = self.workspace.models(Model::Topics) else { return Vec::new() };
        let Ok(topics) = models.topics() else { return Vec::new() };
        let described = topics.described(&models.basis, self.terms());
        let present =
            |papers: &Vec<PaperId>| papers.iter().copied().filter(|&paper| self.corpus.has(paper)).collect();
        topics.display_names(described).into_iter().zip(described.papers.iter().map(present)).collect()
    }
}
