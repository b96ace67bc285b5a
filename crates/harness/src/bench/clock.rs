//! Time, behind a trait so that tests can fake it.

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Duration;

use queens_core::internal::{Instant, clock};

/// Tells the time, and how fast the machine is running.
pub trait Clock {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// The seconds that one lap of a fixed loop takes just now. Since the loop never changes, a
    /// change in its pace is the machine's doing.
    fn pace(&self) -> f64;

    /// The least time that it can measure. In a browser that is up to a millisecond.
    fn tick(&self) -> Duration {
        clock::tick()
    }
}

/// The monotonic clock of the operating system.
#[derive(Clone, Copy, Debug)]
pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn pace(&self) -> f64 {
        // Several of the scheduler's time slices, so that other processes get their turn in it.
        const LENGTH: Duration = Duration::from_millis(15);
        let (start, mut laps) = (Instant::now(), 0_u32);
        while start.elapsed() < LENGTH {
            lap();
            laps += 1;
        }
        start.elapsed().as_secs_f64() / f64::from(laps.max(1))
    }
}

/// Independent chains of integer work, which keep a core as busy as a search does. Saved results
/// depend on its length: it must not change.
fn lap() {
    let mut lanes: [u64; 4] = [1, 2, 3, 4];
    for _ in 0..1000 {
        for lane in &mut lanes {
            *lane = black_box(*lane ^ *lane << 13 ^ *lane >> 7);
        }
    }
}
