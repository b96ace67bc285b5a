//! How many queens stand on each diagonal.

/// The first queen of a diagonal is a bit, and the others are a byte elsewhere. The greedy start reads
/// only the bits, which stay in the cache on a board eight times as large.
pub(crate) struct Crowds {
    occupied: Vec<u64>,
    /// A byte is plenty: placed at random, a diagonal expects one queen, and no swap adds many.
    others: Vec<u8>,
}

impl Crowds {
    pub(crate) fn new(diagonals: usize) -> Self {
        Self { occupied: vec![0; diagonals.div_ceil(64)], others: vec![0; diagonals] }
    }

    pub(crate) fn is_occupied(&self, diagonal: usize) -> bool {
        self.occupied[diagonal / 64] >> (diagonal % 64) & 1 != 0
    }

    pub(crate) fn queens(&self, diagonal: usize) -> u32 {
        u32::from(self.is_occupied(diagonal)) + u32::from(self.others[diagonal])
    }

    /// Adds a queen, and returns how many were there before.
    pub(crate) fn join(&mut self, diagonal: usize) -> u32 {
        if self.is_occupied(diagonal) {
            self.others[diagonal] += 1;
            self.others[diagonal].into()
        } else {
            self.occupied[diagonal / 64] |= 1 << (diagonal % 64);
            0
        }
    }

    /// Removes a queen, and returns how many are left.
    pub(crate) fn leave(&mut self, diagonal: usize) -> u32 {
        let left = self.others[diagonal];
        match left {
            0 => self.occupied[diagonal / 64] &= !(1 << (diagonal % 64)),
            _ => self.others[diagonal] -= 1,
        }
        left.into()
    }
}
