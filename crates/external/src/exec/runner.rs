//! Runs a program once, on one problem.

use std::io;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use queens_core::internal::unwritable;
use queens_core::{Context, Error, Problem};
use queens_formats::ExportFormat;
use queens_languages::MARK;
use tempfile::NamedTempFile;

use super::PROBE_TIME;
use super::desk::Desk;
use crate::command::CommandLine;
use crate::process::{Exit, Process};
use crate::reading::clean;
use crate::text::unreadable;
use crate::{Answer, Host, Settings, Takes};

/// What a SAT solver exits with for "satisfiable" and "unsatisfiable".
const SAT_STATUSES: [i32; 2] = [10, 20];
/// A caller that has the same time limit is this far ahead, so that it can say which limit passed.
const LEAD: Duration = Duration::from_millis(100);
/// How much is read of an output that was too long. It is no answer, but may start with a refusal.
const FLOOD_KEPT: usize = 64 << 10;

/// How a problem gets to the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    Program(Takes),
    /// The command is a driver, which calls one function once.
    Function(Answer),
}

#[derive(Clone)]
pub(crate) struct Runner {
    pub(crate) command: CommandLine,
    pub(crate) feed: Feed,
    /// If it works with files, those that get a copy of its input. Each run then has a folder of its own.
    pub(crate) files: Option<Vec<String>>,
    pub(crate) settings: Settings,
    pub(crate) host: Arc<Host>,
}

/// A run under way, with the files that must last as long.
pub(crate) struct Started<'a> {
    pub(crate) process: Process,
    desk: Option<Desk<'a>>,
    _file: Option<NamedTempFile>,
}

/// What came of one run.
pub(crate) struct Run {
    pub(crate) problem: Problem,
    /// The text that holds its answer.
    pub(crate) text: String,
    /// `None` if it printed more than it may.
    pub(crate) exit: Option<Exit>,
}

impl Runner {
    /// The format in which it gets the whole problem, if it gets more than n.
    pub(crate) fn format(&self) -> Option<ExportFormat> {
        match self.feed {
            Feed::Program(Takes::File) => Some(self.settings.file_format.unwrap_or(ExportFormat::Json)),
            Feed::Program(Takes::Grid) => Some(ExportFormat::Grid),
            Feed::Program(Takes::Uva) => Some(ExportFormat::Uva),
            _ => None,
        }
    }

    /// The one size that it takes. A bare grid does not say its size, and is 8 by 8 on CSES.
    pub(crate) fn only_size(&self) -> Option<u32> {
        self.settings.size.or((self.feed == Feed::Program(Takes::Grid)).then_some(8))
    }

    pub(crate) fn is_normal(&self, exit: &Exit) -> bool {
        exit.status.code().is_some_and(|status| {
            status == 0
                || self.settings.ok_statuses.iter().any(|&ok| i32::from(ok) == status)
                || (self.format() == Some(ExportFormat::Dimacs) && SAT_STATUSES.contains(&status))
        })
    }

    /// What it gets on standard input.
    fn input(&self, problem: &Problem) -> Result<String, Error> {
        let size = problem.size();
        Ok(match (self.feed, self.format()) {
            (Feed::Program(Takes::Stdin), _) => format!("{size}\n"),
            (Feed::Program(Takes::Cases), _) => format!("1\n{size}\n"),
            (Feed::Program(Takes::Series), _) => format!("{size}\n0\n"),
            (Feed::Program(Takes::Grid | Takes::Uva), Some(format)) => {
                let mut grid: Vec<u8> = Vec::new();
                format.write(problem, &mut grid).map_err(unwritten)?;
                String::from_utf8_lossy(&grid).into_owned()
            }
            (Feed::Program(_), _) => String::new(),
            (Feed::Function(_), _) => format!("size {size}\nlist\n"),
        })
    }

    /// The file with the problem, if it takes one.
    fn file(&self, problem: &Problem) -> Result<Option<NamedTempFile>, Error> {
        let (Feed::Program(Takes::File), Some(format)) = (self.feed, self.format()) else { return Ok(None) };
        let file =
            NamedTempFile::with_suffix_in(format!(".{}", format.extension()), self.host.scratch.path()?);
        file.and_then(|file| format.write(problem, &file).map(|()| Some(file))).map_err(unwritten)
    }

