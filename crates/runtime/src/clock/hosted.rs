//! The clock of WebAssembly, which has none until its host gives it one.

use std::ops::Add;
use std::sync::OnceLock;
use std::time::Duration;

/// What a host supplies.
pub struct HostClock {
    /// The time since 1970. It never goes back.
    pub now: fn() -> Duration,
    /// The step by which that moves. Browsers make it coarse on purpose.
    pub tick: Duration,
}

/// Set it before anything is timed, or given a timeout.
pub static CLOCK: OnceLock<HostClock> = OnceLock::new();

/// Stands in for the `Instant` of the standard library, which panics here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

#[allow(missing_docs, reason = "they do as in the standard library")]
impl Instant {
    pub fn now() -> Self {
        Self(since_1970())
    }

    pub fn elapsed(&self) -> Duration {
        since_1970().saturating_sub(self.0)
    }

    pub fn checked_add(&self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

fn clock() -> &'static HostClock {
    CLOCK.get().expect("the host has set a clock")
}

/// The date and the time.
pub fn since_1970() -> Duration {
    (clock().now)()
}

/// The least time that can be measured.
pub fn tick() -> Duration {
    clock().tick
}
