//! Author models for a corpus of papers: who works on what, who could have written a text,
//! which bylines look wrong, and who should review what.
//!
//! ```
//! use byline::{Model, Project, Record};
//!
//! let mut project = Project::default();
//! project.add_records(vec![
//!     Record::new("1", "bees gather nectar and bees dance", ["Ada"]),
//!     Record::new("2", "glaciers carve valleys", ["Bo"]),
//! ]);
//! project.train(&[Model::Ranking], |_progress| {})?;
//! assert_eq!(project.author_words("Ada", 1)?[0].word, "bees");
//! # Ok::<(), byline::Error>(())
//! ```

// Much of the crate serves only the page. The wasm build, which has both doors, finds what is dead.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod assign;
mod audit;
mod charts;
mod corpus;
mod error;
mod evaluate;
mod import;
mod job;
mod matching;
mod math;
mod project;
mod projection;
mod prose;
mod ranking;
#[cfg(test)]
mod reference_data;
mod table;
mod topics;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use corpus::{Name, Record, WordSettings};
pub use error::{Error, Result};
pub use evaluate::Metrics;
pub use import::{Import, ImportOptions, write_json_lines};
pub use job::Progress;
pub use project::ask::{AuthorScore, Scorer};
pub use project::audit::{BylineScore, NamesakeScore};
pub use project::outliers::{Outlier, Outliers};
pub use project::profile::WordScore;
pub use project::reviewers::{AssignmentSettings, ConstraintKind, ScoreTable};
pub use project::{Model, Project, Settings};
pub use ranking::RankingSettings;
pub use table::TableWriter;
pub use topics::{Sampling, TopicSettings};

/// A value as it comes back from another worker or a project file.
#[cfg(test)]
fn stored_and_read<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    project::parcel::from_bytes(&project::parcel::to_bytes(value).unwrap()).unwrap()
}
