//! Counts in bytes, none of which can wrap.
//!
//! One run of the kernel adds at most 128 to a byte that is below 128. If a byte of a vector is then no
//! longer below 128, the whole vector is *spilled*: moved to 64-bit counters. Those cannot wrap either,
//! since they count pairs from two lists, and a slab and a script each number their placements in 32 bits.

use queens_vector::Isa;

use crate::aligned::Aligned;
use crate::slab::MAX_TAGS;

/// The bits of a byte that make it spill.
pub(crate) const FULL: u8 = 0x80;

/// A number for each counter of a script and each tag of a slab.
#[derive(Debug, Default)]
pub(crate) struct Counts {
    /// A vector for each counter.
    pub(crate) bytes: Aligned<u8>,
    /// For each counter, where its spilled numbers end in `wide`, or 0 if it has none.
    ends: Vec<u32>,
    wide: Vec<u64>,
}

impl Counts {
    #[inline(always)]
    pub(crate) fn reset<I: Isa>(&mut self, counters: usize) {
        self.bytes.grow(counters * I::BYTES);
        self.bytes[..counters * I::BYTES].fill(0);
        self.ends.clear();
        self.ends.resize(counters, 0);
        self.wide.clear();
    }

    pub(crate) fn counters(&self) -> usize {
        self.ends.len()
    }

    /// Spills each of these `counters` that has a bit in common with `full`.
    #[inline(always)]
    pub(crate) fn spill<I: Isa>(&mut self, isa: I, counters: impl Iterator<Item = usize>, full: I::Words) {
        for counter in counters {
            let bytes = &mut self.bytes[counter * I::BYTES..][..I::BYTES];
            // SAFETY: the slice is one vector long.
            if isa.bytes_overlap(unsafe { isa.words_read(bytes.as_ptr().cast()) }, full) {
                if self.ends[counter] == 0 {
                    self.wide.resize(self.wide.len() + I::BYTES, 0);
                    self.ends[counter] = self.wide.len() as u32;
                }
                let wide = &mut self.wide[self.ends[counter] as usize - I::BYTES..][..I::BYTES];
                add(wide, bytes);
                bytes.fill(0);
            }
        }
    }

    /// The numbers of a counter, if they are all in its bytes.
    #[inline(always)]
    pub(crate) fn small<I: Isa>(&self, counter: usize) -> Option<&[u8]> {
        (self.ends[counter] == 0).then(|| &self.bytes[counter * I::BYTES..][..I::BYTES])
    }

    /// The number of each tag for a counter.
    #[inline(always)]
    pub(crate) fn numbers<I: Isa>(&self, counter: usize) -> [u64; MAX_TAGS] {
        let mut numbers: [u64; MAX_TAGS] = [0; MAX_TAGS];
        if let Some(start) = (self.ends[counter] as usize).checked_sub(I::BYTES) {
            numbers[..I::BYTES].copy_from_slice(&self.wide[start..][..I::BYTES]);
        }
        add(&mut numbers, &self.bytes[counter * I::BYTES..][..I::BYTES]);
        numbers
    }
}

#[inline(always)]
fn add(wide: &mut [u64], bytes: &[u8]) {
    for (wide, &byte) in wide.iter_mut().zip(bytes) {
        *wide += u64::from(byte);
    }
}
