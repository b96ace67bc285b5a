//! What `queens` asks of the operating system, and text that is safe to show.
//! Internal to `queens`: it may change in any release.

pub mod decode;
pub mod files;
pub mod memory;
pub mod paths;
pub mod process;
pub mod scratch;
pub mod shell;
pub mod text;
