//! Groups of options that several commands share.

pub(crate) mod plugins;
pub(crate) mod run;
pub(crate) mod strategy;
pub(crate) mod targets;
