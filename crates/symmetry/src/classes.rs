//! Sorts the solutions of a free board by their symmetry, given only how many there are.
//!
//! A *class* is a solution with its rotations and reflections. From n = 2 no reflection leaves a
//! solution unchanged, so a class has 8 members, or 4 if a half turn leaves them unchanged, or 2 if a
//! quarter turn does. The last two kinds are rare, and are searched for. The rest have no symmetry.
//!
//! Measure from the centre of the board. A half turn pairs the queen at (x, y) with one at (−x, −y), so
//! fold the board in four, and a solution becomes a permutation of one quarter. A pair that folds to
//! (x, y) takes the diagonals at distances x + y and |x − y| from the centre: one rising and one falling,
//! and its mirror image takes them the other way round.
//!
//! So let each pair be a link between its two distances. A permutation unfolds to a solution exactly
//! when no distance has more than two links. The links then form chains and rings, and each of those can
//! be mirrored by itself. One permutation with k of them stands for 2^k solutions.

use std::iter;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use queens_runtime::{Flag, Reason, on_threads};

/// The largest board whose distances fit in a word on each side of its middle.
pub const MAX_SIZE: u32 = 32;
/// A set of distances has bits `CENTRE + d` and `CENTRE − d` for each distance d.
const CENTRE: u32 = 32;
/// Below this size the search takes less time than starting a thread.
const THREADED_FROM: u32 = 16;

/// How many classes of each kind the solutions of a free board fall into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classes {
    /// The solutions in all classes.
    pub total: u128,
    /// Classes of 8 solutions (OEIS A260320).
    pub no_symmetry: u128,
    /// Classes of 4 solutions (A260319).
    pub half_turn: u128,
    /// Classes of 2 solutions (A260318). The one solution of n = 0 or 1 is such a class.
    pub quarter_turn: u128,
}

/// Why a total was not sorted into classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsorted {
    /// The board is larger than [`MAX_SIZE`].
    TooLarge,
    /// It does not split into classes, so it is not the number of solutions.
    Impossible,
    /// The flag was raised.
    Stopped(Reason),
}

/// Is told how many pieces of a search are done, and how many there are.
type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

impl Classes {
    /// The classes of the `total` solutions of size `n`. The search runs on `threads`, until `flag` is raised.
    pub fn of(
        n: u32,
        total: u128,
        threads: usize,
        flag: &Flag,
        progress: Progress,
    ) -> Result<Self, Unsorted> {
        if n < 2 {
            return Ok(Self { total, no_symmetry: 0, half_turn: 0, quarter_turn: total });
        }
        if n > MAX_SIZE {
            return Err(Unsorted::TooLarge);
        }
        let [by_half, by_quarter] = unchanged(n, threads, flag, progress)?.map(u128::from);
        let rest =
            total.checked_sub(by_half).filter(|rest| rest.is_multiple_of(8)).ok_or(Unsorted::Impossible)?;
        let (half_turn, quarter_turn) = ((by_half - by_quarter) / 4, by_quarter / 2);
        Ok(Self { total, no_symmetry: rest / 8, half_turn, quarter_turn })
    }

    /// The classes of all kinds: the solutions up to rotation and reflection.
    pub fn unique(self) -> u128 {
        self.no_symmetry + self.half_turn + self.quarter_turn
    }

    /// The solutions that a half turn leaves unchanged.
    pub fn symmetric(self) -> u128 {
        self.total - 8 * self.no_symmetry
    }
}

/// How many solutions a half turn leaves unchanged, and how many of those a quarter turn does.
fn unchanged(n: u32, threads: usize, flag: &Flag, progress: Progress) -> Result<[u64; 2], Unsorted> {
    let side = n / 2;
    // A piece of the search fixes the columns of the first rows, which are the digits of its number.
    let fixed_rows = side / 4;
    let pieces = u64::from(side).pow(fixed_rows);
    let (cursor, sums) = (AtomicU64::new(0), [0, 0].map(AtomicU64::new));
    on_threads(if n < THREADED_FROM { 1 } else { threads }, || {
        let mut search = Search::new(n, flag);
        for piece in iter::repeat_with(|| cursor.fetch_add(1, Relaxed)).take_while(|&piece| piece < pieces) {
            progress(piece, pieces);
            for row in 0..fixed_rows {
                search.allowed[row as usize] = 1 << (piece / u64::from(side).pow(row) % u64::from(side));
            }
            // Distance 0 is a long diagonal, on which a queen would attack its own image.
            if search.fill(0, (1 << side) - 1, 0, 1 << CENTRE).is_break() {
                break;
            }
        }
        for (sum, found) in sums.iter().zip(search.found) {
            sum.fetch_add(found, Relaxed);
        }
    });
    match flag.reason() {
        None => Ok(sums.map(AtomicU64::into_inner)),
        Some(reason) => Err(Unsorted::Stopped(reason)),
    }
}

