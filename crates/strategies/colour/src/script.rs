//! Writes down a search of one lattice, so that it can be played against many slabs.
//!
//! The search covers several sets of rows and every wanted set of columns. It places central rows first,
//! since they attack the most, and row sets share it for as long as they agree. A placement has three
//! parts: a *prefix* of all but four queens, a *held* pair, and a *last* pair.

use std::ops::Range;

use queens_core::Context;

use crate::board::{Lattice, Lines, NO_LINE, Open, Signature, members};

/// The queens that follow the prefix.
const TAIL: usize = 4;

/// The numbers of the diagonals of two queens. [`NO_DIAGONAL`] fills in for queens that are not there.
pub(crate) type Pair = [u8; 4];

pub(crate) const NO_DIAGONAL: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// Adds a queen to a prefix of `depth` queens. The steps that build on her end before number `end`.
    Place { queen: Signature, depth: u8, end: u32 },
    /// Goes through every tail of the prefix.
    Finish(Tails),
}

/// The part of a script that belongs to one prefix.
#[derive(Clone, Debug)]
pub(crate) struct Tails {
    pub(crate) lasts: Range<u32>,
    pub(crate) runs: Range<u32>,
    pub(crate) endings: Range<u32>,
}

/// A held pair, and the number of endings that follow it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeldRun {
    pub(crate) held: Pair,
    pub(crate) endings: u32,
}

/// The end of one placement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    /// The number of its last pair among those of its prefix.
    pub(crate) last: u16,
    /// The number of its row set times the number of column sets, plus the number of its column set.
    pub(crate) counter: u16,
}

/// The kernel trusts that each ending's `last` and `counter` are in range, and that the runs of a prefix
/// add up to its endings. So only this module may change it.
#[derive(Debug, Default)]
pub(crate) struct Script {
    steps: Vec<Step>,
    lasts: Vec<Pair>,
    runs: Vec<HeldRun>,
    endings: Vec<Ending>,
    prefix: usize,
    counters: usize,
}

impl Script {
    #[inline(always)]
    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    #[inline(always)]
    pub(crate) fn lasts(&self, tails: &Tails) -> &[Pair] {
        part(&self.lasts, &tails.lasts)
    }

    #[inline(always)]
    pub(crate) fn runs(&self, tails: &Tails) -> &[HeldRun] {
        part(&self.runs, &tails.runs)
    }

    #[inline(always)]
    pub(crate) fn endings(&self, tails: &Tails) -> &[Ending] {
        part(&self.endings, &tails.endings)
    }

    /// The number of queens in a prefix.
    #[inline(always)]
    pub(crate) fn prefix(&self) -> usize {
        self.prefix
    }

    /// The number of pairs of a row set and a column set.
    #[inline(always)]
    pub(crate) fn counters(&self) -> usize {
        self.counters
    }

    /// Writes the search for these sets, which are all of one size, and returns what it leaves of `bytes`.
    /// Gives up if it does not fit, if it has too many counters to number, or if `context` stops.
    #[inline(always)]
    pub(crate) fn write(
        &mut self,
        lattice: &Lattice,
        rows: &[Lines],
        columns: &[Lines],
        bytes: usize,
        context: &Context,
    ) -> Option<usize> {
        self.steps.clear();
        self.lasts.clear();
        self.runs.clear();
        self.endings.clear();
        self.prefix = (rows[0].count_ones() as usize).saturating_sub(TAIL);
        self.counters = rows.len() * columns.len();
        assert!(rows.len() <= 256, "a row set adds up to 256 last pairs, which are numbered in 16 bits");
        if self.counters > 1 << 16 {
            return None;
        }

        let mut numbers: Vec<u16> = vec![0; 1 << lattice.width];
        let mut onward: Vec<Lines> = vec![0; 1 << lattice.width];
        for (number, &set) in columns.iter().enumerate() {
            numbers[usize::from(set)] = number as u16;
            onward[usize::from(set)] = 1 << NO_LINE;
        }
        for set in (0..onward.len()).rev() {
            if onward[set] != 0 {
                members(set as Lines)
                    .for_each(|column| onward[set ^ 1 << column] |= 1 << column | 1 << NO_LINE);
            }
        }

        let depth = self.prefix + TAIL;
        let mut sets: Vec<RowSet> = Vec::new();
        for (number, &set) in rows.iter().enumerate() {
            let mut order = [NO_LINE as u8; 16];
            members(set).enumerate().for_each(|(index, row)| order[depth - 1 - index] = row as u8);
            let twin = sets.iter().position(|other| other.order[depth - 2..] == order[depth - 2..]);
            sets.push(RowSet {
                order,
                first_counter: (number * columns.len()) as u16,
                table: twin.unwrap_or(number),
            });
        }
        sets.sort_by_key(|set| set.order);
        let tables = vec![[[0; 16]; 16]; sets.len()];
        let mut writer = Writer { script: self, lattice, numbers, onward, tables, bytes, context };
        let is_whole = writer.prefixes(&sets, 0, &lattice.open, 0);
        self.steps.shrink_to_fit();
        self.lasts.shrink_to_fit();
        self.runs.shrink_to_fit();
        self.endings.shrink_to_fit();
        is_whole.then(|| bytes - self.bytes())
    }

