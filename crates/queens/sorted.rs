//! Sorts the solutions of a strategy that lists them in its own order.

use std::collections::BinaryHeap;

use queens_core::{Error, Solution};

/// Enough for the 2.3 million solutions of n = 15.
pub(crate) const MAX_SORT_BYTES: u64 = 512 << 20;

/// What a kept solution costs besides its columns: its place in the heap, and its allocation.
const OVERHEAD_BYTES: u64 = 48;

/// The `limit` least solutions so far.
pub(crate) struct LeastSolutions {
    limit: u64,
    max_bytes: u64,
    /// The greatest is on top, to be the first that gives way.
    kept: BinaryHeap<Solution>,
}

impl LeastSolutions {
    pub(crate) fn new(limit: u64, max_bytes: u64) -> Self {
        Self { limit, max_bytes, kept: BinaryHeap::new() }
    }

    pub(crate) fn offer(&mut self, columns: &[u32]) -> Result<(), Error> {
        let kept = self.kept.len() as u64;
        if kept == self.limit {
            if let Some(mut greatest) = self.kept.peek_mut().filter(|greatest| columns < greatest.columns()) {
                *greatest = columns.into();
            }
        } else if (kept + 1) * (size_of_val(columns) as u64 + OVERHEAD_BYTES) <= self.max_bytes {
            self.kept.push(columns.into());
        } else {
            return Err(Error::OutOfMemory(format!(
                "sorting holds up to {} MiB of solutions, here {kept}; set a limit below that, \
                 or use a strategy that lists in order",
                self.max_bytes >> 20
            )));
        }
        Ok(())
    }

    pub(crate) fn into_sorted(self) -> Vec<Solution> {
        let mut solutions = self.kept.into_vec();
        solutions.sort_unstable();
        solutions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM_FOR_TWO: u64 = 2 * (4 + OVERHEAD_BYTES);

    #[test]
    fn a_limit_bounds_the_memory() {
        let mut least = LeastSolutions::new(2, ROOM_FOR_TWO);
        [5, 3, 9, 1, 4].into_iter().try_for_each(|column| least.offer(&[column])).unwrap();
        assert_eq!(least.into_sorted(), [vec![1].into(), vec![3].into()]);
    }

    #[test]
    fn too_many_solutions_are_refused() {
        let mut least = LeastSolutions::new(u64::MAX, ROOM_FOR_TWO);
        assert_eq!((least.offer(&[5]), least.offer(&[3])), (Ok(()), Ok(())));
        assert!(matches!(least.offer(&[9]), Err(Error::OutOfMemory(_))));
    }
}
