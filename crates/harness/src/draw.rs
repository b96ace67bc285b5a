//! Boards as text, with the problem's constraints shown and chosen squares in brackets.
//!
//! ```text
//!    0  1  2  3
//! 0  . [Q] .  .
//! 1  .  .  #  Q
//! 2  Q  .  .  .
//! 3  . [Q] .  .
//! # blocked square
//! ```

use std::collections::BTreeSet;

use queens_core::{Diagonal, Problem, Square};

use queens_oracle::validate::Flaw;

/// A board up to this size is drawn whole. A larger one shows what surrounds the marked squares.
const LARGEST_WHOLE: u32 = 32;
/// How many rows and columns are shown on each side of a marked square.
const MARGIN: u32 = 2;
/// How much of a large board is shown when nothing is marked.
const CORNER: u32 = 12;

const LEGEND: [(char, &str); 4] = [
    ('F', "fixed queen"),
    ('f', "fixed queen, missing"),
    ('#', "blocked square"),
    ('x', "excluded diagonal"),
];

/// The board whose queens are in these `columns`, top row first, with `marked` squares in brackets.
/// It may have too few or too many rows; with none, it is the problem alone. Every line ends with a line break.
pub fn board(problem: &Problem, columns: &[u32], marked: &[Square]) -> String {
    let height = problem.size().max(u32::try_from(columns.len()).unwrap_or(u32::MAX));
    drawn(problem, height, marked, |square| symbol(problem, columns, square))
}

/// The same of a free board with any number of `queens` in a row.
pub fn queens(problem: &Problem, queens: &[Square], marked: &[Square]) -> String {
    drawn(problem, problem.size(), marked, |square| if queens.contains(&square) { 'Q' } else { '.' })
}

fn drawn(problem: &Problem, height: u32, marked: &[Square], symbol: impl Fn(Square) -> char) -> String {
    if height == 0 {
        return "(the empty board)\n".to_owned();
    }
    let shown_rows = shown(height, marked.iter().map(|square| square.row()));
    let shown_columns = shown(problem.size(), marked.iter().map(|square| square.column()));
    let label = |index: &Option<u32>| index.map_or_else(|| "…".to_owned(), |index| index.to_string());
    let widest = |indices: &[Option<u32>]| indices.iter().map(|index| label(index).chars().count()).max();
    let row_width = widest(&shown_rows).unwrap_or(1);
    let cell_width = widest(&shown_columns).unwrap_or(1).max(2) + 1;
    let line = |title: String, cells: Vec<String>| -> String {
        let cells: String = cells.iter().map(|cell| format!("{cell:>cell_width$}")).collect();
        format!("{}\n", format!("{title:>row_width$} {cells}").trim_end())
    };

    let mut used: BTreeSet<char> = BTreeSet::new();
    let mut text = line(String::new(), shown_columns.iter().map(|column| label(column) + " ").collect());
    for row in &shown_rows {
        let cells = shown_columns.iter().map(|column| {
            let Some(square) = row.zip(*column).map(Square::from) else { return String::new() };
            let symbol = symbol(square);
            used.insert(symbol);
            if marked.contains(&square) { format!("[{symbol}]") } else { format!("{symbol} ") }
        });
        text += &line(label(row), cells.collect());
    }
    let legend = LEGEND.iter().filter(|(symbol, _)| used.contains(symbol));
    let legend: Vec<String> = legend.map(|(symbol, meaning)| format!("{symbol} {meaning}")).collect();
    if !legend.is_empty() {
        text += &(legend.join("   ") + "\n");
    }
    text
}

/// The [`board`] with the squares that `flaw` speaks of in brackets.
pub fn flaw(problem: &Problem, columns: &[u32], flaw: &Flaw) -> String {
    board(problem, columns, &flaw.squares())
}

/// The rows or columns to show, out of `size`. `None` stands for those left out in between.
fn shown(size: u32, marked: impl Iterator<Item = u32>) -> Vec<Option<u32>> {
    if size <= LARGEST_WHOLE {
        return (0..size).map(Some).collect();
    }
    let around = |index: u32| index.saturating_sub(MARGIN)..=index.saturating_add(MARGIN).min(size - 1);
    let mut kept: BTreeSet<u32> = marked.flat_map(around).collect();
    if kept.is_empty() {
        kept.extend(0..CORNER);
    }
    let (mut indices, mut next): (Vec<Option<u32>>, u32) = (Vec::new(), 0);
    for index in kept {
        indices.extend((index > next).then_some(None));
        indices.push(Some(index));
        next = index + 1;
    }
    indices.extend((next < size).then_some(None));
    indices
}

/// Whether `square` is blocked or on an excluded diagonal.
pub fn is_crossed_out(problem: &Problem, square: Square) -> bool {
    let (row, column, n) = (u64::from(square.row()), u64::from(square.column()), u64::from(problem.size()));
    let diagonals = [Diagonal::Sum(row + column), Diagonal::Difference(row + n - 1 - column)];
    problem.blocked().binary_search(&square).is_ok()
        || diagonals.iter().any(|diagonal| problem.excluded_diagonals().binary_search(diagonal).is_ok())
}

fn symbol(problem: &Problem, columns: &[u32], square: Square) -> char {
    let has_queen = columns.get(square.row() as usize) == Some(&square.column());
    match (has_queen, problem.queens().binary_search(&square).is_ok()) {
        (true, true) => 'F',
        (false, true) if columns.is_empty() => 'F',
        (true, false) => 'Q',
        (false, true) => 'f',
        _ if problem.blocked().binary_search(&square).is_ok() => '#',
        _ if is_crossed_out(problem, square) => 'x',
        _ => '.',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use queens_oracle::validate::Validator;

    fn drawn(problem: &Problem, columns: &[u32]) -> String {
        flaw(problem, columns, &Validator::new(problem).check(columns).unwrap_err())
    }

    #[test]
    fn marks_the_attacking_pair_among_the_constraints() {
        let problem = Problem::new(4).with_blocked([(1, 2)]).unwrap().with_queens([(2, 0), (3, 2)]).unwrap();
        let problem = problem.with_excluded_diagonals([Diagonal::Difference(0)]).unwrap();
        let expected = [
            "   0  1  2  3",
            "0  . [Q] .  x",
            "1  .  .  #  Q",
            "2  F  .  .  .",
            "3  . [Q] f  .",
            "F fixed queen   f fixed queen, missing   # blocked square   x excluded diagonal",
        ];
        assert_eq!(drawn(&problem, &[1, 3, 0, 1]).lines().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn crops_a_huge_board_around_the_marked_squares() {
        let marked = [Square::new(0, 500_000), Square::new(999_999, 500_000)];
        let text = board(&Problem::new(1_000_000), &vec![500_000; 1_000_000], &marked);
        assert_eq!((text.lines().count(), text.matches("[Q]").count()), (8, 2), "{text}");
    }

    #[test]
    fn draws_boards_that_do_not_fit_the_problem() {
        assert_eq!(drawn(&Problem::new(2), &[0]), "   0  1\n0  Q  .\n1  .  .\n");
        assert_eq!(drawn(&Problem::new(0), &[0]).lines().count(), 2);
        assert!(drawn(&Problem::new(40), &[u32::MAX; 40]).contains('…'));
    }
}
