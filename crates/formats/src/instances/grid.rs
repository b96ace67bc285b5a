//! Puzzles as grids, with titles or blank lines between them, or under their size as in UVa 11195.

use std::collections::VecDeque;

use queens_sys::text::counted;

use super::detect::holds_instance;
use super::line::{Line, all_lines, lines};
use super::titles::{self, END, Spanned, is_heading};
use super::{Instance, after_the_end, claim, drawn, row, size_at};
use crate::grid::is_rule;
use crate::text::{Place, ReadError, offset, quoted};
use crate::{fen, suspect};

enum Part<'a> {
    Puzzle(Spanned),
    Words(Line<'a>),
}

/// What `text` holds besides blank lines, rules and the labels of columns. Its first line has this `number`.
fn parts(text: &str, number: u64) -> impl Iterator<Item = Part<'_>> {
    let mut lines =
        all_lines(text).map(move |line| Line { number: line.number - 1 + number, ..line }).peekable();
    let mut puzzles: VecDeque<Spanned> = VecDeque::new();
    std::iter::from_fn(move || {
        while puzzles.is_empty() {
            let line = lines.next()?;
            match row::is_row(line.text).then(|| drawn::read(text, line)).flatten() {
                Some(found) => puzzles.extend(found),
                None if is_heading(line) || is_rule(line.text) => {}
                None => return Some(Part::Words(line)),
            }
            let last = puzzles.back().map_or(0, |(span, _)| *span.end());
            while lines.next_if(|line| line.number <= last).is_some() {}
        }
        puzzles.pop_front().map(Part::Puzzle)
    })
}

/// The label of a row, unless it only numbers the row.
fn label(text: &str) -> Option<String> {
    let (label, _) = row::labelled(text)?;
    let name = label.trim_matches(|symbol: char| !symbol.is_alphabetic());
    (!["row", "rank", "r"].iter().any(|row| name.eq_ignore_ascii_case(row))).then(|| label.to_owned())
}

fn is_name_or_date(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        || text.split(|symbol: char| !symbol.is_ascii_digit()).any(|digits| digits.len() == 4)
}

fn not_a_row(line: Line, more: &str) -> ReadError {
    line.place().error(format!("{} is not a row of cells{more}", quoted(line.text.trim())))
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Instance> {
    let mut parts = parts(text, 1);
    let found = std::iter::from_fn(move || {
        // The latest words, while no grid has followed them.
        let mut title: Option<Line> = None;
        for part in parts.by_ref() {
            let line = match part {
                Part::Puzzle(puzzle) => return Some(puzzle),
                Part::Words(line) => line,
            };
            // No title holds a position, or it would be dropped.
            let is_position =
                suspect::has_cells(line.text) || holds_instance(line) || fen::find(line.text).is_some();
            // What speaks of a board is held against the grid above it.
            let is_claim = claim::without_board(line.text).is_some();
            if is_position || !is_claim && suspect::has_numbers(line.text, 0) && !is_name_or_date(line.text) {
                return Some((line.number..=line.number, Err(not_a_row(line, ""))));
            } else if !is_claim {
                title = Some(line);
            }
        }
        title.map(|title| (END, Err(not_a_row(title, ", and no grid follows it"))))
    });
    titles::checked(text, found, label)
}

/// `n` and a grid, repeated up to a lone `0`.
pub(super) fn read_uva(text: &str) -> impl Iterator<Item = Instance> {
    let is_preamble = |line: &Line| line.is_void() || !(line.is_row() || line.has_numbers(1));
    let mut lines = Some(lines(text).skip_while(is_preamble).peekable());
    let found = std::iter::from_fn(move || {
        let header = lines.as_mut()?.next()?;
        let size = header.numbers("the size of a grid").and_then(|[n]| size_at(header.place(), n));
        if size == Ok(0) {
            return Some((header.number..=u64::MAX, after_the_end(lines.take()?)?));
        }
        let is_row = |line: &Line| {
            !line.has_numbers(1) || (line.is_row() && size == Ok(line.text.trim().len() as u32))
        };
        let mut last = header;
        while let Some(line) = lines.as_mut()?.next_if(is_row) {
            last = line;
        }
        let end = |line: Line| offset(line.text, text) + line.text.len();
        let instance = size.and_then(|size| {
            let wrong = |what: String| header.place().error(format!("n is {size}, but {what}"));
            let mut parts = parts(&text[end(header)..end(last)], header.number);
            match (parts.next(), parts.next()) {
                (Some(Part::Words(line)), _) | (_, Some(Part::Words(line))) => Err(not_a_row(line, "")),
                (None, _) => Err(wrong("no grid follows".to_owned())),
                (Some(Part::Puzzle((_, Ok(_)))), Some(Part::Puzzle((second, _)))) => {
                    Err(Place { line: *second.start(), column: 1 }.error("this grid has no size above it"))
                }
                (Some(Part::Puzzle((_, Ok(problem)))), _) if problem.size() != size => {
                    Err(wrong(format!("the grid has {}", counted(problem.size() as usize, "row"))))
                }
                (Some(Part::Puzzle((_, instance))), _) => instance,
            }
        });
        // The zero that ends the file is no size.
        let is_last = lines.as_mut()?.peek().is_some_and(|next| next.numbers("") == Ok([0]));
        Some((header.number..=if is_last { u64::MAX } else { last.number }, instance))
    });
    titles::checked(text, found, label)
}
