//! Optimal assignment of reviewers to papers.
