//! The harness as the library offers it.

mod bench;
mod verify;

#[allow(unused_imports)]
pub use bench::*;
#[allow(unused_imports)]
pub use verify::*;
