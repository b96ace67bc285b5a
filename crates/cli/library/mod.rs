//! The harness as the library offers it.

mod bench;
mod verify;

pub use bench::*;
pub use verify::*;
