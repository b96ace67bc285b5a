//! Sets of rows or columns on one side of the centre. Bit 0 is the one nearest the centre.

use std::ops::Range;

/// The patterns of `width` bits, ranked. A pattern and its complement share a rank.
///
/// Subtotals of units depend on the ranking, so it is part of the stored schemes and never changes.
#[derive(Debug)]
pub(crate) struct Patterns {
    width: u32,
    /// For each number of set bits, the patterns in order of rank.
    by_size: Vec<Vec<u32>>,
    ranks: Vec<u64>,
}

impl Patterns {
    pub(crate) fn new(width: u32) -> Self {
        let ranks: Vec<u64> = (0..1 << width).map(|pattern| rank(pattern, width)).collect();
        let mut by_size: Vec<Vec<u32>> = vec![Vec::new(); width as usize + 1];
        for pattern in 0..1_u32 << width {
            by_size[pattern.count_ones() as usize].push(pattern);
        }
        for patterns in &mut by_size {
            patterns.sort_by_key(|&pattern| ranks[pattern as usize]);
        }
        Self { width, by_size, ranks }
    }

    pub(crate) fn width(&self) -> u32 {
        self.width
    }

    pub(crate) fn complement(&self, pattern: u32) -> u32 {
        pattern ^ ((1 << self.width) - 1)
    }

    /// The patterns with `size` bits set, in order of rank.
    pub(crate) fn of_size(&self, size: u32) -> &[u32] {
        self.by_size.get(size as usize).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn rank(&self, pattern: u32) -> u64 {
        self.ranks[pattern as usize]
    }

    /// Where the patterns with the rank of `pattern` start and end among those [of `size`](Self::of_size).
    pub(crate) fn ties(&self, pattern: u32, size: u32) -> Range<usize> {
        let (patterns, rank) = (self.of_size(size), self.rank(pattern));
        patterns.partition_point(|&other| self.rank(other) < rank)
            ..patterns.partition_point(|&other| self.rank(other) <= rank)
    }
}

/// The fewer attacks are possible between columns of the same half, the more placements a pattern has
/// and the earlier it comes. The patterns with the largest quarters then serve as columns, not as rows.
fn rank(pattern: u32, width: u32) -> u64 {
    let pairs = (0..width).flat_map(|far| (0..far).map(move |near| (near, far)));
    let together = pairs.filter(|(near, far)| (pattern >> far ^ pattern >> near) & 1 == 0);
    let attacks: u32 = together.map(|(near, far)| width - (far - near)).sum();
    u64::from(attacks) << 32 | u64::from(pattern.min(pattern ^ ((1 << width) - 1)))
}

/// The positions of the set bits of `set`, lowest first.
#[inline(always)]
pub(crate) fn members(set: u32) -> impl Iterator<Item = u32> + Clone {
    let mut rest = set;
    (0..set.count_ones()).map(move |_| {
        let lowest = rest.trailing_zeros();
        rest &= rest - 1;
        lowest
    })
}
