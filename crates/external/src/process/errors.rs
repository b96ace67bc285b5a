//! The two ends of a program's standard error, however much lies between them.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// How much of each end is kept.
const KEPT: usize = 8 << 10;

#[derive(Default)]
pub(super) struct Errors(Mutex<Ends>);

#[derive(Default)]
struct Ends {
    first: Vec<u8>,
    last: Vec<u8>,
}

impl Errors {
    pub(super) fn add(&self, chunk: &[u8]) {
        let Ends { first, last } = &mut *self.ends();
        first.extend(chunk.iter().take(KEPT - first.len()));
        last.extend(chunk);
        last.drain(..last.len().saturating_sub(KEPT));
    }

    pub(super) fn first(&self) -> String {
        String::from_utf8_lossy(&self.ends().first).into_owned()
    }

    pub(super) fn last(&self) -> String {
        String::from_utf8_lossy(&self.ends().last).into_owned()
    }

    fn ends(&self) -> MutexGuard<'_, Ends> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
