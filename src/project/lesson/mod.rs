//! What the classroom views show.
