//! A program that is run once for each problem, as a solver: a command, or most kinds of source file.

mod desk;
mod habits;
mod model;
mod runner;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use queens_core::internal::{Dossier, count_listed, printable};
use queens_core::{
    Capabilities, Constraint, Context, Error, Flow, Outcome, Problem, Solution, Solver, Task, Visitor,
};
use queens_formats::ExportFormat;

use self::habits::PROBE_OUTPUT;
pub(crate) use self::habits::{Habits, PROBE_TIME};
pub(crate) use self::runner::{Feed, Run, Runner, of_call};
use crate::command::CommandLine;
use crate::{Host, LoadError, Settings, Takes};

const LARGEST_ON_UVA: u32 = 14;

pub(crate) struct Exec {
    name: String,
    description: String,
    /// What its output answers.
    task: Task,
    runner: Runner,
    /// The runs on small boards, and what they or a later run have shown for good.
    probes: OnceLock<Vec<Run>>,
    habits: OnceLock<Habits>,
    notes: Mutex<BTreeSet<&'static str>>,
    idle_memory: OnceLock<Option<u64>>,
}

impl Exec {
    /// `--exec` and its like.
    pub(crate) fn of_command(
        name: String,
        task: Task,
        command: CommandLine,
        settings: Settings,
        host: Arc<Host>,
    ) -> Result<Self, LoadError> {
        let is_shown = |takes: &Takes| placeholder(*takes).is_some_and(|mark| command.mentions(mark));
        let takes = settings
            .takes
            .or([Takes::File, Takes::Argument].into_iter().find(is_shown))
            .unwrap_or(Takes::Stdin);
        if takes != Takes::File && command.mentions("{file}") {
            return Err(LoadError(format!("a command with {{file}} takes a file, not `{takes}`")));
        } else if takes == Takes::Nothing && settings.size.is_none() {
            return Err(LoadError(
                "say which size a command that takes nothing solves, as in --size 8".to_owned(),
            ));
        }
        let missing = placeholder(takes).filter(|_| !is_shown(&takes));
        let description = format!("the command `{command}`");
        let runner = Runner {
            command: command.with(missing),
            feed: Feed::Program(takes),
            files: None,
            settings,
            host,
        };
        Ok(Self { description, ..Self::new(name, task, runner) })
    }

    /// A program whose `habits` are known.
    pub(crate) fn of_habits(name: String, runner: Runner, habits: Habits) -> Self {
        let task = habits.reading.task;
        Self { habits: habits.into(), ..Self::new(name, task, runner) }
    }

    /// A program whose habits are learned when its first answer needs them.
    pub(crate) fn new(name: String, task: Task, runner: Runner) -> Self {
        let (description, probes, habits, notes, idle_memory) = Default::default();
        Self { name, description, task, runner, probes, habits, notes, idle_memory }
    }

    fn run(&self, task: Task, problem: &Problem, context: &Context) -> Result<Run, Error> {
        self.supports(task, problem)?;
        // A program that turns a small board down may ask for another without end.
        let limit = if problem.size() < 4 { PROBE_OUTPUT } else { u64::MAX };
        let run = self.runner.run(problem, limit, context)?;
        if let Some(exit) = &run.exit {
            context.report_time(exit.time);
            context.report_memory(exit.peak_memory);
        }
        Ok(run)
    }

