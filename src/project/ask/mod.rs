//! Questions about texts and authors.

impl super::Project {
    pub(super) fn train_match(&mut self, _watch: impl FnMut(&crate::Progress)) -> crate::Result<()> {
        Err(super::Model::Match.missing())
    }
}
