//! A command that is run once for each problem, as a solver: `--exec`, `--exec-count` and `--exec-any`.

mod boards;
mod count;

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use queens_core::{
    Capabilities, Constraint, Context, Error, Failure, Flow, Outcome, Problem, Solution, Solver, Task,
    Visitor, internal,
};
use queens_formats::{BoardStyle, ExportFormat};
use tempfile::NamedTempFile;

pub use self::count::CountPattern;
use crate::Host;
use crate::command::CommandLine;
use crate::process::{Exit, Process};
use crate::scratch::unwritable;
use crate::spec::Settings;

/// Sizes at which every form of board is plain. Below them, a list of columns looks like a grid.
const PLAIN_SIZES: [u32; 3] = [4, 5, 6];
/// How long the runs that show a program's form may take.
const PROBE_TIME: Duration = Duration::from_secs(10);
/// A pattern for the words in which programs say that there is no solution.
const NO_SOLUTION: &str =
    r"no (\w+ )?solutions?|not exist|doesn't exist|unsat(isfiable)?|unsolvable|impossible";
/// What a SAT solver exits with for "satisfiable" and "unsatisfiable".
const SAT_STATUSES: [i32; 2] = [10, 20];

pub(crate) struct Exec {
    name: String,
    description: String,
    /// What its output answers.
    task: Task,
    command: CommandLine,
    settings: Settings,
    host: Arc<Host>,
    /// How it writes boards, once that has been found out or given up on.
    style: OnceLock<BoardStyle>,
}

impl Exec {
    pub(crate) fn new(
        name: String,
        task: Task,
        command: CommandLine,
        settings: Settings,
        host: Arc<Host>,
    ) -> Self {
        let description = format!("the command `{command}`");
        Self { name, description, task, command, settings, host, style: OnceLock::new() }
    }

    fn file_format(&self) -> Option<ExportFormat> {
        self.command.mentions("{file}").then(|| self.settings.file_format.unwrap_or(ExportFormat::Json))
    }

    fn write_instance(&self, format: ExportFormat, problem: &Problem) -> Result<NamedTempFile, Error> {
        let file =
            NamedTempFile::with_suffix_in(format!(".{}", format.extension()), self.host.scratch.path()?);
        file.and_then(|file| format.write(problem, &file).map(|()| file)).map_err(|error| {
            match error.kind() {
                io::ErrorKind::InvalidInput => Error::Unsupported(format!("{}: {error}", self.name)),
                _ => unwritable(&error),
            }
        })
    }

    /// Runs the command to a normal end, and gives its output.
    fn run(&self, problem: &Problem, context: &Context) -> Result<(Vec<u8>, Exit), Error> {
        context.check()?;
        let size = problem.size().to_string();
        let file = self.file_format().map(|format| self.write_instance(format, problem)).transpose()?;
        let mut command = self.command.fill("{n}", &size);
        if let Some(file) = &file {
            command = command.fill("{file}", &file.path().to_string_lossy());
        }
        let mut process = Process::spawn(&command, self.settings.limits.memory)?;
        if file.is_none() && !self.command.mentions("{n}") {
            process.write(format!("{size}\n"));
        }
        let (output, exit) = process.finish(self.settings.limits.output, context)?;
        let is_normal = |status: i32| {
            status == 0
                || self.settings.ok_statuses.iter().any(|&ok| i32::from(ok) == status)
                || (self.file_format() == Some(ExportFormat::Dimacs) && SAT_STATUSES.contains(&status))
        };
        if !exit.status.code().is_some_and(is_normal) {
            return Err(match (exit.failure(Failure::Crash), exit.status.code()) {
                // A program that answers and complains of nothing may just have forgotten `return 0`.
                (Error::Failed(crash, how), Some(status)) if !output.is_empty() && !how.contains('\n') => {
                    Error::Failed(crash, format!("{how}; if that is normal, give --ok-status {status}"))
                }
                (error, _) => error,
            });
        }
        Ok((output, exit))
    }

    /// [`run`](Self::run) for the problem that was asked, whose time and memory are reported.
    fn answer(&self, task: Task, problem: &Problem, context: &Context) -> Result<Vec<u8>, Error> {
        self.supports(task, problem)?;
        let (output, exit) = self.run(problem, context)?;
        context.report_time(exit.time);
        context.report_memory(exit.peak_memory);
        Ok(output)
    }

    fn given_style(&self) -> BoardStyle {
        BoardStyle::new(self.settings.board_format, self.settings.base.map(u32::from))
    }

    /// How the program writes boards, from runs at plain sizes if no earlier answer has shown it.
    /// A fault in those runs is left to be reported when their sizes are asked for.
    fn probe_style(&self, context: &Context) -> BoardStyle {
        if let Some(&style) = self.style.get() {
            return style;
        }
        let patience = context.with_timeout(PROBE_TIME);
        let mut style = self.given_style();
        for size in PLAIN_SIZES.into_iter().filter(|&size| size <= self.capabilities().max_size()) {
            if style.is_settled() {
                break;
            }
            if let Ok((output, _)) = self.run(&Problem::new(size), &patience) {
                style = boards::read(&output, size, style, &patience, &mut |_| Flow::Continue(())).style;
            }
        }
        if context.check().is_ok() { *self.style.get_or_init(|| style) } else { style }
    }

    fn read_boards(
        &self,
        output: &[u8],
        size: u32,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Outcome, Error> {
        if output.trim_ascii().is_empty() {
            return Ok(Outcome::Exhausted);
        }
        let style = match self.style.get() {
            None if size >= PLAIN_SIZES[0] => self.given_style(),
            _ => self.probe_style(context),
        };
        let reading = boards::read(output, size, style, context, visit);
        if reading.style.is_settled() {
            self.style.get_or_init(|| reading.style);
        }
        if reading.only_text {
            let prints_boards = self.probe_style(context).is_settled();
            context.check()?;
            boards::judge_text(output, prints_boards)?;
        }
        reading.outcome
    }
}

impl Solver for Exec {
    fn name(&self) -> &str {
        &self.name
    }

    fn description(&self) -> &str {
        &self.description
    }

    fn capabilities(&self) -> Capabilities {
        let tasks = if self.task == Task::List { Task::ALL } else { &[self.task] };
        let constraints = if self.file_format().is_some() { Constraint::ALL } else { &[] };
        self.settings
            .narrow(Capabilities::new().with_tasks(tasks).with_constraints(constraints).with_own_process())
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.read_boards(&self.answer(Task::List, problem, context)?, problem.size(), context, visit)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        let output = self.answer(Task::Count, problem, context)?;
        if self.task == Task::Count {
            return count::find(&output, self.settings.count_pattern.as_ref(), problem.size());
        }
        internal::count_listed(u128::MAX, context, |visit| {
            self.read_boards(&output, problem.size(), context, visit)
        })
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        let output = self.answer(Task::Any, problem, context)?;
        if self.file_format() == Some(ExportFormat::Dimacs)
            && let Some(verdict) = boards::read_model(&output, problem)
        {
            return Ok(verdict?.map(Solution::from));
        }
        let mut found: Option<Solution> = None;
        self.read_boards(&output, problem.size(), context, &mut |columns| {
            found = Some(columns.into());
            Flow::Break(())
        })?;
        Ok(found)
    }
}
