//! Measuring scorers on held-out papers.

mod metrics;

pub use self::metrics::Metrics;
pub(crate) use self::metrics::{TrueRanks, measure, true_ranks};
