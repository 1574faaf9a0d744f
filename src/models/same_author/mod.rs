//! Whether two papers are by one person, from their words, years and co-authors.

pub(crate) mod evidence;
pub(crate) mod grouping;
pub(crate) mod logistic;
pub(crate) mod pairs;