    fn bytes(&self) -> usize {
        let Self { steps, lasts, runs, endings, .. } = self;
        size_of_val(&**steps) + size_of_val(&**lasts) + size_of_val(&**runs) + size_of_val(&**endings)
    }
}

#[inline(always)]
fn part<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

struct RowSet {
    /// Its rows, central ones first. Fewer than four are led by [`NO_LINE`].
    order: [u8; 16],
    first_counter: u16,
    /// Sets with the same last two rows have the same table.
    table: usize,
}

struct Writer<'a> {
    script: &'a mut Script,
    lattice: &'a Lattice,
    /// The number of each wanted set of columns.
    numbers: Vec<u16>,
    /// For each set of columns, those that take it closer to a wanted one.
    onward: Vec<Lines>,
    /// For two rows and a column in each, how many last pairs there were once that pair had been added.
    tables: Vec<[[u32; 16]; 16]>,
    bytes: usize,
    context: &'a Context,
}

impl Writer<'_> {
    /// Each column in which `row` can take a queen, with the columns that are then used.
    #[inline(always)]
    fn choices(&self, row: usize, open: &Open, used: Lines) -> impl Iterator<Item = (usize, Lines)> + use<> {
        members(open[row % 16] & self.onward[usize::from(used)])
            .map(move |column| (column, (used | 1 << column) & !(1 << NO_LINE)))
    }

    /// Returns false once the script is too large, or the context has stopped.
    fn prefixes(&mut self, sets: &[RowSet], depth: usize, open: &Open, used: Lines) -> bool {
        if depth == self.script.prefix {
            self.tails(sets, open, used);
            return self.script.bytes() <= self.bytes && self.context.poll().is_continue();
        }
        for sets in sets.chunk_by(|a, b| a.order[depth] == b.order[depth]) {
            let row = usize::from(sets[0].order[depth]);
            for (column, used) in self.choices(row, open, used) {
                let (queen, at) = (self.lattice.signature(row, column), self.script.steps.len());
                self.script.steps.push(Step::Place { queen, depth: depth as u8, end: 0 });
                if !self.prefixes(sets, depth + 1, &self.lattice.place(open, row, column), used) {
                    return false;
                }
                match self.script.steps.len() {
                    end if end == at + 1 => self.script.steps.truncate(at),
                    end => self.script.steps[at] = Step::Place { queen, depth: depth as u8, end: end as u32 },
                }
            }
        }
        true
    }

    fn tails(&mut self, sets: &[RowSet], open: &Open, used: Lines) {
        let (lattice, depth) = (self.lattice, self.script.prefix);
        let lengths = |script: &Script| [script.lasts.len(), script.runs.len(), script.endings.len()];
        let before = lengths(self.script);
        for sets in sets.chunk_by(|a, b| a.order[depth..][..2] == b.order[depth..][..2]) {
            let [first, second] = [0, 1].map(|next| usize::from(sets[0].order[depth + next]));
            for (column, used) in self.choices(first, open, used) {
                let (queen, open) = (lattice.signature(first, column), lattice.place(open, first, column));
                for (column, used) in self.choices(second, &open, used) {
                    let (open, start) = (lattice.place(&open, second, column), self.script.endings.len());
                    for set in sets {
                        self.endings(set, &open, used, before[0] as u32);
                    }
                    let endings = (self.script.endings.len() - start) as u32;
                    if endings > 0 {
                        self.script
                            .runs
                            .push(HeldRun { held: pair(queen | lattice.signature(second, column)), endings });
                    }
                }
            }
        }
        let after = lengths(self.script);
        if after != before {
            let [lasts, runs, endings] = [0, 1, 2].map(|list| before[list] as u32..after[list] as u32);
            self.script.steps.push(Step::Finish(Tails { lasts, runs, endings }));
        }
    }

    #[inline(always)]
    fn endings(&mut self, set: &RowSet, open: &Open, used: Lines, earlier_lasts: u32) {
        let lattice = self.lattice;
        let [first, second] = [2, 3].map(|next| usize::from(set.order[self.script.prefix + next]));
        for (one, used) in self.choices(first, open, used) {
            for (other, used) in self.choices(second, &lattice.place(open, first, one), used) {
                let known = &mut self.tables[set.table][one][other];
                if *known <= earlier_lasts {
                    self.script
                        .lasts
                        .push(pair(lattice.signature(first, one) | lattice.signature(second, other)));
                    *known = self.script.lasts.len() as u32;
                }
                let counter = set.first_counter + self.numbers[usize::from(used)];
                self.script.endings.push(Ending { last: (*known - earlier_lasts - 1) as u16, counter });
            }
        }
    }
}

#[inline(always)]
fn pair(queens: Signature) -> Pair {
    let mut rest = Signature::from_le(queens);
    [(); 4].map(|()| {
        let diagonal = rest.trailing_zeros() as u8;
        rest &= rest.wrapping_sub(1);
        diagonal
    })
}
