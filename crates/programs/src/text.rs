//! Other people's text. A message quotes it briefly, and with nothing that could drive a terminal.

use queens_oracle::Fault;
pub(crate) use queens_sys::text::{clip, excerpt as head, tail};

/// The fault of output that holds no answer which can be read.
pub(crate) fn unreadable(details: impl Into<String>) -> Fault {
    Fault::Unreadable(details.into())
}

pub(crate) fn too_much_output(limit: u64) -> Fault {
    let size = bytesize::ByteSize(limit);
    Fault::Illegible(format!("the program printed more than {size}; if it should, raise --solver-output"))
}
