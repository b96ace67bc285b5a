//! `queens completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::app::Cli;
use crate::status::Status;

/// Print a completion script for a shell
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    // `generate` panics when it cannot write, so it writes to memory.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "queens", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Answered)
}
