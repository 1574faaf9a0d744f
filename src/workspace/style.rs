//! The style model. It follows from the texts, so it is made on first use and never saved.

use super::{Models, Workspace};
use crate::error::{Result, ensure};
use crate::job::{Pace, Progress, Script};
use crate::models::style::{Sample, Style};

impl Workspace {
    /// Its rows are those of [`Self::latest_models`].
    pub(crate) fn style(&self) -> Result<&Style> {
        let models = self.models_for_style()?;
        Ok(models.style.get(|| self.style_fitting(models)))
    }

    /// Works on [`Self::style`] for a moment.
    pub(crate) fn prepare_style(&self) -> Result<Option<Progress>> {
        let models = self.models_for_style()?;
        Ok(models.style.prepare(|| self.style_fitting(models)))
    }

    pub(crate) fn check_texts_for_style(&self) -> Result<()> {
        ensure!(
            self.corpus.records().all(|record| record.left_out.is_none()),
            TooLittleData,
            "Style is judged from the papers' texts, which were left out of this page."
        );
        ensure!(
            self.corpus.records().any(|record| !record.text.is_empty()),
            TooLittleData,
            "Style is judged from the papers' texts, and this project has only their titles."
        );
        Ok(())
    }

    fn models_for_style(&self) -> Result<&Models> {
        let models = self.latest_models()?;
        if !models.style.is_ready() {
            self.check_texts_for_style()?;
        }
        Ok(models)
    }

    fn style_fitting(&self, Models { basis, .. }: &Models) -> Script<Style> {
        let (samples, authors) = (Sample::all(&self.corpus, basis), basis.authors.len());
        Script::new(|pace: Pace| async move { Ok(Style::fit(samples, authors, &pace).await) })
    }
}
