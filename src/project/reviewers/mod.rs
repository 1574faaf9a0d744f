//! Reviewers, submissions and their assignment.

use serde::{Deserialize, Serialize};

#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct Reviewing {}
