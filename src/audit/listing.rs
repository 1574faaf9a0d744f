//! The findings as the page shows them.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::Audit;
use super::detect::PaperGroup;
use super::findings::{Finding, FindingStatus, Subject};
use super::reasons::namesakes_reason;
use crate::corpus::{AuthorId, AuthorLine, PaperId, PaperLine};

const EXAMPLES: usize = 5;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AuditOverview {
    /// Whether the papers, names or settings have changed since.
    pub(super) is_out_of_date: bool,
    pub(super) papers_judged: usize,
    pub(super) names_judged: usize,
    /// Nothing can be said about these names.
    pub(super) names_with_one_paper: usize,
    pub(super) bylines: Tally,
    pub(super) namesakes: Tally,
    pub(super) unscorable: Vec<UnscorablePapers>,
}

#[derive(Default, Serialize, Tsify)]
pub(crate) struct Tally {
    pub(super) open: usize,
    pub(super) all: usize,
}

#[derive(Serialize, Tsify)]
pub(crate) struct UnscorablePapers {
    pub(super) reason: &'static str,
    pub(super) count: usize,
    examples: Vec<PaperLine>,
}

/// What findings of both kinds have.
#[derive(Serialize, Tsify)]
pub(crate) struct FindingHead {
    pub(super) number: u32,
    pub(super) status: FindingStatus,
    pub(super) score: f32,
    pub(super) question: String,
    pub(super) reasons: Vec<String>,
    /// What accepting it changed.
    pub(super) outcome: Option<String>,
    /// The change to undo in order to reopen it.
    pub(super) entry: Option<u32>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BylineFinding {
    pub(super) head: FindingHead,
    pub(super) paper: PaperLine,
    pub(super) suspect: AuthorLine,
    /// The suspect, or everyone if the doubt is about the whole byline.
    pub(super) doubted: Vec<AuthorId>,
    /// The share of doubts this strong that are faults, going by the corpus's trial.
    reliability: Option<f32>,
    /// The most similar paper by other people.
    closest: Option<PaperLine>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct NamesakesFinding {
    pub(super) head: FindingHead,
    pub(super) author: AuthorLine,
    /// A split takes the second away.
    #[tsify(type = "[ShownGroup, ShownGroup]")]
    pub(super) groups: [ShownGroup; 2],
}

#[derive(Serialize, Tsify)]
pub(crate) struct ShownGroup {
    pub(super) papers: Vec<PaperLine>,
    pub(super) words: Vec<String>,
    coauthors: Vec<AuthorLine>,
}

impl Audit<'_> {
    /// `None` before the first audit.
    pub(crate) fn audit_overview(&self) -> Option<AuditOverview> {
        let (revision, coverage) = self.findings.audited.as_ref()?;
        let [mut bylines, mut namesakes] = [Tally::default(), Tally::default()];
        for finding in &self.findings.list {
            let tally =
                if matches!(finding.subject, Subject::Byline(_)) { &mut bylines } else { &mut namesakes };
            tally.all += 1;
            tally.open += usize::from(self.findings.status(finding, self.corpus) == FindingStatus::Open);
        }
        let mut by_reason: BTreeMap<_, Vec<PaperId>> = BTreeMap::new();
        coverage.unscorable.iter().for_each(|&(paper, why)| by_reason.entry(why).or_default().push(paper));
        let unscorable = by_reason.into_iter().map(|(why, papers)| UnscorablePapers {
            reason: why.reason(),
            count: papers.len(),
            examples: papers.iter().take(EXAMPLES).map(|&paper| self.corpus.paper_line(paper)).collect(),
        });
        Some(AuditOverview {
            is_out_of_date: *revision != self.revision,
            papers_judged: coverage.papers_judged,
            names_judged: coverage.names_judged,
            names_with_one_paper: self
                .corpus
                .authors()
                .filter(|&id| self.corpus.papers_of(id).len() == 1)
                .count(),
            bylines,
            namesakes,
            unscorable: unscorable.collect(),
        })
    }

    pub(crate) fn byline_findings(&self) -> impl Iterator<Item = BylineFinding> {
        self.findings.list.iter().filter_map(|finding| {
            let Subject::Byline(doubt) = &finding.subject else { return None };
            Some(BylineFinding {
                head: self.head(
                    finding,
                    doubt.score,
                    self.byline_question(doubt),
                    self.byline_reasons(doubt),
                ),
                paper: self.corpus.paper_line(doubt.paper),
                suspect: self.corpus.author_line(doubt.suspect),
                doubted: match doubt.whole_byline && doubt.authors.len() > 1 {
                    true => self.corpus.byline(doubt.paper).to_vec(),
                    false => vec![doubt.suspect],
                },
                reliability: doubt.reliability,
                closest: doubt.closest.map(|paper| self.corpus.paper_line(paper)),
            })
        })
    }

    pub(crate) fn namesakes_findings(&self) -> impl Iterator<Item = NamesakesFinding> {
        self.findings.list.iter().filter_map(|finding| {
            let Subject::Namesakes(found) = &finding.subject else { return None };
            Some(NamesakesFinding {
                head: self.head(
                    finding,
                    found.score,
                    self.namesakes_question(found),
                    vec![namesakes_reason(found)],
                ),
                author: self.corpus.author_line(found.author),
                groups: found.groups.each_ref().map(|group| self.shown_group(group)),
            })
        })
    }

    fn head(&self, finding: &Finding, score: f32, question: String, reasons: Vec<String>) -> FindingHead {
        let decision = self.findings.decisions.get(&finding.number);
        let (entry, outcome) =
            decision.map(|(entry, decision)| (*entry, decision.outcome.clone())).unwrap_or_default();
        FindingHead {
            number: finding.number,
            status: self.findings.status(finding, self.corpus),
            score,
            question,
            reasons,
            outcome,
            entry,
        }
    }

    fn shown_group(&self, group: &PaperGroup) -> ShownGroup {
        let coauthors = group.coauthors.iter().filter_map(|&author| self.corpus.heir_of(author));
        ShownGroup {
            papers: group.papers.iter().map(|&paper| self.corpus.paper_line(paper)).collect(),
            words: group.words.clone(),
            coauthors: coauthors.map(|author| self.corpus.author_line(author)).collect(),
        }
    }
}
