//! The one thread that ends searches at their timeouts. A thread for each would cost more than a small search.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{process, thread};

use crate::{Flag, Reason};

struct Agenda {
    /// By time, and then by a number that tells alarms of one time apart.
    alarms: BTreeMap<(Instant, u64), Weak<Flag>>,
    numbered: u64,
    /// The process that has the thread. One that is forked, as Python's workers are, must start its own.
    thread_owner: Option<u32>,
    /// When the thread next looks at the agenda without being told to.
    wakes_at: Option<Instant>,
}

static AGENDA: Mutex<Agenda> =
    Mutex::new(Agenda { alarms: BTreeMap::new(), numbered: 0, thread_owner: None, wakes_at: None });
static EARLIER: Condvar = Condvar::new();

fn agenda() -> MutexGuard<'static, Agenda> {
    AGENDA.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Raises a flag at a set time, unless it is dropped first.
#[derive(Debug)]
pub(crate) struct Alarm((Instant, u64));

impl Alarm {
    /// `None` if `timeout` is too long for the clock.
    pub(crate) fn set(timeout: Duration, flag: Weak<Flag>) -> Option<Self> {
        let (time, mut agenda) = (Instant::now().checked_add(timeout)?, agenda());
        if agenda.thread_owner != Some(process::id()) {
            thread::spawn(keep_time);
            agenda.thread_owner = Some(process::id());
        }
        agenda.numbered += 1;
        let key = (time, agenda.numbered);
        agenda.alarms.insert(key, flag);
        if agenda.wakes_at.is_none_or(|then| time < then) {
            agenda.wakes_at = Some(time);
            EARLIER.notify_one();
        }
        Some(Self(key))
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        agenda().alarms.remove(&self.0);
    }
}

fn keep_time() {
    loop {
        let (mut agenda, now) = (agenda(), Instant::now());
        if let Some(due) = agenda.alarms.first_entry().filter(|first| first.key().0 <= now) {
            let flag = due.remove();
            // Letting go of a flag may drop an alarm, which needs the agenda.
            drop(agenda);
            flag.upgrade().inspect(|flag| flag.raise(Reason::TimedOut));
            continue;
        }
        // The alarm that it was woken for may be gone, but others with that timeout are likely to follow.
        let next = agenda.alarms.keys().next().map(|&(time, _)| time);
        agenda.wakes_at = next.into_iter().chain(agenda.wakes_at.filter(|&then| then > now)).min();
        match agenda.wakes_at {
            Some(then) => drop(EARLIER.wait_timeout(agenda, then - now)),
            None => drop(EARLIER.wait(agenda)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_short_timeout_passes_while_longer_ones_wait_or_are_dropped() {
        let root: Arc<Flag> = Arc::default();
        let long = root.child(Some(Duration::from_secs(3600)));
        let endless = root.child(Some(Duration::MAX));
        for _ in 0..20 {
            drop(root.child(Some(Duration::from_millis(1))));
            let short = root.child(Some(Duration::from_millis(2)));
            while short.reason().is_none() {
                thread::yield_now();
            }
            assert_eq!(short.reason(), Some(Reason::TimedOut));
        }
        assert_eq!([root.reason(), long.reason(), endless.reason()], [None; 3]);
    }
}
