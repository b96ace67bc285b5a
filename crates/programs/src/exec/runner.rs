//! Runs a program once, on one problem.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use queens_core::{Context, Error, Problem};
use queens_formats::ExportFormat;
use queens_oracle::Fault;
use queens_sys::decode::text_of;
use queens_sys::files::unwritable;
use tempfile::NamedTempFile;

use super::PROBE_TIME;
use super::run_folder::{RunFiles, RunFolder};
use crate::child::{Child, Exit};
use crate::command::CommandLine;
use crate::feed::Feed;
use crate::lines::parts;
use crate::plugin::Message;
use crate::temporary::JVM_OPTIONS;
use crate::text::unreadable;
use crate::{Answer, Host, Settings};
use queens_reading::clean;

/// What a SAT solver exits with for "satisfiable" and "unsatisfiable", and clasp for a model that is the only one.
const SAT_STATUSES: [i32; 3] = [10, 20, 30];
/// A caller that has the same time limit is this far ahead, so that it can say which limit passed.
const LEAD: Duration = Duration::from_millis(100);
/// How much is read of an output that was too long. It is no answer, but may start with a refusal.
const FLOOD_KEPT: usize = 64 << 10;
/// A program that writes its answer to a file prints no more than a prompt and a remark.
const LONGEST_PROMPT: usize = 200;

/// The variables from which OpenMP, Rayon, Go, Numba, Python, Julia and Cilk take their number of threads.
const THREAD_VARIABLES: [&str; 7] = [
    "OMP_NUM_THREADS",
    "RAYON_NUM_THREADS",
    "GOMAXPROCS",
    "NUMBA_NUM_THREADS",
    "PYTHON_CPU_COUNT",
    "JULIA_NUM_THREADS",
    "CILK_NWORKERS",
];
/// These let Open MPI 4 and 5 start more processes than there are cores, as the checks on threads do.
const OVERSUBSCRIPTION: [(&str, &str); 2] =
    [("OMPI_MCA_rmaps_base_oversubscribe", "1"), ("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe")];

/// What a run calls, and so how a problem gets to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    Program(Feed),
    /// The command is a driver, which calls one function once.
    Function(Answer),
}

#[derive(Clone)]
pub(crate) struct Runner {
    pub(crate) command: CommandLine,
    pub(crate) callee: Callee,
    /// If it may work with files, each run has a folder of its own, with these in it.
    pub(crate) files: Option<RunFiles>,
    /// Whether it is told the number of threads in [`THREAD_VARIABLES`].
    pub(crate) takes_threads: bool,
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

    /// What is quoted of it, and then its standard error.
    pub(crate) fn all_output(&self) -> String {
        format!("{}\n{}", self.shown(), self.exit.as_ref().map_or("", |exit| &exit.errors))
    }

    /// What is quoted of it.
    pub(crate) fn shown(&self) -> &str {
        if self.is_call || self.other.is_empty() { &self.text } else { &self.other }
    }
}

impl Runner {
    pub(crate) fn new(command: CommandLine, callee: Callee, settings: Settings, host: &Arc<Host>) -> Self {
        let host = Arc::clone(host);
        let runner = Self { command, callee, files: None, takes_threads: false, settings, host };
        Self { takes_threads: runner.mentions("{threads}"), ..runner }
    }

    /// What it is fed, if it is a whole program.
    pub(crate) fn feed(&self) -> Option<&Feed> {
        if let Callee::Program(feed) = &self.callee { Some(feed) } else { None }
    }

    pub(crate) fn mentions(&self, placeholder: &str) -> bool {
        self.command.mentions(placeholder) || self.feed().is_some_and(|feed| feed.mentions(placeholder))
    }

    /// Whether it is a program that gets the same for every problem.
    pub(crate) fn is_fixed(&self) -> bool {
        self.feed().is_some_and(Feed::is_fixed) && !self.mentions("{n}") && !self.mentions("{file}")
    }

    /// The format in which it gets the whole problem, if it gets more than n.
    pub(crate) fn format(&self) -> Option<ExportFormat> {
        if self.mentions("{file}") {
            Some(self.settings.file_format.unwrap_or(ExportFormat::Json))
        } else {
            self.mentions("{grid}").then_some(ExportFormat::Grid)
        }
    }

    /// The one size that it takes. A bare grid does not say its size, and is 8 by 8 on CSES.
    pub(crate) fn only_size(&self) -> Option<u32> {
        self.settings.size.or((self.mentions("{grid}") && !self.mentions("{n}")).then_some(8))
    }

    pub(crate) fn is_normal(&self, exit: &Exit) -> bool {
        exit.status.code().is_some_and(|status| {
            status == 0
                || self.settings.ok_status.iter().any(|&ok| i32::from(ok) == status)
                || (self.format() == Some(ExportFormat::Dimacs) && SAT_STATUSES.contains(&status))
        })
    }

    /// The file with the problem, if it takes one.
    fn file(&self, problem: &Problem) -> Result<Option<NamedTempFile>, Error> {
        let Some(format) = self.format().filter(|_| self.mentions("{file}")) else { return Ok(None) };
        let file =
            NamedTempFile::with_suffix_in(format!(".{}", format.extension()), self.host.scratch.path()?);
        file.and_then(|file| format.write(problem, &file).map(|()| Some(file))).map_err(unwritten)
    }

    /// Its command and its standard input, with their placeholders.
    fn templates(&self) -> (CommandLine, String) {
        let mut command = self.command.clone();
        if self.takes_threads {
            for name in THREAD_VARIABLES {
                command = command.with_variable(name, "{threads}");
            }
            command = command.with_variable(JVM_OPTIONS, "-XX:ActiveProcessorCount={threads}");
            for (name, value) in OVERSUBSCRIPTION.into_iter().filter(|(name, _)| env::var_os(name).is_none())
            {
                command = command.with_variable(name, value);
            }
        }
        match self.feed() {
            Some(feed) => (command.with(&feed.arguments), feed.input.clone()),
            None => (command, "size {n}\nlist\n".to_owned()),
        }
    }

    /// Starts it, and gives it the `problem`.
    pub(crate) fn start(&self, problem: &Problem, context: &Context) -> Result<Running<'_>, Error> {
        context.check()?;
        let mut values: Vec<(&str, String)> =
            vec![("{n}", problem.size().to_string()), ("{seed}", context.seed().to_string())];
        if self.takes_threads {
            values.push(("{threads}", context.threads().to_string()));
        }
        if self.mentions("{grid}") {
            let mut grid: Vec<u8> = Vec::new();
            ExportFormat::Grid.write(problem, &mut grid).map_err(unwritten)?;
            values.push(("{grid}", text_of(grid.trim_ascii_end())));
        }
        let file = self.file(problem)?;
        values.extend(file.as_ref().map(|file| ("{file}", file.path().to_string_lossy().into_owned())));
        let (mut command, mut input) = self.templates();
        for (placeholder, value) in &values {
            command = command.fill(placeholder, value);
            input = input.replace(placeholder, value);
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
