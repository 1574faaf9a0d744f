//! Reviewers for one manuscript, from all authors of the corpus. The manuscript is never stored.
//!
//! A job finds the papers nearest to it. The people follow from that shortlist at once, so declining one is quick.

mod candidates;
mod choice;
mod shortlist;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::candidates::{CandidateCard, SetAside};
pub(crate) use self::shortlist::{Shortlist, ShortlistTask};
use super::exported::as_submission;
use super::texts::subjects_of;
use super::{Conference, Reviewing};
use crate::corpus::{AuthorId, Record};
use crate::error::{Result, check_range};
use crate::import::bylines::{self, Separator};
use crate::job::{Job, Progress, Task};
use crate::models::sentence::{Embeddings, SentenceModel};
use crate::workspace::Workspace;

const LONG_LIST: usize = 50;

/// A manuscript as the editor types it.
#[derive(Default, Serialize, Deserialize, Tsify)]
pub(crate) struct Manuscript {
    title: String,
    text: String,
    authors: String,
    affiliations: String,
}

impl Manuscript {
    pub(crate) fn of(record: Record) -> Self {
        let record = as_submission(record);
        let authors: Vec<_> = record.authors.iter().map(|name| name.written.as_str()).collect();
        let affiliations: Vec<_> = record.values("affiliations").collect();
        Self {
            authors: authors.join("\n"),
            affiliations: affiliations.join("\n"),
            title: record.title,
            text: record.text,
        }
    }

    pub(crate) fn into_record(self) -> Record {
        let mut record = Record { title: self.title, text: self.text, ..Record::default() };
        self.authors.lines().for_each(|line| bylines::add(&mut record, line, Separator::Automatic));
        self.affiliations.lines().for_each(|line| record.add_value("affiliations", line.trim()));
        as_submission(record)
    }
}

/// What the editor has said about the panel so far.
#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PanelWishes {
    size: usize,
    /// These stay on the panel while it is refilled.
    kept: Vec<AuthorId>,
    declined: Vec<AuthorId>,
    by_meaning: bool,
}

impl Default for PanelWishes {
    fn default() -> Self {
        Self {
            size: ProposedReviewer::USUAL_PANEL,
            kept: Vec::new(),
            declined: Vec::new(),
            by_meaning: false,
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PanelReport {
    panel: Vec<CandidateCard>,
    /// The best of the rest who have no conflict.
    others: Vec<CandidateCard>,
    set_aside: Vec<SetAside>,
    /// The authors whose conflicts were looked for.
    authors: Vec<String>,
    /// Without any, their colleagues cannot be set aside.
    knows_institutions: bool,
    /// Papers of the corpus that seem to be this manuscript. Their authors count as its authors.
    earlier_versions: Vec<String>,
    /// Whether even the nearest papers have little in common with it.
    is_foreign: bool,
}

/// A member of the panel for a manuscript.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ProposedReviewer {
    /// The manuscript's id.
    pub paper: String,
    /// Counted from 1.
    pub rank: usize,
    pub reviewer: String,
    /// From 0 to 1. It is higher for several near papers, and for recent activity.
    pub score: f32,
    /// Whether even the nearest papers have little in common with the manuscript.
    pub is_foreign: bool,
}

impl ProposedReviewer {
    /// How many reviewers a panel has unless another number is asked for.
    pub const USUAL_PANEL: usize = 5;
}

impl Conference<'_> {
    pub(crate) fn propose_panel(&self, shortlist: &Shortlist, wishes: &PanelWishes) -> Result<PanelReport> {
        self.panel_with(shortlist, wishes, wishes.by_meaning.then(|| self.reviewing.embeddings()))
    }

    fn panel_with(
        &self,
        shortlist: &Shortlist,
        wishes: &PanelWishes,
        embeddings: Option<&Embeddings>,
    ) -> Result<PanelReport> {
        check_range("The size of a panel", wishes.size, 1, 1000)?;
        let (manuscript, earlier_versions) = self.with_known_authors(shortlist);
        let relevant = shortlist.relevant(self.corpus, embeddings)?;
        let wanted = LONG_LIST.max(10 * wishes.size) + wishes.declined.len();
        let (mut free, set_aside) = self.screened(&manuscript, self.candidates(&relevant), wanted);
        free.retain(|candidate| !wishes.declined.contains(&candidate.author));
        let chosen = choice::choose(self.corpus, &free, wishes);
        let subjects = subjects_of(self.workspace.terms(), &manuscript);
        let card = |candidate| self.card(&subjects, candidate, &chosen);
        let others = free.iter().filter(|one| chosen.iter().all(|member| member.author != one.author));
        Ok(PanelReport {
            panel: chosen.iter().copied().map(card).collect(),
            others: others.take(LONG_LIST).map(card).collect(),
            set_aside,
            authors: manuscript.authors.iter().map(|name| name.written.clone()).collect(),
            knows_institutions: manuscript.values("affiliations").next().is_some(),
            earlier_versions,
            is_foreign: shortlist.is_foreign,
        })
    }
}

/// The command line's way: a panel for each manuscript in turn.
pub(crate) fn propose_reviewers(
    workspace: &Workspace,
    manuscripts: &[Record],
    size: usize,
    mut model: Option<&mut SentenceModel>,
    mut watch: impl FnMut(&Progress),
) -> Result<Vec<ProposedReviewer>> {
    let (nobody, wishes) = (Reviewing::default(), PanelWishes { size, ..PanelWishes::default() });
    let (conference, mut proposed) = (nobody.view(workspace), Vec::new());
    let task = conference.shortlist_task(manuscripts.iter().cloned().map(as_submission).collect())?;
    for shortlist in task.start()?.run(&mut watch)? {
        let embeddings =
            model.as_mut().map(|model| model.embed_all(shortlist.passages(workspace.corpus()), &mut watch));
        let panel = conference.panel_with(&shortlist, &wishes, embeddings)?.panel;
        proposed.extend((1..).zip(panel).map(|(rank, card)| ProposedReviewer {
            paper: shortlist.manuscript.id.clone(),
            rank,
            reviewer: card.author.name,
            score: card.score,
            is_foreign: shortlist.is_foreign,
        }));
    }
    Ok(proposed)
}
