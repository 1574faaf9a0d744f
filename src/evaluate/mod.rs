//! Measuring scorers on held-out papers, and the baselines to measure them against.

mod bootstrap;
mod forest;
mod metrics;
mod prolific;
mod tree;
mod variety;

pub(crate) use self::bootstrap::{Estimates, estimates};
pub(crate) use self::forest::Forest;
pub use self::metrics::Metrics;
#[cfg(test)]
pub(crate) use self::metrics::measure;
pub(crate) use self::metrics::{TrueRanks, true_ranks};
pub(crate) use self::prolific::MostProlific;
pub(crate) use self::variety::{Variety, WordsByLength};
