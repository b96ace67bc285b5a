//! Runs a program once, on one problem.

use std::io;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error, Problem};
use queens_formats::ExportFormat;
use queens_oracle::Fault;
use queens_sys::decode::text_of;
use queens_sys::files::unwritable;
use tempfile::NamedTempFile;

use super::PROBE_TIME;
use super::run_folder::RunFolder;
use crate::child::{Child, Exit};
use crate::command::CommandLine;
use crate::lines::parts;
use crate::plugin::Message;
use crate::text::unreadable;
use crate::{Answer, Host, Settings, Takes};
use queens_reading::clean;

/// What a SAT solver exits with for "satisfiable" and "unsatisfiable", and clasp for a model that is the only one.
const SAT_STATUSES: [i32; 3] = [10, 20, 30];
/// A caller that has the same time limit is this far ahead, so that it can say which limit passed.
const LEAD: Duration = Duration::from_millis(100);
/// How much is read of an output that was too long. It is no answer, but may start with a refusal.
const FLOOD_KEPT: usize = 64 << 10;
/// A program that writes its answer to a file prints no more than a prompt and a remark.
const LONGEST_PROMPT: usize = 200;

/// What a run calls, and so how a problem gets to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    Program(Takes),
    /// The command is a driver, which calls one function once.
    Function(Answer),
}

#[derive(Clone)]
pub(crate) struct Runner {
    pub(crate) command: CommandLine,
    pub(crate) callee: Callee,
    /// If it works with files, those that get a copy of its input. Each run then has a folder of its own.
    pub(crate) files: Option<Vec<String>>,
    pub(crate) settings: Settings,
    pub(crate) host: Arc<Host>,
}

/// A run under way, with the files that must last as long.
pub(crate) struct Running<'a> {
    pub(crate) child: Child,
    folder: Option<RunFolder<'a>>,
    _file: Option<NamedTempFile>,
}

/// What came of one run.
pub(crate) struct Run {
    pub(crate) problem: Problem,
    /// The text that holds its answer.
    pub(crate) text: String,
    /// What a function printed if that text is what it returned, and the other way round. For a program whose
    /// text is blank, the start of what it printed: its boards may be nothing but colours.
    other: String,
    /// `None` if it printed more than it may.
    pub(crate) exit: Option<Exit>,
    is_call: bool,
}

impl Run {
    /// The same call of a function, with its answer taken from the other place.
    pub(crate) fn otherwise(&self) -> Self {
        let text = self.other.clone();
        let other = self.text.clone();
        Self { problem: self.problem.clone(), text, other, exit: self.exit.clone(), is_call: true }
    }

    /// What is quoted of it.
    pub(crate) fn shown(&self) -> &str {
        if self.is_call || self.other.is_empty() { &self.text } else { &self.other }
    }
}

impl Runner {
    /// The format in which it gets the whole problem, if it gets more than n.
    pub(crate) fn format(&self) -> Option<ExportFormat> {
        match self.callee {
            Callee::Program(Takes::File) => Some(self.settings.file_format.unwrap_or(ExportFormat::Json)),
            Callee::Program(Takes::Grid) => Some(ExportFormat::Grid),
            Callee::Program(Takes::Uva) => Some(ExportFormat::Uva),
            _ => None,
        }
    }

    /// The one size that it takes. A bare grid does not say its size, and is 8 by 8 on CSES.
    pub(crate) fn only_size(&self) -> Option<u32> {
        self.settings.size.or((self.callee == Callee::Program(Takes::Grid)).then_some(8))
    }

    pub(crate) fn is_normal(&self, exit: &Exit) -> bool {
        exit.status.code().is_some_and(|status| {
            status == 0
                || self.settings.ok_status.iter().any(|&ok| i32::from(ok) == status)
                || (self.format() == Some(ExportFormat::Dimacs) && SAT_STATUSES.contains(&status))
        })
    }

    /// What it gets on standard input.
    fn input(&self, problem: &Problem) -> Result<String, Error> {
        let size = problem.size();
        Ok(match (self.callee, self.format()) {
            (Callee::Program(Takes::Stdin), _) => format!("{size}\n"),
            (Callee::Program(Takes::Cases), _) => format!("1\n{size}\n"),
            (Callee::Program(Takes::Series), _) => format!("{size}\n0\n"),
            (Callee::Program(Takes::Grid | Takes::Uva), Some(format)) => {
                let mut grid: Vec<u8> = Vec::new();
                format.write(problem, &mut grid).map_err(unwritten)?;
                text_of(&grid)
            }
            (Callee::Program(_), _) => String::new(),
            (Callee::Function(_), _) => format!("size {size}\nlist\n"),
        })
    }

    /// The file with the problem, if it takes one.
    fn file(&self, problem: &Problem) -> Result<Option<NamedTempFile>, Error> {
        let (Callee::Program(Takes::File), Some(format)) = (self.callee, self.format()) else {
            return Ok(None);
        };
        let file =
            NamedTempFile::with_suffix_in(format!(".{}", format.extension()), self.host.scratch.path()?);
        file.and_then(|file| format.write(problem, &file).map(|()| Some(file))).map_err(unwritten)
    }

