//! A list of signatures that vectors can overrun.

use std::slice;

use queens_core::Error;
use queens_vector::{Isa, MAX_WORDS};

/// How many words past the end of any list can be read or scribbled on: a whole block of narrow signatures.
pub(crate) const SLACK: usize = 32 * MAX_WORDS;

/// A vector that straddles two of these takes twice as long to load or store.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct CacheLine([u64; MAX_WORDS]);

/// A list of words that starts a cache line, followed by at least [`SLACK`] initialised ones.
#[derive(Clone, Debug)]
pub(crate) struct Buffer {
    lines: Vec<CacheLine>,
    len: usize,
}

impl Buffer {
    pub(crate) fn new() -> Self {
        Self { lines: vec![CacheLine::default(); SLACK / MAX_WORDS], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The list and the spare words after it.
    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        // SAFETY: a line is that many words, with no padding.
        unsafe { slice::from_raw_parts(self.lines.as_ptr().cast(), self.lines.len() * MAX_WORDS) }
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        // SAFETY: as in `words`.
        unsafe { slice::from_raw_parts_mut(self.lines.as_mut_ptr().cast(), self.lines.len() * MAX_WORDS) }
    }

    /// Shortens the list, or lengthens it into [reserved](Self::reserve) words.
    #[inline(always)]
    pub(crate) fn set_len(&mut self, len: usize) {
        assert!(len + SLACK <= self.words().len());
        self.len = len;
    }

    /// Makes room for `extra` more words.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, extra: usize) -> Result<(), Error> {
        let needed = self.len + extra + SLACK;
        if needed > self.words().len() { self.grow(needed) } else { Ok(()) }
    }

    /// Capacity doubles, but only the words that are asked for are touched.
    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), Error> {
        let lines = needed.div_ceil(MAX_WORDS);
        self.lines
            .try_reserve(lines - self.lines.len())
            .map_err(|_| Error::OutOfMemory(format!("join could not get {} MB for a list", needed >> 17)))?;
        self.lines.resize(lines, CacheLine::default());
        Ok(())
    }

    pub(crate) fn push(&mut self, word: u64) -> Result<(), Error> {
        self.reserve(1)?;
        let len = self.len;
        self.words_mut()[len] = word;
        self.len += 1;
        Ok(())
    }

    /// Appends `a | b` for every `a` of `few` and `b` of the first `count` words of `many` that
    /// have no bit in common. `many` goes on for at least a vector after those, and no `a` is 0.
    #[inline(always)]
    pub(crate) fn append_unions<I: Isa>(
        &mut self,
        isa: I,
        few: &[u64],
        (many, count): (&[u64], usize),
    ) -> Result<(), Error> {
        self.reserve(few.len() * count)?;
        let (start, mut len) = (self.words_mut().as_mut_ptr(), self.len);
        let mut append = {
            #[inline(always)]
            |a: u64, b: I::Words| {
                let a = isa.words_splat(a);
                // SAFETY: each pair adds at most one word to `len`, there is room for every pair, and
                // the slack takes the rest of the vector.
                len += unsafe {
                    isa.words_compress(isa.words_or(a, b), isa.words_disjoint(a, b), start.add(len))
                };
            }
        };
        let many = &many[..count + I::WORDS];
        let mut at: usize = 0;
        // Two vectors at a time halve the number of short loops, whose ends the CPU cannot predict.
        while at + I::WORDS < count {
            let (b, c) =
                (isa.words_load(&many[at..]), load_first(isa, &many[at + I::WORDS..], count - at - I::WORDS));
            for &a in few {
                append(a, b);
                append(a, c);
            }
            at += 2 * I::WORDS;
        }
        if at < count {
            let b = load_first(isa, &many[at..], count - at);
            for &a in few {
                append(a, b);
            }
        }
        self.len = len;
        Ok(())
    }
}

/// The vector at the start of `words`, with every bit set in those after the first `count`.
#[inline(always)]
fn load_first<I: Isa>(isa: I, words: &[u64], count: usize) -> I::Words {
    const ZEROS_THEN_ONES: [[u64; MAX_WORDS]; 2] = [[0; MAX_WORDS], [u64::MAX; MAX_WORDS]];
    let absent = &ZEROS_THEN_ONES.as_flattened()[MAX_WORDS - count.min(MAX_WORDS)..];
    isa.words_or(isa.words_load(words), isa.words_load(absent))
}
