//! Measures every contender on every instance.
//!
//! Each such pair is a *cell* of one [`CellTable`], which makes the calls, checks the answers and keeps the
//! results. A [`Sampler`] decides which runs each cell gets.

mod attempts;
mod checks;
mod describe;
mod ending;
mod rounds;
mod samples;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use queens_core::{Context, Error, Problem, Simd, Solver};
use queens_oracle::Fault;

pub use self::attempts::MOST_IN_A_SURVEY;
use self::attempts::SingleAttempts;
use self::samples::FreshSamples;
pub use self::samples::MOST_SAMPLES;
use self::table::CellTable;
use crate::Instance;
use crate::bench::{BenchSettings, Clock, Method, Results};
use crate::program::{Contract, Program, Routine};
use crate::supervisor::Launcher;

/// About how many times longer a search takes when it is observed.
const OBSERVED_SLOWDOWN: u32 = 4;

/// A strategy with one thread count and vector path.
#[derive(Clone)]
pub struct Contender {
    pub solver: Arc<dyn Solver>,
    /// The outside program that the solver stands for.
    pub program: Option<Arc<Program>>,
    /// What a quick verification has found in it, and where. It is then not run.
    pub rejected: Option<(Fault, Problem)>,
    /// The threads that it may use.
    pub threads: usize,
    pub simd: Simd,
    /// Starts a fresh process for each sample. Without one, the solver is called in this process,
    /// which can neither kill it nor tell its memory from the rest.
    pub launcher: Option<Launcher>,
}

impl Contender {
    fn routine(&self) -> Option<&dyn Routine> {
        self.program.as_ref()?.routine.as_deref().ok()
    }

    fn contract(&self) -> Option<&Contract> {
        self.routine().map(Routine::contract)
    }

    /// Whether it is an outside program that is started for each call.
    fn starts_each_time(&self) -> bool {
        let capabilities = self.solver.capabilities();
        capabilities.uses_own_process() && !capabilities.keeps_process()
    }

    fn start_process(&self) {
        if let Some(routine) = self.routine() {
            routine.start();
        }
    }
}

/// What an experiment is about to do, and what it has so far.
pub struct Progress<'a> {
    /// Such as `round 2 of 30`.
    pub stage: &'a str,
    /// The index of the contender.
    pub contender: usize,
    /// The index of the instance.
    pub problem: usize,
    /// Everything that is finished.
    pub results: &'a Results,
}

/// A benchmark, ready to run.
pub struct Experiment<'a> {
    pub settings: BenchSettings,
    pub contenders: Vec<Contender>,
    pub instances: Vec<Instance>,
    /// Whether to count queens placed, and each strategy's own work.
    pub count_work: bool,
    /// Whether nobody asked for these sizes, so that a program need not survive those past its judge's.
    pub has_default_sizes: bool,
    /// The clock of everything that is not in a child process.
    pub clock: &'a dyn Clock,
    /// Says what a fault on a problem is, since the results keep it as text.
    pub words: fn(&Fault, &Problem) -> String,
}

impl Experiment<'_> {
    /// Runs it, and tells `watch` before each measurement. If `context` stops it, the results are incomplete.
    pub fn run(&self, context: &Context, watch: &mut dyn FnMut(Progress)) -> Results {
        let mut table = CellTable::new(self, context, watch);
        let sampler: &mut dyn Sampler = match table.results.method() {
            Method::Samples => &mut FreshSamples::default(),
            Method::Survey | Method::Seeds(_) => &mut SingleAttempts::new(&mut table),
        };
        table.results.complete = self.fill(&mut table, sampler).is_ok();
        table.results
    }

    /// A first pass runs every cell: it checks the answers, finds who is too slow, and learns what a sample
    /// costs. The budget is spent after that.
    fn fill(&self, table: &mut CellTable, sampler: &mut dyn Sampler) -> Result<(), Error> {
        table.find_startups();
        for problem in 0..self.instances.len() {
            table.stage = format!("problem {} of {}", problem + 1, self.instances.len());
            let ran = self.run_problem(table, sampler, problem);
            // Even a run that was stopped must not keep an answer that the others refute.
            table.compare_answers(problem);
            ran?;
        }
        sampler.spend_budget(table)
    }

    fn run_problem(
        &self,
        table: &mut CellTable,
        sampler: &mut dyn Sampler,
        problem: usize,
    ) -> Result<(), Error> {
        for contender in 0..self.contenders.len() {
            let cell = table.add_cell(contender, problem);
            match table.reason_to_skip(cell) {
                Some(ending) => table.end(cell, ending),
                None => sampler.first_run(table, cell).inspect_err(|_| table.results.cells.truncate(cell))?,
            }
        }
        sampler.finish_problem(table)?;
        table.audit(problem)
    }
}

/// A way to measure cells. An `Err` means that the whole experiment was stopped.
trait Sampler {
    /// Gives `cell` its answer and its first sample, or ends it.
    fn first_run(&mut self, table: &mut CellTable, cell: usize) -> Result<(), Error>;

    /// Follows the first runs on a problem, before their answers are held against each other.
    fn finish_problem(&mut self, _: &mut CellTable) -> Result<(), Error> {
        Ok(())
    }

    /// Follows the last problem.
    fn spend_budget(&mut self, table: &mut CellTable) -> Result<(), Error>;
}
