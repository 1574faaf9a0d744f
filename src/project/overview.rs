use super::Project;
use crate::error::{Result, check_range};
use crate::overview::Overview;
use crate::overview::selection::Subject;
use crate::overview::teams::groups;
use crate::overview::timeline::Years;
use crate::overview::trends::Trend;
use crate::workspace::{Grain, Teams};

impl Project {
    /// The terms that rise or fall by more than chance, the strongest first. No trained model is needed.
    pub fn trends(&self) -> Result<Vec<Trend>> {
        let mut trends = Overview::of(&self.workspace).trends(Years::default())?.trends;
        trends.retain(|trend| matches!(trend.subject, Subject::Term(_)));
        Ok(trends)
    }

    /// Every author with their community in the co-authorship network, numbered from 1. A resolution of 1 is plain
    /// modularity, and `None` gives about the size of research groups. No trained model is needed.
    pub fn groups(&self, resolution: Option<f64>) -> Result<Vec<(&str, usize)>> {
        let corpus = self.workspace.corpus();
        let Some(resolution) = resolution else {
            return Ok(groups(corpus, self.workspace.teams(Grain::default())));
        };
        check_range("The resolution", resolution, 0.0, 1e6)?;
        Ok(groups(corpus, &Teams::new(corpus, |_| resolution)))
    }
}
