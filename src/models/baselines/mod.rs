//! Simple scorers to measure the models against.

mod forest;
mod prolific;
mod tfidf;
mod tree;

pub(crate) use self::forest::Forest;
pub(crate) use self::prolific::MostProlific;
pub(crate) use self::tfidf::TfIdf;
