//! What the classroom views show: the models one step at a time, and a corpus whose truth is known.

pub(crate) mod gibbs_draw;
pub(crate) mod ranking_step;
mod subjects;
pub(crate) mod synthetic;
#[cfg(test)]
mod tests;
mod tiny;
pub(crate) mod truth;
