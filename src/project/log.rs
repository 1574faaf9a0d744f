//! Everything that the user has decided, in one list. The project is its records with this list replayed.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Project;
use crate::audit::Decision;
use crate::corpus::PaperEdit;
use crate::corpus::identity::Change;
use crate::error::{Result, error};
use crate::map::names::RegionNames;
use crate::map::options::MapOptions;
use crate::reviewers::Patch;
use crate::stored::stored;
use crate::topics::GivenNames;
use crate::workspace::{Action, Settings};

/// Makes [`Edit`] from the edits of each part of the project.
macro_rules! edits {
    ($($key:literal: $variant:ident($Type:ty)),+ $(,)?) => {
        #[derive(Clone, Serialize, Deserialize)]
        pub(crate) enum Edit {
            $(#[serde(rename = $key)] $variant($Type)),+
        }

        $(impl Part for $Type {
            fn into_edit(self) -> Option<Edit> {
                Some(Edit::$variant(self))
            }

            fn of(edit: &Edit) -> Option<&Self> {
                if let Edit::$variant(own) = edit { Some(own) } else { None }
            }
        })+
    };
}

edits! {
    "papers": Papers(PaperEdit),
    "names": Names(Change),
    "settings": Settings(Settings),
    "topic_names": TopicNames(GivenNames),
    "map": Map(MapOptions),
    "region_names": RegionNames(RegionNames),
    "finding": Finding(Decision),
    "reviewing": Reviewing(Patch),
}

/// An edit of one part of the project.
pub(crate) trait Part {
    fn into_edit(self) -> Option<Edit>;
    fn of(edit: &Edit) -> Option<&Self>;
}

impl Part for () {
    fn into_edit(self) -> Option<Edit> {
        None
    }

    fn of(_: &Edit) -> Option<&Self> {
        None
    }
}

impl Edit {
    /// Whether this edit builds on an earlier one or replaces it, so that that cannot be undone alone.
    fn depends_on(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Papers(later), Self::Papers(earlier)) => later.hides(earlier),
            (Self::Names(_), _) => false,
            (Self::Finding(later), Self::Finding(earlier)) => later.finding == earlier.finding,
            _ => discriminant(self) == discriminant(earlier),
        }
    }
}

#[derive(Default, Clone)]
pub(super) struct Log {
    /// What the project began with, in a shared copy or after a migration. It cannot be undone.
    pub(super) base: Vec<Edit>,
    entries: Vec<Entry>,
    /// The entries that were undone since the last new one, in that order.
    redoable: Vec<u32>,
}
stored!(Log { "base": base, "entries": entries, "redoable": redoable });

/// One action of the user. Its number is its place in the log.
#[derive(Clone)]
struct Entry {
    description: String,
    edits: Vec<Edit>,
    is_undone: bool,
}
stored!(Entry { "description": description, "edits": edits, "is_undone": is_undone });

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ChangeLine {
    pub(crate) number: u32,
    pub(crate) description: String,
    pub(crate) is_undone: bool,
}

impl Log {
    pub(super) fn extend_base<P: Part>(&mut self, edits: impl IntoIterator<Item = P>) {
        self.base.extend(edits.into_iter().filter_map(P::into_edit));
    }

    /// The edits in force of one part, oldest first, each with its entry's number.
    fn numbered<P: Part + 'static>(&self) -> impl Iterator<Item = (Option<u32>, &P)> {
        let entries = (0..).zip(&self.entries).filter(|(_, entry)| !entry.is_undone);
        let edits =
            entries.flat_map(|(number, entry)| entry.edits.iter().map(move |edit| (Some(number), edit)));
        self.base
            .iter()
            .map(|edit| (None, edit))
            .chain(edits)
            .filter_map(|(number, edit)| Some((number, P::of(edit)?)))
    }

    fn all<P: Part + 'static>(&self) -> Vec<&P> {
        self.numbered().map(|(_, edit)| edit).collect()
    }

    /// For a part whose edits each hold all of it.
    fn last<P: Part + Clone + Default + 'static>(&self) -> P {
        self.all().pop().cloned().unwrap_or_default()
    }

    /// The latest first.
    pub(super) fn lines(&self) -> impl Iterator<Item = ChangeLine> {
        (0..self.entries.len() as u32).rev().map(|number| self.line(number))
    }

    pub(super) fn next_to_undo(&self) -> Option<ChangeLine> {
        self.entries.iter().rposition(|entry| !entry.is_undone).map(|number| self.line(number as u32))
    }

    pub(super) fn next_to_redo(&self) -> Option<ChangeLine> {
        self.redoable.last().map(|&number| self.line(number))
    }

    fn line(&self, number: u32) -> ChangeLine {
        let Entry { description, is_undone, .. } = &self.entries[number as usize];
        ChangeLine { number, description: description.clone(), is_undone: *is_undone }
    }
}

