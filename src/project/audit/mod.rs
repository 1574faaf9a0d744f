//! The audit of a corpus and what the user made of its findings.

use serde::{Deserialize, Serialize};

#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct Findings {}
