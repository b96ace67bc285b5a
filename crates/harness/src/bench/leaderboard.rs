//! The submissions of a class, in order.
//!
//! Whoever finishes the larger board is ahead, then whoever solves more instances from files, and then whoever
//! takes less time on those. So a program that is too slow for the largest board, or takes only one size, still
//! has a rank. A program with several thread counts has one place, with its best.

use std::cmp::Reverse;

use crate::bench::statistics::Ratio;
use crate::bench::{CellSummary, Summary};

/// Every submission, once. Built-in strategies and textbook searches are not among them.
#[derive(Clone, Debug, Default)]
pub struct Leaderboard {
    /// The best first.
    pub places: Vec<Place>,
    /// The first contender of each submission that is left out, or finished nothing.
    pub unranked: Vec<usize>,
}

/// A submission with a rank.
#[derive(Clone, Debug)]
pub struct Place {
    /// From 1. No two share one.
    pub rank: usize,
    /// An index into [`Results::contenders`](super::Results::contenders).
    pub contender: usize,
    /// The largest size that it finished.
    pub size: Option<u32>,
    /// How many instances from files it solved.
    pub instances: usize,
    /// Its time on that size and those instances together.
    pub seconds: f64,
    /// Its time over that of the place above, if both are of one and the same problem.
    pub behind: Option<Ratio>,
    /// The indexes into [`Summary::rows`] of the times that make up `seconds`.
    rows: Vec<usize>,
}

impl Place {
    /// Whether the two got equally far, so that their times can be compared.
    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.size, self.instances) == (other.size, other.instances)
    }

    fn order(&self) -> impl Ord + use<> {
        // Numbers that are not negative sort as their bits do.
        (Reverse(self.size), Reverse(self.instances), self.seconds.to_bits())
    }

    fn of(contender: usize, summary: &Summary) -> Option<Self> {
        // An interrupted run ends within a problem, which would favour those who came first in it.
        let reached = summary.rows.len() - summary.rows.len() % summary.results.contenders.len();
        let seconds = |row: &CellSummary| row.chances.map_or(row.median(), |it| it.expected_seconds);
        let finished = (0..reached).filter(|&index| {
            let row = &summary.rows[index];
            row.cell.contender == contender && seconds(row).is_some()
        });
        let board = |index: usize| summary.rows[index].board;
        let (sizes, mut rows): (Vec<usize>, Vec<usize>) = finished.partition(|&index| board(index).is_size());
        let largest = sizes.into_iter().max_by_key(|&index| board(index).size);
        let instances = rows.len();
        rows.extend(largest);
        (!rows.is_empty()).then(|| Self {
            rank: 0,
            contender,
            size: largest.map(|index| board(index).size),
            instances,
            seconds: rows.iter().filter_map(|&index| seconds(&summary.rows[index])).sum(),
            behind: None,
            rows,
        })
    }

    fn against(&self, above: &Self, summary: &Summary) -> Option<Ratio> {
        let (&[row], &[other]) = (&self.rows[..], &above.rows[..]) else { return None };
        let row = &summary.rows[row];
        let other = &summary.rows[other];
        // On many seeds, the samples are only the lucky runs.
        let is_fair = row.cell.problem == other.cell.problem && row.chances.is_none();
        summary.ratio(row, other).filter(|_| is_fair)
    }
}

impl Leaderboard {
    /// `None` unless the results are of a class.
    pub fn of(summary: &Summary) -> Option<Self> {
        if !summary.results.settings.is_class {
            return None;
        }
        let contenders = &summary.results.contenders;
        let programs: Vec<usize> = (0..contenders.len()).filter(|&it| contenders[it].outside).collect();
        let mut board = Self::default();
        for variants in programs.chunk_by(|&a, &b| contenders[a].strategy == contenders[b].strategy) {
            match variants.iter().filter_map(|&it| Place::of(it, summary)).min_by_key(Place::order) {
                Some(place) => board.places.push(place),
                None => board.unranked.push(variants[0]),
            }
        }
        board.places.sort_by_key(Place::order);
        for index in 0..board.places.len() {
            let above = board.places[..index].last();
            board.places[index].behind = above.and_then(|above| board.places[index].against(above, summary));
            board.places[index].rank = index + 1;
        }
        Some(board)
    }
}
