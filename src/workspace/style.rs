//! The style model. It follows from the texts, so it is made on first use and never saved.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Models, Workspace};
use crate::error::{Result, ensure};
use crate::job::{Job, Pace, Progress, Script};
use crate::models::style::{Sample, Style};

/// A style model in the making, between questions.
pub(crate) struct StyleFitting {
    destination: Arc<OnceLock<Style>>,
    script: Script<()>,
}

impl Workspace {
    /// Its rows are those of [`Self::latest_models`].
    pub(crate) fn style(&self) -> Result<&Style> {
        let models = self.latest_models()?;
        if models.style.get().is_none() {
            self.style_fitting(models)?.script.run(|_| {})?;
        }
        Ok(models.style.get().expect("it was just made"))
    }

    /// Works on [`Self::style`] for about the budget. Gives the progress until it is there.
    pub(crate) fn prepare_style(
        &self,
        so_far: &mut Option<StyleFitting>,
        budget: Duration,
    ) -> Result<Option<Progress>> {
        let models = self.latest_models()?;
        let own = so_far.take().filter(|fitting| Arc::ptr_eq(&fitting.destination, &models.style));
        if models.style.get().is_some() {
            return Ok(None);
        }
        let script = &mut so_far.insert(own.map_or_else(|| self.style_fitting(models), Ok)?).script;
        script.step(budget);
        Ok(Some(script.progress()))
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

    fn style_fitting(&self, Models { basis, style, .. }: &Models) -> Result<StyleFitting> {
        self.check_texts_for_style()?;
        let (samples, authors) = (Sample::all(&self.corpus, basis), basis.authors.len());
        let destination = Arc::clone(style);
        let script = Script::new(|pace: Pace| async move {
            let fitted = Style::fit(samples, authors, &pace).await;
            destination.get_or_init(|| fitted);
            Ok(())
        });
        Ok(StyleFitting { destination: Arc::clone(style), script })
    }
}
