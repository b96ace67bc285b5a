//! The clock of the operating system.

use std::time::{Duration, SystemTime};

pub use std::time::Instant;

/// The date and the time.
pub fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The least time that can be measured.
pub fn tick() -> Duration {
    Duration::from_nanos(1)
}
