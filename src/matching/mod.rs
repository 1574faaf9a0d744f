//! The match model: the scorer behind the answers that people act on, and the baselines beside it.

mod model;
pub(crate) mod sparse;
mod tfidf;

pub(crate) use self::model::{MatchModel, MatchTask};
pub(crate) use self::tfidf::{TfIdf, WordWeights};
