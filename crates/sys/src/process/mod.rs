//! Child processes. None outlives us, however we end, and Ctrl-C reaches none of them.
//!
//! A [`Process`] may do anything, so it runs below a keeper, which also measures it. An [`OwnProcess`] is this
//! executable started again. It is trusted to end when its input does, so it needs no keeper and starts
//! sooner. We talk to both through [`Pipes`]. In a browser, the host runs a [`Process`] in a worker.

#[cfg(target_family = "wasm")]
mod hosted;
mod invocation;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(windows, path = "job.rs")]
mod keeper;
#[cfg(not(target_family = "wasm"))]
mod kept;
#[cfg(unix)]
mod memory;
mod pipes;
mod sandbox;

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

use queens_core::Error;

#[cfg(target_family = "wasm")]
pub use self::hosted::{ExitStatus, Process, describe_signal};
pub use self::invocation::Invocation;
pub use self::pipes::Pipes;
pub use self::sandbox::{Enforced, Sandbox};
use crate::memory::not_started;
#[cfg(not(target_family = "wasm"))]
pub use {
    self::keeper::{describe_signal, serve_as_keeper},
    self::kept::Process,
    std::process::ExitStatus,
};

/// How a program ended.
#[derive(Clone, Default)]
pub struct Exit {
    /// Its status.
    pub status: ExitStatus,
    /// How long it ran.
    pub time: Duration,
    /// How much of that it spent on a processor, if the system says.
    pub busy: Duration,
    /// The most bytes that it held.
    pub peak_memory: u64,
    /// Whether it was killed for holding more than its cap.
    pub was_over_cap: bool,
    /// Standard error, or its two ends if it is long.
    pub errors: String,
}

/// A running copy of this executable, which must exit when its input closes. Dropping it kills it.
pub struct OwnProcess {
    /// Its standard input, and its standard output and error as one stream.
    pub pipes: Pipes,
    child: Child,
}

impl OwnProcess {
    /// Starts it by this `command`.
    pub fn spawn(mut command: Command) -> Result<Self, Error> {
        let mut start = || {
            let (pipes, input, output) = Pipes::open()?;
            command.stdin(input).stdout(output.try_clone()?).stderr(output);
            Ok(Self { pipes, child: shield(&mut command).spawn()? })
        };
        start().map_err(|error| not_started(&error, format!("cannot run a child process: {error}")))
    }

    /// Ends it. One that has closed its output is already exiting, and keeps its own status.
    pub fn kill(&mut self) -> io::Result<std::process::ExitStatus> {
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for OwnProcess {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Gives a child a group of its own. Ctrl-C then goes to us alone, and is never mistaken for its crash.
pub(crate) fn shield(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        command,
        windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP,
    );
    command
}
