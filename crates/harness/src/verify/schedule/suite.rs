//! Which problems are put to the solvers. The boards that a solver must finish come first.

use std::sync::Arc;

use fastrand::Rng;
use queens_core::Constraint::{self, BlockedSquares, ExcludedDiagonals, FixedQueens};
use queens_core::{Problem, Task};
use queens_oracle::{boards, published};

use super::Schedule;
use super::limits::{ESSENTIAL, LARGEST_FOUND, LARGEST_REQUIRED, LARGEST_TRIED};
use crate::Instance;
use crate::program::Contract;
use crate::verify::case::{Case, Origin};

/// Sizes at which the n columns or the 2n − 1 diagonals outgrow a word of 16, 32, 64 or 128 bits.
const WORD_EDGES: [u32; 19] = [15, 16, 17, 18, 24, 28, 31, 32, 33, 34, 48, 63, 64, 65, 66, 96, 127, 128, 129];

/// Each kind comes alone too, for the solvers that honour only some.
const MIXES: [&[Constraint]; 9] = [
    &[FixedQueens],
    &[FixedQueens],
    &[BlockedSquares],
    &[BlockedSquares],
    &[ExcludedDiagonals],
    &[ExcludedDiagonals],
    &[FixedQueens, BlockedSquares],
    &[BlockedSquares, ExcludedDiagonals],
    Constraint::ALL,
];

/// The `targets` with constrained boards of their sizes, or the standard suite if there are none.
pub(crate) fn cases(targets: &[Instance], seed: u64) -> Vec<Arc<Case>> {
    let mut random = Rng::with_seed(seed);
    let cases = if targets.is_empty() { standard(&mut random) } else { around(targets, &mut random) };
    cases.into_iter().map(Arc::new).collect()
}

impl Schedule {
    /// The problems of the `suite` that are meant for the solver, in their order.
    pub(crate) fn cases(&self, suite: &[Arc<Case>], seed: u64) -> Vec<Arc<Case>> {
        let mut cases =
            self.contract.as_ref().map_or_else(|| suite.to_vec(), |it| self.fitted(it, suite, seed));
        if self.capabilities.is_incomplete() {
            // It fails on every run there, so a fault in how it fails would look like one of tiny boards.
            cases.sort_by_key(|case| case.problem().is_free() && matches!(case.problem().size(), 2 | 3));
        }
        cases
    }

    fn fitted(&self, contract: &Contract, suite: &[Arc<Case>], seed: u64) -> Vec<Arc<Case>> {
        let mut cases = match contract.only_size {
            _ if self.scope.has_targets => suite.to_vec(),
            Some(n) => of_one_size(n, seed),
            None => {
                let last =
                    if self.capabilities.does(Task::Count) { published::LARGEST } else { LARGEST_FOUND };
                let bonus =
                    (LARGEST_TRIED + 1..=last).map(|n| Arc::new(Case::new(Problem::new(n), Origin::Bonus)));
                suite.iter().filter(|case| case.origin != Origin::Bonus).cloned().chain(bonus).collect()
            }
        };
        let takes_constraints = Constraint::ALL.iter().any(|&kind| self.capabilities.honours(kind));
        cases.retain(|case| {
            let (n, is_free) = (case.problem().size(), case.problem().is_free());
            match (contract.only_size, contract.meant_up_to) {
                // The other part of the program takes the sizes that this one does not.
                (Some(size), _) if contract.is_helper => n == size && (is_free || takes_constraints),
                (None, None) if contract.is_helper => is_free && ESSENTIAL.contains(&n),
                _ if is_free || self.scope.has_targets && !self.scope.is_quick => true,
                (None, _) if self.scope.is_quick => takes_constraints && n == *ESSENTIAL.start() + 1,
                // Its judge would not send a larger board.
                (_, last) => last.is_none_or(|last| takes_constraints && n <= last),
            }
        });
        cases
    }
}

fn of_one_size(n: u32, seed: u64) -> Vec<Arc<Case>> {
    let free = Case::new(Problem::new(n), Origin::Target(None));
    let walled = Case::new(boards::walled(n), Origin::Core);
    let others = companions(n, &mut Rng::with_seed(seed));
    [free].into_iter().chain(others).chain([walled]).map(Arc::new).collect()
}

fn standard(random: &mut Rng) -> Vec<Case> {
    let free = |origin: Origin| move |n: u32| Case::new(Problem::new(n), origin);
    let mut cases: Vec<Case> = (0..=LARGEST_REQUIRED).map(free(Origin::Core)).collect();
    cases.extend((1..=LARGEST_REQUIRED).flat_map(|n| constrained(n, random)));
    cases.extend(WORD_EDGES.into_iter().flat_map(|n| nearly_full(n, random)));
    for n in LARGEST_REQUIRED + 1..=LARGEST_TRIED {
        cases.push(free(Origin::Further)(n));
        cases.push(Case::new(boards::random(n, Constraint::ALL, random), Origin::Further));
    }
    cases.extend((LARGEST_TRIED + 1..=70).chain(127..=130).chain([1000]).map(free(Origin::Bonus)));
    cases
}

fn around(targets: &[Instance], random: &mut Rng) -> Vec<Case> {
    let case = |(index, target): (usize, &Instance)| {
        Case::expecting(target.problem.clone(), Origin::Target(Some(index)), target.expected)
    };
    let mut cases: Vec<Case> = targets.iter().enumerate().map(case).collect();
    cases.sort_by_key(|case| case.problem().size());
    let free = cases.iter().filter(|case| case.problem().is_free());
    let mut sizes: Vec<u32> = free.map(|case| case.problem().size()).collect();
    sizes.dedup();
    cases.extend(sizes.into_iter().flat_map(|n| companions(n, random)));
    cases
}

/// The constrained boards that go with the free board of size `n`.
fn companions(n: u32, random: &mut Rng) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    if (1..=LARGEST_REQUIRED).contains(&n) {
        cases.extend(constrained(n, random));
    } else if n > LARGEST_REQUIRED && published::total(n).is_some() {
        cases.extend([(); 2].map(|()| Case::new(boards::lightly_blocked(n, random), Origin::Further)));
    }
    if (WORD_EDGES[0]..=WORD_EDGES[WORD_EDGES.len() - 1]).contains(&n) {
        cases.extend(nearly_full(n, random));
    }
    cases
}

fn constrained(n: u32, random: &mut Rng) -> Vec<Case> {
    let mut problems: Vec<Problem> = MIXES.iter().map(|kinds| boards::random(n, kinds, random)).collect();
    if n == 5 || n == 8 {
        problems.extend(boards::degenerate(n, random));
    }
    problems.retain(|problem| !problem.is_free());
    problems.into_iter().map(|problem| Case::new(problem, Origin::Core)).collect()
}

fn nearly_full(n: u32, random: &mut Rng) -> Vec<Case> {
    boards::nearly_full(n, random).into_iter().map(|problem| Case::new(problem, Origin::NearlyFull)).collect()
}
