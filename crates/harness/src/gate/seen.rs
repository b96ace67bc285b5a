//! Finds repeats among any number of boards, in little memory.
//!
//! A board is kept as its size and a 96-bit hash. The keys are random, so no file can be made to collide, and
//! the chance that any two of a billion boards do is below 10⁻¹¹. Near a million boards the hashes move to
//! temporary files, divided by hash, so that equal boards meet in a file that is small enough to sort.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher, RandomState};
use std::io::{self, BufWriter, Read, Seek, Write};

use queens_core::Error;
use queens_oracle::fingerprint;

/// How many boards are held in memory. They fill a table of 33 MiB.
pub(super) const HELD: usize = 7 << 17;
const FILES: usize = 128;

/// A board's number, from 1, and its line if it is in a file.
pub type Position = [u64; 2];

/// The hash, then the size, and in the last bits the way in which the board is written.
type Hash = [u64; 2];

const WAYS: u64 = 8;

/// A hash, then a position.
type Sighting = [[u64; 2]; 2];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Repeats {
    /// How many boards are the same as an earlier one.
    pub count: u64,
    /// The first such board, and that earlier one.
    pub first: Option<[Position; 2]>,
    /// For each size, how many boards differ. One that is written in two ways counts once, and is no repeat.
    pub distinct: BTreeMap<u32, u64>,
}

/// The hash of a board is random already, so the table takes its start as it is.
#[derive(Default)]
struct AsItIs(u64);

impl Hasher for AsItIs {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().map_or(0, |&start| u64::from_ne_bytes(start));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub struct Seen {
    keys: [u64; 2],
    held: HashMap<Hash, Position, BuildHasherDefault<AsItIs>>,
    /// The boards that were only [recorded](Self::record). They are sorted in the end.
    recorded: Vec<Sighting>,
    files: Vec<File>,
    /// Those that have been found so far.
    repeats: Repeats,
}

impl Default for Seen {
    fn default() -> Self {
        let keys = [0, 1].map(|index| RandomState::new().hash_one(index));
        Self {
            keys,
            held: HashMap::default(),
            recorded: Vec::new(),
            files: Vec::new(),
            repeats: Repeats::default(),
        }
    }
}

impl Seen {
    fn hash(&self, columns: &[u32], way: u8) -> Hash {
        let [first, second] = self.keys.map(|key| fingerprint(columns, key));
        [first, (second << 32) + columns.len() as u64 % (1 << 29) * WAYS + u64::from(way)]
    }

    /// If the board repeats one that is still in memory, this is where that one stands. Other repeats
    /// come to light in [`repeats`](Self::repeats).
    pub fn add(&mut self, columns: &[u32], way: u8, position: Position) -> Result<Option<Position>, Error> {
        if self.held.len() == HELD {
            self.spill().map_err(no_scratch)?;
        }
        let original = *self.held.entry(self.hash(columns, way)).or_insert(position);
        if original == position {
            return Ok(None);
        }
        self.repeats.add(position, original);
        Ok(Some(original))
    }

    /// As [`add`](Self::add), but quicker, since a repeat comes to light only in the end.
    pub fn record(&mut self, columns: &[u32], way: u8, position: Position) -> Result<(), Error> {
        if self.recorded.len() == HELD {
            self.spill().map_err(no_scratch)?;
        }
        self.recorded.push([self.hash(columns, way), position]);
        Ok(())
    }

    fn spill(&mut self) -> io::Result<()> {
        while self.files.len() < FILES {
            self.files.push(tempfile::tempfile()?);
        }
        let mut files: Vec<BufWriter<&File>> = self.files.iter().map(BufWriter::new).collect();
        for [hash, position] in self.held.drain().map(Sighting::from).chain(self.recorded.drain(..)) {
            let bytes = [hash, position].map(|pair| pair.map(u64::to_ne_bytes));
            files[hash[0] as usize % FILES].write_all(bytes.as_flattened().as_flattened())?;
        }
        files.iter_mut().try_for_each(Write::flush)
    }

    /// Ends the adding.
    pub fn repeats(&mut self) -> Result<Repeats, Error> {
        if self.files.is_empty() {
            self.recorded.extend(self.held.drain().map(Sighting::from));
            self.repeats.tally(&mut self.recorded);
        } else {
            self.search_files().map_err(no_scratch)?;
        }
        Ok(std::mem::take(&mut self.repeats))
    }

    fn search_files(&mut self) -> io::Result<()> {
        self.spill()?;
        for file in &mut self.files {
            let mut bytes = Vec::new();
            file.rewind()?;
            file.read_to_end(&mut bytes)?;
            let (entries, _) = bytes.as_chunks::<8>().0.as_chunks::<2>().0.as_chunks::<2>();
            let entries = entries.iter().map(|entry| entry.map(|pair| pair.map(u64::from_ne_bytes)));
            self.repeats.tally(&mut entries.collect::<Vec<Sighting>>());
        }
        Ok(())
    }

    /// Whether the board was added, once the adding has ended. That is known only if all the boards are in memory.
    pub fn contains(&self, columns: &[u32]) -> Option<bool> {
        let board = board_of(self.hash(columns, 0));
        self.files
            .is_empty()
            .then(|| self.recorded.binary_search_by_key(&board, |&[hash, _]| board_of(hash)).is_ok())
    }
}

/// A hash without the way in which its board is written.
fn board_of([first, second]: Hash) -> Hash {
    [first, second / WAYS]
}

impl Repeats {
    fn tally(&mut self, entries: &mut [Sighting]) {
        entries.sort_unstable_by(|one, other| one[0][0].cmp(&other[0][0]).then_with(|| one.cmp(other)));
        for showings in entries.chunk_by(|one, other| board_of(one[0]) == board_of(other[0])) {
            *self.distinct.entry(showings[0][0][1] as u32 / WAYS as u32).or_default() += 1;
            for same in showings.chunk_by(|one, other| one[0] == other[0]) {
                same[1..].iter().for_each(|&[_, repeat]| self.add(repeat, same[0][1]));
            }
        }
    }

    fn add(&mut self, repeat: Position, original: Position) {
        self.count += 1;
        self.first = self.first.into_iter().chain([[repeat, original]]).min();
    }
}

fn no_scratch(error: io::Error) -> Error {
    let error = queens_sys::text::clip(&error.to_string());
    Error::BadInput(format!("cannot use a temporary file to find repeated boards: set TMPDIR: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_found_across_memory_and_files() {
        let mut seen = Seen::default();
        for (number, column) in (1..).zip((0..1000).chain([7, 3, 7])) {
            seen.add(&[column], 0, [number, 0]).unwrap();
            if number % 400 == 0 {
                seen.spill().unwrap();
            }
        }
        seen.add(&[7], 1, [1004, 0]).unwrap();
        let expected = Repeats { count: 3, first: Some([[1001, 0], [8, 0]]), distinct: [(1, 1000)].into() };
        assert_eq!(seen.repeats().unwrap(), expected);
        assert_eq!(seen.contains(&[7]), None);
    }
}
