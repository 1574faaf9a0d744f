use super::api::{Bytes, api};
use crate::corpus::AuthorLine;
use crate::overview::Overview;
use crate::overview::leaders::Leaders;
use crate::overview::person::Career;
use crate::overview::selection::{Selected, Subject};
use crate::overview::similar::SimilarPaper;
use crate::overview::teams::{TeamList, TeamPair, groups};
use crate::overview::timeline::Years;
use crate::overview::trends::{PhraseCounts, Trends};
use crate::project::Project;
use crate::search::{Hit, search};
use crate::table::csv_bytes;
use crate::workspace::Grain;

api! {
    Project { workspace, .. },
    questions {
        leaders() -> Leaders = Overview::of(workspace).leaders();
        trends(years: Years) -> Trends = Overview::of(workspace).trends(years)?;
        comparePeriods(one: Years, other: Years) -> Trends = Overview::of(workspace).compare_periods([one, other])?;
        phraseCounts(phrases: Vec<String>, years: Years) -> PhraseCounts =
            Overview::of(workspace).phrase_counts(&phrases, years)?;
        teams(grain: Grain, listed: usize) -> TeamList = Overview::of(workspace).teams(grain, listed);
        teamMembers(member: u32, grain: Grain) -> Vec<AuthorLine> =
            Overview::of(workspace).team_members(member, grain)?;
        unconnectedTeams(grain: Grain) -> Vec<TeamPair> = Overview::of(workspace).unconnected_teams(grain);
        groupTable(grain: Grain) -> Bytes = {
            let rows = groups(workspace.corpus(), workspace.teams(grain)).into_iter();
            let rows = rows.map(|(author, group)| vec![author.to_owned(), group.to_string()]);
            csv_bytes([vec!["author".to_owned(), "group".to_owned()]].into_iter().chain(rows))?.into()
        };
        selectPapers(subject: Subject, years: Years, listed: usize) -> Selected =
            Overview::of(workspace).select(&subject, years, listed)?;
        selectionTable(subject: Subject, years: Years) -> Bytes =
            Overview::of(workspace).selection_table(&subject, years)?.into();
        career(author: u32) -> Career = Overview::of(workspace).career(workspace.corpus().author_id(author)?);
        similarPapers(paper: u32, count: usize) -> Vec<SimilarPaper> =
            Overview::of(workspace).similar_papers(workspace.corpus().paper_id(paper)?, count);
        search(query: String) -> Vec<Hit> = search(workspace, &query);
    }
}
