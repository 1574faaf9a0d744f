//! What one action of the user does. Features propose actions, and only the project's log carries them out.

use super::Settings;
use crate::corpus::PaperEdit;
use crate::corpus::identity::Change;

/// `Own` is an edit of the proposing feature's own state.
pub(crate) struct Action<Own = ()> {
    /// One sentence for the list of changes.
    pub(crate) description: String,
    pub(crate) papers: Vec<PaperEdit>,
    pub(crate) names: Vec<Change>,
    pub(crate) settings: Option<Settings>,
    pub(crate) own: Vec<Own>,
}

impl<Own> Action<Own> {
    /// An action that does nothing yet. Such a one is not logged.
    pub(crate) fn new(description: impl Into<String>) -> Self {
        Self {
            description: description.into(),
            papers: Vec::new(),
            names: Vec::new(),
            settings: None,
            own: Vec::new(),
        }
    }

    pub(crate) fn papers(self, edits: impl IntoIterator<Item = PaperEdit>) -> Self {
        Self { papers: edits.into_iter().collect(), ..self }
    }

    pub(crate) fn names(self, changes: impl IntoIterator<Item = Change>) -> Self {
        Self { names: changes.into_iter().collect(), ..self }
    }

    pub(crate) fn own(self, edits: impl IntoIterator<Item = Own>) -> Self {
        Self { own: edits.into_iter().collect(), ..self }
    }
}
