//! The findings as the project keeps them, and the decisions on them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::detect::{Coverage, DoubtfulByline, Namesakes, Report};
use crate::corpus::{AuthorId, Corpus, PaperId};
use crate::error::{Error, Result, ensure, error};
use crate::stored::stored;
use crate::workspace::{Action, Workspace};

#[derive(Default, Clone)]
pub(crate) struct Findings {
    /// The revision that was audited last, and how much of it could be judged.
    pub(super) audited: Option<(u32, Coverage)>,
    /// Those of the last audit, then those of earlier ones that were decided.
    pub(super) list: Vec<Finding>,
    /// Numbers are never used again, so a late click cannot decide another finding.
    pub(super) numbered: u32,
    /// By finding, each with the number of its entry in the log unless it cannot be undone.
    pub(super) decisions: BTreeMap<u32, (Option<u32>, Decision)>,
}
stored!(Findings { "audited": audited, "list": list, "numbered": numbered, ..decisions });

#[derive(Clone)]
pub(super) struct Finding {
    pub(super) number: u32,
    pub(super) subject: Subject,
}
stored!(Finding { "number": number, "subject": subject });

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Subject {
    Byline(DoubtfulByline),
    Namesakes(Namesakes),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Decision {
    pub(crate) finding: u32,
    /// What accepting it changed. Without it, the finding was dismissed.
    pub(crate) outcome: Option<String>,
}

impl Decision {
    /// The title may be the name of a file.
    fn without_title(&self) -> Self {
        let told = |told: &String| match told.strip_prefix("On “").and_then(|rest| rest.rsplit_once("”, "))
        {
            Some((_, change)) => format!("On this paper, {change}"),
            None => told.clone(),
        };
        Self { finding: self.finding, outcome: self.outcome.as_ref().map(told) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum FindingStatus {
    Open,
    Accepted,
    Dismissed,
    /// Another edit has changed the names that it is about.
    Overtaken,
}

impl Findings {
    pub(crate) fn replay<'a>(&mut self, decisions: impl Iterator<Item = (Option<u32>, &'a Decision)>) {
        self.decisions =
            decisions.map(|(entry, decision)| (decision.finding, (entry, decision.clone()))).collect();
    }

    pub(super) fn status(&self, finding: &Finding, corpus: &Corpus) -> FindingStatus {
        let signed = |paper: PaperId, author: AuthorId| corpus.byline(paper).contains(&author);
        let still_holds = || match &finding.subject {
            // The doubt rests on the suspect's other papers.
            Subject::Byline(doubt) => {
                signed(doubt.paper, doubt.suspect) && corpus.papers_of(doubt.suspect).len() > 1
            }
            Subject::Namesakes(Namesakes { author, groups, .. }) => {
                groups.iter().all(|group| group.papers.iter().any(|&paper| signed(paper, *author)))
            }
        };
        match self.decisions.get(&finding.number) {
            Some((_, Decision { outcome: None, .. })) => FindingStatus::Dismissed,
            Some(_) => FindingStatus::Accepted,
            None if still_holds() => FindingStatus::Open,
            None => FindingStatus::Overtaken,
        }
    }

    /// Replaces the open findings. What has been decided stays decided.
    pub(crate) fn install(&mut self, workspace: &Workspace, report: Report) {
        let mut decided = std::mem::take(&mut self.list);
        decided.retain(|old| self.decisions.contains_key(&old.number));
        // A name that was split may hide a third person.
        let settles = |old: &Finding, new: &Subject| match (&old.subject, new) {
            (Subject::Byline(old), Subject::Byline(new)) => old.paper == new.paper,
            (Subject::Namesakes(found), Subject::Namesakes(new)) => {
                found.author == new.author && self.decisions[&old.number].1.outcome.is_none()
            }
            _ => false,
        };
        let bylines = report.bylines.into_iter().map(Subject::Byline);
        for subject in bylines.chain(report.namesakes.into_iter().map(Subject::Namesakes)) {
            if !decided.iter().any(|old| settles(old, &subject)) {
                self.numbered += 1;
                self.list.push(Finding { number: self.numbered, subject });
            }
        }
        self.list.extend(decided);
        self.audited = Some((workspace.revision(), report.coverage));
    }

    /// Accepts a doubtful byline by taking the wrong authors off it and putting the missing names on.
    pub(crate) fn accept_byline(
        &self,
        corpus: &Corpus,
        finding: u32,
        wrong: &[AuthorId],
        missing: &[String],
    ) -> Result<Action<Decision>> {
        let &Subject::Byline(DoubtfulByline { paper, .. }) = self.open(corpus, finding)? else {
            return Err(gone());
        };
        let missing: Vec<_> =
            missing.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).collect();
        ensure!(
            wrong.len() + missing.len() > 0,
            InvalidArgument,
            "Nothing was changed. If the byline is right, dismiss the finding."
        );
        ensure!(wrong.iter().all(|author| corpus.byline(paper).contains(author)), OutOfDate, "{}", gone());
        let (told, edit) = corpus.correct_byline(paper, wrong, &missing);
        Ok(accepted(finding, told).papers([edit]))
    }

    /// Accepts namesakes by giving these papers, or else the smaller group, to a second person.
    /// A doubtful byline can be accepted so too, as the one paper of its suspect's namesake.
    pub(crate) fn accept_namesakes(
        &self,
        corpus: &Corpus,
        finding: u32,
        papers: Option<Vec<PaperId>>,
    ) -> Result<Action<Decision>> {
        let (author, apart) = match self.open(corpus, finding)? {
            Subject::Namesakes(Namesakes { author, groups: [_, apart], .. }) => (author, &apart.papers[..]),
            Subject::Byline(DoubtfulByline { suspect, paper, .. }) => (suspect, std::slice::from_ref(paper)),
        };
        let still_theirs = apart.iter().copied().filter(|&paper| corpus.byline(paper).contains(author));
        let (told, change) = corpus.split(*author, &papers.unwrap_or_else(|| still_theirs.collect()))?;
        Ok(accepted(finding, told).names([change]))
    }

    pub(crate) fn dismiss(&self, corpus: &Corpus, finding: u32) -> Result<Action<Decision>> {
        Ok(dismissed(corpus, finding, self.open(corpus, finding)?))
    }

    /// The findings about papers that are still in the corpus, the decisions on them, and the people they name.
    pub(crate) fn shared(&self, corpus: &Corpus) -> (Self, Vec<Decision>, Vec<AuthorId>) {
        let (mut copy, mut named) = (self.clone(), Vec::new());
        copy.list.retain(|finding| match &finding.subject {
            Subject::Byline(doubt) => corpus.has(doubt.paper),
            Subject::Namesakes(found) => {
                found.groups.iter().flat_map(|group| &group.papers).all(|&paper| corpus.has(paper))
            }
        });
        for finding in &copy.list {
            match &finding.subject {
                Subject::Byline(doubt) => {
                    named.extend(doubt.authors.iter().map(|one| one.author).chain([doubt.suspect]))
                }
                Subject::Namesakes(found) => named.push(found.author),
            }
        }
        let decisions = copy
            .list
            .iter()
            .filter_map(|finding| Some(self.decisions.get(&finding.number)?.1.without_title()))
            .collect();
        (copy, decisions, named)
    }

    fn open(&self, corpus: &Corpus, number: u32) -> Result<&Subject> {
        let is_it = |finding: &&Finding| {
            finding.number == number && self.status(finding, corpus) == FindingStatus::Open
        };
        self.list.iter().find(is_it).map(|finding| &finding.subject).ok_or_else(gone)
    }
}

fn accepted(finding: u32, told: String) -> Action<Decision> {
    Action::new(told.clone()).own([Decision { finding, outcome: Some(told) }])
}

pub(super) fn dismissed(corpus: &Corpus, finding: u32, subject: &Subject) -> Action<Decision> {
    let about = match subject {
        Subject::Byline(doubt) => corpus.record(doubt.paper).label(),
        Subject::Namesakes(found) => corpus.author_name(found.author),
    };
    Action::new(format!("Dismissed the doubt about “{about}”.")).own([Decision { finding, outcome: None }])
}

fn gone() -> Error {
    error!(OutOfDate, "This finding is no longer open.")
}
