//! The eight rotations and reflections of a board, and counting up to them.

use crate::{Context, Error, Failure, Flow, Problem};

/// Refuses a board with constraints, on which unique solutions have no meaning.
pub fn require_free(problem: &Problem) -> Result<(), Error> {
    if problem.is_free() {
        return Ok(());
    }
    let reason = "unique solutions are defined only on a free board, since constraints break its symmetry";
    Err(Error::Unsupported(reason.to_owned()))
}

/// Whether no rotation or reflection of a solution comes before it. `transposed` is scratch space.
pub(crate) fn is_least(columns: &[u32], transposed: &mut Vec<u32>) -> bool {
    transposed.resize(columns.len(), 0);
    for (row, &column) in (0..).zip(columns) {
        match transposed.get_mut(column as usize) {
            Some(slot) => *slot = row,
            // Not a solution. It is passed on, so that a checker gets to see it.
            None => return true,
        }
    }
    let last = (columns.len() as u32).saturating_sub(1);
    let own = || columns.iter().copied();
    [columns, transposed].into_iter().all(|board| {
        let (plain, mirrored) =
            (board.iter().copied(), board.iter().map(|&column| last.wrapping_sub(column)));
        own().le(plain.clone())
            && own().le(plain.rev())
            && own().le(mirrored.clone())
            && own().le(mirrored.rev())
    })
}

/// The number of classes among the `total` solutions of the free board of size `n`.
///
/// By Burnside's lemma it is the mean number of solutions that each symmetry leaves unchanged. From
/// n = 2 no reflection leaves any, so 8 × unique = total + half turn + 2 × quarter turn.
pub fn unique_from_total(n: u32, total: u128, context: &Context) -> Result<u128, Error> {
    if n < 2 {
        return Ok(total);
    }
    if n > u64::BITS / 2 {
        return Err(Error::Unsupported(format!("unique solutions are counted up to n = 32, not {n}")));
    }
    let mut search = HalfTurnSearch { n, top: Vec::new(), half_turn: 0, quarter_turn: 0, context };
    // On an odd board, the middle row's queen is its own image, so it stands in the centre.
    let (columns, diagonals): (u64, u64) = if n % 2 == 1 { (1 << (n / 2), 1 << (n - 1)) } else { (0, 0) };
    context.conclude(search.fill(columns, diagonals, diagonals))?;
    // The search kept the top queen in the left half. The mirror images are the other half.
    let unchanged = total.saturating_add(2 * (search.half_turn + 2 * search.quarter_turn));
    if !unchanged.is_multiple_of(8) {
        let reason =
            format!("{total} cannot be the total for n = {n}: it does not split into symmetry classes");
        return Err(Error::Failed(Failure::WrongAnswer, reason));
    }
    Ok(unchanged / 8)
}

/// Finds the solutions that a half turn leaves unchanged, by placing each queen of the top half
/// together with its image.
struct HalfTurnSearch<'a> {
    n: u32,
    top: Vec<u32>,
    half_turn: u128,
    quarter_turn: u128,
    context: &'a Context,
}

impl HalfTurnSearch<'_> {
    /// Bit row + column of `sums` and bit column − row + n − 1 of `differences` mark used diagonals.
    fn fill(&mut self, columns: u64, sums: u64, differences: u64) -> Flow {
        let (row, last) = (self.top.len() as u32, self.n - 1);
        if row == self.n / 2 {
            self.half_turn += 1;
            self.quarter_turn += u128::from(self.survives_quarter_turn());
            return self.context.poll();
        }
        let width = if row == 0 { self.n / 2 } else { self.n };
        // A queen on either long diagonal would attack its own image.
        let long_diagonals: u64 = 1 << row | 1 << (last - row);
        let mut open =
            ((1 << width) - 1) & !(columns | sums >> row | differences >> (last - row) | long_diagonals);
        while open != 0 {
            let column = open.trailing_zeros();
            open &= open - 1;
            let with_image = |bit: u32, highest: u32| -> u64 { 1 << bit | 1 << (highest - bit) };
            self.top.push(column);
            self.fill(
                columns | with_image(column, last),
                sums | with_image(row + column, 2 * last),
                differences | with_image(column + last - row, 2 * last),
            )?;
            self.top.pop();
        }
        Flow::Continue(())
    }

    /// A quarter turn takes the square (row, column) to (column, n − 1 − row).
    fn survives_quarter_turn(&self) -> bool {
        let last = self.n - 1;
        (0..).zip(&self.top).all(|(row, &column)| match self.top.get(column as usize) {
            Some(&image) => image == last - row,
            None => self.top[(last - column) as usize] == row,
        })
    }
}
