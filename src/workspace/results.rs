//! Results that took long. They are saved with the project, and outlast edits and stopped runs.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Workspace;
use crate::stored::checksum;

/// The last complete result, and that of a later run if it was stopped. Each has the state that it was for.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Kept<T> {
    complete: Option<(u32, T)>,
    stopped: Option<(u32, T)>,
}

/// A kept result as the page shows it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Shown<T> {
    pub(crate) result: T,
    pub(crate) is_out_of_date: bool,
    /// Whether it is of a stopped run, with a complete one behind it.
    pub(crate) has_earlier: bool,
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self { complete: None, stopped: None }
    }
}

impl<T> Kept<T> {
    pub(crate) fn keep(&mut self, workspace: &Workspace, result: T, is_complete: bool) {
        self.stopped = Some((state(workspace), result));
        if is_complete {
            self.complete = self.stopped.take();
        }
    }

    pub(crate) fn latest(&self) -> Option<&T> {
        self.stopped.as_ref().or(self.complete.as_ref()).map(|(_, result)| result)
    }

    /// The latest comes first.
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.stopped.iter_mut().chain(&mut self.complete).map(|(_, result)| result)
    }

    pub(crate) fn shown<S>(&self, workspace: &Workspace, show: impl FnOnce(&T) -> S) -> Option<Shown<S>> {
        let (was_for, result) = self.stopped.as_ref().or(self.complete.as_ref())?;
        let has_earlier = self.stopped.is_some() && self.complete.is_some();
        Some(Shown { result: show(result), is_out_of_date: *was_for != state(workspace), has_earlier })
    }

    pub(crate) fn discard_stopped(&mut self) {
        self.stopped = None;
    }
}

fn state(workspace: &Workspace) -> u32 {
    checksum(&(workspace.revision(), workspace.settings()))
}
