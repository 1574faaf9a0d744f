//! Measuring the detectors on faults that are planted in a copy of the corpus.

pub(super) mod plant;
pub(super) mod roc;
pub(crate) mod trial;
pub(crate) mod trimming;
