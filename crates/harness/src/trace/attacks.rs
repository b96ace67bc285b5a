//! Who attacks whom among a few queens.

use queens_core::Square;

/// The first of the `queens` that shares a line with another `square`, and the name of that line.
pub fn attacker(queens: &[Square], square: Square) -> Option<(Square, &'static str)> {
    queens.iter().filter(|&&queen| queen != square).find_map(|&queen| {
        match (queen.row().abs_diff(square.row()), queen.column().abs_diff(square.column())) {
            (0, _) => Some((queen, "row")),
            (_, 0) => Some((queen, "column")),
            (down, across) => (down == across).then_some((queen, "diagonal")),
        }
    })
}

/// Whether no two of the `queens` attack each other.
pub(super) fn is_peaceful(queens: &[Square]) -> bool {
    (1..queens.len()).rev().all(|index| attacker(&queens[..index], queens[index]).is_none())
}

/// The column of each of these `queens`, top row first.
pub(super) fn columns_of(queens: &[Square]) -> Vec<u32> {
    let mut queens = queens.to_vec();
    queens.sort_unstable();
    queens.dedup();
    queens.iter().map(|queen| queen.column()).collect()
}
