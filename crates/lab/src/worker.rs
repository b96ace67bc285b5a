//! Runs each job in a fresh process, where a solver can be killed and its memory is its own.
//!
//! The parent writes one line of JSON to the worker's standard input, and then holds it open: the
//! worker exits when it closes, so it cannot outlive its parent. The reply follows a marker, because
//! the solver may print too. Both ends are the same executable, so the protocol has no version.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use queens_core::{Context, Diagonal, Error, Failure, Problem, Registry, Square};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Reading, Stop};
use crate::{Status, SystemClock, machine};

const MARKER: &str = "\0queens reply\0";
/// How much of the end of a worker's output is kept, at least.
const TAIL: usize = 1 << 16;
/// Time to start, read the problem and check the answer, on top of the job's allowance.
const GRACE: Duration = Duration::from_secs(1);

/// The command that starts a process which calls [`serve`].
#[derive(Clone, Debug)]
pub struct Worker {
    /// The executable.
    pub program: PathBuf,
    /// Its arguments.
    pub arguments: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Request {
    job: Job,
    strategy: String,
    threads: usize,
    simd: String,
    seed: u64,
    size: u32,
    queens: Vec<(u32, u32)>,
    blocked: Vec<(u32, u32)>,
    /// Whether each is a sum, and its index.
    diagonals: Vec<(bool, u64)>,
}

impl Request {
    fn new(job: Job, strategy: &str, problem: &Problem, context: &Context) -> Self {
        let pairs =
            |squares: &[Square]| squares.iter().map(|square| (square.row(), square.column())).collect();
        let diagonals = problem.excluded_diagonals().iter();
        Self {
            job,
            strategy: strategy.to_owned(),
            threads: context.threads(),
            simd: context.simd().to_string(),
            seed: context.seed(),
            size: problem.size(),
            queens: pairs(problem.queens()),
            blocked: pairs(problem.blocked()),
            diagonals: diagonals.map(|line| (matches!(line, Diagonal::Sum(_)), line.index())).collect(),
        }
    }

    fn run(
        self,
        registry: &Registry,
    ) -> Result<Result<Reading, Stop>, Box<dyn std::error::Error + Send + Sync>> {
        let diagonal = |(sum, index)| if sum { Diagonal::Sum(index) } else { Diagonal::Difference(index) };
        let problem = Problem::new(self.size)
            .with_queens(self.queens)?
            .with_blocked(self.blocked)?
            .with_excluded_diagonals(self.diagonals.into_iter().map(diagonal))?;
        let context =
            Context::new().with_threads(self.threads).with_simd(self.simd.parse()?).with_seed(self.seed);
        let reading = self.job.run(registry.get(&self.strategy)?.as_ref(), &problem, &context, &SystemClock);
        Ok(reading
            .map(|reading| Reading { peak_memory: machine::peak_memory(), ..reading })
            .map_err(Stop::from))
    }
}

/// Does the job on standard input with a strategy of `registry`, and replies on standard output.
pub fn serve(registry: &Registry) -> io::Result<()> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    let request: Request = serde_json::from_str(&line)?;
    drop(line);
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(1);
    });
    let reply = request.run(registry).map_err(io::Error::other)?;
    writeln!(io::stdout(), "{MARKER}{}", serde_json::to_string(&reply)?)
}

impl Worker {
    pub(crate) fn run(
        &self,
        job: Job,
        strategy: &str,
        problem: &Problem,
        context: &Context,
    ) -> Result<Reading, Stop> {
        let deadline =
            context.with_timeout(job.allowance().saturating_add(job.limit / 8).saturating_add(GRACE));
        let (exit, output) =
            self.converse(&Request::new(job, strategy, problem, context), &deadline).map_err(|error| {
                Stop { status: Status::Unavailable, detail: format!("cannot run a worker process: {error}") }
            })?;
        let reply = output.rsplit_once(MARKER).and_then(|(_, reply)| reply.lines().next());
        if let Some(reply) = reply.and_then(|reply| serde_json::from_str(reply).ok()) {
            return reply;
        }
        deadline.check()?;
        Err(death(exit, &output).into())
    }

    /// Runs a worker to its end, or kills it at the `deadline`. Returns the end of what it printed.
    fn converse(&self, request: &Request, deadline: &Context) -> io::Result<(ExitStatus, String)> {
        let line = serde_json::to_string(request)? + "\n";
        let (mut child, output) = self.start()?;
        let input = child.stdin.take();
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            // A worker that dies before it has read this says why in its output.
            let _ = input.as_ref().map(|mut input| input.write_all(line.as_bytes()));
            let _ = sender.send(tail(output));
        });
        let printed = loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) if deadline.poll().is_continue() => {}
                Ok(printed) => break printed,
                Err(_) => break String::new(),
            }
        };
        // One that has closed its output is already exiting, and keeps its own status.
        child.kill()?;
        Ok((child.wait()?, printed))
    }

    fn start(&self) -> io::Result<(Child, io::PipeReader)> {
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        // Ctrl-C goes to the parent alone, so that a worker's death is never mistaken for a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok((command.spawn()?, reader))
    }
}

fn tail(mut output: impl Read) -> String {
    let mut kept: Vec<u8> = Vec::new();
    while output.by_ref().take(TAIL as u64).read_to_end(&mut kept).is_ok_and(|read| read == TAIL) {
        kept.drain(..kept.len() - TAIL);
    }
    String::from_utf8_lossy(&kept).into_owned()
}

/// Why a worker ended without a reply.
fn death(exit: ExitStatus, output: &str) -> Error {
    // Rust's words before it aborts.
    if let Some(line) = output.lines().find(|line| line.starts_with("memory allocation of")) {
        return Error::OutOfMemory(line.to_owned());
    }
    let last_words: String = output.trim_end().lines().last().unwrap_or("").chars().take(200).collect();
    Error::Failed(
        Failure::Crash,
        format!("its process ended with {exit}. {last_words}").trim_end().to_owned(),
    )
}
