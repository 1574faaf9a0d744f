//! The job that lays the map out by t-SNE.

use std::hash::Hasher;

use ndarray::Array2;
use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::options::MapMethod;
use super::points::Nodes;
use super::{Map, MapState};
use crate::error::{Result, ensure};
use crate::job::{Job, Progress, Task};
use crate::models::projection::{Descent, Place, Tsne};
use crate::workspace::Workspace;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum LayoutStatus {
    /// The principal components stand in for a t-SNE that has not begun.
    Missing,
    Paused,
    Settled,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LayoutTask {
    vectors: Array2<f32>,
    nodes: Nodes,
    perplexity: f32,
    start: Layout,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Layout {
    descent: Descent,
    /// Of the vectors and the perplexity, which can change without a new revision of the corpus.
    fingerprint: u64,
}

pub(crate) struct LayoutJob {
    tsne: Tsne,
    nodes: Nodes,
    fingerprint: u64,
}

impl Task for LayoutTask {
    type Job = LayoutJob;

    fn start(self) -> Result<LayoutJob> {
        let tsne = Tsne::new(&self.vectors, self.perplexity, &self.start.descent);
        Ok(LayoutJob { tsne, nodes: self.nodes, fingerprint: self.start.fingerprint })
    }
}

impl LayoutJob {
    pub(crate) fn places(&self) -> Vec<Place> {
        self.nodes.spread_out(&self.tsne.places())
    }
}

impl Job for LayoutJob {
    type Output = Layout;

    fn advance(&mut self) {
        self.tsne.advance();
    }

    fn is_done(&self) -> bool {
        self.tsne.is_done()
    }

    fn progress(&self) -> Progress {
        self.tsne.progress()
    }

    fn finish(self) -> Result<Layout> {
        Ok(Layout { descent: self.tsne.finish()?, fingerprint: self.fingerprint })
    }
}

impl Map<'_> {
    /// The t-SNE, if that is the method and it has begun.
    pub(super) fn descent(&self) -> Option<&Descent> {
        let fits = |descent: &&Descent| descent.places.len() == self.points.vectors.nrows();
        self.state.layout.as_ref().filter(fits).filter(|_| self.options.method == MapMethod::Tsne)
    }

    pub(crate) fn layout_status(&self) -> LayoutStatus {
        match self.descent() {
            None if self.options.method == MapMethod::Tsne && !self.points.keys.is_empty() => {
                LayoutStatus::Missing
            }
            Some(descent) if !descent.is_settled() => LayoutStatus::Paused,
            _ => LayoutStatus::Settled,
        }
    }

    /// Begins the layout, or goes on with a paused one.
    pub(crate) fn layout_task(&self) -> LayoutTask {
        let vectors = self.points.vectors.clone();
        let descent = self.descent().cloned().unwrap_or_else(|| Descent::new(&vectors, self.seed));
        let start = Layout { descent, fingerprint: self.fingerprint() };
        LayoutTask { vectors, nodes: self.points.nodes.clone(), perplexity: self.options.perplexity, start }
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        let numbers = self.points.vectors.iter().chain([&self.options.perplexity]);
        numbers.for_each(|number| hasher.write_u32(number.to_bits()));
        hasher.finish()
    }
}

impl MapState {
    pub(crate) fn install_layout(&mut self, workspace: &Workspace, layout: Layout) -> Result<()> {
        let is_current = layout.fingerprint == self.view(workspace)?.fingerprint();
        ensure!(is_current, OutOfDate, "The map changed while it was being arranged. Arrange it again.");
        self.layout = Some(layout.descent);
        self.regions.take();
        Ok(())
    }
}
