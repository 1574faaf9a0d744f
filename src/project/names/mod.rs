//! Merging and splitting names.

pub(crate) mod suggestions;
#[cfg(test)]
mod tests;
pub(crate) mod thesaurus;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

pub(super) use self::suggestions::Suggestions;
use super::Project;
use crate::corpus::identity::{Change, Edit};
use crate::corpus::{AuthorId, PaperId};
use crate::error::{Result, ensure};
use crate::prose::listed;

/// An edit of so many changes is summed up, not spelt out.
const CHANGES_TOLD: usize = 4;

#[derive(Serialize, Tsify)]
pub(crate) struct NameEdit {
    number: u32,
    description: String,
}

/// How the sources wrote one person.
#[derive(Serialize, Tsify)]
pub(crate) struct NameForms {
    /// Each with its number of papers.
    spellings: Vec<(String, usize)>,
    ids: Vec<String>,
}

impl Project {
    pub(crate) fn merge_authors(&mut self, from: AuthorId, into: AuthorId) -> Result<()> {
        ensure!(from != into, "Choose two different names to merge.");
        self.edit_corpus(|corpus| corpus.merge_authors(from, into));
        Ok(())
    }

    /// Returns the edit's number.
    pub(crate) fn split_author(&mut self, author: AuthorId, papers: Vec<PaperId>) -> Result<u32> {
        self.corpus.check_split(author, &papers)?;
        Ok(self.edit_corpus(|corpus| corpus.split_author(author, papers)))
    }

    /// Does nothing if the edit has been undone already.
    pub(crate) fn undo_name_edit(&mut self, number: u32) {
        if self.corpus.name_edit(number).is_some() {
            self.edit_corpus(|corpus| corpus.undo_name_edit(number));
        }
    }

    /// The edits in force, the latest first.
    pub(crate) fn name_edits(&self) -> impl Iterator<Item = NameEdit> {
        let edits = self.corpus.name_edits().iter().rev();
        edits.map(|edit| NameEdit { number: edit.number, description: self.describe_edit(edit) })
    }

    pub(crate) fn name_forms(&self, author: AuthorId) -> NameForms {
        let (mut spellings, mut ids) = (BTreeMap::new(), BTreeSet::new());
        let signatures = self.corpus.papers_of(author).flat_map(|paper| self.corpus.signed_by(paper));
        for (name, _) in signatures.filter(|&(_, person)| person == author) {
            *spellings.entry(name.written.clone()).or_default() += 1;
            ids.extend(name.ids.iter().cloned());
        }
        NameForms { spellings: spellings.into_iter().collect(), ids: ids.into_iter().collect() }
    }

    pub(super) fn describe_edit(&self, Edit { changes, .. }: &Edit) -> String {
        let name = |author| self.corpus.author_name(author);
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
}