    /// Starts it, and gives it the `problem`.
    pub(crate) fn start(&self, problem: &Problem, context: &Context) -> Result<Started<'_>, Error> {
        context.check()?;
        let mut command =
            self.command.fill("{n}", &problem.size().to_string()).fill("{seed}", &context.seed().to_string());
        let (input, file) = (self.input(problem)?, self.file(problem)?);
        if let Some(file) = &file {
            command = command.fill("{file}", &file.path().to_string_lossy());
        }
        let desk =
            self.files.as_ref().map(|files| Desk::new(files, &input, &self.host.scratch)).transpose()?;
        if let Some(desk) = &desk {
            command.folder = Some(desk.path().into());
        }
        let mut process = Process::spawn(&command, self.settings.limits.memory)?;
        process.write(input);
        process.close_input();
        Ok(Started { process, desk, _file: file })
    }

    /// The peak memory of a run with nothing to do: of a driver that is asked nothing, or else of the least
    /// program, which starts out with a copy of its keeper as any other does.
    pub(crate) fn idle_memory(&self) -> Option<u64> {
        let command = match self.feed {
            Feed::Function(_) => self.command.fill("{seed}", "0"),
            Feed::Program(_) => CommandLine::from(&Command::new("true")),
        };
        let (process, limits) = (Process::spawn(&command, self.settings.limits.memory), self.settings.limits);
        let (_, exit) = process.ok()?.finish(limits.output, &self.host.root.with_timeout(PROBE_TIME)).ok()?;
        Some(exit?.peak_memory)
    }

    /// Runs it until it ends, or has printed `limit` bytes.
    pub(crate) fn run(&self, problem: &Problem, limit: u64, context: &Context) -> Result<Run, Error> {
        let Started { process, desk, _file } = self.start(problem, context)?;
        let limit = limit.min(self.settings.limits.output);
        let patient = self.host.patience().map(|time| context.with_timeout(time.saturating_add(LEAD)));
        let (mut output, mut exit) = process.finish(limit, patient.as_ref().unwrap_or(context))?;
        if exit.is_none() {
            output.truncate(FLOOD_KEPT);
        }
        // A program that writes its answer to a file prints no more than a prompt and a remark.
        if let Some(desk) = desk.filter(|_| output.len() < 200) {
            let written = desk.written(limit.saturating_add(1));
            exit.take_if(|_| written.len() as u64 > limit);
            output.extend(written);
        }
        if let Feed::Function(answer) = self.feed {
            output = of_call(&output, answer, exit.as_mut()).ok_or_else(|| {
                unreadable("there is no function of that name that can be called with n alone".to_owned())
            })?;
        }
        Ok(Run { problem: problem.clone(), text: clean(&output), exit })
    }
}

fn unwritten(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidInput => Error::Unsupported(error.to_string()),
        _ => unwritable(&error),
    }
}

/// What a function returned or printed, out of its driver's `output`, unless there is no such function. The
/// `exit` gets the time of the call.
pub(crate) fn of_call(output: &[u8], answer: Answer, mut exit: Option<&mut Exit>) -> Option<Vec<u8>> {
    let (mut printed, mut elements, mut value): (Vec<u8>, Vec<&[u8]>, Option<&[u8]>) = Default::default();
    for piece in output.split(|&byte| byte == MARK as u8).skip(1) {
        let end = piece.iter().position(|&byte| byte == b'\n').map_or(piece.len(), |at| at + 1);
        let (line, theirs) = (piece[..end].trim_ascii(), &piece[end..]);
        let (word, rest) = line.split_at(line.iter().position(|&byte| byte == b' ').unwrap_or(line.len()));
        match (word, &mut exit) {
            (b"tasks", _) if rest.is_empty() => return None,
            (b"ready", _) => printed.clear(),
            (b"rows", _) => elements.push(rest.trim_ascii()),
            (b"returned", _) => value = Some(rest.trim_ascii()),
            (b"time", Some(exit)) => {
                let nanoseconds = String::from_utf8_lossy(rest).trim().parse();
                exit.time = nanoseconds.map_or(exit.time, Duration::from_nanos);
            }
            (b"done", _) => break,
            _ => {}
        }
        printed.extend(theirs);
    }
    Some(match (answer, value) {
        (Answer::Printed, _) => printed,
        (_, Some(value)) => unquoted(value),
        _ if elements.iter().any(|element| element.starts_with(b"[") || element.starts_with(b"\"")) => {
            elements.into_iter().map(unquoted).collect::<Vec<Vec<u8>>>().join(&b'\n')
        }
        _ => [b"[", &elements.join(&b", "[..])[..], b"]"].concat(),
    })
}

/// The text of a JSON string, or else the `json` itself.
fn unquoted(json: &[u8]) -> Vec<u8> {
    serde_json::from_slice::<String>(json).map_or_else(|_| json.to_vec(), String::into_bytes)
}
