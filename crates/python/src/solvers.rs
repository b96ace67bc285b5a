//! What is asked of solvers: a verdict, their times, and their steps.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use queens::jobs::{
    BenchOptions, Notice, Recording, Solvers, Stage, TraceOptions, Traced, VerifyOptions, View, Watcher,
};
use queens::{Benchmark, Comparison, Context, Error, Problem, Verifier};
use queens_harness::Instance;
use queens_harness::bench::store::MOST_ROUNDS;
use queens_harness::program::Program;
use queens_harness::verify::{Settlement, SolverReport};
use queens_programs::{Host, Names, Purpose, Terms};
use queens_report::{ResultsOutput, Sheet, VerdictOutput, write_trace, write_trace_page};
use queens_sys::decode::text_of;
use queens_sys::text::printable_path;

use crate::arguments::{seconds, size, whole};
use crate::boards::Puzzle;
use crate::errors::with_keywords;
use crate::function::Given;
use crate::job::{self, Caller};

/// The most repeats of a problem, and the most seeds.
const MOST_RUNS: u32 = 1_000_000;

/// Who takes part, and on what.
struct Entry {
    strategies: Vec<String>,
    functions: Vec<Given>,
    sizes: Vec<u32>,
    timeout: Option<Duration>,
}

impl Entry {
    fn new(
        strategies: Vec<String>,
        functions: Vec<Given>,
        sizes: &[Bound<PyAny>],
        timeout: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let sizes = Vec::from_iter(sizes.iter().map(size).collect::<PyResult<BTreeSet<u32>>>()?);
        Ok(Self { strategies, functions, sizes, timeout: seconds("timeout", timeout)? })
    }

    fn instances(&self) -> Vec<Instance> {
        self.sizes.iter().map(|&size| Problem::new(size).into()).collect()
    }

    fn prepare(self, purpose: Purpose, context: &Context, caller: &Caller) -> Result<Solvers, Error> {
        // A wrong name is refused before any function runs.
        select(Vec::new(), &self.strategies)?;
        let host = Host::new(purpose, Terms { timeout: self.timeout, has_threads: false }, context, |_| {});
        let registry = queens::registry();
        let mut names = Names::beside(&registry);
        let prepare = |given: Given| {
            let handed = given.called_by(caller);
            host.prepare_function(names.choose(None, &handed.own_name), handed, &self.sizes)
        };
        select(self.functions.into_iter().map(prepare).collect(), &self.strategies)
    }
}

fn select(programs: Vec<Program>, strategies: &[String]) -> Result<Solvers, Error> {
    Solvers::new(queens::registry(), programs, strategies).map_err(|error| Error::BadInput(error.to_string()))
}

/// The verdict, the sizes that were right, the size that failed, and all of that as text and as HTML.
type Verdict = (String, Vec<u32>, Option<u32>, String, String);

/// Verifies the one solver among the `strategies` and the `functions`.
#[pyfunction]
pub(crate) fn verify(
    py: Python,
    strategies: Vec<String>,
    functions: Vec<Given>,
    sizes: Vec<Bound<PyAny>>,
    timeout: &Bound<PyAny>,
    repeat: &Bound<PyAny>,
) -> PyResult<Verdict> {
    let entry = Entry::new(strategies, functions, &sizes, timeout)?;
    let repeat = whole("repeat", repeat, 1..=MOST_RUNS)?;
    let options = VerifyOptions { repeat, keeps_sizes: true, ..VerifyOptions::default() };
    job::run(py, move |context, caller| {
        let verifier = entry.timeout.into_iter().fold(Verifier::new(), Verifier::with_timeout);
        let targets = entry.instances();
        let solvers = entry.prepare(Purpose::Verdicts, context, caller)?;
        let report =
            verifier.with_context(context.clone()).verify_all(&solvers, &targets, options, &|_| {})?;
        let solver = &report.solvers[0];
        let failing = solver.finding.as_ref().filter(|finding| finding.depends_on_problem);
        let output = VerdictOutput::new(solver, settling_call(solver));
        Ok((
            solver.verdict().to_string(),
            Vec::from_iter(solver.boards().free),
            failing.map(|finding| finding.problem.size()),
            with_keywords(output.text()),
            with_keywords(output),
        ))
    })
}

fn settling_call(solver: &SolverReport) -> Option<String> {
    let Settlement { sizes, options } = solver.finding.as_ref()?.settled_by.as_ref()?;
    let mut arguments = vec!["...".to_owned()];
    arguments
        .extend(sizes.iter().map(|sizes| format!("sizes=range({}, {})", sizes.start(), sizes.end() + 1)));
    arguments.extend(solver.capabilities.is_incomplete().then(|| "--incomplete".to_owned()));
    arguments.extend((!options.is_empty()).then(|| options.join(" ")));
    Some(format!("verify({})", arguments.join(", ")))
}