impl Project {
    /// The only way in which a decision of the user takes effect.
    pub(crate) fn commit<Own: Part>(&mut self, action: Action<Own>) -> Result<()> {
        let Action { description, papers, names, settings, own } = action;
        let shared = papers.into_iter().map(Edit::Papers).chain(names.into_iter().map(Edit::Names));
        let own = own.into_iter().filter_map(Own::into_edit);
        let edits: Vec<_> = shared.chain(settings.map(Edit::Settings)).chain(own).collect();
        if !edits.is_empty() {
            self.log.entries.push(Entry { description, edits, is_undone: true });
            self.switch(self.log.entries.len() - 1).inspect_err(|_| drop(self.log.entries.pop()))?;
            self.log.redoable.clear();
        }
        Ok(())
    }

    /// Undoes or redoes any entry of the log, and gives its description. One that already is so stays so.
    pub(crate) fn set_undone(&mut self, number: u32, is_undone: bool) -> Result<String> {
        let entries = self.log.entries.get(number as usize..).and_then(<[_]>::split_first);
        let (entry, later) = entries.ok_or_else(|| error!(NotFound, "There is no such change."))?;
        let description = entry.description.clone();
        if entry.is_undone != is_undone {
            // Undoing a file need not wait for the settings, although a stop list may have come with it.
            let own = || {
                entry.edits.iter().filter(|edit| entry.edits.len() == 1 || !matches!(edit, Edit::Settings(_)))
            };
            let depends =
                |later: &&Entry| later.edits.iter().any(|edit| own().any(|own| edit.depends_on(own)));
            if let Some(later) = later.iter().filter(|later| !later.is_undone).rfind(depends) {
                return Err(error!(
                    OutOfDate,
                    "A later change builds on this one. Undo that first: {}", later.description
                ));
            }
            self.switch(number as usize)?;
            self.log.redoable.retain(|&other| other != number);
            self.log.redoable.extend(is_undone.then_some(number));
        }
        Ok(description)
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = ChangeLine> {
        self.log.lines()
    }

    pub(crate) fn undo(&mut self) -> Result<Option<String>> {
        self.log.next_to_undo().map(|line| self.set_undone(line.number, true)).transpose()
    }

    pub(crate) fn redo(&mut self) -> Result<Option<String>> {
        self.log.next_to_redo().map(|line| self.set_undone(line.number, false)).transpose()
    }

    /// Puts an entry in force or out of it, unless that would leave no paper and so no way back to the list.
    fn switch(&mut self, entry: usize) -> Result<()> {
        let had_papers = self.workspace.corpus().papers().len() > 0;
        let mut toggle = || {
            self.log.entries[entry].is_undone ^= true;
            self.replay(Some(entry));
            !had_papers || self.workspace.corpus().papers().len() > 0
        };
        if toggle() {
            return Ok(());
        }
        toggle();
        Err(error!(
            TooLittleData,
            "That would leave no paper. To begin again, choose Start afresh under Project."
        ))
    }

    /// Works out the people anew, after a new grouping.
    pub(super) fn replay_names(&mut self) {
        self.workspace.replay(None, Some(&self.log.all()), self.log.last());
        self.records.take();
    }

    /// Works out anew the parts that an entry edits, or all parts.
    pub(super) fn replay(&mut self, entry: Option<usize>) {
        fn is_edited<P: Part>(edits: Option<&Vec<Edit>>) -> bool {
            edits.is_none_or(|edits| edits.iter().any(|edit| P::of(edit).is_some()))
        }
        let (log, edits) = (&self.log, entry.map(|entry| &self.log.entries[entry].edits));
        let papers = is_edited::<PaperEdit>(edits).then(|| log.all());
        let is_regrouped = log.last::<Settings>().people != self.settings().people;
        let names = (papers.is_some() || is_regrouped || is_edited::<Change>(edits)).then(|| log.all());
        self.workspace.replay(papers.as_deref(), names.as_deref(), log.last());
        self.records.take();
        self.map.replay(log.last(), log.last());
        self.findings.replay(log.numbered());
        if is_edited::<GivenNames>(edits) {
            self.topic_names = log.last();
            // A file holds the names that its topics have, which further sampling may have moved from their words.
            entry.inspect(|_| self.topic_names.pass_on(&mut self.workspace));
        }
        if is_edited::<Patch>(edits) {
            self.reviewing.replay(log.all().into_iter());
        }
    }
}
