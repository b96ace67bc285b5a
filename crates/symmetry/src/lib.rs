//! The eight rotations and reflections of a solution, on which unique solutions rest.
//! Internal to `queens`: it may change in any release.

#![forbid(unsafe_code)]

mod classes;

pub use classes::{Classes, MAX_SIZE, Unsorted};

/// Whether no rotation or reflection of a solution comes before it. `transposed` is scratch space.
pub fn is_least(columns: &[u32], transposed: &mut Vec<u32>) -> bool {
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
