//! Which file a library is parsing. In a browser its panic ends the worker, and the page reads the others again.

use std::cell::Cell;

thread_local!(static PATH: Cell<Option<String>> = const { Cell::new(None) });

/// Names a file for as long as it lives.
pub(super) struct Suspect;

impl Suspect {
    pub(super) fn new(path: &str) -> Self {
        PATH.set(Some(path.to_owned()));
        Self
    }
}

impl Drop for Suspect {
    fn drop(&mut self) {
        PATH.take();
    }
}

/// A trap drops nothing, so the name is still there after one.
pub(crate) fn suspect_file() -> Option<String> {
    PATH.take()
}
