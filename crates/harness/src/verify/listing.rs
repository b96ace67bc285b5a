//! Compares two multisets of boards in bounded memory.
//!
//! Each board's hash is added to one of 256 buckets, so the order does not matter and repeats do.
//! A short listing also keeps its boards. When two long ones differ, they are listed again and only
//! the boards of the buckets that differ are kept.

use std::cmp::Ordering;

use queens_core::Solution;

const BUCKETS: usize = 256;
/// How many columns a listing keeps in all: every board of n = 13.
const ROOM: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Bucket {
    boards: u64,
    hashes: u64,
}

#[derive(Debug)]
pub(crate) struct Listing {
    count: u128,
    buckets: Vec<Bucket>,
    /// The buckets whose boards are kept. With `None`, all are kept until they outgrow [`ROOM`].
    chosen: Option<Vec<usize>>,
    kept: Option<Vec<Solution>>,
}

impl Listing {
    pub(crate) fn new(chosen: Option<Vec<usize>>) -> Self {
        Self { count: 0, buckets: vec![Bucket::default(); BUCKETS], chosen, kept: Some(Vec::new()) }
    }

    pub(crate) fn add(&mut self, columns: &[u32]) {
        let hash = hash(columns);
        let index = hash as usize % BUCKETS;
        let bucket = &mut self.buckets[index];
        *bucket = Bucket { boards: bucket.boards + 1, hashes: bucket.hashes.wrapping_add(hash) };
        self.count += 1;
        match (&mut self.kept, &self.chosen) {
            (Some(kept), None) if kept.len() * columns.len() > ROOM => self.kept = None,
            (Some(kept), chosen) if chosen.as_ref().is_none_or(|chosen| chosen.contains(&index)) => {
                kept.push(columns.into());
            }
            _ => {}
        }
    }

    pub(crate) fn count(&self) -> u128 {
        self.count
    }

    /// The boards that were kept, in lexicographic order.
    pub(crate) fn sorted(&self) -> Option<Vec<&Solution>> {
        let mut boards: Vec<&Solution> = self.kept.as_ref()?.iter().collect();
        boards.sort();
        Some(boards)
    }

    /// One bucket with more boards than `right` has, one with fewer, and one with as many that are
    /// not the same, as far as they exist. It is empty if the listings are equal.
    pub(crate) fn buckets_unlike(&self, right: &Self) -> Vec<usize> {
        let first = |ordering: Ordering| {
            let mut pairs = self.buckets.iter().zip(&right.buckets);
            pairs.position(|(own, right)| own != right && own.boards.cmp(&right.boards) == ordering)
        };
        [Ordering::Greater, Ordering::Less, Ordering::Equal].into_iter().filter_map(first).collect()
    }

    /// How the kept boards differ from those of `right`, if both listings kept theirs.
    pub(crate) fn difference(&self, right: &Self) -> Option<Difference> {
        let (own, right) = (self.sorted()?, right.sorted()?);
        Some(Difference {
            repeated: own.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0].clone()),
            missing: right.into_iter().find(|board| own.binary_search(board).is_err()).cloned(),
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Difference {
    pub(crate) repeated: Option<Solution>,
    pub(crate) missing: Option<Solution>,
}

/// Every column is mixed in with its position, so no two permutations look alike.
fn hash(columns: &[u32]) -> u64 {
    let mix = |state: u64| {
        let product = u128::from(state) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    mix(columns.iter().fold(0x243f_6a88_85a3_08d3, |state, &column| mix(state ^ u64::from(column))))
}
