//! Child processes. None outlives us, however we end, and Ctrl-C reaches none of them.
//!
//! A [`Process`] may do anything, so it runs below a keeper, which also measures it. An [`OwnProcess`] is this
//! executable started again. It is trusted to end when its input does, so it needs no keeper and starts
//! sooner. We talk to both through [`Pipes`].

mod invocation;
#[cfg_attr(windows, path = "job.rs")]
mod keeper;
#[cfg(unix)]
mod memory;
mod pipes;
mod sandbox;

use std::fmt::Display;
use std::io::{self, PipeReader, PipeWriter};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use queens_core::{Context, Error, Failure};

pub use self::invocation::Invocation;
use self::keeper::Keeper;
pub use self::keeper::{describe_signal, serve_as_keeper};
pub use self::pipes::Pipes;
pub use self::sandbox::{Enforced, Sandbox};
use crate::memory::not_started;

/// How often memory is measured. A program can pass its cap by what it fills in this time.
const MEMORY_TICK: Duration = Duration::from_millis(50);

/// A program's ends of its standard input, output and error.
type Streams = (PipeReader, PipeWriter, PipeWriter);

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

/// A running program. Dropping it kills the program and all that it started.
pub struct Process {
    /// Its standard input and output.
    pub pipes: Pipes,
    keeper: Arc<Keeper>,
    /// Has one message, once the program has ended and its standard error is read.
    exit: Receiver<Result<Exit, Error>>,
}

impl Process {
    /// Starts a program, and kills it if it ever holds more than `memory_cap` bytes.
    /// A program that does not exist may be an error of [`wait`](Self::wait).
    pub fn spawn(invocation: &Invocation, memory_cap: u64) -> Result<Self, Error> {
        let start = || {
            let (pipes, input, output) = Pipes::open()?;
            let (stderr, errors) = io::pipe()?;
            Ok((pipes, stderr, Keeper::spawn(invocation, (input, output, errors), memory_cap)?))
        };
        let (pipes, stderr, keeper) =
            start().map_err(|error| not_started(&error, invocation.cannot_start(&error)))?;

        let error_reader = thread::spawn(move || pipes::two_ends(stderr));
        let keeper = Arc::new(keeper);
        let watched = Arc::clone(&keeper);
        let (ended, exit) = mpsc::channel();
        thread::spawn(move || {
            let exit = watch(&watched, memory_cap);
            let errors = error_reader.join().unwrap_or_default();
            let _ = ended.send(exit.map(|exit| Exit { errors, ..exit }));
        });
        Ok(Self { pipes, keeper, exit })
    }

    /// Waits for the program to end.
    pub fn wait(&self, context: &Context) -> Result<Exit, Error> {
        pipes::receive(&self.exit, context)?.ok_or_else(|| lost("it was already waited for"))?
    }

    /// Kills the program and all that it started, and gives its exit unless that was already waited for.
    pub fn end(&self) -> Option<Exit> {
        self.keeper.kill();
        // Bounded, because a process that is stuck in the kernel dies only when it comes out.
        self.exit.recv_timeout(Duration::from_secs(5)).ok()?.ok()
    }

    /// The most memory that the program has held so far.
    pub fn peak_memory(&self) -> u64 {
        self.keeper.high_water()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn lost(reason: impl Display) -> Error {
    Error::Failed(Failure::Crash, format!("lost the program: {reason}"))
}

/// Measures the program's memory until it ends.
fn watch(keeper: &Keeper, memory_cap: u64) -> Result<Exit, Error> {
    let mut peak: u64 = 0;
    loop {
        if let Some(exit) = keeper.wait()? {
            let peak_memory = exit.peak_memory.max(peak);
            return Ok(Exit { peak_memory, was_over_cap: peak > memory_cap, ..exit });
        }
        peak = peak.max(keeper.resident());
        if peak > memory_cap {
            keeper.kill();
        }
    }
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
    pub fn kill(&mut self) -> io::Result<ExitStatus> {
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
