//! Questions about texts and authors.

pub(crate) mod authorship;
pub(crate) mod interests;
pub(crate) mod new_papers;
pub(crate) mod phrase;
mod reasons;
#[cfg(test)]
mod reference_tests;
mod scorer;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::authorship::Likeness;
pub use self::scorer::{AuthorScore, Scorer};
use super::{Model, Models, Project};
use crate::corpus::Record;
use crate::error::Result;
use crate::import::passages;
use crate::job::{Job, Progress, Task};
use crate::matching::{Indexing, MatchModel, MatchTask, Matcher, StoredMatchTask};

const INDEXING_STEP: Duration = Duration::from_millis(50);
/// About a thousand words.
const ESSAY_BYTES: usize = 6000;

/// A text that the page asks about: pasted, or from a file.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
pub(crate) struct AskedText {
    id: String,
    title: String,
    text: String,
    year: Option<i32>,
}

impl From<Record> for AskedText {
    fn from(Record { id, title, text, year, .. }: Record) -> Self {
        Self { id, title, text, year }
    }
}

impl From<AskedText> for Record {
    fn from(AskedText { id, title, text, year }: AskedText) -> Self {
        Self { id, title, text, year, ..Self::default() }
    }
}

impl Models {
    fn matcher(&self) -> Result<&Matcher> {
        Ok(self.matching()?.matcher(&self.basis.dataset))
    }
}

impl Project {
    pub(crate) fn match_task(&self) -> Result<StoredMatchTask> {
        Ok(StoredMatchTask(MatchTask::new(Arc::clone(&self.current_basis()?.dataset), self.settings.seed)))
    }

    pub(crate) fn install_match(&mut self, model: MatchModel) -> Result<()> {
        self.make_room_for(Model::Match)?.matching = Some(model);
        Ok(())
    }

    /// Indexes the papers for a moment, so that no question has to. Gives the progress until all are done.
    pub(crate) fn prepare_match(&self, so_far: &mut Option<Indexing>) -> Result<Option<Progress>> {
        let models = self.models()?;
        Ok(models.matching()?.prepare(&models.basis.dataset, so_far, INDEXING_STEP))
    }

    /// The texts of the corpus that have no authors, each whole again if it was cut into passages.
    pub(crate) fn unsigned_texts(&self) -> impl Iterator<Item = AskedText> {
        let whole = |parts: Vec<&Record>| passages::rejoin(&parts).unwrap_or_else(|| parts[0].clone()).into();
        self.unsigned_documents().into_iter().map(whole)
    }

    pub(super) fn unsigned_documents(&self) -> Vec<Vec<&Record>> {
        let unsigned = self.corpus.papers().filter(|&paper| self.corpus.byline(paper).is_empty());
        let records: Vec<_> = unsigned.map(|paper| self.corpus.record(paper)).collect();
        records.chunk_by(|a, b| a.document.is_some() && a.document == b.document).map(Vec::from).collect()
    }

    /// Style is the better test for long texts by one writer each. Unsigned texts are what will be asked about.
    pub(super) fn fitting_likeness(&self, unsigned: &[Vec<&Record>]) -> Likeness {
        let (texts, bytes): (_, usize) = match unsigned.len() {
            0 => (self.records().len(), self.records().iter().map(|record| record.text.len()).sum()),
            count => (count, unsigned.iter().flatten().map(|record| record.text.len()).sum()),
        };
        let joint = self.corpus.papers().filter(|&paper| self.corpus.byline(paper).len() > 1).count();
        let are_essays = bytes / texts.max(1) >= ESSAY_BYTES && joint * 4 < self.records().len();
        if are_essays { Likeness::Style } else { Likeness::Subject }
    }

    pub(super) fn train_match(&mut self, watch: impl FnMut(&Progress)) -> Result<()> {
        let model = self.match_task()?.start()?.run(watch)?;
        self.install_match(model)
    }
}
