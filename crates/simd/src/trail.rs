//! How a board in a lane remembers its queens, when solutions are listed.
//!
//! Number the free columns of the starting board from 0. A trail has one hexadecimal digit for each
//! empty row but the last, top row first: the number of its queen's column. So trails sort as their
//! solutions do. With columns 1, 4, 5 and 7 free, the trail `0x203` puts queens in 5, 1 and 7, and
//! leaves 4 for the last row.

use queens_core::{Context, Flow, Visitor};
use queens_vector::{Lane, LaneVector};

use crate::board::{Board, MAX_SIZE, bits};

pub(crate) type Trail = u64;

/// The bits of a digit.
const DIGIT: u32 = 4;
/// The most empty rows, and so free columns, that a trail can describe.
pub(crate) const MAX_ROWS: usize = 1 << DIGIT;

/// Appends the digit of `queen` to each lane's trail, which is spread over `parts`, lowest first.
#[inline(always)]
pub(crate) fn extend<V: LaneVector>(parts: &mut [V], columns: V, queen: V) {
    let mut carry = columns.and(queen.decrement()).count_ones();
    for part in parts {
        (*part, carry) = (part.shift_left(DIGIT).or(carry), part.shift_right(V::Lane::BITS - DIGIT));
    }
}

/// Puts together the trail at `index` from the lists of its `parts`.
#[inline(always)]
pub(crate) fn read<L: Lane, const LEN: usize>(parts: &[[L; LEN]], index: usize) -> Trail {
    parts.iter().rev().fold(0, |trail, part| trail << L::BITS | Trail::from(part[index].into()))
}

/// Visits the solution that each of `trails` makes of `board`, which has `size` rows.
pub(crate) fn replay(
    board: &Board,
    size: usize,
    trails: &[Trail],
    context: &Context,
    visit: &mut Visitor,
) -> Flow {
    if trails.is_empty() {
        return Flow::Continue(());
    }
    let mut placement = [0; MAX_SIZE];
    for (row, column) in placement[..size].iter_mut().enumerate() {
        *column = board.squares(row).trailing_zeros();
    }
    let rows: Vec<usize> = bits(board.empty_rows()).collect();
    let Some((&last_row, rows)) = rows.split_last() else { return visit(&placement[..size]) };
    let mut columns = [0; MAX_ROWS];
    for (slot, column) in columns.iter_mut().zip(bits(board.free_columns())) {
        *slot = column as u32;
    }
    let sum: u32 = columns.iter().sum();
    for &trail in trails {
        let (mut digits, mut left_over) = (trail, sum);
        for &row in rows.iter().rev() {
            let column = columns[digits as usize % MAX_ROWS];
            placement[row] = column;
            left_over -= column;
            digits >>= DIGIT;
        }
        placement[last_row] = left_over;
        context.poll()?;
        visit(&placement[..size])?;
    }
    Flow::Continue(())
}
