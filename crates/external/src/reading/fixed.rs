//! Finds the size that a program solves, when that is fixed in its code.

use queens_core::Problem;
use queens_oracle::published;

use super::Reading;
use super::chatter::ends;
use super::choose::{Given, Sample, best_form, is_convincing};
use super::count::figures;

/// Boards of these sizes are looked for even if the code has no such number.
const USUAL: std::ops::RangeInclusive<u32> = 4..=12;

impl Reading {
    /// The size that `text` answers, and its reading. The code gives n one of the `named` values, if any
    /// could be told, and has the `literals` in it.
    ///
    /// Boards show their own size. A count does not, so it is held against the sizes in the code:
    /// otherwise 40 would pass for the count at n = 8, since it is right at 7.
    pub(crate) fn of_fixed_size(
        text: &str,
        named: &[u32],
        literals: &[u32],
        given: &Given,
    ) -> Option<(u32, Self)> {
        let short = ends(text);
        let read = |size: u32| (size, Self::choose(&[Sample { problem: &Problem::new(size), text }], given));
        let by_boards = |size: u32| {
            let problem = Problem::new(size);
            let samples = [Sample { problem: &problem, text: &short }];
            let (boards, tallies) = best_form(&samples, given)?;
            let tally = tallies[0];
            let is_sure =
                tally.valid > 0 || (named.contains(&size) && is_convincing(&samples, &boards, &tallies));
            is_sure.then_some((tally.lines[0], tally.valid > 0, size))
        };
        let sizes = USUAL.chain(named.iter().copied().filter(|size| size > USUAL.end()));
        let drawn = sizes.filter_map(by_boards).max().map(|(.., size)| read(size));
        if drawn.as_ref().is_some_and(|(_, reading)| reading.boards.is_some()) {
            return drawn;
        }

        // A line such as `8 92` says its own size. If it is a row of a table, the last row is the answer.
        let figures: Vec<_> = figures(&short).collect();
        let is_row = |row: &[super::count::Figure]| {
            let size = u32::try_from(row[0].value).ok().filter(|&size| size >= 7)?;
            (row[0].line.as_ptr() == row[1].line.as_ptr() && published::total(size) == Some(row[1].value))
                .then_some(size)
        };
        let labelled = figures.windows(2).enumerate().rev().find_map(|(index, row)| {
            Some(
                is_row(row)?
                    + figures[index + 2..].iter().filter(|later| later.key == row[1].key).count() as u32,
            )
        });
        let sizes = if labelled.is_some() {
            labelled.as_slice()
        } else if named.is_empty() {
            literals
        } else {
            named
        };
        let readings: Vec<(u32, Self)> = sizes.iter().map(|&size| read(size)).collect();
        let right = readings
            .iter()
            .filter(|(size, reading)| reading.is_right_at(&[*size]))
            .max_by_key(|(size, _)| *size);
        let is_plain = sizes.len() == 1 && (labelled.is_some() || !named.is_empty());
        right.or(readings.first().filter(|(_, reading)| is_plain && reading.is_certain)).cloned()
    }
}
