//! Declared conflicts whose submission or reviewer is not listed. They are kept, and hold as soon as both are.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::assign::Pair;
use super::directory::Directory;
use super::{ReviewerId, Reviewing, SubmissionId};
use crate::error::{Result, ensure};
use crate::prose::{counted, listed};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnmatchedLine {
    /// The file and line, if it came from one.
    pub(super) place: Option<(String, usize)>,
    pub(super) paper: String,
    /// Addresses, ids and names of one reviewer.
    pub(super) reviewer: Vec<String>,
}

impl UnmatchedLine {
    /// A name that fits several reviewers bars them all.
    pub(super) fn pairs(&self, directory: &Directory) -> Vec<Pair> {
        let Some(paper) = directory.paper(&self.paper) else { return Vec::new() };
        directory.possible_reviewers(&self.reviewer).into_iter().map(|reviewer| (paper, reviewer)).collect()
    }

    pub(super) fn describe(&self, directory: &Directory) -> String {
        let place =
            self.place.as_ref().map(|(file, line)| format!("{file}, line {line}: ")).unwrap_or_default();
        match directory.possible_reviewers(&self.reviewer).is_empty() {
            true => format!("{place}no reviewer “{}”", self.reviewer.first().map_or("", String::as_str)),
            false => format!("{place}no submission “{}”", self.paper),
        }
    }
}

/// Refuses to go on while there are such lines.
pub(super) fn refuse(lines: &[String], remedy: &str) -> Result<()> {
    ensure!(
        lines.is_empty(),
        InvalidInput,
        "{} could not be matched: {}. {remedy}",
        counted(lines.len(), "declared conflict"),
        listed(lines)
    );
    Ok(())
}

impl Reviewing {
    /// The pairs that the kept lines stand for by now.
    pub(super) fn late_matches(&self) -> BTreeSet<(SubmissionId, ReviewerId)> {
        if self.unmatched.is_empty() {
            return BTreeSet::new();
        }
        let (directory, (rows, columns)) = (self.directory(), self.axes());
        let pairs = self.unmatched.keys().flat_map(|line| line.pairs(&directory));
        pairs.map(|(row, column)| (rows[row], columns[column])).collect()
    }

    /// The lines that match nothing and have not been acknowledged, with what each lacks.
    pub(super) fn open_lines(&self) -> Vec<(&UnmatchedLine, String)> {
        let is_due = |line: &UnmatchedLine| !self.withdrawn.contains_key(&line.paper);
        let due = self.unmatched.iter().filter(|&(line, &is_acknowledged)| !is_acknowledged && is_due(line));
        let directory = std::cell::LazyCell::new(|| self.directory());
        let open = due.filter(|(line, _)| line.pairs(&directory).is_empty());
        open.map(|(line, _)| (line, line.describe(&directory))).collect()
    }

    pub(super) fn unmatched_lines(&self) -> Vec<String> {
        self.open_lines().into_iter().map(|(_, told)| told).collect()
    }

    pub(super) fn acknowledge_unmatched(&mut self) {
        let open: Vec<_> = self.open_lines().into_iter().map(|(line, _)| (line.clone(), true)).collect();
        self.unmatched.extend(open);
    }

    /// Removes submissions and reviewers. Their declared conflicts are kept for their return.
    pub(super) fn remove(&mut self, submissions: &[SubmissionId], reviewers: &[ReviewerId]) {
        let (submissions, reviewers) = (BTreeSet::from_iter(submissions), BTreeSet::from_iter(reviewers));
        let stays = |pair: &(_, _)| !submissions.contains(&pair.0) && !reviewers.contains(&pair.1);
        for (submission, reviewer) in self.marks.forbidden.iter().filter(|pair| !stays(pair)) {
            let reviewer = &self.committee[reviewer];
            let line = UnmatchedLine {
                place: None,
                paper: self.submissions[submission].id.clone(),
                reviewer: reviewer.emails().chain(reviewer.names()).map(str::to_owned).collect(),
            };
            self.unmatched.insert(line, true);
        }
        self.submissions.retain(|id, _| !submissions.contains(id));
        self.committee.retain(|id, _| !reviewers.contains(id));
        self.marks = self.marks.translated(|pair| Some(pair).filter(stays));
    }
}
