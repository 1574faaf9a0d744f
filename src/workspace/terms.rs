use super::Workspace;
use crate::terms::Terms;

impl Workspace {
    /// Those of the corpus as it is now. No model is needed.
    pub(crate) fn terms(&self) -> &Terms {
        todo!()
    }
}
