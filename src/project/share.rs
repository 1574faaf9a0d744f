//! The copy of a project that goes into a shared page.

use serde::Deserialize;
use tsify::Tsify;

use super::Project;

/// What a shared copy holds besides titles, bylines, columns, settings and models.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub(crate) struct Sharing {
    pub(crate) texts: bool,
    /// The audit's findings and the decisions on them.
    pub(crate) findings: bool,
    /// Submissions, reviewers and their assignment.
    pub(crate) reviewing: bool,
}

impl Project {
    pub(crate) fn shared(&self, sharing: Sharing) -> Self {
        let mut copy = self.clone();
        copy.sources = Default::default();
        if !sharing.findings {
            copy.findings = Default::default();
        }
        if !sharing.reviewing {
            copy.reviewing = Default::default();
        }
        if !sharing.texts {
            copy.workspace.forget_texts();
            copy.reviewing.forget_texts();
        }
        copy
    }
}
