//! Ends searches at their timeouts.

#[cfg_attr(target_family = "wasm", path = "polled.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "thread.rs")]
mod timekeeper;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use self::timekeeper::Timekeeper;
#[cfg(target_family = "wasm")]
pub use self::timekeeper::keep_time;
pub(crate) use self::timekeeper::on_poll;
use crate::{Flag, Instant, Reason};

struct Agenda {
    /// By time, and then by a number that tells alarms of one time apart.
    alarms: BTreeMap<(Instant, u64), Weak<Flag>>,
    numbered: u64,
    timekeeper: Timekeeper,
}

static AGENDA: Mutex<Agenda> =
    Mutex::new(Agenda { alarms: BTreeMap::new(), numbered: 0, timekeeper: Timekeeper::NEW });

fn agenda() -> MutexGuard<'static, Agenda> {
    AGENDA.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Raises a flag at a set time, unless it is dropped first.
#[derive(Debug)]
pub struct Alarm((Instant, u64));

impl Alarm {
    /// `None` if `timeout` is too long for the clock.
    pub fn set(timeout: Duration, flag: Weak<Flag>) -> Option<Self> {
        let (time, mut agenda) = (Instant::now().checked_add(timeout)?, agenda());
        agenda.timekeeper.expect(time);
        agenda.numbered += 1;
        let key = (time, agenda.numbered);
        agenda.alarms.insert(key, flag);
        Some(Self(key))
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        agenda().alarms.remove(&self.0);
    }
}

/// Raises each flag that is due, and gives the agenda of the others.
fn ring() -> MutexGuard<'static, Agenda> {
    loop {
        let mut agenda = agenda();
        let Some(due) = agenda.alarms.first_entry().filter(|first| first.key().0 <= Instant::now()) else {
            return agenda;
        };
        let flag = due.remove();
        // Letting go of a flag may drop an alarm, which needs the agenda.
        drop(agenda);
        flag.upgrade().inspect(|flag| flag.raise(Reason::TimedOut));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::thread;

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
