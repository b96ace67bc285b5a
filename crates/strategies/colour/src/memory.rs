//! How much memory a count takes, and how to make do with less.

/// The limits on the two things that grow quickly with the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The bytes of a script.
    pub(crate) script: usize,
    /// The placements in a slab.
    pub(crate) slab: usize,
}
