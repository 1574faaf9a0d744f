//! Merging and splitting names.
