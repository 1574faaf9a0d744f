//! The outlier experiment.
