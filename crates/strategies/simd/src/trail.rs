//! How a board in a lane remembers its queens, when solutions are listed.
//!
//! A trail is a number with one digit for each row that the search has filled, top row first. The digit
//! is the queen's bit in the [`Window`], so trails sort as their solutions do. On an empty 4×4 board,
//! the trail `0x1302` puts queens in columns 1, 3, 0 and 2.

use std::ops::Shr;

use queens_vector::{Lane, LaneVector};

use crate::board::{PartialBoard, Placement, Window, bits};

pub(crate) type Trail = u128;

/// The masks that a trail is spread over. Each one slows every step, and fewer would make units too small.
pub(crate) const PARTS: usize = 3;

/// Whether a trail can describe all the empty rows of `board`: 13 in 16-bit lanes, and 20 in 32-bit
/// lanes. The last row's digit needs no room in the masks.
pub(crate) fn fits(board: &PartialBoard) -> bool {
    let width = board.window().width;
    board.empty_rows().count_ones() <= PARTS as u32 * width / width.ilog2() + 1
}

/// Appends the digit of `queen` to each lane's trail, which is spread over `parts`, lowest first.
#[inline(always)]
pub(crate) fn extend<V: LaneVector>(parts: &mut [V], queen: V) {
    let digit_bits = V::Lane::BITS.ilog2();
    let mut carry = queen.decrement().count_ones();
    for part in parts {
        (*part, carry) =
            (part.shift_left(digit_bits).or(carry), part.shift_right(V::Lane::BITS - digit_bits));
    }
}

/// Puts together the trail at `index` from the lists of its `parts`, and ends it with `last_queen`.
#[inline(always)]
pub(crate) fn read<L: Lane, const LEN: usize>(parts: &[[L; LEN]], index: usize, last_queen: L) -> Trail {
    let trail = parts.iter().rev().fold(0, |trail, part| trail << L::BITS | Trail::from(part[index].into()));
    trail << L::BITS.ilog2() | Trail::from(last_queen.into().trailing_zeros())
}

/// The solutions that `trails` make of `board`, in lexicographic order.
pub(crate) fn solutions(board: &PartialBoard, trails: Vec<Trail>) -> Vec<Placement> {
    if board.window().width == u16::BITS {
        // These fit in a machine word, which is twice as quick to sort and to take apart.
        sort_and_follow::<u64>(board, trails.iter().map(|&trail| trail as u64).collect())
    } else {
        sort_and_follow(board, trails)
    }
}

fn sort_and_follow<T>(board: &PartialBoard, mut trails: Vec<T>) -> Vec<Placement>
where
    T: Copy + Ord + Shr<u32, Output = T> + Into<Trail>,
{
    trails.sort_unstable();
    let mut solutions = [board.placement()].repeat(trails.len());
    let Window { margin, width } = board.window();
    let mut shift = board.empty_rows().count_ones() * width.ilog2();
    for row in bits(board.empty_rows()) {
        shift -= width.ilog2();
        for (solution, &trail) in solutions.iter_mut().zip(&trails) {
            solution[row] = margin as u8 + ((trail >> shift).into() as u8 & (width - 1) as u8);
        }
    }
    solutions
}
