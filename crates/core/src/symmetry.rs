//! The eight rotations and reflections of a board.

use crate::{Error, Problem};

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
