//! Numbers the units of a count. Stored checkpoints and shards depend on everything here.

use std::cmp::Ordering::Less;

use crate::board::{Lattices, Lines};
use crate::symmetry::{Kind, Symmetry};

/// The parts of a tile take turns at its tags, this many at a time. They fill whole vectors on every path.
const TAG_GROUP: usize = 64;

/// A unit of work: every product of one leader, one follower, one tag and one cell from these.
#[derive(Clone, Debug)]
pub(crate) struct Unit {
    pub(crate) symmetry: Symmetry,
    pub(crate) leaders: Vec<Lines>,
    pub(crate) followers: Vec<Lines>,
    /// In order of spread, so that neighbours have lists of like length.
    pub(crate) tags: Vec<Lines>,
    /// In order of rank.
    pub(crate) cells: Vec<Lines>,
}

/// How many leaders and followers a unit has. Together they are its *tile*.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) leaders: usize,
    pub(crate) followers: usize,
}

impl Shape {
    /// Row sets share work, the more the better, but a unit should take no more than a few seconds.
    fn new(n: u32, white: u32) -> Self {
        let (long, short) = match (n, n.abs_diff(2 * white)) {
            (..=17, _) => (8, 8),
            (18..=23, _) => (16, 16),
            (24, _) => (16, 4),
            (25, _) => (8, 4),
            (26..=27, _) => (8, 1),
            (28, 0 | 12..) => (2, 1),
            _ => (4, 1),
        };
        // The cost is in the colour with more queens. Leaders share it in black, and followers in white.
        let (leaders, followers) = if 2 * white <= n { (long, short) } else { (short, long) };
        Self { leaders, followers }
    }
}

/// The units with one number of white queens.
#[derive(Debug)]
pub(crate) struct Block {
    pub(crate) shape: Shape,
    /// All the products. Its leaders and followers are in order of rank.
    pub(crate) whole: Unit,
    /// The number of units up to the end of each group of leaders.
    ends: Vec<u64>,
}

impl Block {
    /// The blocks of `board` that can have a solution.
    pub(crate) fn all(board: &Lattices, kind: Kind) -> Vec<Self> {
        let [leading, following] = [0, 1].map(|class| board.classes[class].len());
        // The black queens of the leading rows stand in following columns, so these are as many.
        let blocks = (0..=leading.min(following)).map(|black| {
            let symmetry = Symmetry { kind, lines: leading, white: leading - black, backwards: board.turned };
            Self::new(board, symmetry, [leading - black, following - black])
        });
        blocks.flatten().collect()
    }

    fn new(board: &Lattices, symmetry: Symmetry, sizes: [u32; 2]) -> Option<Self> {
        let ranked = |sets: &mut dyn Iterator<Item = Lines>, class: usize| -> Vec<Lines> {
            let mut sets: Vec<Lines> = sets.filter(|set| set.count_ones() == sizes[class]).collect();
            sets.sort_by_key(|&set| symmetry.rank(set));
            sets
        };
        let mut whole = Unit {
            symmetry,
            leaders: ranked(&mut board.white_rows(0).filter(|&set| symmetry.can_lead(set)), 0),
            followers: ranked(&mut board.white_rows(1), 1),
            tags: ranked(&mut board.white_columns(0), 0),
            cells: ranked(&mut board.white_columns(1), 1),
        };
        whole.tags.sort_by_cached_key(|&tag| board.classes[0].spread(tag));
        let whole = whole.trimmed(board)?;
        let mut block = Self { shape: Shape::new(board.n, sizes[0] + sizes[1]), whole, ends: Vec::new() };
        for leaders in block.whole.leaders.chunks(block.shape.leaders) {
            let tiles = block.followers_of(leaders[0]).len().div_ceil(block.shape.followers);
            block.ends.push(block.units() + (tiles * block.parts(board, leaders[0])) as u64);
        }
        Some(block)
    }

    pub(crate) fn units(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// Among how many units the tags of one tile are shared out, if `leader` is its first.
    fn parts(&self, board: &Lattices, leader: Lines) -> usize {
        let class = &board.classes[0];
        // A central leader leaves black the outer rows, whose lists are long. On a turned board it also
        // ranks early, so it meets nearly every tag and cell.
        let mean = class.spread(class.all()) * leader.count_ones() / class.len().max(1);
        match board.n {
            28 if board.turned && 2 * leader.count_ones() < class.len() => {
                2 << (mean.saturating_sub(class.spread(leader)) / 500).min(2)
            }
            29 => 2,
            30 => 4,
            _ => 1,
        }
    }

    fn followers_of(&self, leader: Lines) -> &[Lines] {
        let Unit { symmetry, followers, .. } = &self.whole;
        &followers[followers.partition_point(|&set| symmetry.standing(set, leader) == Less)..]
    }

    /// Unit `number`, which is below [`units`](Self::units), unless it can have no solution.
    pub(crate) fn unit(&self, board: &Lattices, number: u64) -> Option<Unit> {
        let (Self { whole, shape, ends, .. }, symmetry) = (self, self.whole.symmetry);
        let group = ends.partition_point(|&end| end <= number);
        let number = (number - group.checked_sub(1).map_or(0, |before| ends[before])) as usize;
        let leaders = whole.leaders.chunks(shape.leaders).nth(group)?;
        let parts = self.parts(board, leaders[0]);
        let followers = self.followers_of(leaders[0]).chunks(shape.followers).nth(number / parts)?;
        let tags = whole.tags.iter().filter(|&&tag| symmetry.tag_standing(tag, leaders[0]) != Less);
        let tags = tags.enumerate().filter(|(index, _)| index / TAG_GROUP % parts == number % parts);
        let cells = whole.cells.iter().filter(|&&cell| symmetry.standing(cell, leaders[0]) != Less);
        let unit = Unit {
            symmetry,
            leaders: leaders.to_vec(),
            followers: followers.to_vec(),
            tags: tags.map(|(_, &tag)| tag).collect(),
            cells: cells.copied().collect(),
        };
        unit.trimmed(board)
    }
}

impl Unit {
    /// Leaves out the sets whose products are all 0 by [`Lattices::spreads`]. `None` if no product is left.
    fn trimmed(mut self, board: &Lattices) -> Option<Self> {
        let white = self.leaders.first()?.count_ones() + self.followers.first()?.count_ones();
        let (least, most) = board.spreads(white)?;
        let sets = [&mut self.leaders, &mut self.followers, &mut self.tags, &mut self.cells];
        let mut ranges: [(u32, u32); 4] = [(0, 0); 4];
        for (index, sets) in sets.iter().enumerate() {
            let spreads = sets.iter().map(|&set| board.classes[index % 2].spread(set));
            ranges[index] = (spreads.clone().min()?, spreads.max()?);
        }
        let (low, high) = ranges.iter().fold((0, 0), |sum, range| (sum.0 + range.0, sum.1 + range.1));
        for (index, sets) in sets.into_iter().enumerate() {
            sets.retain(|&set| {
                let spread = board.classes[index % 2].spread(set);
                (low - ranges[index].0 + spread).max(least) <= (high - ranges[index].1 + spread).min(most)
            });
            sets.first()?;
        }
        Some(self)
    }
}
