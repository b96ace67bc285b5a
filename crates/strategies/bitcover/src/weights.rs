//! Which line to fill next: the one with the fewest squares, weighted by how often it has run empty.

use crate::MAX_FREE_ROWS;

/// A rank carries its line's number below this, so the least rank also says whose it is.
const MAX_LINES: usize = 2 * MAX_FREE_ROWS;
/// The price of a line that never ran empty. With it the rank of the longest line still fits an `i32`.
const TOP_PRICE: f32 = 1000.0;
/// The prices are worked out again after this many dead ends.
const PERIOD: u32 = 256;
/// The share of the blame that outlives each period.
const MEMORY: f32 = 0.99;

#[derive(Clone)]
pub(crate) struct Weights {
    /// The recent dead ends at each line.
    blame: Vec<f32>,
    dead_ends: u32,
    /// What each square after the first adds to a line's rank: a multiple of [`MAX_LINES`].
    prices: [i32; MAX_LINES],
}

impl Weights {
    pub(crate) fn new(lines: usize) -> Self {
        Self { blame: vec![0.0; lines], dead_ends: 0, prices: [MAX_LINES as i32; MAX_LINES] }
    }

    /// The line of least rank: an empty one if there is one, or else one with a single square.
    ///
    /// From a line's entry, `tally` gives its open squares plus one. A line that has its queen is 0.
    #[inline(always)]
    pub(crate) fn tightest(&self, entries: &[u32], tally: impl Fn(u32) -> u32) -> usize {
        let mut least = i32::MAX;
        for (line, (&entry, &price)) in entries.iter().zip(&self.prices).enumerate() {
            // Overflow checks would keep this loop from becoming vector code.
            let rank = (tally(entry) as i32).wrapping_sub(2).wrapping_mul(price) | line as i32;
            least = least.min(if entry == 0 { i32::MAX } else { rank });
        }
        least as usize % MAX_LINES
    }

    /// Records that `line` ran empty.
    #[inline(always)]
    pub(crate) fn blame(&mut self, line: usize) {
        self.blame[line] += 1.0;
        self.dead_ends += 1;
        if self.dead_ends == PERIOD {
            self.dead_ends = 0;
            self.reprice();
        }
    }

    fn reprice(&mut self) {
        // The blame that halves a price.
        let half = 0.5 * self.blame.iter().sum::<f32>() / self.blame.len() as f32;
        for (price, blame) in self.prices.iter_mut().zip(&mut self.blame) {
            *price = ((TOP_PRICE * half / (half + *blame)) as i32).max(1) * MAX_LINES as i32;
            *blame *= MEMORY;
        }
    }
}
