//! Faults and verdicts, in words.

mod faults;

pub use self::faults::{error_of, gist, marked, sentence};
