//! Seeded problems that no table lists.

use fastrand::Rng;
use queens_core::{Constraint, Diagonal, Problem, Square};

/// One constraint of a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Queen(Square),
    Block(Square),
    Exclude(Diagonal),
}

/// The constraints of `problem`, one by one.
pub fn rules_of(problem: &Problem) -> Vec<Rule> {
    let queens = problem.queens().iter().copied().map(Rule::Queen);
    let blocked = problem.blocked().iter().copied().map(Rule::Block);
    queens.chain(blocked).chain(problem.excluded_diagonals().iter().copied().map(Rule::Exclude)).collect()
}

/// The board of size `n` under those `rules` that fit on it.
pub fn with_rules(n: u32, rules: impl IntoIterator<Item = Rule>) -> Problem {
    let (mut queens, mut blocked, mut excluded) = (Vec::new(), Vec::new(), Vec::new());
    let fits = |square: Square| square.row() < n && square.column() < n;
    for rule in rules {
        match rule {
            Rule::Queen(square) if fits(square) => queens.push(square),
            Rule::Block(square) if fits(square) => blocked.push(square),
            Rule::Exclude(diagonal) if diagonal.index() + 1 < 2 * u64::from(n) => excluded.push(diagonal),
            _ => {}
        }
    }
    (Problem::new(n).with_queens(queens))
        .and_then(|problem| problem.with_blocked(blocked)?.with_excluded_diagonals(excluded))
        .expect("every rule fits")
}

/// Every constraint of one kind that a board of size `n` can have.
pub fn every_rule(n: u32, kind: Constraint) -> Vec<Rule> {
    let squares = (0..n).flat_map(|row| (0..n).map(move |column| Square::new(row, column)));
    match kind {
        Constraint::FixedQueens => squares.map(Rule::Queen).collect(),
        Constraint::BlockedSquares => squares.map(Rule::Block).collect(),
        _ => (0..(2 * u64::from(n)).saturating_sub(1))
            .flat_map(|index| [Diagonal::Sum(index), Diagonal::Difference(index)].map(Rule::Exclude))
            .collect(),
    }
}

/// A board with a few constraints of each of these kinds. Most are built around a solution, since
/// blind constraints usually leave none, and a solver that finds nothing would pass.
pub fn random(n: u32, kinds: &[Constraint], random: &mut Rng) -> Problem {
    let planted = if random.u8(..4) == 0 { None } else { solution(n, random) };
    let mut rules: Vec<Rule> = Vec::new();
    for &kind in kinds {
        let mut choices = every_rule(n, kind);
        choices.retain(|&rule| planted.as_ref().is_none_or(|columns| obeys(columns, rule)));
        let most = match kind {
            Constraint::FixedQueens => n / 4 + 1,
            Constraint::BlockedSquares => 2 * n,
            _ => n / 2 + 1,
        };
        let number = random.usize(1..=most.max(1) as usize);
        rules.extend(random.choose_multiple(choices, number));
    }
    with_rules(n, rules)
}

/// Three blocked squares: enough to rule out tables and symmetry, and nearly the whole search.
pub fn lightly_blocked(n: u32, random: &mut Rng) -> Problem {
    with_rules(n, random.choose_multiple(every_rule(n, Constraint::BlockedSquares), 3))
}

/// The top row and the left column blocked. A search by rows or by columns sees at once that there is no
/// solution, and a solver that ignores blocked squares gives one.
pub fn walled(n: u32) -> Problem {
    with_rules(n, (0..n).flat_map(|index| [Square::new(0, index), Square::new(index, 0)]).map(Rule::Block))
}

