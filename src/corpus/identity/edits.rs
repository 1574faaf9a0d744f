//! The user's merges and splits. They are replayed over the names as read, so any of them can be undone.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Authorship;
use super::register::Schemes;
use crate::corpus::{AuthorId, Corpus, PaperId, Ragged};
use crate::error::{Result, ensure};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Change {
    /// All papers of `from`, also those added later, go to `into`.
    Merge { from: AuthorId, into: AuthorId },
    /// Some papers, ascending, go to a new person.
    Split { from: AuthorId, papers: Vec<PaperId>, into: AuthorId },
    /// The name is taken off every byline.
    Ignore { author: AuthorId },
}

/// What one action of the user changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Edit {
    /// Never used again, also after an undo.
    pub(crate) number: u32,
    pub(crate) changes: Vec<Change>,
}

/// The bylines after all edits.
#[derive(Clone)]
pub(super) struct Edited {
    pub(super) bylines: Ragged<AuthorId>,
    pub(super) papers: Ragged<u32>,
    /// Who each name of each record is, end to end.
    pub(super) mentions: Vec<Option<AuthorId>>,
    /// Where each id's papers went: to itself, into a merge, or nowhere.
    pub(super) heirs: Vec<Option<AuthorId>>,
    pub(super) schemes: Vec<Schemes>,
}

impl Edited {
    pub(super) fn new(authorship: &Authorship) -> Self {
        let Authorship { register, mentions: as_read, edits, .. } = authorship;
        let people = register.names.len();
        let changes = || edits.iter().flat_map(|edit| &edit.changes);
        let mut mentions = as_read.items().to_vec();

        // The paper and place of each mention of those whom an edit takes papers from.
        let mut held: FxHashMap<AuthorId, Vec<(PaperId, usize)>> =
            changes().map(|change| (register.current(change.source()), Vec::new())).collect();
        for paper in 0..as_read.len() {
            for place in as_read.span(paper) {
                if let Some(own) = mentions[place].and_then(|person| held.get_mut(&person)) {
                    own.push((PaperId(paper as u32), place));
                }
            }
        }
        for change in changes() {
            let into = change.target().map(|person| register.current(person));
            let own = held.entry(register.current(change.source())).or_default();
            let moved: Vec<_> = own.extract_if(.., |&mut (paper, _)| change.moves(paper)).collect();
            moved.iter().for_each(|&(_, place)| mentions[place] = into);
            if let Some(theirs) = into.and_then(|into| held.get_mut(&into)) {
                theirs.extend(moved);
            }
        }

        let mut heirs: Vec<_> = (0..people as u32).map(|person| Some(AuthorId(person))).collect();
        for change in changes().rev().filter(|change| !matches!(change, Change::Split { .. })) {
            heirs[register.current(change.source()).0 as usize] =
                change.target().and_then(|into| heirs[register.current(into).0 as usize]);
        }
        for &retired in register.successors.keys() {
            heirs[retired.0 as usize] = heirs[register.current(retired).0 as usize];
        }

        let mut last_paper = vec![usize::MAX; people];
        let mut bylines = Ragged::default();
        for paper in 0..as_read.len() {
            let is_new =
                |person: &AuthorId| std::mem::replace(&mut last_paper[person.0 as usize], paper) != paper;
            bylines.push(mentions[as_read.span(paper)].iter().flatten().copied().filter(is_new));
        }
        let rows: Ragged<u32> = bylines.rows().map(|byline| byline.iter().map(|person| person.0)).collect();
        Self { papers: rows.transposed(people), bylines, mentions, heirs, schemes: register.schemes() }
    }
}

impl Change {
    fn source(&self) -> AuthorId {
        let (Self::Merge { from, .. } | Self::Split { from, .. } | Self::Ignore { author: from }) = self;
        *from
    }

    fn target(&self) -> Option<AuthorId> {
        match self {
            Self::Merge { into, .. } | Self::Split { into, .. } => Some(*into),
            Self::Ignore { .. } => None,
        }
    }

    fn moves(&self, paper: PaperId) -> bool {
        match self {
            Self::Split { papers, .. } => papers.binary_search(&paper).is_ok(),
            Self::Merge { .. } | Self::Ignore { .. } => true,
        }
    }
}

impl Corpus {
    /// The edits in force, oldest first.
    pub(crate) fn name_edits(&self) -> &[Edit] {
        &self.authorship.edits
    }

    /// Gives all papers of `from` to `into`, and returns the edit's number.
    pub(crate) fn merge_authors(&mut self, from: AuthorId, into: AuthorId) -> u32 {
        self.authorship.record(vec![Change::Merge { from, into }])
    }

    pub(crate) fn check_split(&self, author: AuthorId, papers: &[PaperId]) -> Result<()> {
        let name = self.author_name(author);
        let are_own = papers.iter().all(|&paper| self.byline(paper).contains(&author));
        ensure!(are_own, "Some of these papers are not by “{name}” any more.");
        let leaves_some = self.papers_of(author).any(|paper| !papers.contains(&paper));
        ensure!(
            leaves_some && !papers.is_empty(),
            "To split “{name}”, choose some of the papers, but not all."
        );
        Ok(())
    }

    /// Gives some papers to a new person, called as the old one with a number, and returns the edit's number.
    pub(crate) fn split_author(&mut self, from: AuthorId, mut papers: Vec<PaperId>) -> u32 {
        papers.sort_unstable();
        let register = &self.authorship.register;
        let is_in_use = |person| {
            let mut changes = self.name_edits().iter().flat_map(|edit| &edit.changes);
            self.papers_of(person).len() > 0
                || changes.any(|c| c.source() == person || c.target() == Some(person))
        };
        let name = (2..)
            .map(|number| format!("{} ({number})", self.author_name(from)))
            .find(|name| !register.find_by_spelling(name).is_some_and(is_in_use))
            .expect("the numbers do not run out");
        let into = self.authorship.register.add_bearer(&name);
        self.authorship.record(vec![Change::Split { from, papers, into }])
    }

    pub(crate) fn undo_name_edit(&mut self, number: u32) {
        self.authorship.edits.retain(|edit| edit.number != number);
        self.authorship.edited.take();
    }
}

impl Authorship {
    pub(super) fn record(&mut self, changes: Vec<Change>) -> u32 {
        self.edits_made += 1;
        self.edits.push(Edit { number: self.edits_made, changes });
        self.edited.take();
        self.edits_made
    }
}
