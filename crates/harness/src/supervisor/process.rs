//! The supervisor's child process: this same executable, started so that it calls [`serve`].
//!
//! Each request is a line of JSON on the child's standard input. The child exits when that closes,
//! so it cannot outlive its parent. Each reply is a line of JSON after a marker, because the solver may
//! print too. Both ends are the same executable, so the protocol has no version.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{self, Child, Command};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use queens_core::{Context, Error, Failure, Problem, Registry, Solver};
use queens_formats::ProblemJson;
use queens_sys::memory::{OUT_OF_MEMORY, not_started};
use queens_sys::text::clipped;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Supervisor, wait};

const MARKER: &str = "\0queens reply\0\n";
/// How much of the end of what a solver prints is kept.
const TAIL: usize = 1 << 16;

/// The command that starts a child process.
#[derive(Clone, Debug)]
pub struct Launcher {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

#[derive(Serialize, Deserialize)]
struct Request<J> {
    job: J,
    strategy: String,
    problem: ProblemJson,
    threads: usize,
    simd: String,
    seed: u64,
}

/// Replies to each request with what `answer` makes of its job, until the parent goes.
pub(crate) fn serve<J: DeserializeOwned, R: Serialize>(
    registry: &Registry,
    mut answer: impl FnMut(J, &Arc<dyn Solver>, Problem, &Context) -> R,
) -> io::Result<()> {
    let (lines, requests) = mpsc::channel::<String>();
    thread::spawn(move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| lines.send(line));
        process::exit(0);
    });
    for request in requests.iter().map(|line| serde_json::from_str(&line)) {
        let Request { job, strategy, problem, threads, simd, seed } = request?;
        let simd = simd.parse().map_err(io::Error::other)?;
        let context = Context::new().with_threads(threads).with_simd(simd).with_seed(seed);
        let solver = registry.get(&strategy).map_err(io::Error::other)?;
        let reply = answer(job, solver, problem.try_into().map_err(io::Error::other)?, &context);
        io::stdout().write_all(format!("\n{MARKER}{}\n", serde_json::to_string(&reply)?).as_bytes())?;
    }
    Ok(())
}

impl Supervisor {
    /// Has the child process do `job` within `timeout`, and returns its reply and what the solver
    /// printed. The process is killed if there is no reply. `None` if there is no [`Launcher`].
    pub(crate) fn delegate<R: DeserializeOwned>(
        &self,
        job: impl Serialize,
        solver: &dyn Solver,
        problem: &Problem,
        context: &Context,
        timeout: Duration,
    ) -> Option<Result<(R, String), Error>> {
        let launcher = self.launcher.as_ref()?;
        let (strategy, simd) = (solver.name().to_owned(), context.simd().to_string());
        let request = Request {
            job,
            strategy,
            problem: problem.into(),
            threads: context.threads(),
            simd,
            seed: context.seed(),
        };
        let converse = || {
            let mut process = self
                .process
                .take()
                .map_or_else(|| Process::start(launcher), Ok)
                .map_err(|error| not_started(&error, format!("cannot run a child process: {error}")))?;
            // A child that dies before it has read this says why in its output.
            let _ = process
                .requests
                .send(serde_json::to_string(&request).expect("a request has a JSON form") + "\n");
            let (printed, reply) = wait(&process.replies, context, Some(timeout))?.unwrap_or_default();
            let reply = serde_json::from_str(&reply).map_err(|_| process.death(&printed))?;
            self.process.replace(Some(process));
            Ok((reply, printed))
        };
        Some(converse())
    }

    /// Kills the child process. Returns whether there is a [`Launcher`] to start a fresh one.
    pub(crate) fn restart(&self) -> bool {
        self.process.take();
        self.launcher.is_some()
    }
}

/// A running child. Dropping it kills it.
pub(super) struct Process {
    child: Child,
    requests: Sender<String>,
    /// For each request, what was printed and the reply. The reply is empty if the child died.
    replies: Receiver<(String, String)>,
}

impl Process {
    fn start(launcher: &Launcher) -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        let (reader, mut input) = io::pipe()?;
        let mut command = Command::new(&launcher.program);
        command.args(&launcher.arguments).stdin(reader).stdout(writer.try_clone()?).stderr(writer);
        // Ctrl-C goes to the parent alone, so that a child's death is never mistaken for a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // This is `CREATE_NEW_PROCESS_GROUP`.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200);
        let ((requests, to_write), (read, replies)) = (mpsc::channel::<String>(), mpsc::channel());
        let process = Self { child: command.spawn()?, requests, replies };
        let mut output = BufReader::new(output);
        thread::Builder::new().spawn(move || {
            to_write.iter().try_for_each(|request| {
                let _ = input.write_all(request.as_bytes());
                read.send(read_reply(&mut output))
            })
        })?;
        Ok(process)
    }

    /// Why it ended without a reply.
    fn death(&mut self, printed: &str) -> Error {
        // Our own last words, or Rust's in an executable with another allocator.
        let want = |line: &str| {
            let rusts = line.starts_with("memory allocation of").then_some(line);
            line.strip_prefix(OUT_OF_MEMORY).or(rusts).map(str::to_owned)
        };
        if let Some(reason) = printed.lines().find_map(want) {
            return Error::OutOfMemory(reason);
        }
        // One that has closed its output is already exiting, and keeps its own status.
        let exit = self.child.kill().and_then(|()| self.child.wait());
        let exit = exit.map_or_else(|error| error.to_string(), |exit| exit.to_string());
        let last_words = clipped(printed.trim_end().lines().last().unwrap_or(""), 200);
        Error::Failed(
            Failure::Crash,
            format!("its process ended with {exit}. {last_words}").trim_end().to_owned(),
        )
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// The end of what comes before the next marker, and the line after it.
fn read_reply(output: &mut impl BufRead) -> (String, String) {
    let (mut printed, mut reply): (Vec<u8>, String) = (Vec::new(), String::new());
    while output.by_ref().take(TAIL as u64).read_until(b'\n', &mut printed).is_ok_and(|read| read > 0) {
        if printed.ends_with(MARKER.as_bytes()) {
            printed.truncate(printed.len().saturating_sub(MARKER.len() + 1));
            let _ = output.read_line(&mut reply);
            break;
        } else if printed.len() > 2 * TAIL {
            printed.drain(..printed.len() - TAIL);
        }
    }
    (String::from_utf8_lossy(&printed).into_owned(), reply)
}
