//! The project's topics.

use serde::{Deserialize, Serialize};

#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct Topics {}

impl super::Project {
    pub(super) fn train_topics(&mut self, _watch: impl FnMut(&crate::Progress)) -> crate::Result<()> {
        Err(super::Model::Topics.missing())
    }
}
