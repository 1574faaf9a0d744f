//! The arithmetic. Each model reads a [`Dataset`](crate::corpus::Dataset), and none imports another.

pub(crate) mod baselines;
pub(crate) mod communities;
pub(crate) mod matching;
pub(crate) mod projection;
pub(crate) mod ranking;
pub(crate) mod same_author;
pub(crate) mod sentence;
pub(crate) mod style;
pub(crate) mod topics;