/// How much is measured: the budget, the rounds and the seeds.
#[derive(FromPyObject)]
pub(crate) struct Sampling<'py>(Bound<'py, PyAny>, Option<Bound<'py, PyAny>>, Option<Bound<'py, PyAny>>);

#[pyfunction]
pub(crate) fn bench(
    py: Python,
    strategies: Vec<String>,
    functions: Vec<Given>,
    sizes: Vec<Bound<PyAny>>,
    timeout: &Bound<PyAny>,
    sampling: Sampling,
) -> PyResult<Results> {
    let entry = Entry::new(strategies, functions, &sizes, timeout)?;
    let Sampling(budget, rounds, seeds) = sampling;
    let number = |name: &str, value: Option<Bound<PyAny>>, most: u32| {
        value.map(|value| whole(name, &value, 1..=most).map(|number| number as usize)).transpose()
    };
    let benchmark = Benchmark::with_options(BenchOptions {
        timeout: entry.timeout,
        budget: seconds("budget", &budget)?,
        rounds: number("rounds", rounds, MOST_ROUNDS as u32)?,
        seeds: number("seeds", seeds, MOST_RUNS)?,
        threads: vec![1],
        ..BenchOptions::default()
    });
    job::run(py, move |context, caller| {
        let instances = Some(entry.instances()).filter(|instances| !instances.is_empty());
        let solvers = entry.prepare(Purpose::Timings, context, caller)?;
        let remarks = Remarks::default();
        let comparison = benchmark.compare(&solvers, instances, None, &remarks, context)?;
        Ok(Results { comparison, remarks: remarks.0.into_inner().unwrap_or_else(PoisonError::into_inner) })
    })
}

/// Keeps the warnings of a job.
#[derive(Default)]
struct Remarks(Mutex<Vec<String>>);

impl Watcher for Remarks {
    fn during(&self, _: Stage, _: &Context, work: &mut dyn FnMut()) {
        work();
    }

    fn note(&self, notice: Notice) {
        if let Notice::Remark(remark) = notice {
            let warning = remark.trim_start_matches("warning: ").to_owned();
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
        }
    }
}

/// What a benchmark found.
#[pyclass(frozen, module = "queens_workbench._native")]
pub(crate) struct Results {
    comparison: Comparison,
    remarks: Vec<String>,
}

impl Results {
    fn sheet(&self) -> Sheet<'_> {
        let mut sheet = Sheet::new(&self.comparison.results, None);
        sheet.warnings.extend(self.remarks.iter().cloned());
        sheet
    }
}

#[pymethods]
impl Results {
    fn text(&self) -> PyResult<String> {
        Ok(with_keywords(ResultsOutput::new(&self.sheet()).text()?))
    }

    fn html(&self) -> String {
        with_keywords(ResultsOutput::new(&self.sheet()))
    }

    /// JSON, with the pairs of a name and a value for each row.
    fn records(&self) -> String {
        let sheet = self.sheet();
        serde_json::json!(Vec::from_iter(sheet.records().map(|(_, record)| record))).to_string()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        let explained =
            |error| PyOSError::new_err(format!("cannot save to {}: {error}", printable_path(&path)));
        self.comparison.save(&path).map_err(explained)
    }
}

/// The steps of the `strategies` as text, and as a page.
#[pyfunction]
pub(crate) fn trace(
    py: Python,
    strategies: Vec<String>,
    puzzle: &Puzzle,
    max_steps: &Bound<PyAny>,
) -> PyResult<(String, String)> {
    let max_steps = whole("max_steps", max_steps, 1..=TraceOptions::MOST_STEPS)? as usize;
    let options =
        TraceOptions { max_steps, limit: None, is_for_page: true, timeout: None, view: View::Board };
    let problem = puzzle.0.clone();
    job::run(py, move |context, _| {
        TraceOptions::admit(&problem)?;
        let traced = Traced::record(&select(Vec::new(), &strategies)?, &problem, &options, context)?;
        traced.failure.map_or(Ok(()), |(_, error)| Err(error))?;
        let traces = Vec::from_iter(traced.recordings.into_iter().filter_map(Recording::into_steps));
        let (mut text, mut page): (Vec<u8>, Vec<u8>) = (Vec::new(), Vec::new());
        let written = traces.iter().try_for_each(|trace| write_trace(trace, &problem, false, &mut text));
        written.and_then(|()| write_trace_page(&traces, &problem, &mut page)).expect("memory takes any text");
        Ok((text_of(&text), with_keywords(text_of(&page))))
    })
}
