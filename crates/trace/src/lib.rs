//! Records a search step by step, as text or as a page. Internal to `queens`: it may change in any release.

#![forbid(unsafe_code)]

pub mod picture;
