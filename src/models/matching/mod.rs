//! The match model: the scorer behind the answers that people act on.
//!
//! An [`index`] of the training papers gives several [`features`] of each author for a text. A small
//! [`network`] turns them into one score. It is fitted on held-out [`folds`] of the corpus itself.

mod direction;
mod features;
mod folds;
mod index;
mod model;
mod network;
mod overlap;
mod tally;
#[cfg(test)]
mod tests;
mod trials;

pub(crate) use self::direction::Direction;
pub(crate) use self::index::Index;
pub(crate) use self::model::{MatchModel, MatchTask, Matcher};
pub(crate) use self::trials::Origins;
