//! The kinds of solution that a count is made of, and the count of one unit of each.

use queens_core::{Context, Error, Problem, Square};
use queens_vector::Isa;

use crate::corner::{Corner, Side};
use crate::halves::Halves;
use crate::patterns::Patterns;
use crate::scratch::Scratch;
use crate::units::{AllUnits, SymmetricUnits, Unit};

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
    units: SymmetricUnits,
}

/// The top half first, then the bottom half.
#[derive(Debug)]
pub(crate) struct AnyBoard {
    patterns: [Patterns; 2],
    corners: [Corner; 4],
    units: AllUnits,
}

const SIDES: [Side; 2] = [Side::Left, Side::Right];

impl Part {
    /// The parts that together make the free board of size `n`, which is at least 2.
    pub(crate) fn of_free_board(n: u32) -> Vec<Self> {
        let half = n / 2;
        let board = |corners: [Corner; 2], upside_down: bool| {
            let patterns = Patterns::new(half);
            FreeBoard { units: SymmetricUnits::new(&patterns, upside_down), patterns, corners }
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
        let units = AllUnits::new(n, usable(&corners[0], &corners[1]), usable(&corners[2], &corners[3]));
        Self::Plain(AnyBoard { patterns: [large, small].map(Patterns::new), corners, units })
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
        let (unit, [top_rows, bottom_rows], corners): (Unit, [&Patterns; 2], [&Corner; 4]) = match self {
            Self::Ranked(board) | Self::Crossed(board) => {
                let FreeBoard { patterns, corners: [left, right], units } = board;
                (units.get(number, patterns), [patterns; 2], [left, right, left, right])
            }
            Self::Plain(board) => {
                (board.units.get(number), board.patterns.each_ref(), board.corners.each_ref())
            }
        };
        // The left corners are as wide as the top ones are high, and the right as the bottom ones.
        let (other_left, other_right) = (top_rows.complement(unit.left), bottom_rows.complement(unit.right));
        let builder = &mut scratch.builder;
        let top_left = corners[0].quarter(isa, (unit.left, true), top_rows, builder, context)?;
        let top_right = corners[1].quarter(isa, (unit.right, true), top_rows, builder, context)?;
        let bottom_left = corners[2].quarter(isa, (other_left, false), bottom_rows, builder, context)?;
        let bottom_right = corners[3].quarter(isa, (other_right, false), bottom_rows, builder, context)?;
        let mut top = Halves::new(&top_left, &top_right);
        let mut bottom = Halves::new(&bottom_left, &bottom_right);

        // How many solutions a pair stands for in each image of the unit, unless it is tied.
        let solutions_per_pair: u128 = match self {
            Self::Ranked(_) => {
                for (halves, columns) in [(&mut top, unit.left), (&mut bottom, other_left)] {
                    let ties = top_rows.ties(unit.left, columns.count_ones());
                    (halves.groups.start, halves.tied_until) = (ties.start, ties.end);
                }
                2
            }
            Self::Crossed(_) => {
                // In the top half exactly one side has the middle row. In the bottom half neither has.
                top.shift = top.groups.end / 2;
                bottom.groups.end = top.shift;
                4
            }
            Self::Plain(_) => 1,
        };
        Ok(u128::from(unit.images) * solutions_per_pair * scratch.weigh(isa, top, bottom, context)? / 2)
    }
}
