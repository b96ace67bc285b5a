//! Finds the size that a program solves, when that is fixed in its code.

use queens_core::Problem;
use queens_oracle::published;

use super::candidates::candidates;
use super::chatter::ends;
use super::choose::{Given, Sample, best_form, is_convincing};
use super::count::{self, Figure, figures};
use super::{CountPattern, Reading, words};

/// Boards of these sizes are looked for even if the code has no such number.
const USUAL: std::ops::RangeInclusive<u32> = 4..=12;

impl Reading {
    /// The size that `text` answers, and its reading. The code gives n one of the `named` values, if any
    /// could be told, and has the `literals` in it.
    ///
    /// Boards show their own size. A count does not, so it is held against the sizes in the code:
    /// otherwise 40 would pass for the count at n = 8, since it is right at 7.
    pub fn of_fixed_size(text: &str, named: &[u32], literals: &[u32], given: &Given) -> Option<(u32, Self)> {
        let short = ends(text);
        let forms = candidates(&[Sample { problem: &Problem::new(0), text }]);
        let read = |size: u32| (size, Self::choose(&[Sample { problem: &Problem::new(size), text }], given));
        let by_boards = |size: u32| {
            let problem = Problem::new(size);
            let samples = [Sample { problem: &problem, text: &short }];
            let (boards, tallies) = best_form(&samples, &forms, given)?;
            let tally = tallies[0];
            // Among the numbers of a long trace, some make a small solution by chance.
            let is_in_code = named.contains(&size) || literals.contains(&size);
            let is_sure = tally.valid > 0 && (is_in_code || tally.valid >= tally.invalid)
                || (named.contains(&size) && is_convincing(&samples, &boards, &tallies));
            is_sure.then_some((tally.lines[0], tally.valid > 0, size))
        };
        let sizes = USUAL.chain(named.iter().copied().filter(|size| size > USUAL.end()));
        let drawn = sizes.filter_map(by_boards).max().map(|(.., size)| read(size));
        if drawn.as_ref().is_some_and(|(_, reading)| reading.boards.is_some()) {
            return drawn;
        }

        if let Some((size, pattern)) = row_of_table(&short).filter(|_| given.pattern.is_none()) {
            let given = Given { pattern: Some(pattern), ..given.clone() };
            return Some((size, Self::choose(&[Sample { problem: &Problem::new(size), text }], &given)));
        }
        // A line such as `8 92` says its own size.
        let figures: Vec<Figure> = figures(&short).collect();
        let is_row = |row: &[Figure]| {
            let size = u32::try_from(row[0].value).ok().filter(|&size| size >= 7)?;
            (row[0].line.as_ptr() == row[1].line.as_ptr() && published::total(size) == Some(row[1].value))
                .then_some(size)
        };
        let labelled = figures.windows(2).rev().find_map(is_row);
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

/// A row of a table with a size and then its count, with and without commas between thousands.
const ROWS: [&str; 2] = [
    r"^[^\d\n]*\b{n}(?: *[x×*] *{n})?[^\d\n.]+(\d+)(?:[^\d.]|\.?$|\.\D)",
    r"^[^\d\n]*\b{n}(?: *[x×*] *{n})?[^\d\n.]+(\d+(?:,\d{3})*)(?:[^\d.]|\.?$|\.\D)",
];

/// If `text` is a table of counts, the size of a wrong row or else of its last, and the pattern of a row.
/// The table is wrong if any row is.
fn row_of_table(text: &str) -> Option<(u32, CountPattern)> {
    let table = |row: &str| {
        let pattern = CountPattern::new(row).ok()?;
        let mut rows: Vec<(u32, u128)> = Vec::new();
        for size in 1..=published::LARGEST {
            match count::find(text, Some(&pattern), size) {
                Ok(count) => rows.push((size, count)),
                Err(_) if rows.len() >= 3 => break,
                Err(_) => rows.clear(),
            }
        }
        // Small counts are right by chance. A table may be one row out.
        let right_by = |shift: i32| {
            let is_right = |&&(size, count): &&(u32, u128)| {
                size >= 4 && Some(count) == published::total(size.saturating_add_signed(shift))
            };
            rows.iter().filter(is_right).count()
        };
        let right = [0, -1, 1].map(right_by).into_iter().max()?;
        let is_called_so = figures(text).filter(Figure::is_called_total).count() >= rows.len();
        let is_wrong = |&&(size, count): &&(u32, u128)| Some(count) != published::total(size);
        let telling = rows.iter().filter(is_wrong).min_by_key(|&&(size, _)| size < 4);
        let (size, _) = *telling.or(rows.last())?;
        (rows.len() >= 3 && (right >= 2 || is_called_so && !words::numbers_a_board(text)))
            .then_some((right, size, pattern))
    };
    let has_rows = text.lines().filter(|line| line.contains(|it: char| it.is_ascii_digit())).count() >= 3;
    let best = ROWS.into_iter().filter(|_| has_rows).filter_map(table).max_by_key(|&(right, ..)| right);
    best.map(|(_, size, pattern)| (size, pattern))
}
