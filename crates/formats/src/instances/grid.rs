//! Puzzles as grids, with titles or blank lines between them, or under their size as in UVa 11195.

use std::collections::VecDeque;
use std::convert::Infallible;

use queens_core::Square;
use queens_sys::text::counted;

use super::detect::holds_instance;
use super::line::{Line, all_lines, labelled, lines};
use super::titles::{self, END, Spanned, is_heading};
use super::{Instance, after_the_end, claim, problem_at, size_at};
use crate::boards::could_be_board;
use crate::fen;
use crate::grid::{Grid, Grids, Misfit, ONE, QUEEN, Role, has_cells, is_blocked, is_free};
use crate::text::{Place, ReadError, quoted};

/// Turns lines into puzzles.
struct Puzzles {
    grids: Grids,
    found: VecDeque<Spanned>,
}

impl Puzzles {
    fn new() -> Self {
        Self { grids: Grids::new(Role::Puzzle), found: VecDeque::new() }
    }

    /// Takes in the next line, or the end, and says whether it was anything but words.
    fn take(&mut self, line: Option<Line>) -> bool {
        let sink = &mut |found: Result<Grid, Misfit>| -> Result<(), Infallible> {
            self.found.push_back(match found {
                Ok(grid) => (grid.place(0).line..=grid.place(grid.size() - 1).line, problem(grid)),
                Err(misfit) => (misfit.place.line..=misfit.last_line, Err(misfit.fault.into())),
            });
            Ok(())
        };
        let Ok(is_grid) = match line {
            Some(line) if line.text.trim_matches(' ').is_empty() => self.grids.gap(sink).map(|()| true),
            Some(line) if line.is_statement() => Ok(false),
            Some(line) => self.grids.take(line.text, line.place(), sink).map(|rows| rows.is_some()),
            None => Ok(false),
        };
        if !is_grid {
            let Ok(()) = self.grids.end(sink);
        }
        is_grid || line.is_some_and(is_heading)
    }
}

/// The label of a row, unless it only numbers the row.
fn label(text: &str) -> Option<String> {
    let (label, _) = labelled(text)?;
    let name = label.trim_matches(|symbol: char| !symbol.is_alphabetic());
    (!["row", "rank", "r"].iter().any(|row| name.eq_ignore_ascii_case(row))).then(|| label.to_owned())
}

fn problem(grid: Grid) -> Instance {
    let (mut queens, mut blocked) = (Vec::new(), Vec::new());
    for row in 0..grid.size() {
        for (column, cell) in grid.cells(row) {
            match cell {
                _ if is_free(cell) => {}
                QUEEN | ONE => queens.push(Square::new(row, column)),
                _ if is_blocked(cell) => blocked.push(Square::new(row, column)),
                _ => {
                    let (place, text) = grid.unknown(row, cell).unwrap_or((grid.place(row), "here"));
                    let advice = "write . for a free square, Q for a fixed queen and # for a blocked square";
                    return Err(place.error(format!("unknown cell {text}: {advice}")));
                }
            }
        }
    }
    problem_at(grid.place(0), grid.size(), queens, blocked, Vec::new())
}

fn is_name_or_date(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        || text.split(|symbol: char| !symbol.is_ascii_digit()).any(|digits| digits.len() == 4)
}

fn not_a_row(line: Line, more: &str) -> ReadError {
    line.place().error(format!("{} is not a row of cells{more}", quoted(line.text.trim())))
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Instance> {
    let (mut lines, mut puzzles) = (all_lines(text).map(Some).chain([None]), Puzzles::new());
    // The latest words, while no grid has followed them.
    let mut title: Option<Line> = None;
    let found = std::iter::from_fn(move || {
        while puzzles.found.is_empty() {
            let Some(line) = lines.next() else {
                return title.take().map(|title| (END, Err(not_a_row(title, ", and no grid follows it"))));
            };
            let is_grid = puzzles.take(line);
            title = title
                .filter(|title| puzzles.found.back().is_none_or(|(span, _)| *span.start() < title.number));
            match line.filter(|_| !is_grid) {
                // No title holds a position, or it would be dropped.
                Some(line)
                    if has_cells(line.text) || holds_instance(line) || fen::find(line.text).is_some() =>
                {
                    puzzles.found.push_back((line.number..=line.number, Err(not_a_row(line, ""))));
                }
                // What speaks of a board is held against the grid above it.
                Some(line) if claim::without_board(line.text).is_some() => {}
                Some(line) if could_be_board(line.text, 0) && !is_name_or_date(line.text) => {
                    puzzles.found.push_back((line.number..=line.number, Err(not_a_row(line, ""))));
                }
                words => title = words.or(title),
            }
        }
        puzzles.found.pop_front()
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
        let (mut puzzles, mut words, mut last) = (Puzzles::new(), None, header.number);
        while let Some(line) = lines.as_mut()?.next_if(is_row) {
            words = words.or((!puzzles.take(Some(line))).then_some(line));
            puzzles.found.truncate(2);
            last = line.number;
        }
        puzzles.take(None);
        let instance = size.and_then(|size| {
            let wrong = |what: String| header.place().error(format!("n is {size}, but {what}"));
            match (words, puzzles.found.pop_front(), puzzles.found.pop_front()) {
                (Some(line), ..) => Err(not_a_row(line, "")),
                (_, None, _) => Err(wrong("no grid follows".to_owned())),
                (_, Some((_, Ok(_))), Some((second, _))) => {
                    Err(Place { line: *second.start(), column: 1 }.error("this grid has no size above it"))
                }
                (_, Some((_, Ok(problem))), _) if problem.size() != size => {
                    Err(wrong(format!("the grid has {}", counted(problem.size() as usize, "row"))))
                }
                (_, Some((_, instance)), _) => instance,
            }
        });
        // The zero that ends the file is no size.
        let is_last = lines.as_mut()?.peek().is_some_and(|next| next.numbers("") == Ok([0]));
        Some((header.number..=if is_last { u64::MAX } else { last }, instance))
    });
    titles::checked(text, found, label)
}
