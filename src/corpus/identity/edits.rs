//! The user's merges, splits and corrections. They are replayed over the names as read, so any of them can be undone.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Authorship;
use crate::corpus::{AuthorId, Corpus, PaperId};
use crate::error::{Result, ensure};
use crate::prose::listed;
use crate::stored::stored;

/// An edit of so many changes is summed up, not spelt out.
const CHANGES_TOLD: usize = 4;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Change {
    /// All papers of `from`, also those added later, go to `into`.
    Merge { from: AuthorId, into: AuthorId },
    /// Some papers, ascending, go to a new person.
    Split { from: AuthorId, papers: Vec<PaperId>, into: AuthorId },
    /// The name is taken off every byline.
    Ignore { author: AuthorId },
    /// The name is taken off one byline.
    Remove { author: AuthorId, paper: PaperId },
    /// The name is put at the end of one byline.
    Add { author: AuthorId, paper: PaperId },
}

/// What one action of the user changed.
#[derive(Debug, Clone)]
pub(crate) struct Edit {
    /// Never used again, also after an undo.
    pub(crate) number: u32,
    pub(crate) changes: Vec<Change>,
}
stored!(Edit { "number": number, "changes": changes });

impl Change {
    /// Who loses papers.
    pub(super) fn source(&self) -> Option<AuthorId> {
        match self {
            Self::Merge { from, .. } | Self::Split { from, .. } => Some(*from),
            Self::Ignore { author } | Self::Remove { author, .. } => Some(*author),
            Self::Add { .. } => None,
        }
    }

    /// Who gains papers.
    pub(super) fn target(&self) -> Option<AuthorId> {
        match self {
            Self::Merge { into, .. } | Self::Split { into, .. } | Self::Add { author: into, .. } => {
                Some(*into)
            }
            Self::Ignore { .. } | Self::Remove { .. } => None,
        }
    }

    pub(super) fn moves(&self, paper: PaperId) -> bool {
        match self {
            Self::Split { papers, .. } => papers.binary_search(&paper).is_ok(),
            Self::Remove { paper: own, .. } | Self::Add { paper: own, .. } => *own == paper,
            Self::Merge { .. } | Self::Ignore { .. } => true,
        }
    }
}

impl Corpus {
    /// The edits in force, oldest first.
    pub(crate) fn name_edits(&self) -> &[Edit] {
        &self.authorship.edits
    }

    /// `None` once it has been undone.
    pub(crate) fn name_edit(&self, number: u32) -> Option<&Edit> {
        let edits = self.name_edits();
        edits.binary_search_by_key(&number, |edit| edit.number).ok().map(|place| &edits[place])
    }

    /// Gives all papers of `from` to `into`, and returns the edit's number.
    pub(crate) fn merge_authors(&mut self, from: AuthorId, into: AuthorId) -> u32 {
        self.authorship.record(vec![Change::Merge { from, into }])
    }

    /// Merges each author into the other, or ignores them if there is none, all as one edit.
    /// Chains are followed, circles are broken, and the first word on an author counts. Returns how many went.
    pub(crate) fn replace_authors(
        &mut self,
        pairs: impl IntoIterator<Item = (AuthorId, Option<AuthorId>)>,
    ) -> usize {
        let mut replaced = FxHashMap::default();
        let mut changes = Vec::new();
        for (from, mut into) in pairs {
            while let Some(&next) = into.and_then(|author| replaced.get(&author)) {
                into = next;
            }
            if into != Some(from) && !replaced.contains_key(&from) {
                replaced.insert(from, into);
                changes
                    .push(into.map_or(Change::Ignore { author: from }, |into| Change::Merge { from, into }));
            }
        }
        if !changes.is_empty() {
            self.authorship.record(changes);
        }
        replaced.len()
    }

    /// Takes authors off a byline and puts names on it, and returns the edit's number.
    pub(crate) fn correct_byline(&mut self, paper: PaperId, wrong: &[AuthorId], missing: &[&str]) -> u32 {
        let mut changes: Vec<_> = wrong.iter().map(|&author| Change::Remove { author, paper }).collect();
        changes.extend(missing.iter().map(|name| Change::Add { author: self.find_or_add(name), paper }));
        self.authorship.record(changes)
    }

    /// The bearer of a name, who may have no paper yet.
    pub(super) fn find_or_add(&mut self, name: &str) -> AuthorId {
        // Those added since the last edit are not among the heirs yet.
        let heir = |person: AuthorId| {
            *self.authorship.edited().heirs.get(person.0 as usize).unwrap_or(&Some(person))
        };
        let known = self.authorship.register.find_by_spelling(name).and_then(heir);
        known.unwrap_or_else(|| self.authorship.register.add_bearer(name))
    }

    pub(crate) fn check_split(&self, author: AuthorId, papers: &[PaperId]) -> Result<()> {
        let name = self.author_name(author);
        let are_own = papers.iter().all(|&paper| self.byline(paper).contains(&author));
        ensure!(are_own, OutOfDate, "Some of these papers are not by “{name}” any more.");
        let leaves_some = self.papers_of(author).any(|paper| !papers.contains(&paper));
        ensure!(
            leaves_some && !papers.is_empty(),
            InvalidArgument,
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
                || changes.any(|c| c.source() == Some(person) || c.target() == Some(person))
        };
        let name = (2..)
            .map(|number| format!("{} ({number})", self.author_name(from)))
            .find(|name| !register.find_by_spelling(name).is_some_and(is_in_use))
            .expect("the numbers do not run out");
        let into = self.authorship.register.add_bearer(&name);
        self.authorship.record(vec![Change::Split { from, papers, into }])
    }

    pub(crate) fn describe_edit(&self, Edit { changes, .. }: &Edit) -> String {
        let name = |author| self.author_name(author);
        let of_byline = |change: &Change| match *change {
            Change::Remove { author, paper } => Some((paper, false, name(author))),
            Change::Add { author, paper } => Some((paper, true, name(author))),
            _ => None,
        };
        if let Some((paper, ..)) = changes.first().and_then(of_byline) {
            let told = [(false, "removed"), (true, "added")].into_iter().filter_map(|(is_added, verb)| {
                let names = changes.iter().filter_map(of_byline).filter(|change| change.1 == is_added);
                let names = listed(names.map(|(.., name)| name));
                (!names.is_empty()).then(|| format!("{verb} {names}"))
            });
            return format!(
                "On “{}”, {}.",
                self.paper_line(paper).title,
                told.collect::<Vec<_>>().join(", and ")
            );
        }
        let told = changes.iter().take(CHANGES_TOLD).filter_map(|change| match *change {
            Change::Merge { from, into } => Some(format!("Merged “{}” into “{}”.", name(from), name(into))),
            Change::Split { from, ref papers, into } => {
                Some(format!("Moved {} of the papers of “{}” to “{}”.", papers.len(), name(from), name(into)))
            }
            Change::Ignore { author } => Some(format!("Took “{}” off all bylines.", name(author))),
            Change::Remove { .. } | Change::Add { .. } => None,
        });
        let rest =
            (changes.len() > CHANGES_TOLD).then(|| format!("And {} more.", changes.len() - CHANGES_TOLD));
        told.chain(rest).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn undo_name_edit(&mut self, number: u32) {
        self.authorship.edits.retain(|edit| edit.number != number);
        self.authorship.edited.take();
    }
}

impl Authorship {
    fn record(&mut self, changes: Vec<Change>) -> u32 {
        self.edits_made += 1;
        self.edits.push(Edit { number: self.edits_made, changes });
        self.edited.take();
        self.edits_made
    }
}
