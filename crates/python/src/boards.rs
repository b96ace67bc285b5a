//! What is asked of one problem: its count, its solutions, and whether a board solves it.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use queens::jobs::{CountOptions, Counter, Solvers, Symmetry, Watcher, solutions_of, start_clock};
use queens::{Auto, Error, Problem, Solution, Solver};
use queens_formats::TypedSquares;
use queens_harness::draw;
use queens_harness::supervisor::catching;
use queens_oracle::Fault;
use queens_reading::returned;
use queens_report::verdicts::sentence;
use queens_report::{board_svg, error_of};
use queens_sys::text::clip;

use crate::arguments::{seconds, size};
use crate::errors::exception;
use crate::job::{self, TICK};

/// The most solutions that are fetched before the interpreter's lock is taken again.
const FETCHED_AT_ONCE: usize = 256;

/// A [`Problem`].
#[pyclass(frozen, module = "queens_workbench._native")]
pub(crate) struct Puzzle(pub(crate) Problem);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(n: &Bound<PyAny>, queens: Vec<String>, blocked: Vec<String>) -> PyResult<Self> {
        let n = size(n)?;
        let squares = |texts: Vec<String>| {
            let parse = |text: &String| {
                text.parse()
                    .map_err(|advice| Error::BadInput(format!("`{}` is no square: {advice}", clip(text))))
            };
            TypedSquares::on(&texts.iter().map(parse).collect::<Result<Vec<TypedSquares>, Error>>()?, n)
        };
        let (queens, blocked) = (squares(queens).map_err(exception)?, squares(blocked).map_err(exception)?);
        let problem = Problem::new(n).with_queens(queens).and_then(|problem| problem.with_blocked(blocked));
        problem.map(Self).map_err(exception)
    }

    fn is_free(&self) -> bool {
        self.0.is_free()
    }

    fn count(&self, py: Python, unique: bool, timeout: &Bound<PyAny>) -> PyResult<u128> {
        let (problem, timeout) = (self.0.clone(), seconds("timeout", timeout)?);
        let symmetry = if unique { Symmetry::Unique } else { Symmetry::Ignored };
        job::run(py, move |context, _| {
            let solvers = Solvers::from(queens::registry());
            let options = CountOptions { symmetry, timeout, ..CountOptions::default() };
            let counted =
                Counter::new(&solvers, options, <dyn Watcher>::silent()).count("", &problem, context)?;
            counted.against_published().transpose().map_err(|fault| error_of(&fault, &problem))?;
            let count = counted.count();
            counted.answer.map(|_| count.expect("it is no estimate"))
        })
    }

    /// The columns as an array of the machine's own `u32`. Python unpacks that, and can be interrupted as it does.
    fn solve(&self, py: Python, timeout: &Bound<PyAny>) -> PyResult<Option<Vec<u8>>> {
        let (problem, timeout) = (self.0.clone(), seconds("timeout", timeout)?);
        job::run(py, move |context, _| {
            let found = Auto.find_any(&problem, &start_clock(context, timeout))?;
            Ok(found
                .map(|solution| solution.columns().iter().flat_map(|column| column.to_ne_bytes()).collect()))
        })
    }

    /// Each solution is handed out as a `board` of its columns.
    fn solutions(&self, py: Python, unique: bool, board: Py<PyAny>) -> PyResult<Solutions> {
        let problem = self.0.clone();
        let search = job::run(py, move |_, _| Ok(solutions_of(problem, unique)?))?;
        Ok(Solutions { search: Some(Mutex::new(search)), fetched: VecDeque::new(), board })
    }

    /// Why the board in `json` is no solution, that as a drawing in text, and the board as SVG.
    fn check(&self, py: Python, json: &str) -> PyResult<(Option<String>, String, Option<String>)> {
        let problem = &self.0;
        let check = || match returned::board(json, problem.size()) {
            Ok((columns, _)) => {
                let flaw = queens::check(problem, &columns).err();
                let text = flaw.as_ref().map(|flaw| draw::board(problem, &columns, &flaw.squares()));
                Ok((
                    flaw.map(|flaw| flaw.to_string()),
                    text.unwrap_or_default(),
                    board_svg(problem, &columns),
                ))
            }
            Err(fault @ Fault::Misdrawn { .. }) => Ok((Some(sentence(&fault, problem)), String::new(), None)),
            Err(fault) => Err(Error::BadInput(sentence(&fault, problem))),
        };
        py.detach(|| catching(check)).map_err(exception)
    }

    fn svg(&self, columns: Vec<u32>) -> Option<String> {
        board_svg(&self.0, &columns)
    }
}

/// The size of the board in `json`, if that can be one.
#[pyfunction]
pub(crate) fn size_of(json: &str) -> Option<usize> {
    returned::size(json)
}

/// The solutions of a problem, which are found as they are needed.
#[pyclass(module = "queens_workbench._native")]
pub(crate) struct Solutions {
    /// `None` once it has failed or been interrupted.
    search: Option<Mutex<queens::Solutions>>,
    fetched: VecDeque<Solution>,
    board: Py<PyAny>,
}

#[pymethods]
impl Solutions {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        if self.fetched.is_empty() {
            self.fetch(py)?;
        }
        let board = |solution: Solution| self.board.call1(py, (PyTuple::new(py, solution.columns())?,));
        self.fetched.pop_front().map(board).transpose()
    }
}

impl Solutions {
    /// Waits for the next solution, and takes any more that are ready. An exception ends the search for good, so
    /// that it does not run on unseen, and the rest of it never passes for nothing.
    fn fetch(&mut self, py: Python) -> PyResult<()> {
        let ended = || PyRuntimeError::new_err("this search was stopped; call solutions() again");
        let search = self.search.take().ok_or_else(ended)?;
        let fetched = &mut self.fetched;
        loop {
            py.check_signals()?;
            let result = py.detach(|| {
                let mut search = search.lock().unwrap_or_else(PoisonError::into_inner);
                let mut time = TICK;
                catching(|| {
                    while fetched.len() < FETCHED_AT_ONCE
                        && let Some(solution) = search.next_within(time)?
                    {
                        fetched.push_back(solution);
                        time = Duration::ZERO;
                    }
                    Ok(())
                })
            });
            match result {
                Err(Error::TimedOut) if fetched.is_empty() => {}
                Ok(()) | Err(Error::TimedOut) => break,
                Err(error) => return Err(exception(error)),
            }
        }
        self.search = Some(search);
        Ok(())
    }
}
