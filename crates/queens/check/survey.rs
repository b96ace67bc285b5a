//! One pass over the boards of a file.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Read;

use queens_core::{Context, Error, Flow, Problem, Registry, Solver};
use queens_formats::{Board, BoardError, BoardReader, Fault, PassedOver};
use queens_harness::draw;
use queens_harness::gate::{Repeats, Seen};
use queens_oracle::Truth;
use queens_oracle::validate::Validator;

use crate::auto::{Auto, Request};

/// How many invalid boards are described. The rest are counted.
const DESCRIBED: u64 = 10;

/// The steps of the oracle's search that a problem is worth. Past them, a strategy is far quicker.
const STEPS: f64 = 1e7;

const PARTIAL: &str =
    "a board with empty rows is a puzzle: `queens solve` completes it, from a file or from --queen\n";

/// What a file lacks.
pub(crate) struct Gap {
    /// The number of solutions, if the oracle knows it.
    pub(crate) total: Option<u128>,
    /// Lines that show a missing solution, where that is feasible.
    pub(crate) example: String,
}

#[derive(Default)]
pub(crate) struct Survey {
    /// What the boards of each size were checked against.
    pub(crate) problems: BTreeMap<u32, Problem>,
    /// How many were read, with those that repeat others.
    read: u64,
    pub(crate) invalid: u64,
    has_partial: bool,
    /// Among the valid boards.
    pub(crate) repeats: Repeats,
    /// The valid boards.
    seen: Seen,
    /// What is wrong with the first few invalid boards, as lines.
    pub(crate) findings: String,
    pub(crate) passed_over: PassedOver,
    /// Why the file could not be read to its end.
    pub(crate) unreadable: Option<BoardError>,
}

impl Survey {
    /// Checks every board of `source` against `given`, or else against what `problem_of` makes of its size.
    pub(crate) fn take<E: From<Error>>(
        reader: BoardReader,
        source: impl Read,
        given: Option<Problem>,
        problem_of: impl Fn(u32) -> Result<Problem, E>,
        context: &Context,
    ) -> Result<Self, E> {
        let reader = BoardReader { size: given.as_ref().map(Problem::size), ..reader };
        let problems = given.into_iter().map(|problem| (problem.size(), problem)).collect();
        let (mut survey, mut outcome) = (Self { problems, ..Self::default() }, Ok(()));
        let mut take = |board: Board| -> Result<(), E> {
            context.check()?;
            if let Entry::Vacant(entry) = survey.problems.entry(board.size) {
                entry.insert(problem_of(board.size)?);
            }
            Ok(survey.add(board)?)
        };
        let read = reader.read(source, &mut |board| {
            outcome = take(board);
            if outcome.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
        });
        outcome?;
        context.check()?;
        match read {
            Ok(passed_over) => survey.passed_over = passed_over,
            Err(error) => survey.unreadable = Some(error),
        }
        survey.repeats = survey.seen.repeats()?;
        if let Some([[repeat, line], [original, original_line]]) = survey.repeats.first {
            survey.findings +=
                &format!("board {repeat}, line {line}: it repeats board {original}, line {original_line}\n");
        }
        survey.findings += if survey.has_partial { PARTIAL } else { "" };
        Ok(survey)
    }

    fn add(&mut self, Board { place, size, way, columns }: Board) -> Result<(), Error> {
        self.read += 1;
        let (number, problem) = (self.read, &self.problems[&size]);
        match columns.map(|columns| (columns, Validator::new(problem).check(columns))) {
            Ok((columns, Ok(()))) => _ = self.seen.add(columns, way, [number, place.line])?,
            Ok((columns, Err(flaw))) => {
                let picture =
                    if self.invalid == 0 { draw::flaw(problem, columns, &flaw) } else { String::new() };
                self.reject(|| format!("board {number}, {place}: {flaw}\n{picture}"));
            }
            Err(fault) => {
                self.has_partial |= matches!(fault, Fault::Partial(_));
                self.reject(|| format!("board {number}, {fault}\n"));
            }
        }
        Ok(())
    }

    fn reject(&mut self, describe: impl FnOnce() -> String) {
        self.invalid += 1;
        if self.invalid <= DESCRIBED {
            self.findings += &describe();
        } else if self.invalid == DESCRIBED + 1 {
            self.findings += "(further invalid boards are only counted)\n";
        }
    }

    /// `None` if the file has every solution of `problem`.
    pub(crate) fn missing(
        &self,
        problem: &Problem,
        registry: &Registry,
        context: &Context,
    ) -> Result<Option<Gap>, Error> {
        let total = Truth::new(problem.clone()).within(STEPS).count(context);
        let example = match total {
            Some(total) if total == u128::from(self.distinct(problem)) => None,
            Some(_) => Some(self.search(problem, registry, context)?.unwrap_or_default()),
            // The counts are published as far as anyone has been able to count, let alone list.
            None if problem.is_free() => Some(String::new()),
            None => self.search(problem, registry, context)?,
        };
        Ok(example.map(|example| Gap { total, example }))
    }

    /// The [example](Gap::example) of a missing solution, if a strategy finds that there is one. It never goes
    /// past one more solution than the file has.
    fn search(
        &self,
        problem: &Problem,
        registry: &Registry,
        context: &Context,
    ) -> Result<Option<String>, Error> {
        let distinct = u128::from(self.distinct(problem));
        let show =
            |columns: &[u32]| format!("this solution is missing:\n{}", draw::board(problem, columns, &[]));
        if distinct == 0 {
            let found = Auto::choose(registry, Request::Any, problem, context)?
                .ask(|solver| solver.find_any(problem, context))
                .0?;
            return Ok(found.map(|solution| show(solution.columns())));
        }
        let (mut listed, mut gap): (u128, Option<String>) = (0, None);
        Auto::choose(registry, Request::List, problem, context)?.solver.solve(
            problem,
            context,
            &mut |columns| {
                listed += 1;
                gap = match self.seen.contains(columns) {
                    Some(present) => (!present).then(|| show(columns)),
                    None => (listed > distinct).then(String::new),
                };
                if gap.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
            },
        )?;
        Ok(gap)
    }

    /// The number of different solutions of `problem` in the file.
    pub(crate) fn distinct(&self, problem: &Problem) -> u64 {
        self.repeats.distinct.get(&problem.size()).copied().unwrap_or(0)
    }

    /// The number of boards, without those that only show another in a second form.
    pub(crate) fn boards(&self) -> u64 {
        self.repeats.distinct.values().sum::<u64>() + self.repeats.count + self.invalid
    }

    /// The number of boards that show another in a second form.
    pub(crate) fn shown_again(&self) -> u64 {
        self.read - self.boards()
    }
}
