//! The instances of one family, size and number of constraints.

use std::collections::HashSet;

use queens_core::{Context, Error, Problem};
use queens_formats::{Label, Parameter};
use queens_sys::text::counted;

use super::random::Random;
use super::{Family, families, puzzle};

/// The most constraints of one instance.
const MOST_CONSTRAINTS: u64 = 1_000_000;
/// A draw may get stuck short of the number wanted. An instance gets draws that cost about this much in
/// all, which is a second or so, and at least three.
const PATIENCE: u64 = 20_000_000;

pub(super) struct Series {
    family: Family,
    n: u32,
    /// The number of constraints. A puzzle may have any.
    with: Option<u64>,
    /// The open squares that each row and column keeps.
    keep: u32,
    seed: u64,
    pub(super) made: u64,
    /// The puzzles so far, since none may come twice.
    puzzles: HashSet<Problem>,
}

impl Series {
    pub(super) fn new(
        family: Family,
        n: u32,
        with: Option<u64>,
        keep: u32,
        seed: u64,
    ) -> Result<Self, Error> {
        let (side, noun) = (u64::from(n), family.plural());
        let most = match family {
            Family::Completion | Family::Puzzle => side,
            Family::Blocked => side * side.saturating_sub(keep.into()),
            Family::Diagonals => (4 * side).saturating_sub(2),
        };
        let why = match with {
            _ if !(1..=family.largest_size()).contains(&n) => {
                format!("{family} takes n from 1 to {}, not {n}", family.largest_size())
            }
            _ if family == Family::Puzzle && matches!(n, 2 | 3) => {
                format!("n = {n} has no solution, so it has no puzzle")
            }
            Some(with) if with > most && family == Family::Blocked => {
                format!(
                    "n = {n} has room for {most} blocked squares while each row keeps {keep} open, not for {with}"
                )
            }
            Some(with) if with > most => {
                format!("n = {n} has room for {most} {noun} at most, not for {with}")
            }
            Some(with) if with > MOST_CONSTRAINTS => {
                format!("an instance may have {MOST_CONSTRAINTS} {noun}, not {with}")
            }
            _ => return Ok(Self { family, n, with, keep, seed, made: 0, puzzles: HashSet::new() }),
        };
        Err(Error::BadInput(why))
    }

    /// The next instance. Its stream depends on its number and not on `with`, so a longer series starts
    /// with the shorter one, and an instance mostly holds the one with a constraint fewer.
    pub(super) fn next(&mut self, context: &Context) -> Result<(Problem, Label), Error> {
        self.made += 1;
        let Self { family, n, with, keep, seed, made, .. } = *self;
        let mut random = Random::new(&[seed, n.into(), made]);
        let (wanted, free) = (with.unwrap_or(0) as usize, Problem::new(n));
        let side = u64::from(n.max(8));
        let cost = match family {
            Family::Completion => 20 * side,
            Family::Puzzle => 3 * side.pow(3),
            _ => 4 * side.pow(2),
        };
        let (draws, mut fewest, mut most) = ((PATIENCE / cost).max(3), u64::MAX, 0);
        for _ in 0..draws {
            context.check()?;
            let problem = match family {
                Family::Completion => free.clone().with_queens(families::queens(n, wanted, &mut random)),
                Family::Blocked => free.clone().with_blocked(families::blocked(n, wanted, keep, &mut random)),
                Family::Diagonals => {
                    free.clone().with_excluded_diagonals(families::diagonals(n, wanted, keep, &mut random))
                }
                Family::Puzzle => free.clone().with_queens(puzzle::givens(n, &mut random, context)?),
            }?;
            let number = (problem.queens().len()
                + problem.blocked().len()
                + problem.excluded_diagonals().len()) as u64;
            if with.is_none_or(|with| with == number)
                && (family != Family::Puzzle || self.puzzles.insert(problem.clone()))
            {
                return Ok((problem, self.label(number)));
            }
            (fewest, most) = (fewest.min(number), most.max(number));
        }
        let with = with
            .map(|with| format!(" with {}", counted(with as usize, family.singular())))
            .unwrap_or_default();
        Err(Error::BadInput(match family {
            Family::Puzzle if made > 1 => {
                format!("only {} different puzzles of n = {n}{with} turned up; ask for fewer", made - 1)
            }
            Family::Puzzle => {
                format!("no puzzle of n = {n}{with} turned up; {draws} draws had from {fewest} to {most}")
            }
            _ => {
                let rule = family
                    .keeps_squares()
                    .then(|| format!(", while each row and column keeps {keep} open squares"));
                format!(
                    "no instance of n = {n}{with} turned up; in {draws} draws there was room for {most} at most{}",
                    rule.unwrap_or_default()
                )
            }
        }))
    }

    fn label(&self, number: u64) -> Label {
        let Self { family, n, keep, seed, made, .. } = *self;
        let with = self.with.map(|with| format!("-{with}")).unwrap_or_default();
        let keep = family.keeps_squares().then(|| ("keep", u64::from(keep).into()));
        let parameters = [
            ("family", Parameter::Text(family.to_string())),
            (&family.plural(), number.into()),
            ("seed", seed.into()),
        ];
        Label {
            name: Some(format!("{family}-{n}{with}-seed{seed}-{made}")),
            parameters: parameters
                .into_iter()
                .chain(keep)
                .map(|(name, value)| (name.to_owned(), value))
                .collect(),
        }
    }
}
