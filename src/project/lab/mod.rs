//! Experiments on held-out papers.
