//! What stands in for the calls to a Unix system elsewhere.

use std::io::{self, Write};
use std::process;

pub(super) fn be_frugal() {}

/// Whether the addresses of this process are capped, which only Unix does.
pub fn is_memory_capped() -> bool {
    false
}

pub(super) fn write_error(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub(super) fn exit(status: u8) -> ! {
    process::exit(status.into())
}
