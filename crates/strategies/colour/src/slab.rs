//! The lists of as many tags as a vector has bytes, and what is left of them beside a prefix.
//!
//! A slab needs as many layers as its longest list. At n = 28 a list has about 500 placements if half the
//! queens are white, and layers are only about a third full.

use queens_vector::{Isa, MAX_WORDS};

use crate::board::{Lattice, Lines, Signature};
use crate::lists::{BATCH, List, Lists};

/// The most tags that a slab has on any path.
pub(crate) const MAX_TAGS: usize = 8 * MAX_WORDS;

/// What a filter kept of one batch of placements.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    /// How many it had kept before.
    before: u32,
    /// A bit for each.
    spared: u32,
}

/// The lists lie end to end. They are read without bounds checks, so only this module may change them.
#[derive(Debug)]
pub(crate) struct Slab {
    list: List,
    /// Where each tag's list starts, and where the last ends. None is beyond the end of `list`.
    starts: [u32; MAX_TAGS + 1],
}

impl Default for Slab {
    fn default() -> Self {
        Self { list: List::default(), starts: [0; MAX_TAGS + 1] }
    }
}

impl Slab {
    /// Becomes the `lists` of these `tags`, which it numbers from `first`. It stops taking them once it is
    /// longer than `longest`, and returns how many it took.
    #[inline(always)]
    pub(crate) fn load<I: Isa>(
        &mut self,
        isa: I,
        lists: &Lists,
        lattice: &Lattice,
        first: usize,
        mut tags: impl Iterator<Item = Lines>,
        longest: usize,
    ) -> usize {
        let mut taken: usize = 0;
        self.list.len = 0;
        self.starts[..=first].fill(0);
        for number in first..I::BYTES {
            if self.list.len <= longest
                && let Some(tag) = tags.next()
            {
                lists.write(isa, lattice, tag, &mut self.list);
                taken += 1;
            }
            self.starts[number + 1] = self.list.len as u32;
        }
        self.list.reserve(0);
        assert!(u32::try_from(self.list.len).is_ok(), "the budget keeps a slab far shorter");
        taken
    }

    /// Becomes the placements of `from` that `queen` spares. `marks` is scratch space.
    #[inline(always)]
    pub(crate) fn filter<I: Isa>(&mut self, isa: I, from: &Self, queen: Signature, marks: &mut Vec<Mark>) {
        let batch = BATCH * I::WORDS;
        let batches = from.list.len / batch + 1;
        self.list.len = 0;
        self.list.reserve(from.list.len);
        if marks.len() < batches {
            marks.resize(batches, Mark::default());
        }
        // One pass goes over all the lists, and the new starts follow from the marks that it leaves.
        let (to, queen) = (self.list.words.as_mut_ptr(), isa.words_splat(queen));
        let (words, marks) = (&from.list.words[..batches * batch], &mut marks[..batches]);
        let mut kept: usize = 0;
        for (words, mark) in words.chunks_exact(batch).zip(marks.iter_mut()) {
            let mut placements = [queen; BATCH];
            for (vector, placements) in placements.iter_mut().enumerate() {
                *placements = isa.words_load(&words[vector * I::WORDS..]);
            }
            let (before, mut all) = (kept as u32, 0);
            for (vector, placements) in placements.into_iter().enumerate() {
                let spared = isa.words_disjoint(placements, queen);
                all |= u32::from(spared) << (vector * I::WORDS);
                // SAFETY: no more is written than has been read, and there is room for that.
                kept += unsafe { isa.words_compress(placements, spared, to.add(kept)) };
            }
            *mark = Mark { before, spared: all };
        }
        for (new, &old) in self.starts.iter_mut().zip(&from.starts[..=I::BYTES]) {
            // SAFETY: no start is beyond the end of the list, whose batch has a mark.
            let mark = unsafe { marks.get_unchecked(old as usize / batch) };
            *new = mark.before + (mark.spared & ((1 << (old as usize % batch)) - 1)).count_ones();
        }
        self.list.len = self.starts[I::BYTES] as usize;
    }

    /// The length of the longest list.
    #[inline(always)]
    pub(crate) fn longest<I: Isa>(&self) -> usize {
        (0..I::BYTES).fold(0, |longest, tag| self.length(tag).max(longest)) as usize
    }

    #[inline(always)]
    pub(crate) fn start(&self, tag: usize) -> u32 {
        self.starts[tag]
    }

    #[inline(always)]
    pub(crate) fn length(&self, tag: usize) -> u32 {
        self.starts[tag + 1] - self.starts[tag]
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.list.len == 0
    }

    /// Makes room for `more` words after the lists.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, more: usize) {
        self.list.reserve(more);
    }

    /// The lists, and `more` words of that room.
    #[inline(always)]
    pub(crate) fn words_and(&self, more: usize) -> &[Signature] {
        &self.list.words[..self.list.len + more]
    }
}
