//! A person's profile: where and when they wrote, on what, and with whom.

use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;

use super::Overview;
use super::fields::{self, AFFILIATIONS, ValueCount};
use super::selection::Contributor;
use super::timeline::{Period, Years, joined_years};
use crate::corpus::{AuthorId, PaperId};
use crate::workspace::Grain;

const MOST_COAUTHORS: usize = 1000;
/// Until then, PubMed listed only the first author's.
const ALL_ADDRESSES_SINCE: i32 = 2014;
const MOST_PHASES: usize = 4;
const FEWEST_PAPERS_IN_PHASE: usize = 4;
const TERMS_OF_PHASE: usize = 4;

#[derive(Serialize, Tsify)]
pub(crate) struct Career {
    papers: usize,
    citations: Option<u32>,
    pub(super) institution: Option<ValueCount>,
    /// Each year in which they have a paper.
    years: Vec<Period>,
    /// The name of their team.
    team: Option<String>,
    /// Their subjects in successive periods. Empty where there are too few papers for two.
    pub(super) phases: Vec<(Period, Vec<String>)>,
    pub(super) coauthors: Vec<Contributor>,
}

impl Overview<'_> {
    pub(crate) fn career(&self, author: AuthorId) -> Career {
        let papers: Vec<_> = self.corpus.papers_of(author).collect();
        let works = self.works_among(papers.iter().copied());
        let (teams, years) = (self.workspace.teams(Grain::default()), self.by_year(&works, Years::default()));
        let mut coauthors = self.contributors(&works, MOST_COAUTHORS + 1);
        coauthors.retain(|other| other.author.id != author);
        Career {
            papers: works.len(),
            citations: self.citations_of(&works),
            institution: self.institution(author, &works),
            team: teams.of(author).map(|team| teams.name(self.corpus, team)),
            phases: self.phases(&papers, &years),
            years,
            coauthors,
        }
    }

    /// The commonest of those that are surely the person's. Exports seldom say whose an address is, so that takes a
    /// paper with one author or one institution.
    fn institution(&self, author: AuthorId, works: &[PaperId]) -> Option<ValueCount> {
        let sure = |&work: &PaperId| {
            let (record, byline) = (self.corpus.record(work), self.corpus.byline(work));
            let all = fields::values(record, AFFILIATIONS);
            let is_listed = byline.first() == Some(&author) || record.year >= Some(ALL_ADDRESSES_SINCE);
            (all.len() == 1 && is_listed || byline.len() == 1).then_some(all)
        };
        let own: BTreeSet<_> = works.iter().filter_map(sure).flatten().map(|(key, _)| key).collect();
        let mut all = self.commonest_values(works, AFFILIATIONS, usize::MAX).into_iter();
        all.find(|one| own.contains(&fields::key(&one.value)))
    }

    fn phases(&self, papers: &[PaperId], years: &[Period]) -> Vec<(Period, Vec<String>)> {
        let dated = Period::joined(years).map_or(0, |all| all.papers);
        let periods = joined_years(years, (dated / (MOST_PHASES + 1) + 1).max(FEWEST_PAPERS_IN_PHASE));
        let phase = |period: Period| {
            let years = Years { from: Some(period.from), to: Some(period.to) };
            let own: Vec<_> = papers.iter().copied().filter(|&paper| years.admit(self.year(paper))).collect();
            (period, self.term_names(&own, TERMS_OF_PHASE))
        };
        if periods.len() < 2 { Vec::new() } else { periods.into_iter().map(phase).collect() }
    }
}
