//! A tree of stop flags. Raising one raises those below it, so a search reads only its own.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::Duration;

use crate::alarm::{Alarm, on_poll};

/// The state of a flag that has not been raised. Any other state is a [`Reason`].
const LOWERED: u8 = 0;

/// Why a flag was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Someone asked for the search to stop.
    Cancelled = 1,
    /// Its time has run out.
    TimedOut,
}

/// Tells a search to stop.
#[derive(Debug, Default)]
pub struct Flag {
    state: AtomicU8,
    children: Mutex<Vec<Weak<Flag>>>,
    /// Keeps the path from the root alive when the contexts in between are dropped.
    _parent: Option<Arc<Flag>>,
    alarm: OnceLock<Option<Alarm>>,
}

impl Flag {
    /// Why it was raised, if it was. This is one load.
    #[inline]
    pub fn reason(&self) -> Option<Reason> {
        on_poll();
        match self.state.load(Relaxed) {
            LOWERED => None,
            state if state == Reason::Cancelled as u8 => Some(Reason::Cancelled),
            _ => Some(Reason::TimedOut),
        }
    }

    /// Raises it and those below it. The first reason stands.
    pub fn raise(&self, reason: Reason) {
        let children = self.children.lock().unwrap_or_else(PoisonError::into_inner);
        if self.state.load(Relaxed) == LOWERED {
            self.state.store(reason as u8, Relaxed);
            children.iter().filter_map(Weak::upgrade).for_each(|child| child.raise(reason));
        }
    }

    /// A flag that rises with this one, or by itself after `timeout`.
    pub fn child(self: &Arc<Self>, timeout: Option<Duration>) -> Arc<Self> {
        let mut children = self.children.lock().unwrap_or_else(PoisonError::into_inner);
        let child = Arc::new(Self {
            state: AtomicU8::new(self.state.load(Relaxed)),
            children: Mutex::default(),
            _parent: Some(Arc::clone(self)),
            alarm: OnceLock::new(),
        });
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        match timeout {
            None => {}
            Some(Duration::ZERO) => child.raise(Reason::TimedOut),
            Some(timeout) => drop(child.alarm.set(Alarm::set(timeout, Arc::downgrade(&child)))),
        }
        child
    }
}
