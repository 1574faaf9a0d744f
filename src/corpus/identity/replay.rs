//! The bylines that follow from the names as read and the user's edits.

use rustc_hash::FxHashMap;

use super::register::Schemes;
use super::{Authorship, Change};
use crate::corpus::{AuthorId, PaperId, Ragged};

/// The bylines after all edits.
#[derive(Clone)]
pub(super) struct Edited {
    pub(super) bylines: Ragged<AuthorId>,
    pub(super) papers: Ragged<u32>,
    /// Who each name of each record is, end to end, and then each name that the user added.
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
            changes().filter_map(Change::source).map(|from| (register.current(from), Vec::new())).collect();
        for paper in 0..as_read.len() {
            for place in as_read.span(paper) {
                if let Some(own) = mentions[place].and_then(|person| held.get_mut(&person)) {
                    own.push((PaperId(paper as u32), place));
                }
            }
        }
        let mut added: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for change in changes() {
            let into = change.target().map(|person| register.current(person));
            let mut moved = Vec::new();
            if let Some(own) = change.source().and_then(|from| held.get_mut(&register.current(from))) {
                moved.extend(own.extract_if(.., |&mut (paper, _)| change.moves(paper)));
            }
            if let Change::Add { paper, .. } = *change {
                added.entry(paper.0 as usize).or_default().push(mentions.len());
                moved.push((paper, mentions.len()));
                mentions.push(None);
            }
            moved.iter().for_each(|&(_, place)| mentions[place] = into);
            if let Some(theirs) = into.and_then(|into| held.get_mut(&into)) {
                theirs.extend(moved);
            }
        }

        let mut heirs: Vec<_> = (0..people as u32).map(|person| Some(AuthorId(person))).collect();
        for change in changes().rev() {
            if let Change::Merge { from, .. } | Change::Ignore { author: from } = *change {
                heirs[register.current(from).0 as usize] =
                    change.target().and_then(|into| heirs[register.current(into).0 as usize]);
            }
        }
        for &retired in register.successors.keys() {
            heirs[retired.0 as usize] = heirs[register.current(retired).0 as usize];
        }

        let mut last_paper = vec![usize::MAX; people];
        let mut bylines = Ragged::default();
        for paper in 0..as_read.len() {
            let is_new =
                |person: &AuthorId| std::mem::replace(&mut last_paper[person.0 as usize], paper) != paper;
            let places = as_read.span(paper).chain(added.remove(&paper).unwrap_or_default());
            bylines.push(places.filter_map(|place| mentions[place]).filter(is_new));
        }
        let rows: Ragged<u32> = bylines.rows().map(|byline| byline.iter().map(|person| person.0)).collect();
        Self { papers: rows.transposed(people), bylines, mentions, heirs, schemes: register.schemes() }
    }
}
