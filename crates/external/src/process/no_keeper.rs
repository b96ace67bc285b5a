//! Stands in for the keeper on systems other than Unix. It ends the program, but not its children.

use std::process::{Child, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use queens_core::Error;

use super::{Exit, Streams, lost};
use crate::command::CommandLine;

pub(super) struct Keeper {
    pub(super) id: u32,
    start: Instant,
    program: Mutex<Child>,
}

impl Keeper {
    pub(super) fn spawn(command: &CommandLine, (input, output, errors): Streams) -> io::Result<Self> {
        let start = Instant::now();
        let program = command.command().stdin(input).stdout(output).stderr(errors).spawn()?;
        Ok(Self { id: program.id(), start, program: Mutex::new(program) })
    }

    pub(super) fn kill(&self) {
        let _ = self.program().kill();
    }

    pub(super) fn wait(&self, patience: Duration) -> Result<Option<Exit>, Error> {
        thread::sleep(patience.min(Duration::from_millis(1)));
        let status = self.program().try_wait().map_err(lost)?;
        Ok(status.map(|status| Exit { status, time: self.start.elapsed(), ..Exit::default() }))
    }

    fn program(&self) -> MutexGuard<'_, Child> {
        self.program.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Returns at once: this system has no keepers.
pub fn serve_as_keeper() {}

pub(super) fn describe_signal(_status: ExitStatus) -> Option<String> {
    None
}
