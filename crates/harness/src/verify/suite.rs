//! Which problems are put to the solvers. The boards that a solver must finish come first.

use std::sync::Arc;

use fastrand::Rng;
use queens_core::Constraint::{self, BlockedSquares, ExcludedDiagonals, FixedQueens};
use queens_core::internal::Dossier;
use queens_core::{Capabilities, Problem};

use crate::Instance;
use crate::verify::boards;
use crate::verify::case::{Case, Origin};
use queens_oracle::published;

/// Every solver must pass the free boards up to this size.
pub(crate) const LARGEST_REQUIRED: u32 = 10;
const LARGEST_TRIED: u32 = 12;
/// The first size whose total does not fit in 32 bits.
pub(crate) const FIRST_WIDE_TOTAL: u32 = 19;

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

/// What an outside program is given in place of the `standard` suite: its one size, or no constrained
/// board that its judge would not send.
pub(crate) fn fitted(
    standard: &[Arc<Case>],
    dossier: &Dossier,
    capabilities: &Capabilities,
    seed: u64,
) -> Vec<Arc<Case>> {
    if let Some(n) = dossier.only_size {
        let free = Case::new(Problem::new(n), Origin::Target(None));
        let walled = Case::new(boards::walled(n), Origin::Core);
        let others = companions(n, &mut Rng::with_seed(seed));
        return [free].into_iter().chain(others).chain([walled]).map(Arc::new).collect();
    }
    let takes_constraints = Constraint::ALL.iter().any(|&kind| capabilities.honours(kind));
    let is_meant = |problem: &Problem| {
        problem.is_free()
            || dossier.judged_up_to.is_none_or(|last| takes_constraints && problem.size() <= last)
    };
    standard.iter().filter(|case| is_meant(&case.problem)).cloned().collect()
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
        Case::new(target.problem.clone(), Origin::Target(Some(index))).expecting(target.expected)
    };
    let mut cases: Vec<Case> = targets.iter().enumerate().map(case).collect();
    cases.sort_by_key(|case| case.problem.size());
    let free = cases.iter().filter(|case| case.problem.is_free());
    let mut sizes: Vec<u32> = free.map(|case| case.problem.size()).collect();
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
