//! What `queens` asks of the operating system, and text that is safe to show.
//! Internal to `queens`: it may change in any release.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "a browser has no keeper, which some helpers serve")
)]

pub mod decode;
pub mod files;
#[cfg(target_family = "wasm")]
mod host;
pub mod memory;
pub mod paths;
pub mod process;
#[cfg_attr(target_family = "wasm", path = "scratch/hosted.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "scratch/disk.rs")]
pub mod scratch;
pub mod shell;
pub mod text;
