//! The authors of the nearest papers: how well each fits, who has a conflict, and what an editor needs to know.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::shortlist::{NearPaper, Shortlist};
use crate::corpus::identity::{PersonName, fold};
use crate::corpus::{AuthorId, AuthorLine, Corpus, PaperId, PaperLine, Record};
use crate::reviewers::conflicts::{Conflict, Ties, newest_year};
use crate::reviewers::reviewer::{Identity, Reviewer};
use crate::reviewers::workplaces::Workplaces;
use crate::reviewers::{Conference, SubmissionId};
use crate::terms::TermId;
use crate::vectors::sparse::{self, Entry};

/// What a candidate's nearest papers count for. One paper alone gives less than half.
const PAPER_WEIGHTS: [f32; 3] = [0.45, 0.33, 0.22];
/// A longer byline says less about each of its authors.
const USUAL_TEAM: f32 = 8.0;
/// After this many years without a paper, each further year costs a share of the score, down to a floor.
const ACTIVE_YEARS: i32 = 2;
const YEARLY_DECAY: f32 = 0.9;
const LEAST_ACTIVITY: f32 = 0.4;
/// From this cosine on, a paper is the manuscript itself, whatever its title.
const SAME_PAPER: f32 = 0.7;
/// So few words are near any title that has them.
const FEW_TERMS: usize = 20;
const SHOWN_TERMS: usize = 5;
/// A paper with less than this share of the relevance of someone's nearest is no evidence for them.
const LEAST_SHOWN: f32 = 0.3;

