//! The command line as a crate of its own, which can see only what the library offers. It is only linted.

#[path = "mod.rs"]
pub mod cli;