/// Boards whose constraints contradict each other or leave nothing to search. `n` is at least 4.
pub fn degenerate(n: u32, random: &mut Rng) -> Vec<Problem> {
    let (last, middle) = (n - 1, n / 2);
    let queen = |row: u32, column: u32| Rule::Queen(Square::new(row, column));
    let block = |row: u32, column: u32| Rule::Block(Square::new(row, column));
    let columns = solution(n, random).unwrap_or_default();
    let (top, bottom) = (columns[0], columns[last as usize]);
    let cases: [Vec<Rule>; 10] = [
        vec![queen(0, top), queen(0, last - top)],
        vec![queen(0, top), queen(0, (top + 1) % n)],
        vec![queen(0, top), queen(last, top)],
        vec![queen(0, 1), queen(last - 1, last)],
        vec![queen(1, last), queen(last, 1)],
        vec![queen(last, bottom), block(last, bottom)],
        vec![queen(0, top), Rule::Exclude(Diagonal::Sum(top.into()))],
        (0..n).map(|column| block(middle, column)).collect(),
        (0..n).map(|row| block(row, middle)).collect(),
        (0..).zip(&columns).map(|(row, &column)| queen(row, column)).collect(),
    ];
    cases.into_iter().map(|rules| with_rules(n, rules)).collect()
}

/// Boards of a large size that are quick to search, because most rows have one square left. They
/// use the highest columns and diagonals, where a shift passes the width of a word.
pub fn nearly_full(n: u32, random: &mut Rng) -> Vec<Problem> {
    let Some(mut columns) = solution(n, random) else { return Vec::new() };
    let fixing = |columns: &[u32], is_open: &dyn Fn(u32, u32) -> bool| -> Problem {
        let fixed = (0..).zip(columns).filter(|&(row, &column)| !is_open(row, column));
        with_rules(n, fixed.map(|(row, &column)| Rule::Queen(Square::new(row, column))))
    };
    let is_low = |row: u32| row + 9 >= n;
    let mut blocks = every_rule(n, Constraint::BlockedSquares);
    blocks.retain(|&rule| {
        matches!(rule, Rule::Block(square) if !is_low(square.row())) && obeys(&columns, rule)
    });
    let mut problems = vec![
        fixing(&columns, &|row, _| is_low(row)),
        fixing(&columns, &|row, column| row == 0 || column == 0 || column == n - 1),
        with_rules(n, blocks),
    ];
    // Two rows swapped: the columns still differ, so only a diagonal can tell that this is no solution.
    columns.swap(random.usize(..n as usize / 2), n as usize - 1);
    problems.push(fixing(&columns, &|row, _| row == n / 2));
    problems
}

fn obeys(columns: &[u32], rule: Rule) -> bool {
    let has_queen = |square: Square| columns[square.row() as usize] == square.column();
    let mut queens = (0..).zip(columns.iter().map(|&column| u64::from(column)));
    match rule {
        Rule::Queen(square) => has_queen(square),
        Rule::Block(square) => !has_queen(square),
        Rule::Exclude(Diagonal::Sum(index)) => queens.all(|(row, column)| row + column != index),
        Rule::Exclude(diagonal) => {
            queens.all(|(row, column)| row + columns.len() as u64 - 1 - column != diagonal.index())
        }
    }
}

/// A random solution of the free board: shuffle the columns, then swap pairs of rows unless that
/// adds attacks.
fn solution(n: u32, random: &mut Rng) -> Option<Vec<u32>> {
    if n == 2 || n == 3 {
        return None;
    }
    let attacks = |columns: &[u32], row: usize| -> usize {
        let on_diagonal =
            |&other: &usize| columns[other].abs_diff(columns[row]) as usize == other.abs_diff(row);
        (0..columns.len()).filter(on_diagonal).count() - 1
    };
    let mut columns: Vec<u32> = (0..n).collect();
    loop {
        random.shuffle(&mut columns);
        for _ in 0..=50 * n {
            let Some(row) = (0..columns.len()).find(|&row| attacks(&columns, row) > 0) else {
                return Some(columns);
            };
            for _ in 0..n {
                let other = random.usize(..columns.len());
                let before = attacks(&columns, row) + attacks(&columns, other);
                columns.swap(row, other);
                if attacks(&columns, row) + attacks(&columns, other) > before {
                    columns.swap(row, other);
                }
            }
        }
    }
}
