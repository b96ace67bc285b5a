//! `queens count`.

use crate::app::App;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args, _app: &App) -> anyhow::Result<Status> {
    anyhow::bail!("`count` is not built yet")
}
