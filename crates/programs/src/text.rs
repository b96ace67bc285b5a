//! Other people's text. A message quotes it briefly, and with nothing that could drive a terminal.

use queens_oracle::Fault;
pub(crate) use queens_sys::text::{clip, excerpt as head};

/// The last lines of `text`, as [`head`] shows the first.
pub(crate) fn tail(text: &str) -> String {
    let before = text.trim_end_matches('\n').rmatch_indices('\n').nth(15);
    head(&text[before.map_or(0, |(at, _)| at + 1)..])
}

/// The fault of output that holds no answer which can be read.
pub(crate) fn unreadable(details: impl Into<String>) -> Fault {
    Fault::Unreadable(details.into())
}

pub(crate) fn too_much_output(limit: u64) -> Fault {
    let size = bytesize::ByteSize(limit);
    Fault::Illegible(format!("the program printed more than {size}; if it should, raise --solver-output"))
}
