//! One pass over the boards of a file.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Read;

use queens_core::{Context, Error, Flow, Problem, Registry, Solver};
use queens_formats::Fault;
use queens_harness::draw;
use queens_harness::gate::{Repeats, Seen};
use queens_harness::supervisor::Supervisor;
use queens_oracle::Truth;
use queens_oracle::validate::Validator;
use queens_reading::{Board, BoardError, BoardReader, PassedOver};

use crate::auto::{Auto, Request};
use crate::watcher::{Notice, Watcher};

/// How many invalid boards are described. The rest are counted.
const DESCRIBED: u64 = 10;

/// The steps of the oracle's search that a problem is worth. Past them, a strategy is far quicker.
const STEPS: f64 = 1e7;

const PARTIAL: &str =
    "a board with empty rows is a puzzle: `queens solve` completes it, from a file or from --queen\n";

/// A file of boards, and what is asked of it.
pub struct BoardFile<R> {
    pub name: String,
    pub source: R,
    pub reader: BoardReader,
    /// What every board must solve.
    pub problem: Option<Problem>,
    /// Whether no solution may be missing.
    pub is_complete: bool,
}

/// What a file lacks of one problem.
pub struct Gap {
    pub size: u32,
    /// The number of solutions, if the oracle knows it, and how many of them the file has.
    pub total: Option<u128>,
    pub found: u64,
}

/// What the check of a file found.
#[derive(Default)]
pub struct Checked {
    /// What the boards of each size were checked against.
    pub problems: BTreeMap<u32, Problem>,
    pub invalid: u64,
    /// Among the valid boards.
    pub repeats: Repeats,
    /// `None` if nothing was asked about missing solutions.
    pub gaps: Option<Vec<Gap>>,
    pub passed_over: PassedOver,
    /// Why the file could not be read to its end.
    pub unreadable: Option<BoardError>,
    /// How many were read, with those that repeat others.
    read: u64,
    has_partial: bool,
    /// The valid boards.
    seen: Seen,
    /// What is wrong with the first few invalid boards, as lines.
    findings: String,
}

impl<R: Read + Send + 'static> BoardFile<R> {
    /// Checks every board. If the file has no problem, `problem_of` makes one of each board's size.
    pub fn check<E: From<Error> + Send + 'static>(
        self,
        problem_of: impl Fn(u32) -> Result<Problem, E> + Send + 'static,
        registry: &Registry,
        watcher: &(dyn Watcher + 'static),
        context: &Context,
    ) -> Result<Checked, E> {
        let Self { name, source, reader, problem, is_complete } = self;
        // A pipe may fall silent, or go on for ever with no board, so the reading is supervised like a search.
        let read = move |context: &Context| Ok(Checked::read(reader, source, problem, problem_of, context));
        let supervised = || Supervisor::default().call(context, None, read);
        let mut checked = watcher.watch(format!("checking {name}"), context, supervised)??;
        watcher.note(Notice::Found(checked.findings.clone()));
        let claims_all = if checked.boards() == 0 { checked.denies_solutions() } else { is_complete };
        if checked.unreadable.is_some() || !claims_all {
            return Ok(checked);
        }
        let mut gaps: Vec<Gap> = Vec::new();
        for problem in checked.problems.values() {
            let search = || checked.missing(problem, registry, context);
            if let Some((gap, example)) = watcher.watch("looking for a missing solution", context, search)? {
                watcher.note(Notice::Found(example));
                gaps.push(gap);
            }
        }
        checked.gaps = Some(gaps);
        Ok(checked)
    }
}

impl Checked {
    fn read<E: From<Error>>(
        reader: BoardReader,
        source: impl Read,
        given: Option<Problem>,
        problem_of: impl Fn(u32) -> Result<Problem, E>,
        context: &Context,
    ) -> Result<Self, E> {
        let reader = BoardReader { size: given.as_ref().map(Problem::size), ..reader };
        let problems = given.into_iter().map(|problem| (problem.size(), problem)).collect();
        let (mut checked, mut outcome) = (Self { problems, ..Self::default() }, Ok(()));
        let mut take = |board: Board| -> Result<(), E> {
            context.check()?;
            if let Entry::Vacant(entry) = checked.problems.entry(board.size) {
                entry.insert(problem_of(board.size)?);
            }
            Ok(checked.add(board)?)
        };
        let read = reader.read(source, &mut |board| {
            outcome = take(board);
            if outcome.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
        });
        outcome?;
        context.check()?;
        match read {
            Ok(passed_over) => checked.passed_over = passed_over,
            Err(error) => checked.unreadable = Some(error),
        }
        checked.repeats = checked.seen.repeats()?;
        if let Some([[repeat, line], [original, original_line]]) = checked.repeats.first {
            checked.findings +=
                &format!("board {repeat}, line {line}: it repeats board {original}, line {original_line}\n");
        }
        checked.findings += if checked.has_partial { PARTIAL } else { "" };
        Ok(checked)
    }

    /// A file with no boards claims that there are none only if it is empty or says so.
    fn denies_solutions(&self) -> bool {
        self.passed_over.first.is_none() || queens_reading::denies_solutions(&self.passed_over.text)
    }

    fn add(&mut self, Board { place, size, way, columns }: Board) -> Result<(), Error> {
        self.read += 1;
        let (number, problem) = (self.read, &self.problems[&size]);
        match columns.map(|columns| (columns, Validator::new(problem).check(columns))) {
            Ok((columns, Ok(()))) => self.seen.record(columns, way, [number, place.line])?,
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

    /// `None` if the file has every solution of `problem`. Otherwise lines show a missing one, where that is feasible.
    fn missing(
        &self,
        problem: &Problem,
        registry: &Registry,
        context: &Context,
    ) -> Result<Option<(Gap, String)>, Error> {
        let total = Truth::new(problem.clone()).within(STEPS).count(context);
        let example = match total {
            Some(total) if total == u128::from(self.distinct(problem)) => None,
            Some(_) => Some(self.search(problem, registry, context)?.unwrap_or_default()),
            // The counts are published as far as anyone has been able to count, let alone list.
            None if problem.is_free() => Some(String::new()),
            None => self.search(problem, registry, context)?,
        };
        let gap = Gap { size: problem.size(), total, found: self.distinct(problem) };
        Ok(example.map(|example| (gap, example)))
    }

    /// An example of a missing solution, if a strategy finds that there is one. It never goes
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
    fn distinct(&self, problem: &Problem) -> u64 {
        self.repeats.distinct.get(&problem.size()).copied().unwrap_or(0)
    }

    /// The number of boards, without those that only show another in a second form.
    pub fn boards(&self) -> u64 {
        self.repeats.distinct.values().sum::<u64>() + self.repeats.count + self.invalid
    }

    /// The number of boards that show another in a second form.
    pub fn shown_again(&self) -> u64 {
        self.read - self.boards()
    }
}
