//! One thread keeps the time for all alarms. A thread for each would cost more than a small search.

use std::sync::Condvar;
use std::{process, thread};

use crate::Instant;

static EARLIER: Condvar = Condvar::new();

pub(super) struct Timekeeper {
    /// The process that has the thread. One that is forked, as Python's workers are, must start its own.
    owner: Option<u32>,
    /// When the thread next looks at the agenda without being told to.
    wakes_at: Option<Instant>,
}

impl Timekeeper {
    pub(super) const NEW: Self = Self { owner: None, wakes_at: None };

    /// Hears that an alarm is being set for this `time`.
    pub(super) fn expect(&mut self, time: Instant) {
        if self.owner != Some(process::id()) {
            thread::spawn(keep_time);
            self.owner = Some(process::id());
        }
        if self.wakes_at.is_none_or(|then| time < then) {
            self.wakes_at = Some(time);
            EARLIER.notify_one();
        }
    }
}

fn keep_time() {
    loop {
        let (mut agenda, now) = (super::ring(), Instant::now());
        // The alarm that it was woken for may be gone, but others with that timeout are likely to follow.
        let next = agenda.alarms.keys().next().map(|&(time, _)| time);
        let wakes_at = &mut agenda.timekeeper.wakes_at;
        *wakes_at = next.into_iter().chain(wakes_at.filter(|&then| then > now)).min();
        match *wakes_at {
            Some(then) => drop(EARLIER.wait_timeout(agenda, then - now)),
            None => drop(EARLIER.wait(agenda)),
        }
    }
}

/// A poll has no time to keep.
#[inline]
pub(crate) fn on_poll() {}
