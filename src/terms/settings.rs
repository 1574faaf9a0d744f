use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The user's corrections to the terms, by name. They change descriptions at once, and put no model out of date.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[non_exhaustive]
pub struct TermSettings {
    /// Terms that describe nothing.
    pub stopped: Vec<String>,
    /// Words and phrases that are subjects, whatever their counts.
    pub kept: Vec<String>,
    /// The first of each pair counts as the second.
    pub merged: Vec<(String, String)>,
}
