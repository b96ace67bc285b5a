//! The plug-ins that are waiting for their next request.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::session::Session;

/// Enough for a comparison to keep its programs warm, and few enough for a folder of sixty.
const CAPACITY: usize = 8;

#[derive(Default)]
pub(crate) struct Pool {
    /// Each session with the number of its solver, the longest idle first.
    idle: Mutex<Vec<(usize, Session)>>,
    members: AtomicUsize,
}

impl Pool {
    /// The number of a new solver.
    pub(super) fn admit(&self) -> usize {
        self.members.fetch_add(1, Ordering::Relaxed)
    }

    pub(super) fn take(&self, member: usize) -> Option<Session> {
        let mut idle = self.idle();
        let index = idle.iter().rposition(|&(owner, _)| owner == member)?;
        Some(idle.remove(index).1)
    }

    pub(super) fn put(&self, member: usize, session: Session) {
        let mut idle = self.idle();
        if idle.len() == CAPACITY {
            idle.remove(0);
        }
        idle.push((member, session));
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(usize, Session)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
