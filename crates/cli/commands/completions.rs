//! `queens completions`.

use std::io::{self, Write};

use clap_complete::Shell;

use crate::cli::status::Status;

/// Print a completion script for a shell
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args, mut command: clap::Command) -> anyhow::Result<Status> {
    // `generate` panics when it cannot write, so it writes to memory.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(args.shell, &mut command, "queens", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Answered)
}
