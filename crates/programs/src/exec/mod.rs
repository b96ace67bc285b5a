//! A program that is run once for each problem: a command, or a main or a function of a source file.

mod ending;
mod model;
mod probe;
mod run_folder;
mod runner;
mod watch;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use queens_core::{Capabilities, Constraint, Context, Problem, Task, Visitor};
use queens_formats::ExportFormat;
use queens_harness::bench::ProfiledFunction;
use queens_harness::gate::Reply;
use queens_harness::program::{Contract, Listener, Program, Routine, Watch};
use queens_oracle::Fault;

pub(crate) use self::ending::Ending;
use self::probe::PROBE_OUTPUT;
pub(crate) use self::probe::{PROBE_TIME, Probe};
pub(crate) use self::run_folder::RunFiles;
pub(crate) use self::runner::{Call, Callee, Run, Runner};
use crate::command::CommandLine;
use crate::{Host, LoadError, Settings, Takes, shared};
use queens_reading::Reading;

const LARGEST_ON_UVA: u32 = 14;

pub(crate) struct Exec {
    pub(crate) contract: Contract,
    runner: Runner,
    task: Task,
    /// How its output is read and how it ends. If no run on a small board showed that, each output is read by
    /// itself.
    form: Option<(Reading, Ending)>,
    idle_memory: OnceLock<Option<u64>>,
}

/// Prepares the command of `--exec` and its like.
pub(crate) fn prepare(
    name: String,
    task: Task,
    command: CommandLine,
    settings: Settings,
    host: &Arc<Host>,
) -> Result<Program, LoadError> {
    let way = match settings.takes {
        Some(Takes::Argument) if command.mentions("{n}") => Takes::Nothing,
        Some(Takes::File) if command.mentions("{file}") => Takes::Nothing,
        Some(takes) if command.mentions("{file}") => {
            return Err(LoadError(format!("a command with {{file}} takes a file, not `{takes}`")));
        }
        Some(takes) => takes,
        None if command.mentions("{n}") || command.mentions("{file}") => Takes::Nothing,
        None if settings.pinned_feed().is_some() => Takes::Nothing,
        None => Takes::Stdin,
    };
    let description = format!("the command `{command}`");
    let callee = Callee::Program(settings.feed(way));
    let mut runner = Runner::new(command, callee, settings, host);
    runner.takes_threads |= host.terms.has_threads;
    if runner.is_fixed() && runner.only_size().is_none() {
        return Err(LoadError(
            "say which size a command that takes nothing solves, as in --size 8".to_owned(),
        ));
    }

    // One size may take long, and the form of a SAT solver's answer is known.
    let needs_runs =
        runner.only_size().is_none_or(|size| size <= 8) && runner.format() != Some(ExportFormat::Dimacs);
    let mut runs = if needs_runs { runner.probe() } else { Vec::new() };
    runs.retain(|run| run.as_ref().is_ok_and(|run| !run.text.trim().is_empty()));
    let Probe { reading, ending, .. } = Probe::of(runs, &runner, &runner.settings.given(Some(task)));
    let notes = reading.note.map(str::to_owned).into_iter().chain(ending.note()).collect();
    let form = reading.form();
    let mut exec = Exec::new(runner, task, reading.is_settled().then_some((reading, ending)));
    exec.contract.method =
        form.map(|(family, _)| format!("a command whose boards are read as {}", family.in_words()));
    exec.contract.options = form.map(|(family, base)| family.options(base));
    Ok(Program { description, notes, ..Program::new(name, Ok(shared(exec))) })
}

impl Exec {
    pub(crate) fn new(runner: Runner, task: Task, form: Option<(Reading, Ending)>) -> Self {
        let tasks = if task == Task::List { Task::ALL } else { &[task] };
        let constraints = if runner.format().is_some() { Constraint::ALL } else { &[] };
        let able = Capabilities::new().with_tasks(tasks).with_constraints(constraints).with_own_process();
        let able = if runner.mentions("{seed}") { able.with_seed() } else { able };
        let able = if runner.takes_threads { able.with_threads() } else { able };
        let contract = Contract {
            capabilities: runner.settings.narrow(able.with_max_size(runner.only_size().unwrap_or(u32::MAX))),
            own_tasks: vec![task],
            only_size: runner.only_size(),
            meant_up_to: (runner.callee == Callee::Program(Takes::Uva.into())).then_some(LARGEST_ON_UVA),
            times_its_call: matches!(runner.callee, Callee::Function(_)),
            ..Contract::default()
        };
        Self { contract, runner, task, form, idle_memory: OnceLock::new() }
    }
}

impl Routine for Exec {
    fn contract(&self) -> &Contract {
        &self.contract
    }

    fn ask(
        &self,
        _: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Reply, Fault> {
        let runner = &self.runner;
        // A program that turns a small board down may ask for another without end.
        let limit = if problem.size() < 4 { PROBE_OUTPUT } else { u64::MAX };
        let run = runner.run(problem, limit, context)?;
        if let Some(exit) = &run.exit {
            context.report_time(exit.time);
            context.report_memory(exit.peak_memory);
            if runner.format() == Some(ExportFormat::Dimacs)
                && self.task == Task::Any
                && runner.is_normal(exit)
                && let Some(reply) = model::read(&run.text, problem, visit)
            {
                return reply;
            }
        }
        let (reading, ending) = match &self.form {
            Some((reading, ending)) => (Cow::Borrowed(reading), *ending),
            None => {
                let samples = Vec::from_iter(run.is_whole().then(|| run.sample()));
                let reading = Reading::of_one_output(&samples, &runner.settings.given(Some(self.task)));
                let is_all_it_does = runner.only_size().is_some();
                let ending =
                    if is_all_it_does { Ending::of(&[&run], &reading, runner) } else { Ending::Normal };
                (Cow::Owned(reading), ending)
            }
        };
        ending.admit(&run, &reading, runner, context)?;
        reading.answer(&run.text, problem, context, visit)
    }

    fn idle_memory(&self) -> Option<u64> {
        *self.idle_memory.get_or_init(|| self.runner.idle_memory())
    }

    fn watch(
        &self,
        what: Watch,
        _: Task,
        problem: &Problem,
        context: &Context,
        hear: &mut Listener,
    ) -> Result<(), Fault> {
        let ending = self.form.as_ref().map(|(_, ending)| *ending).unwrap_or_default();
        self.runner.watch(what, ending, problem, context, hear)
    }

    fn profile(&self, _: Task, problem: &Problem, context: &Context) -> Result<Vec<ProfiledFunction>, Fault> {
        self.runner.profile(problem, context)
    }
}
