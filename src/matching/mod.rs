//! The match model: the scorer behind the answers that people act on.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MatchModel {}