    /// The habits by which `run` is read, once it is known to be an answer.
    fn admit(&self, run: &Run, context: &Context) -> Result<Cow<'_, Habits>, Error> {
        let habits = match self.habits.get() {
            Some(habits) => Cow::Borrowed(habits),
            None => Cow::Owned(self.learn(run, context)?),
        };
        let note = habits.admit(run, &self.runner)?;
        self.notes
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(note.into_iter().chain(habits.reading.caveat));
        Ok(habits)
    }

    /// Learns from runs on small boards, or from `run` if those show nothing. A fault in them is left to be
    /// reported when their sizes are asked for.
    fn learn(&self, run: &Run, context: &Context) -> Result<Habits, Error> {
        let given = self.runner.settings.given(Some(self.task));
        let is_normal = run.exit.as_ref().is_some_and(|exit| self.runner.is_normal(exit));
        let is_plain_count =
            self.task == Task::Count && (given.pattern.is_some() || run.text.trim().parse::<i128>().is_ok());
        if (is_normal && is_plain_count) || (!run.is_whole() && run.problem.size() >= 4) {
            return Ok(Habits::of([], &self.runner, &given));
        }
        if self.runner.only_size().is_some() && run.problem.is_free() {
            return Ok(Habits::of([run], &self.runner, &given));
        }
        let mut habits = Habits::of(self.probes(context)?, &self.runner, &given);
        if !habits.reading.is_settled() && self.task != Task::Count {
            habits = Habits::of([run], &self.runner, &given);
            if run.problem.size() < 4 {
                return Ok(habits);
            }
        }
        if habits.reading.is_settled() && habits.reading.is_certain {
            self.habits.get_or_init(|| habits.clone());
        }
        Ok(habits)
    }

    /// Its runs on small boards, which are made once.
    fn probes(&self, context: &Context) -> Result<&[Run], Error> {
        if let Some(runs) = self.probes.get() {
            return Ok(runs);
        }
        let runs = self
            .runner
            .probe(context)
            .into_iter()
            .flatten()
            .filter(|run| !run.text.trim().is_empty())
            .collect();
        context.check()?;
        Ok(self.probes.get_or_init(|| runs))
    }

    fn list(&self, run: &Run, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.admit(run, context)?.reading.list(&run.text, &run.problem, context, visit)
    }
}

/// What stands in a command for the argument that it `takes`.
pub(crate) fn placeholder(takes: Takes) -> Option<&'static str> {
    match takes {
        Takes::Argument => Some("{n}"),
        Takes::File => Some("{file}"),
        _ => None,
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
        // It may take many runs to show a board, so those must not count towards the limit of a call.
        if self.runner.settings.incomplete && self.habits.get().is_none() {
            let _ = self.probes(&self.runner.host.root);
        }
        let tasks = if self.task == Task::List { Task::ALL } else { &[self.task] };
        let constraints = if self.runner.format().is_some() { Constraint::ALL } else { &[] };
        let able = Capabilities::new().with_tasks(tasks).with_constraints(constraints).with_own_process();
        let able = if self.runner.command.mentions("{seed}") { able.with_seed() } else { able };
        self.runner.settings.narrow(able.with_max_size(self.runner.only_size().unwrap_or(u32::MAX)))
    }

    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        match self.runner.only_size() {
            Some(size) if size != problem.size() => {
                Err(Error::Unsupported(format!("{} takes only n = {size}", printable(&self.name))))
            }
            _ => self.capabilities().check(&self.name, task, problem),
        }
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.list(&self.run(Task::List, problem, context)?, context, visit)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        let run = self.run(Task::Count, problem, context)?;
        if self.task == Task::Count {
            return self.admit(&run, context)?.reading.count(&run.text, problem, context);
        }
        count_listed(u128::MAX, context, |visit| self.list(&run, context, visit))
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        let run = self.run(Task::Any, problem, context)?;
        if self.runner.format() == Some(ExportFormat::Dimacs)
            && run.exit.as_ref().is_some_and(|exit| self.runner.is_normal(exit))
            && let Some(verdict) = model::read(&run.text, problem)
        {
            return verdict;
        }
        let mut found: Option<Solution> = None;
        self.list(&run, context, &mut |columns| {
            found = Some(columns.into());
            Flow::Break(())
        })?;
        Ok(found)
    }

    fn idle_memory(&self) -> Option<u64> {
        *self.idle_memory.get_or_init(|| self.runner.idle_memory())
    }

    fn dossier(&self) -> Option<Dossier> {
        let form = self.habits.get().and_then(|habits| habits.reading.form());
        Some(Dossier {
            method: form
                .map(|(family, _)| format!("a command whose boards are read as {}", family.in_words())),
            options: form.map(|(family, base)| family.options(base)),
            notes: self
                .notes
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .iter()
                .map(|&note| note.to_owned())
                .collect(),
            only_size: self.runner.only_size(),
            judged_up_to: (self.runner.feed == Feed::Program(Takes::Uva)).then_some(LARGEST_ON_UVA),
            counts_by_listing: self.task == Task::List,
            times_its_call: matches!(self.runner.feed, Feed::Function(_)),
            ..Dossier::default()
        })
    }
}
