//! What a search needs from the machine: threads, a flag that stops it, and memory that may be refused.
//! It is the machinery behind `Context` in `queens-core`. Internal to `queens`: it may change in any release.
//!
//! The clock is read only for a timeout, and a search goes on alone where there are no threads.

#![forbid(unsafe_code)]

mod alarm;
#[cfg_attr(target_family = "wasm", path = "clock/hosted.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "clock/system.rs")]
pub mod clock;
mod flag;
mod memory;
mod threads;

pub use alarm::Alarm;
#[cfg(target_family = "wasm")]
pub use alarm::keep_time;
pub use clock::Instant;
pub use flag::{Flag, Reason};
pub use memory::{fallibly, is_refusal_handled};
pub use threads::{Team, on_threads};
