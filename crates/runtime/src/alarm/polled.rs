//! WebAssembly has no second thread, so the polls of a search keep the time.
//!
//! Reading the clock costs as much as a hundred polls. Some searches poll at every node and others once in a
//! millisecond, so the number of polls between two readings follows their pace.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use crate::Instant;

/// Readings that are further apart than this become more frequent.
const INTERVAL: Duration = Duration::from_millis(4);
const MOST_POLLS: u32 = 1 << 13;

/// The polls until the next reading.
static LEFT: AtomicU32 = AtomicU32::new(0);

pub(super) struct Timekeeper {
    last_reading: Option<Instant>,
    /// The polls between two readings.
    stride: u32,
}

impl Timekeeper {
    pub(super) const NEW: Self = Self { last_reading: None, stride: 1 };

    /// Hears that an alarm is being set. The search that follows has a pace of its own.
    pub(super) fn expect(&mut self, _: Instant) {
        *self = Self::NEW;
        LEFT.store(0, Relaxed);
    }
}

#[inline]
pub(crate) fn on_poll() {
    match LEFT.load(Relaxed) {
        0 => keep_time(),
        left => LEFT.store(left - 1, Relaxed),
    }
}

/// Ends what is out of time. Call it after a wait, in which time has passed with no polls.
#[cold]
pub fn keep_time() {
    let mut agenda = super::ring();
    // Without a timeout there need be no clock.
    if agenda.alarms.is_empty() {
        return LEFT.store(MOST_POLLS, Relaxed);
    }
    let Timekeeper { last_reading, stride } = &mut agenda.timekeeper;
    let now = Instant::now();
    let is_early = last_reading.replace(now).is_some_and(|last| now < last + INTERVAL);
    *stride = if is_early { MOST_POLLS.min(*stride * 2) } else { 1 };
    LEFT.store(*stride, Relaxed);
}
