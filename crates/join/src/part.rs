//! The kinds of solution that a count is made of, and the count of one unit of each.

use queens_core::{Context, Error, Problem, Square};
use queens_vector::Isa;

use crate::corner::{Corner, Side};
use crate::halves::Halves;
use crate::patterns::Patterns;
use crate::scratch::Scratch;
use crate::units::{Every, Symmetric};

/// Some of a board's solutions, divided into units.
#[derive(Debug)]
pub(crate) enum Part {
    /// A free board of even size, or the solutions of an odd one that have a queen in the centre.
    ///
    /// Such a solution has four patterns: the left columns and the right columns of its top half,
    /// and the top rows and the bottom rows of its left half. Transposing it swaps the column patterns
    /// with the row patterns. So only solutions whose first-ranked pattern is a column pattern are
    /// counted, twice; or once, if a row pattern ties with it.
    Ranked(FreeBoard),
    /// The other solutions of a free board of odd size. They have two queens on the central cross.
    ///
    /// The middle row is counted with the top half. The two queens cannot be equally far from the
    /// centre, or they would attack each other. So one solution in four has the middle column's queen
    /// in the top half and further from the centre than the middle row's.
    Crossed(FreeBoard),
    /// Any board, with no use of symmetry. The top half and the left corners have the middle lines.
    Plain(AnyBoard),
}

/// The bottom corners of a free board are the same as its top ones.
#[derive(Debug)]
pub(crate) struct FreeBoard {
    patterns: Patterns,
    corners: [Corner; 2],
    units: Symmetric,
}

/// The top half first, then the bottom half.
#[derive(Debug)]
pub(crate) struct AnyBoard {
    n: u32,
    patterns: [Patterns; 2],
    corners: [Corner; 4],
    units: Every,
}

const SIDES: [Side; 2] = [Side::Left, Side::Right];

impl Part {
    /// The parts that together make the free board of size `n`, which is at least 2.
    pub(crate) fn of_free_board(n: u32) -> Vec<Self> {
        let half = n / 2;
        let board = |corners: [Corner; 2], upside_down: bool| {
            let patterns = Patterns::new(half);
            FreeBoard { units: Symmetric::new(&patterns, upside_down), patterns, corners }
        };
        let corners =
            |allows: &dyn Fn(u32, u32) -> bool| SIDES.map(|side| Corner::new(n, side, (half, half), allows));
        if n.is_multiple_of(2) {
            return vec![Self::Ranked(board(corners(&|_, _| true), true))];
        }
        let around_centre = corners(&|row, column| row != column && row + column != n - 1);
        let crossed = corners(&|_, _| true).map(|corner| corner.with_cross(n));
        vec![Self::Crossed(board(crossed, false)), Self::Ranked(board(around_centre, true))]
    }

    /// The whole of any board as one part.
    pub(crate) fn of_any_board(problem: &Problem) -> Self {
        let n = problem.size();
        let (large, small) = (n.div_ceil(2), n / 2);
        // Squares that a fixed queen attacks are dropped here, which leaves far fewer units.
        let allows = |row: u32, column: u32| {
            let spares = |queen: &Square| {
                let (down, across) = (queen.row().abs_diff(row), queen.column().abs_diff(column));
                down == 0 || (across != 0 && across != down)
            };
            problem.allows(Square::new(row, column)) && problem.queens().iter().all(spares)
        };
        let upside_down = |row: u32, column: u32| allows(n - 1 - row, column);
        let corners = [
            Corner::new(n, Side::Left, (large, large), allows),
            Corner::new(n, Side::Right, (large, small), allows),
            Corner::new(n, Side::Left, (small, large), upside_down),
            Corner::new(n, Side::Right, (small, small), upside_down),
        ];
        let usable = |left: &Corner, right: &Corner| left.usable_columns() | right.usable_columns() << large;
        let units = Every::new(n, usable(&corners[0], &corners[1]), usable(&corners[2], &corners[3]));
        Self::Plain(AnyBoard { n, patterns: [large, small].map(Patterns::new), corners, units })
    }

    pub(crate) fn units(&self) -> u64 {
        match self {
            Self::Ranked(board) | Self::Crossed(board) => board.units.len(),
            Self::Plain(board) => board.units.len(),
        }
    }

    pub(crate) fn corners(&mut self) -> &mut [Corner] {
        match self {
            Self::Ranked(board) | Self::Crossed(board) => &mut board.corners,
            Self::Plain(board) => &mut board.corners,
        }
    }

    /// The number of solutions that unit `number` stands for.
    pub(crate) fn count<I: Isa>(
        &self,
        isa: I,
        number: u64,
        scratch: &mut Scratch,
        context: &Context,
    ) -> Result<u128, Error> {
        let mut quarter = |corner, columns: u32, rows: &Patterns| {
            Corner::quarter(corner, isa, columns, rows, &mut scratch.builder, context)
        };
        match self {
            Self::Ranked(board) | Self::Crossed(board) => {
                let FreeBoard { patterns, corners: [left, right], units } = board;
                let unit = units.get(number, patterns);
                let top_left = quarter(left, unit.left, patterns)?;
                let top_right = quarter(right, unit.right, patterns)?;
                let bottom_left = quarter(left, patterns.complement(unit.left), patterns)?;
                let bottom_right = quarter(right, patterns.complement(unit.right), patterns)?;
                let (mut top, mut bottom) =
                    (Halves::new(&top_left, &top_right), Halves::new(&bottom_left, &bottom_right));
                let mut images = u128::from(unit.images);
                if let Self::Ranked(_) = self {
                    for (halves, columns) in
                        [(&mut top, unit.left), (&mut bottom, patterns.complement(unit.left))]
                    {
                        let ties = patterns.ties(unit.left, columns.count_ones());
                        (halves.groups.start, halves.tied_until) = (ties.start, ties.end);
                    }
                } else {
                    // In the top half exactly one side has the middle row. In the bottom half neither has.
                    top.shift = top.groups.end / 2;
                    bottom.groups.end /= 2;
                    images *= 2;
                }
                Ok(images * scratch.weigh(isa, top, bottom, context)?)
            }
            Self::Plain(AnyBoard { n, patterns: [top_rows, bottom_rows], corners, units }) => {
                let unit = units.get(number);
                let top_left = quarter(&corners[0], unit.left, top_rows)?;
                let top_right = quarter(&corners[1], unit.right, top_rows)?;
                let bottom_left = quarter(&corners[2], unit.left ^ ((1 << n.div_ceil(2)) - 1), bottom_rows)?;
                let bottom_right = quarter(&corners[3], unit.right ^ ((1 << (n / 2)) - 1), bottom_rows)?;
                let (top, bottom) =
                    (Halves::new(&top_left, &top_right), Halves::new(&bottom_left, &bottom_right));
                Ok(scratch.weigh(isa, top, bottom, context)? / 2)
            }
        }
    }
}
