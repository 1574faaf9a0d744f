//! The Author-Topic model, by collapsed Gibbs sampling.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::error::Result;

/// How the Author-Topic model is trained.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TopicSettings {}

impl TopicSettings {
    pub(crate) fn check(&self) -> Result<()> {
        Ok(())
    }
}