    /// Starts it, and gives it the `problem`.
    pub(crate) fn start(&self, problem: &Problem, context: &Context) -> Result<Running<'_>, Error> {
        context.check()?;
        let mut command = self
            .command
            .clone()
            .fill("{n}", &problem.size().to_string())
            .fill("{seed}", &context.seed().to_string());
        let input = self.input(problem)?;
        let file = self.file(problem)?;
        if let Some(file) = &file {
            command = command.fill("{file}", &file.path().to_string_lossy());
        }
        let folder =
            self.files.as_ref().map(|files| RunFolder::new(files, &input, &self.host.scratch)).transpose()?;
        if let Some(folder) = &folder {
            command.invocation.folder = Some(folder.path().into());
        }
        let mut child = Child::spawn(&command, self.settings.memory(), &self.host)?;
        child.process.pipes.write(input);
        child.process.pipes.close_input();
        Ok(Running { child, folder, _file: file })
    }

    /// The peak memory of a run with nothing to do: of a driver that is asked nothing, or else of the least
    /// program, which starts out with a copy of its keeper as any other does.
    pub(crate) fn idle_memory(&self) -> Option<u64> {
        let command = match self.callee {
            Callee::Function(_) => self.command.clone().fill("{seed}", "0"),
            Callee::Program(_) => CommandLine::from(&Command::new("true")),
        };
        let child = Child::spawn(&command, self.settings.memory(), &self.host).ok()?;
        let (_, exit) =
            child.finish(self.settings.output(), &self.host.root.with_timeout(PROBE_TIME)).ok()?;
        Some(exit?.peak_memory)
    }

    /// Runs it until it ends, or has printed `limit` bytes.
    pub(crate) fn run(&self, problem: &Problem, limit: u64, context: &Context) -> Result<Run, Fault> {
        let Running { child, folder, _file } = self.start(problem, context)?;
        let limit = limit.min(self.settings.output());
        let patient = self.host.patience().map(|time| context.with_timeout(time.saturating_add(LEAD)));
        let (mut output, mut exit) = child.finish(limit, patient.as_ref().unwrap_or(context))?;
        if exit.is_none() {
            output.truncate(FLOOD_KEPT);
        }
        if let Some(folder) = folder
            && output.len() < LONGEST_PROMPT
        {
            let written = folder.written(limit.saturating_add(1));
            if written.len() as u64 > limit {
                exit = None;
            }
            output.extend(written);
        }
        let Callee::Function(answer) = self.callee else {
            let text = clean(&output);
            output.truncate(if text.trim().is_empty() { FLOOD_KEPT } else { 0 });
            let other = text_of(&output);
            return Ok(Run { problem: problem.clone(), text, other, exit, is_call: false });
        };
        let call = Call::of(&output)
            .ok_or_else(|| unreadable("there is no function of that name that can be called with n alone"))?;
        if let (Some(exit), Some(time)) = (&mut exit, call.time) {
            exit.time = time;
        }
        let text = clean(&call.returned);
        let other = clean(&call.printed);
        let run = Run { problem: problem.clone(), text, other, exit, is_call: true };
        Ok(if answer == Answer::Returned { run } else { run.otherwise() })
    }
}

fn unwritten(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidInput => Error::Unsupported(error.to_string()),
        _ => unwritable(&error),
    }
}

/// One call of a function.
#[derive(Default)]
pub(crate) struct Call {
    /// The text that it returned, or else its value in JSON, with each board of a list on a line.
    pub(crate) returned: Vec<u8>,
    pub(crate) printed: Vec<u8>,
    time: Option<Duration>,
}

impl Call {
    /// Reads it in the `output` of its driver, unless there is no such function.
    pub(crate) fn of(output: &[u8]) -> Option<Self> {
        let mut call = Self::default();
        let mut elements: Vec<String> = Vec::new();
        let mut value: Option<String> = None;
        let mut is_ready = false;
        for (printed, own) in output.split_inclusive(|&byte| byte == b'\n').map(parts) {
            if is_ready {
                call.printed.extend(printed);
            }
            match own.as_deref().map(|line| (line, Message::parse(line))) {
                Some(("tasks", _)) => return None,
                Some(("ready", _)) => is_ready = true,
                Some((_, Ok(Message::Rows(json)))) => elements.push(json),
                Some((_, Ok(Message::Returned(json)))) => value = Some(json),
                Some((_, Ok(Message::Time(time)))) => call.time = Some(time),
                Some((_, Ok(Message::Done))) => break,
                _ => {}
            }
        }
        let unquoted = |json: String| serde_json::from_str::<String>(&json).unwrap_or(json);
        let returned = match value {
            Some(value) => unquoted(value),
            None if elements.iter().any(|element| element.starts_with(['[', '"'])) => {
                elements.into_iter().map(unquoted).collect::<Vec<String>>().join("\n")
            }
            None => format!("[{}]", elements.join(", ")),
        };
        Some(Self { returned: returned.into_bytes(), ..call })
    }
}
