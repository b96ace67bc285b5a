//! The supervisor's child process: this same executable, started so that it calls [`serve`].
//!
//! Each request is a line of JSON on the child's standard input. The child exits when that closes,
//! so it cannot outlive its parent. Each reply is a line of JSON after a marker, because the solver may
//! print too. Both ends are the same executable, so the protocol has no version.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use queens_core::{Context, Error, Failure, Problem, Registry, Solver};
use queens_formats::ProblemJson;
use queens_sys::decode::text_of;
use queens_sys::memory::reason_for_giving_up;
use queens_sys::process::{OwnProcess, Pipes};
use queens_sys::text::clipped;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Supervisor;

const MARKER: &str = "\0queens reply\0\n";
/// How much of the end of what a solver prints is kept.
const TAIL: usize = 1 << 16;

/// The command that starts a child process.
#[derive(Clone, Debug)]
pub struct Launcher {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Launcher {
    fn start(&self) -> Result<OwnProcess, Error> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        OwnProcess::spawn(command)
    }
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
        // A browser has no child process, and should not download what would talk to one.
        let launcher = self.launcher.as_ref().filter(|_| !cfg!(target_family = "wasm"))?;
        let request = Request {
            job,
            strategy: solver.name().to_owned(),
            problem: problem.into(),
            threads: context.threads(),
            simd: context.simd().to_string(),
            seed: context.seed(),
        };
        let request = serde_json::to_string(&request).expect("a request has a JSON form") + "\n";
        Some(self.ask(launcher, request, context, timeout))
    }

    fn ask<R: DeserializeOwned>(
        &self,
        launcher: &Launcher,
        request: String,
        context: &Context,
        timeout: Duration,
    ) -> Result<(R, String), Error> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => launcher.start()?,
        };
        // A child that dies before it has read this says why in its output.
        process.pipes.write(request);
        let (printed, reply) = read_reply(&mut process.pipes, &context.with_timeout(timeout))?;
        let reply = serde_json::from_slice(&reply).map_err(|_| death(&mut process, &printed))?;
        self.process.replace(Some(process));
        Ok((reply, printed))
    }

    /// Kills the child process. Returns whether there is a [`Launcher`] to start a fresh one.
    pub(crate) fn restart(&self) -> bool {
        self.process.take();
        self.launcher.is_some()
    }
}

/// Why the `process` ended without a reply.
fn death(process: &mut OwnProcess, printed: &str) -> Error {
    if let Some(reason) = reason_for_giving_up(printed) {
        return Error::OutOfMemory(reason.to_owned());
    }
    let status = process.kill().map_or_else(|error| error.to_string(), |status| status.to_string());
    let last_words = clipped(printed.trim_end().lines().last().unwrap_or(""), 200);
    let details = format!("its process ended with {status}. {last_words}");
    Error::Failed(Failure::Crash, details.trim_end().to_owned())
}

/// The end of what comes before the next marker, and the line after it. That is empty if the child died.
fn read_reply(pipes: &mut Pipes, context: &Context) -> Result<(String, Vec<u8>), Error> {
    let mut printed: Vec<u8> = Vec::new();
    let mut reply: Vec<u8> = Vec::new();
    while pipes.read_some(&mut printed, context)? {
        if printed.ends_with(MARKER.as_bytes()) {
            printed.truncate(printed.len().saturating_sub(MARKER.len() + 1));
            while !reply.ends_with(b"\n") && pipes.read_some(&mut reply, context)? {}
            break;
        } else if printed.len() > 2 * TAIL {
            printed.drain(..printed.len() - TAIL);
        }
    }
    Ok((text_of(&printed), reply))
}
