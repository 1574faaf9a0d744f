//! What each team works on, and which teams share a subject but no paper.

use rustc_hash::FxHashSet;
use serde::Serialize;
use tsify::Tsify;

use super::{Overview, tally};
use crate::corpus::{AuthorId, AuthorLine, Corpus, PaperId, Ragged};
use crate::error::{Result, error};
use crate::math::best;
use crate::terms::TermId;
use crate::vectors::sparse::{self, Entry, InvertedIndex};
use crate::workspace::{Grain, Teams};

const LEADERS: usize = 3;
const TERMS_EACH: usize = 4;
/// Only the teams with most papers are paired.
const PAIRED_TEAMS: usize = 500;
const PAIRS_LISTED: usize = 50;
/// The cosine below which two teams have little more in common than any two.
const LEAST_SIMILARITY: f32 = 0.2;

#[derive(Serialize, Tsify)]
pub(crate) struct TeamLine {
    name: String,
    /// Those with most papers first.
    pub(super) leaders: Vec<AuthorLine>,
    pub(super) members: usize,
    pub(super) papers: usize,
    years: Option<[i32; 2]>,
    terms: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct TeamList {
    pub(super) count: usize,
    /// The first few: those with most papers.
    pub(super) teams: Vec<TeamLine>,
}

/// Two teams of which no members ever wrote together.
#[derive(Serialize, Tsify)]
pub(crate) struct TeamPair {
    /// Each one's first member, and its name.
    pub(super) teams: [(AuthorId, String); 2],
    similarity: f32,
    terms: Vec<String>,
}

/// Each person's name and group, numbered from 1. Someone who is in no team has a group of their own.
pub(crate) fn groups<'a>(corpus: &'a Corpus, teams: &Teams) -> Vec<(&'a str, usize)> {
    let members =
        teams.members.rows().zip(1..).flat_map(|(team, number)| team.iter().map(move |&one| (one, number)));
    let alone = corpus.authors().filter(|&author| teams.of(author).is_none()).zip(teams.len() + 1..);
    members.chain(alone).map(|(author, group)| (corpus.author_name(author), group)).collect()
}

impl<'a> Overview<'a> {
    pub(crate) fn teams(&self, grain: Grain, listed: usize) -> TeamList {
        let teams = self.workspace.teams(grain);
        let lines = (0..teams.len().min(listed) as u32).map(|team| self.team_line(teams, team));
        TeamList { count: teams.len(), teams: lines.collect() }
    }

    pub(crate) fn team_members(&self, member: u32, grain: Grain) -> Result<Vec<AuthorLine>> {
        let (teams, team) = self.team_of(member, grain)?;
        Ok(teams.members[team as usize].iter().map(|&author| self.corpus.author_line(author)).collect())
    }

    pub(super) fn team_of(&self, member: u32, grain: Grain) -> Result<(&'a Teams, u32)> {
        let teams = self.workspace.teams(grain);
        let team = teams.of(self.corpus.author_id(member)?);
        Ok((teams, team.ok_or_else(|| error!(NotFound, "This person is in no team."))?))
    }

    fn team_line(&self, teams: &Teams, team: u32) -> TeamLine {
        let (members, papers) = (&teams.members[team as usize], &teams.papers[team as usize]);
        TeamLine {
            name: teams.name(self.corpus, team),
            leaders: members.iter().take(LEADERS).map(|&author| self.corpus.author_line(author)).collect(),
            members: members.len(),
            papers: papers.len(),
            years: self.span(papers),
            terms: self.term_names(papers, TERMS_EACH),
        }
    }

    /// The most alike first. A team is listed with its nearest such team only, so that one subject does not fill the list.
    pub(crate) fn unconnected_teams(&self, grain: Grain) -> Vec<TeamPair> {
        let (teams, terms) = (self.workspace.teams(grain), self.terms());
        let mut profiles = Ragged::default();
        teams.papers.rows().take(PAIRED_TEAMS).for_each(|papers| profiles.push(self.profile(papers)));
        let index = InvertedIndex::new(&profiles, terms.len());
        let nearest = |(team, profile): (u32, &[Entry])| {
            let papers = teams.members[team as usize].iter().flat_map(|&one| self.corpus.papers_of(one));
            let coauthors = papers.flat_map(|paper| self.corpus.byline(paper));
            let partners: FxHashSet<_> = coauthors.filter_map(|&author| teams.of(author)).collect();
            let strangers = (0..).zip(index.dots(profile)).filter(|(other, _)| !partners.contains(other));
            let (other, similarity) = best(strangers, 1).pop()?;
            (similarity >= LEAST_SIMILARITY).then_some(([team.min(other), team.max(other)], similarity))
        };
        let mut pairs: Vec<_> = (0..).zip(profiles.rows()).filter_map(nearest).collect();
        pairs.sort_by_key(|&(pair, _)| pair);
        pairs.dedup_by_key(|&mut (pair, _)| pair);
        let line = |(pair, similarity): ([u32; 2], f32)| {
            let [one, other] = pair.map(|team| &profiles[team as usize]);
            TeamPair {
                teams: pair.map(|team| (teams.members[team as usize][0], teams.name(self.corpus, team))),
                similarity,
                terms: self.shared_terms(one, other, TERMS_EACH),
            }
        };
        best(pairs, PAIRS_LISTED).into_iter().map(line).collect()
    }

    /// The subjects that the papers come back to, by how much more often than the corpus does. Of length one.
    fn profile(&self, papers: &[PaperId]) -> Vec<Entry> {
        let terms = self.terms();
        let used =
            papers.iter().flat_map(|&paper| terms.of_paper(paper)).filter(|&term| terms.is_subject(term));
        let weigh = |(term, count): (TermId, usize)| {
            let expected = terms.papers_with(term).len() as f32 * papers.len() as f32
                / self.corpus.papers().len() as f32;
            let weight = (count - 1) as f32 * libm::logf(count as f32 / expected);
            (weight > 0.0).then_some((term.0, weight))
        };
        sparse::unit(sparse::summed(tally(used).into_iter().filter_map(weigh)))
    }

    fn shared_terms(&self, one: &[Entry], other: &[Entry], count: usize) -> Vec<String> {
        let shared = sparse::shared_terms(one, other, 5 * count).into_iter();
        let shared =
            self.terms().without_repeats(shared.map(|(term, part)| (TermId(term), part)).collect(), count);
        shared.into_iter().map(|(term, _)| self.terms().name(term).to_owned()).collect()
    }
}
