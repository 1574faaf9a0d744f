//! Values that follow from the project and are too large to send, so they are worked out where they are used.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use super::{Job, Progress, Script};

/// How long a question may have to wait for its turn.
const SLICE: Duration = Duration::from_millis(50);

/// A script, and the cell that it is to fill.
type Unfinished = (Weak<dyn Any>, Box<dyn Any>);

// A script cannot leave its thread, and a project can.
thread_local!(static UNFINISHED: RefCell<Vec<Unfinished>> = const { RefCell::new(Vec::new()) });

/// Made on first use, or beforehand a slice at a time, between questions. Clones share it.
pub(crate) struct Deferred<T>(Arc<OnceLock<T>>);

impl<T: 'static> Deferred<T> {
    pub(crate) fn is_ready(&self) -> bool {
        self.0.get().is_some()
    }

    /// `start` gives a script that cannot fail.
    pub(crate) fn get(&self, start: impl FnOnce() -> Script<T>) -> &T {
        self.0.get_or_init(|| self.resume().unwrap_or_else(start).run(|_| {}).expect("it cannot fail"))
    }

    /// Works on the value for a moment. Gives the progress until it is there.
    pub(crate) fn prepare(&self, start: impl FnOnce() -> Script<T>) -> Option<Progress> {
        if self.is_ready() {
            return None;
        }
        let mut script = self.resume().unwrap_or_else(start);
        script.step(SLICE);
        if script.is_done() {
            self.get(|| script);
            return None;
        }
        let (progress, cell) = (script.progress(), Arc::downgrade(&self.0));
        UNFINISHED.with_borrow_mut(|all| all.push((cell, Box::new(script))));
        Some(progress)
    }

    fn resume(&self) -> Option<Script<T>> {
        UNFINISHED.with_borrow_mut(|all| {
            all.retain(|(cell, _)| cell.strong_count() > 0);
            let place =
                all.iter().position(|(cell, _)| std::ptr::addr_eq(cell.as_ptr(), Arc::as_ptr(&self.0)))?;
            all.swap_remove(place).1.downcast().ok().map(|script| *script)
        })
    }
}

impl<T> Default for Deferred<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Deferred<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes two slices or more.
    fn slow(value: u32) -> Script<u32> {
        Script::new(|pace| async move {
            std::thread::sleep(SLICE);
            pace.pause("Waiting", 1, 2).await;
            Ok(value)
        })
    }

    #[test]
    fn each_value_goes_on_with_its_own_script() {
        let [one, other, dropped] = <[Deferred<u32>; 3]>::default();
        for (deferred, value) in [(&dropped, 0), (&one, 1), (&other, 2)] {
            assert_eq!(deferred.prepare(|| slow(value)).map(|progress| progress.fraction), Some(0.5));
        }
        drop(dropped);
        assert_eq!(*one.clone().get(|| unreachable!()), 1);
        assert!(other.prepare(|| unreachable!()).is_none());
        assert_eq!([one, other].map(|deferred| *deferred.get(|| unreachable!())), [1, 2]);
        assert!(UNFINISHED.with_borrow(Vec::is_empty));
    }
}
