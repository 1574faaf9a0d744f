//! Measuring scorers on held-out papers.

mod bootstrap;
pub(crate) mod calibration;
mod metrics;

pub(crate) use self::bootstrap::{Estimates, estimates};
pub use self::metrics::Metrics;
pub(crate) use self::metrics::TrueRanks;
#[cfg(test)]
pub(crate) use self::metrics::measure;
