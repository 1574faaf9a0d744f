//! The topics as the user sees and names them.

mod areas;
pub(crate) mod listing;
pub(crate) mod mixtures;
mod names;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use self::names::{FormerTopic, GivenNames};
use crate::Model;
use crate::corpus::{AuthorLine, Basis, Corpus};
use crate::error::{Result, ensure};
use crate::terms::Terms;
use crate::workspace::{Described, Topics, Workspace};

/// Everything that questions about topics are answered from.
pub(crate) struct TopicView<'a> {
    corpus: &'a Corpus,
    basis: &'a Basis,
    topics: &'a Topics,
    terms: &'a Terms,
    described: &'a Described,
}

impl<'a> TopicView<'a> {
    pub(crate) fn new(workspace: &'a Workspace) -> Result<Self> {
        let models = workspace.models(Model::Topics)?;
        let (basis, topics, terms) = (&models.basis, models.topics()?, workspace.terms());
        Ok(Self {
            corpus: workspace.corpus(),
            basis,
            topics,
            terms,
            described: topics.described(basis, terms),
        })
    }

    fn author_lines(&self, rows: &[u32]) -> impl Iterator<Item = (u32, AuthorLine)> {
        let present = rows.iter().filter(|&&row| !self.basis.is_superseded(self.corpus, row));
        present.map(|&row| (row, self.corpus.author_line(self.basis.authors[row as usize])))
    }

    /// Checks a topic number that came from outside.
    fn check(&self, topic: usize) -> Result<()> {
        let count = self.topics.model().plan().subjects();
        ensure!(topic < count, NotFound, "The topics are numbered from 1 to {count}.");
        Ok(())
    }
}
