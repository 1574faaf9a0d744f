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

mod ask;
mod audit;
mod charts;
mod corpus;
mod error;
mod evaluate;
mod import;
mod job;
mod lab;
mod lesson;
mod map;
mod math;
mod models;
mod outliers;
mod overview;
mod people;
mod project;
mod prose;
#[cfg(test)]
mod reference_data;
mod reviewers;
mod search;
mod sources;
mod stored;
mod table;
mod terms;
mod topics;
mod vectors;
mod vocabulary;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod workspace;

pub use audit::{BylineScore, NamesakeScore};
pub use corpus::{Name, Record, WordScore, WordSettings};
pub use error::{Error, ErrorKind, Place, Result};
pub use evaluate::Metrics;
pub use evaluate::calibration::Verdict;
pub use import::{Import, ImportOptions, write_json_lines};
pub use job::Progress;
pub use models::ranking::RankingSettings;
pub use models::sentence::SentenceModel;
pub use models::topics::{Sampling, TopicSettings};
pub use outliers::{Outlier, Outliers};
pub use overview::trends::Trend;
pub use people::details::Signer;
pub use project::Project;
pub use reviewers::{AssignmentSettings, ConstraintKind, ProposedReviewer, ScoreTable};
pub use table::TableWriter;
pub use terms::{TermScore, TermSettings};
pub use topics::listing::Topic;
pub use workspace::{AuthorScore, Caveat, Model, People, Scorer, Settings};