pub(super) struct Candidate {
    pub(super) author: AuthorId,
    pub(super) score: f32,
    /// The nearest first.
    papers: Vec<PaperId>,
    /// How much of each of the manuscript's terms those cover.
    pub(super) coverage: Vec<Entry>,
    /// Joint work with an author that is too old to be a conflict.
    old_tie: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CandidateCard {
    pub(super) author: AuthorLine,
    pub(super) score: f32,
    papers: Vec<PaperLine>,
    terms: Vec<String>,
    affiliation: String,
    /// The first and the last with a paper.
    years: Option<(i32, i32)>,
    /// Why the name may be several people's.
    doubt: Option<&'static str>,
    /// How many others in the corpus bear it.
    namesakes: usize,
    /// The members of the panel with whom they have written.
    wrote_with: Vec<String>,
    /// Joint work with an author of the manuscript that is too old to be a conflict.
    old_tie: Option<String>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct SetAside {
    author: AuthorLine,
    reason: String,
}

impl Conference<'_> {
    /// The manuscript with what the corpus adds to its authors and their institutions, and its earlier versions.
    pub(super) fn with_known_authors(&self, shortlist: &Shortlist) -> (Record, Vec<String>) {
        let (mut manuscript, mut versions) = (shortlist.manuscript.clone(), Vec::new());
        let title = fold(&manuscript.title);
        for near in shortlist.papers.iter().filter(|near| self.corpus.has(near.id)) {
            let paper = self.corpus.record(near.id);
            let is_same_text = near.cosine >= SAME_PAPER && shortlist.term_count > FEW_TERMS;
            if is_same_text || !title.is_empty() && fold(&paper.title) == title {
                versions.push(paper.label().to_owned());
                for name in &paper.authors {
                    if manuscript.authors.iter().all(|known| known.written != name.written) {
                        manuscript.authors.push(name.clone());
                    }
                }
            }
        }
        let authors: Vec<_> =
            manuscript.authors.iter().filter_map(|name| self.corpus.find_author(name)).collect();
        for institution in authors.into_iter().flat_map(|author| self.workplaces(author)) {
            manuscript.add_value("affiliations", &institution);
        }
        (manuscript, versions)
    }

    /// The best first.
    pub(super) fn candidates(&self, relevant: &[(&NearPaper, f32)]) -> Vec<Candidate> {
        let mut by_author: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(paper, relevance) in relevant {
            let byline = self.corpus.byline(paper.id);
            let credit = (USUAL_TEAM / byline.len() as f32).sqrt().min(1.0);
            byline
                .iter()
                .for_each(|&author| by_author.entry(author).or_default().push((paper, relevance * credit)));
        }
        let newest = newest_year(self.corpus.records());
        let candidate = |(author, mut papers): (AuthorId, Vec<(&NearPaper, f32)>)| {
            papers.sort_by(|one, other| other.1.total_cmp(&one.1));
            papers.truncate(PAPER_WEIGHTS.len());
            let fit: f32 =
                papers.iter().zip(PAPER_WEIGHTS).map(|((_, relevance), weight)| relevance * weight).sum();
            let idle =
                newest.zip(self.years_active(author)).map_or(0, |(now, (_, last))| now.saturating_sub(last));
            let activity =
                libm::powf(YEARLY_DECAY, (idle.max(ACTIVE_YEARS) - ACTIVE_YEARS) as f32).max(LEAST_ACTIVITY);
            let coverage = sparse::summed(papers.iter().flat_map(|(paper, _)| paper.shared.iter().copied()));
            let shown = papers.iter().filter(|(_, relevance)| *relevance >= LEAST_SHOWN * papers[0].1);
            let papers = shown.map(|(paper, _)| paper.id).collect();
            Candidate { author, score: fit * activity, papers, coverage, old_tie: None }
        };
        let mut candidates: Vec<_> = by_author.into_iter().map(candidate).collect();
        candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
        candidates
    }

    /// The first `wanted` candidates who have no conflict, and those before them who have one.
    pub(super) fn screened(
        &self,
        manuscript: &Record,
        candidates: Vec<Candidate>,
        wanted: usize,
    ) -> (Vec<Candidate>, Vec<SetAside>) {
        let rules = &self.reviewing.rules;
        let since =
            newest_year(self.corpus.records()).map(|year| year.saturating_sub(rules.coauthor_years.into()));
        let reviewers: Vec<_> = candidates.iter().map(|one| self.as_reviewer(one.author)).collect();
        let [mut ties, mut all_ties] =
            [since, Some(i32::MIN)].map(|since| Ties::new([(&SubmissionId(0), manuscript)], rules, since));
        let (mut free, mut set_aside) = (Vec::new(), Vec::new());
        for (candidate, reviewer) in candidates.into_iter().zip(&reviewers) {
            match ties.of(self, reviewer).next() {
                Some((_, why)) => {
                    set_aside.push(SetAside {
                        author: self.corpus.author_line(candidate.author),
                        reason: why.to_string(),
                    });
                }
                None => {
                    let old_tie =
                        all_ties.of(self, reviewer).find(|(_, why)| matches!(why, Conflict::Coauthor { .. }));
                    free.push(Candidate { old_tie: old_tie.map(|(_, why)| why.to_string()), ..candidate });
                }
            }
            if free.len() == wanted {
                break;
            }
        }
        (free, set_aside)
    }

    pub(super) fn card(
        &self,
        subjects: &[TermId],
        candidate: &Candidate,
        panel: &[&Candidate],
    ) -> CandidateCard {
        let author = candidate.author;
        let members = panel.iter().map(|member| member.author);
        let coauthors =
            members.filter(|&member| member != author && have_written_together(self.corpus, member, author));
        let terms = self.workspace.terms().in_common(subjects, &candidate.papers, SHOWN_TERMS);
        CandidateCard {
            author: self.corpus.author_line(author),
            score: candidate.score,
            papers: candidate.papers.iter().map(|&paper| self.corpus.paper_line(paper)).collect(),
            terms: terms.into_iter().map(|found| found.term).collect(),
            affiliation: self.workplaces(author).join("; "),
            years: self.years_active(author),
            old_tie: candidate.old_tie.clone(),
            doubt: self.doubt_about(author),
            namesakes: self.corpus.namesakes(author).count(),
            wrote_with: coauthors.map(|member| self.corpus.author_name(member).to_owned()).collect(),
        }
    }

    fn as_reviewer(&self, author: AuthorId) -> Reviewer {
        let name = self.corpus.author_name(author).to_owned();
        Reviewer { name, identity: Identity::of(self.corpus, author), ..Reviewer::default() }
    }

    fn workplaces(&self, author: AuthorId) -> Vec<String> {
        let papers = self.corpus.papers_of(author).map(|paper| self.corpus.record(paper)).collect();
        Workplaces::default().of("", papers).iter().map(|institution| institution.name.to_owned()).collect()
    }

    fn years_active(&self, author: AuthorId) -> Option<(i32, i32)> {
        let years = || self.corpus.papers_of(author).filter_map(|paper| self.corpus.record(paper).year);
        years().min().zip(years().max())
    }

    fn doubt_about(&self, author: AuthorId) -> Option<&'static str> {
        if self.workspace.may_be_several(author) {
            return Some("Some of its papers have little in common with the rest.");
        }
        // Where people are not told apart, all that is known is how little the name says.
        let is_bare =
            |paper| self.corpus.signed_by(paper).any(|(name, one)| one == author && name.ids.is_empty());
        let is_vague = PersonName::new(self.corpus.author_name(author)).has_only_initial()
            && !self.workspace.knows_people()
            && !self.corpus.is_confirmed(author)
            && self.corpus.papers_of(author).len() > 1
            && self.corpus.papers_of(author).any(is_bare);
        is_vague.then_some("It has only initials, and namesakes have not been told apart.")
    }
}

/// Also true of an author and themselves.
pub(super) fn have_written_together(corpus: &Corpus, one: AuthorId, other: AuthorId) -> bool {
    corpus.papers_of(one).any(|paper| corpus.byline(paper).contains(&other))
}