/// Fills the folded board. Its rows and columns are numbered from the centre outwards.
struct Search<'a> {
    side: u32,
    /// Square (row, column) has the distances row + column + `gap` and |row − column|. An odd board has
    /// a wider gap, since its middle row and column are left to the queen in the centre.
    gap: u32,
    allowed: [u64; MAX_SIZE as usize / 2],
    columns: [u32; MAX_SIZE as usize / 2],
    found: [u64; 2],
    flag: &'a Flag,
}

impl<'a> Search<'a> {
    fn new(n: u32, flag: &'a Flag) -> Self {
        let (allowed, columns) = ([u64::MAX; _], [0; _]);
        Self { side: n / 2, gap: 1 + n % 2, allowed, columns, found: [0, 0], flag }
    }

    /// `free` holds columns, `linked` the distances that have a link, and `full` those that have two.
    fn fill(&mut self, row: u32, free: u64, linked: u64, full: u64) -> ControlFlow<Reason> {
        if row == self.side {
            let solutions = 1 << self.chains();
            self.found[0] += solutions;
            self.found[1] += if self.is_own_transpose() { solutions } else { 0 };
            return self.flag.reason().map_or(ControlFlow::Continue(()), ControlFlow::Break);
        }
        let closed = full >> (CENTRE - row) | full >> (CENTRE + row + self.gap);
        let mut open = free & self.allowed[row as usize] & !closed;
        while open != 0 {
            let column = open.trailing_zeros();
            open &= open - 1;
            self.columns[row as usize] = column;
            let link = self.link(row, column);
            self.fill(row + 1, free ^ 1 << column, linked | link, full | linked & link)?;
        }
        ControlFlow::Continue(())
    }

    fn link(&self, row: u32, column: u32) -> u64 {
        let both_sides = |distance: u32| -> u64 { 1 << (CENTRE + distance) | 1 << (CENTRE - distance) };
        both_sides(row + column + self.gap) | both_sides(row.abs_diff(column))
    }

    /// How many chains and rings the links form.
    fn chains(&self) -> u32 {
        // Each place holds the distances of a chain, or nothing once a later link has taken it in.
        let mut chains = [0; MAX_SIZE as usize / 2];
        for (row, &column) in (0..self.side).zip(&self.columns) {
            let link = self.link(row, column);
            let mut joined = link;
            for chain in &mut chains {
                let touched = if *chain & link == 0 { 0 } else { *chain };
                joined |= touched;
                *chain ^= touched;
            }
            chains[row as usize] = joined;
        }
        chains.iter().map(|&chain| u32::from(chain != 0)).sum()
    }

    /// A quarter turn transposes the folded board. If that changes nothing, each ring is two links between
    /// the same distances, which unfold to four queens that a quarter turn takes to each other.
    fn is_own_transpose(&self) -> bool {
        (0..self.side).zip(&self.columns).all(|(row, &column)| self.columns[column as usize] == row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first figure is OEIS A260320 and the last A260318. The three add up to A002562.
    #[test]
    fn a_total_splits_into_classes_by_their_symmetry() {
        for (n, total, expected) in [
            (1, 1, [0, 0, 1]),
            (3, 0, [0, 0, 0]),
            (5, 10, [1, 0, 1]),
            (8, 92, [11, 1, 0]),
            (12, 14_200, [1_765, 18, 4]),
            (13, 73_712, [9_197, 32, 4]),
            (21, 314_666_222_712, [39_333_230_881, 93_740, 352]),
        ] {
            let Classes { no_symmetry, half_turn, quarter_turn, .. } =
                Classes::of(n, total, 3, &Flag::default(), &|_, _| {}).unwrap();
            assert_eq!([no_symmetry, half_turn, quarter_turn], expected, "n = {n}");
        }
    }
}
