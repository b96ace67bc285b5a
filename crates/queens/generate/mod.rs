//! Random instances that anyone can make again from their seed.

mod families;
mod puzzle;
mod random;
mod series;

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use queens_core::{Context, Error, Problem, Solution, Solver};
use queens_formats::Label;
use queens_oracle::published;
use queens_sys::text::counted;

use self::series::Series;
use crate::Bitcover;

/// The open squares that each row and column keeps in the published sets.
const OPEN_SQUARES: u32 = 4;

/// The kind of instance that a [`Generator`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Family {
    /// Queens that do not attack each other
    Completion,
    /// Blocked squares
    Blocked,
    /// Excluded diagonals
    Diagonals,
    /// Queens that leave exactly one solution, and of which none can be removed
    Puzzle,
}

impl Family {
    /// What its instances have a number of.
    fn singular(self) -> &'static str {
        match self {
            Self::Completion | Self::Puzzle => "queen",
            Self::Blocked => "square",
            Self::Diagonals => "diagonal",
        }
    }

    #[doc(hidden)]
    pub fn plural(self) -> String {
        format!("{}s", self.singular())
    }

    /// Whether each row and column must keep some open squares.
    #[doc(hidden)]
    pub fn keeps_squares(self) -> bool {
        matches!(self, Self::Blocked | Self::Diagonals)
    }

    fn largest_size(self) -> u32 {
        if self == Self::Puzzle { 64 } else { 10_000 }
    }
}

/// Makes random instances as `queens generate` does. One seed gives the same instances in every release and on
/// every machine.
///
/// ```
/// use queens::{Context, Family, Generator};
///
/// let generator = Generator::new(Family::Diagonals, 12..=12).with_constraints(5..=6).with_count(10);
/// let problems = generator.run(&Context::new().with_seed(1))?;
/// assert_eq!(problems.len(), 20);
/// assert_eq!(problems[0].excluded_diagonals().len(), 5);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    family: Family,
    sizes: RangeInclusive<u32>,
    constraints: Option<RangeInclusive<u32>>,
    count: u32,
    open_squares: u32,
}

impl Generator {
    /// One instance of `family` for each of these sizes.
    pub fn new(family: Family, sizes: RangeInclusive<u32>) -> Self {
        Self { family, sizes, constraints: None, count: 1, open_squares: OPEN_SQUARES }
    }

    /// Instances with each of these numbers of queens, squares or diagonals. Only a puzzle can do without, and
    /// then has any number.
    #[must_use]
    pub fn with_constraints(self, numbers: RangeInclusive<u32>) -> Self {
        Self { constraints: Some(numbers), ..self }
    }

    /// This many instances for each size and each number of constraints.
    #[must_use]
    pub fn with_count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// Blocked squares and excluded diagonals leave this many open squares in each row and column, in place of 4.
    #[must_use]
    pub fn with_open_squares(self, open_squares: u32) -> Self {
        Self { open_squares, ..self }
    }

    /// The instances that the seed of `context` gives, by size and then by number of constraints. It is an error
    /// if the board has no room for that many.
    pub fn run(&self, context: &Context) -> Result<Vec<Problem>, Error> {
        let mut problems: Vec<Problem> = Vec::new();
        self.each(context, |problem, _| {
            problems.push(problem);
            Ok::<(), Error>(())
        })?;
        Ok(problems)
    }

    /// Hands each instance to `visit` as soon as it is made.
    #[doc(hidden)]
    pub fn each<E: From<Error>>(
        &self,
        context: &Context,
        mut visit: impl FnMut(Problem, Label) -> Result<(), E>,
    ) -> Result<(), E> {
        self.each_series(context, |mut series| {
            (0..self.count).try_for_each(|_| {
                series.next(context).map_err(E::from).and_then(|(it, label)| visit(it, label))
            })
        })
    }

    /// The instances for a sheet, where no puzzle may give another away: one with the answer of an earlier one makes
    /// way for the next of its series. With them comes the count that gives them all, and each has its place, from 1,
    /// among the instances of that count.
    #[doc(hidden)]
    pub fn for_a_sheet(&self, context: &Context) -> Result<(Vec<(u64, Problem)>, u64), Error> {
        let is_puzzle = self.family == Family::Puzzle;
        let wanted = u128::from(self.count) * self.constraints.clone().map_or(1, Iterator::count) as u128;
        for n in self.sizes.clone().filter(|_| is_puzzle) {
            if let Some(total) = published::total(n).filter(|total| (1..wanted).contains(total)) {
                return Err(Error::BadInput(format!(
                    "no two puzzles of a sheet have one answer, and n = {n} has only {}; ask for fewer",
                    counted(total as usize, "solution")
                )));
            }
        }
        let mut answers: HashSet<Option<Solution>> = HashSet::new();
        let mut all: Vec<Vec<(u64, Problem)>> = Vec::new();
        self.each_series(context, |mut series| {
            let mut kept: Vec<(u64, Problem)> = Vec::new();
            while kept.len() < self.count as usize {
                let (problem, _) = series.next(context)?;
                if !is_puzzle || answers.insert(Bitcover.find_any(&problem, context)?) {
                    kept.push((series.made, problem));
                }
            }
            all.push(kept);
            Ok::<(), Error>(())
        })?;
        let count = all.iter().flatten().map(|(made, _)| *made).max().unwrap_or(0);
        let placed = |(index, kept): (u64, Vec<(u64, Problem)>)| {
            kept.into_iter().map(move |(made, problem)| (index * count + made, problem))
        };
        Ok(((0..).zip(all).flat_map(placed).collect(), count))
    }

    /// Hands `visit` the series of each size and each number of constraints.
    fn each_series<E: From<Error>>(
        &self,
        context: &Context,
        mut visit: impl FnMut(Series) -> Result<(), E>,
    ) -> Result<(), E> {
        let family = self.family;
        if self.constraints.is_none() && family != Family::Puzzle {
            return Err(
                Error::BadInput(format!("say how many {} the instances have", family.plural())).into()
            );
        }
        let numbers = self.constraints.clone().unwrap_or(0..=0);
        if self.sizes.is_empty() || numbers.is_empty() {
            return Ok(());
        }
        let series = |n: u32, number: u32| {
            let number: Option<u64> = self.constraints.as_ref().map(|_| number.into());
            Series::new(family, n, number, self.open_squares, context.seed())
        };
        // The extremes come first, so that a range that cannot be served leaves no half of a file.
        let ends = |n: &u32| [(*n, *numbers.start()), (*n, *numbers.end())];
        let extremes: BTreeSet<(u32, u32)> =
            [self.sizes.start(), self.sizes.end()].into_iter().flat_map(ends).collect();
        for (n, number) in extremes.into_iter().skip(1) {
            series(n, number)?.next(context)?;
        }
        for n in self.sizes.clone() {
            for number in numbers.clone() {
                visit(series(n, number)?)?;
            }
        }
        Ok(())
    }
}
