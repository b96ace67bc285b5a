//! Groups of options that several commands share.

pub(crate) mod plugins;
pub(crate) mod run;
pub(crate) mod strategy;
pub(crate) mod targets;

/// How answers are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Csv,
}
