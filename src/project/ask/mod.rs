//! Questions about texts and authors.

mod scorer;

use std::sync::Arc;

pub use self::scorer::{AuthorScore, Scorer};
use super::{Model, Project};
use crate::error::Result;
use crate::job::{Job, Progress, Task};
use crate::matching::{MatchModel, MatchTask, StoredMatchTask};

impl Project {
    pub(crate) fn match_task(&self) -> Result<StoredMatchTask> {
        Ok(StoredMatchTask(MatchTask::new(Arc::clone(&self.current_basis()?.dataset), self.settings.seed)))
    }

    pub(crate) fn install_match(&mut self, model: MatchModel) -> Result<()> {
        self.make_room_for(Model::Match)?.matching = Some(model);
        Ok(())
    }

    pub(super) fn train_match(&mut self, watch: impl FnMut(&Progress)) -> Result<()> {
        let model = self.match_task()?.start()?.run(watch)?;
        self.install_match(model)
    }
}
