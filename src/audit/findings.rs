//! The findings as the project keeps them, and the decisions on them.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::detect::{Coverage, DoubtfulByline, Namesakes, Report};
use crate::corpus::{AuthorId, Corpus, PaperId};
use crate::error::{Error, Result, ensure, error};
use crate::stored::stored;
use crate::workspace::Workspace;

#[derive(Default, Clone)]
pub(crate) struct Findings {
    /// The revision that was audited last, and how much of it could be judged.
    pub(super) audited: Option<(u32, Coverage)>,
    /// Those of the last audit, then those of earlier ones that were decided.
    pub(super) list: Vec<Finding>,
    /// Numbers are never used again, so a late click cannot decide another finding.
    numbered: u32,
}
stored!(Findings { "audited": audited, "list": list, "numbered": numbered });

#[derive(Clone)]
pub(super) struct Finding {
    pub(super) number: u32,
    pub(super) subject: Subject,
    decision: Option<Decision>,
}
stored!(Finding { "number": number, "subject": subject, "decision": decision });

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Subject {
    Byline(DoubtfulByline),
    Namesakes(Namesakes),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Decision {
    Dismissed,
    /// It stands for as long as this edit of the names does.
    Accepted(u32),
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

impl Finding {
    pub(super) fn status(&self, corpus: &Corpus) -> FindingStatus {
        let signed = |paper: PaperId, author: AuthorId| corpus.byline(paper).contains(&author);
        let still_holds = || match &self.subject {
            // The doubt rests on the suspect's other papers.
            Subject::Byline(doubt) => {
                signed(doubt.paper, doubt.suspect) && corpus.papers_of(doubt.suspect).len() > 1
            }
            Subject::Namesakes(Namesakes { author, groups, .. }) => {
                groups.iter().all(|group| group.papers.iter().any(|&paper| signed(paper, *author)))
            }
        };
        match self.decision {
            Some(Decision::Dismissed) => FindingStatus::Dismissed,
            _ if self.edit().is_some_and(|edit| corpus.name_edit(edit).is_some()) => FindingStatus::Accepted,
            _ if still_holds() => FindingStatus::Open,
            _ => FindingStatus::Overtaken,
        }
    }

    pub(super) fn edit(&self) -> Option<u32> {
        match self.decision? {
            Decision::Accepted(edit) => Some(edit),
            Decision::Dismissed => None,
        }
    }

    /// Whether this decided finding makes a new one needless. A name that was split may hide a third person.
    fn settles(&self, new: &Subject) -> bool {
        match (&self.subject, new) {
            (Subject::Byline(old), Subject::Byline(new)) => old.paper == new.paper,
            (Subject::Namesakes(old), Subject::Namesakes(new)) => {
                old.author == new.author && self.edit().is_none()
            }
            _ => false,
        }
    }
}

impl Findings {
    /// Replaces the open findings. What has been decided stays decided.
    pub(crate) fn install(&mut self, workspace: &Workspace, report: Report) {
        let Findings { audited, list, numbered } = self;
        let mut decided = std::mem::take(list);
        decided.retain(|old| {
            matches!(old.status(workspace.corpus()), FindingStatus::Accepted | FindingStatus::Dismissed)
        });
        let bylines = report.bylines.into_iter().map(Subject::Byline);
        for subject in bylines.chain(report.namesakes.into_iter().map(Subject::Namesakes)) {
            if !decided.iter().any(|old| old.settles(&subject)) {
                *numbered += 1;
                list.push(Finding { number: *numbered, subject, decision: None });
            }
        }
        list.extend(decided);
        *audited = Some((workspace.revision(), report.coverage));
    }

    /// Accepts a doubtful byline by taking the wrong authors off it and putting the missing names on.
    pub(crate) fn accept_byline(
        &mut self,
        workspace: &mut Workspace,
        number: u32,
        wrong: &[AuthorId],
        missing: &[String],
    ) -> Result<()> {
        let place = self.open_finding(workspace, number)?;
        let Subject::Byline(DoubtfulByline { paper, .. }) = self.list[place].subject else {
            return Err(gone());
        };
        let missing: Vec<_> =
            missing.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).collect();
        ensure!(
            wrong.len() + missing.len() > 0,
            InvalidArgument,
            "Nothing was changed. If the byline is right, dismiss the finding."
        );
        ensure!(
            wrong.iter().all(|author| workspace.corpus().byline(paper).contains(author)),
            OutOfDate,
            "{}",
            gone()
        );
        let edit = workspace.edit_corpus(|corpus| corpus.correct_byline(paper, wrong, &missing));
        self.list[place].decision = Some(Decision::Accepted(edit));
        Ok(())
    }

    /// Accepts namesakes by giving these papers, or else the smaller group, to a second person.
    /// A doubtful byline can be accepted so too, as the one paper of its suspect's namesake.
    pub(crate) fn accept_namesakes(
        &mut self,
        workspace: &mut Workspace,
        number: u32,
        papers: Option<Vec<PaperId>>,
    ) -> Result<()> {
        let place = self.open_finding(workspace, number)?;
        let (author, apart) = match &self.list[place].subject {
            Subject::Namesakes(Namesakes { author, groups: [_, apart], .. }) => (author, &apart.papers[..]),
            Subject::Byline(DoubtfulByline { suspect, paper, .. }) => (suspect, std::slice::from_ref(paper)),
        };
        let still_theirs =
            apart.iter().copied().filter(|&paper| workspace.corpus().byline(paper).contains(author));
        let edit = workspace.split_author(*author, papers.unwrap_or_else(|| still_theirs.collect()))?;
        self.list[place].decision = Some(Decision::Accepted(edit));
        Ok(())
    }

    pub(crate) fn dismiss(&mut self, workspace: &Workspace, number: u32) -> Result<()> {
        let place = self.open_finding(workspace, number)?;
        self.list[place].decision = Some(Decision::Dismissed);
        Ok(())
    }

    /// Takes back a decision, and the edit that came with it.
    pub(crate) fn reopen(&mut self, workspace: &mut Workspace, number: u32) -> Result<()> {
        let finding = self.list.iter_mut().find(|finding| finding.number == number).ok_or_else(gone)?;
        if let Some(Decision::Accepted(edit)) = finding.decision.take() {
            workspace.undo_name_edit(edit);
        }
        Ok(())
    }

    fn open_finding(&self, workspace: &Workspace, number: u32) -> Result<usize> {
        let is_it = |finding: &Finding| {
            finding.number == number && finding.status(workspace.corpus()) == FindingStatus::Open
        };
        self.list.iter().position(is_it).ok_or_else(gone)
    }
}

fn gone() -> Error {
    error!(OutOfDate, "This finding is no longer open.")
}
