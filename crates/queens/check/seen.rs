//! Finds repeats among any number of boards, in little memory.
//!
//! A board is kept as a 128-bit hash. Its keys are random, so no file can be made to collide, and the
//! chance that any two of a billion boards do is below 10⁻²⁰. Past a million boards the hashes move to
//! temporary files, divided by hash, so that equal boards meet in a file that is small enough to sort.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Read, Seek, Write};

/// How many boards are held in memory: 32 MiB of them.
const HELD: usize = 1 << 20;
const FILES: usize = 128;

/// A board's number in the file, from 1, and its line.
pub(crate) type Position = [u64; 2];

/// A hash, then a position.
type Entry = [[u64; 2]; 2];

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Repeats {
    /// How many boards are the same as an earlier one.
    pub(crate) count: u64,
    /// The first such board, and that earlier one.
    pub(crate) first: Option<[Position; 2]>,
}

#[derive(Default)]
pub(super) struct Seen {
    keys: [RandomState; 2],
    held: Vec<Entry>,
    files: Vec<File>,
}

impl Seen {
    fn hash(&self, columns: &[u32]) -> [u64; 2] {
        self.keys.each_ref().map(|key| key.hash_one(columns))
    }

    pub(super) fn add(&mut self, columns: &[u32], position: Position) -> io::Result<()> {
        if self.held.len() == HELD {
            self.spill()?;
        }
        self.held.push([self.hash(columns), position]);
        Ok(())
    }

    fn spill(&mut self) -> io::Result<()> {
        while self.files.len() < FILES {
            self.files.push(tempfile::tempfile()?);
        }
        let mut files: Vec<BufWriter<&File>> = self.files.iter().map(BufWriter::new).collect();
        for entry in self.held.drain(..) {
            let bytes = entry.map(|pair| pair.map(u64::to_ne_bytes));
            files[entry[0][0] as usize % FILES].write_all(bytes.as_flattened().as_flattened())?;
        }
        files.iter_mut().try_for_each(Write::flush)
    }

    /// Ends the adding.
    pub(super) fn repeats(&mut self) -> io::Result<Repeats> {
        let mut repeats = Repeats::default();
        if self.files.is_empty() {
            repeats.find(&mut self.held);
            return Ok(repeats);
        }
        self.spill()?;
        for file in &mut self.files {
            let mut bytes = Vec::new();
            file.rewind()?;
            file.read_to_end(&mut bytes)?;
            let (entries, _) = bytes.as_chunks::<8>().0.as_chunks::<2>().0.as_chunks::<2>();
            self.held.extend(entries.iter().map(|entry| entry.map(|pair| pair.map(u64::from_ne_bytes))));
            repeats.find(&mut self.held);
            self.held.clear();
        }
        Ok(repeats)
    }

    /// After [`repeats`](Self::repeats), whether the board was added. That is known only if all the
    /// boards were held in memory.
    pub(super) fn contains(&self, columns: &[u32]) -> Option<bool> {
        let find = || self.held.binary_search_by_key(&self.hash(columns), |&[hash, _]| hash).is_ok();
        self.files.is_empty().then(find)
    }
}

impl Repeats {
    fn find(&mut self, entries: &mut [Entry]) {
        entries.sort_unstable();
        for same in entries.chunk_by(|one, other| one[0] == other[0]) {
            if let [[_, original], [_, repeat], ..] = *same {
                self.count += same.len() as u64 - 1;
                self.first = self.first.into_iter().chain([[repeat, original]]).min();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_found_across_memory_and_files() {
        let mut seen = Seen::default();
        for (number, column) in (1..).zip((0..1000).chain([7, 3, 7])) {
            seen.add(&[column], [number, 0]).unwrap();
            if number % 400 == 0 {
                seen.spill().unwrap();
            }
        }
        assert_eq!(seen.repeats().unwrap(), Repeats { count: 3, first: Some([[1001, 0], [8, 0]]) });
        assert_eq!(seen.contains(&[7]), None);
    }
}
