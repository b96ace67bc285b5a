//! Boards that are drawn, with a cell for each square.
//!
//! ```text
//! [0, 1, 0, 0]      2 | . | Q | . | . |        .Q.
//! by its cells      by its cells, after a      by the queen's position, since
//!                   label                      some cells are blank
//! ```

use queens_core::Flow;
use queens_sys::text::counted;

use super::form::{Item, Shape, Sink, commonest};

/// The symbols that are tried as the queen even where no row suggests them.
const USUAL_QUEENS: [&str; 11] = ["Q", "q", "♛", "♕", "👑", "X", "*", "O", "#", "@", "1"];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grid {
    /// Empty if each queen is written as its number.
    queen: String,
    rows: Rows,
    layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    /// The rows of a board follow each other.
    Close,
    /// Rules or blank lines stand between them.
    Ruled,
    /// Boards stand side by side.
    Abreast,
}

/// How a queen's column is found.
#[derive(Clone, Debug, PartialEq)]
enum Rows {
    /// By counting the `free` cells before it. A line may hold several rows.
    Cells { free: String, is_labelled: bool },
    /// By how far it stands from a place in its line.
    Position(Origin),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    End,
    Start,
    /// The end of the row's number, which grows wider at 10.
    Label,
}

#[derive(Clone, Copy)]
struct Row {
    line: usize,
    queens: usize,
    /// The column, or the position, of the first queen.
    at: usize,
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;\"'|│┃║[](){}".contains(symbol)
}

/// Whether `text` has three letters in a row that are not all alike, as `xxx` would be.
pub(super) fn has_word(text: &str) -> bool {
    let is_word = |run: &str| {
        let mut kinds: Vec<char> = run.chars().take(16).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds.len() >= 3
    };
    text.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

impl Grid {
    /// The grids that are read by their cells, and those that are read by position.
    pub(super) fn candidates(texts: &[(&str, u32)]) -> (Vec<Self>, Vec<Self>) {
        let mut votes: Vec<(&str, &str)> = Vec::new();
        for &(text, size) in texts {
            for line in text.lines() {
                let words = line.split(is_separator).filter(|word| !word.is_empty());
                let symbols = line.matches(|symbol| !is_separator(symbol));
                for cells in [words.collect::<Vec<&str>>(), symbols.collect()] {
                    let ranked = commonest(cells.iter().copied(), 4);
                    let Some((&free, others)) = ranked.split_first() else { continue };
                    if cells.iter().filter(|&&cell| cell == free).count() + 1 >= size.max(3) as usize {
                        votes.extend(others.iter().map(|&queen| (queen, free)));
                    }
                }
            }
        }
        let mut alphabets = commonest(votes, 8);
        let mut queens: Vec<&str> = alphabets.iter().map(|&(queen, _)| queen).chain(USUAL_QUEENS).collect();
        queens.retain(|queen| texts.iter().any(|(text, _)| text.contains(queen)));
        alphabets.extend([("Q", "."), ("1", "0"), ("Q", "-"), ("Q", "_"), ("", "0")]);

        let laid_out = |queen: &str, rows: Rows| {
            let layouts = [Layout::Close, Layout::Ruled, Layout::Abreast];
            layouts.map(|layout| Self { queen: queen.to_owned(), rows: rows.clone(), layout })
        };
        let cells = commonest(alphabets, usize::MAX).into_iter().flat_map(|(queen, free)| {
            [false, true]
                .map(|is_labelled| laid_out(queen, Rows::Cells { free: free.to_owned(), is_labelled }))
        });
        let positions = commonest(queens, usize::MAX).into_iter().flat_map(|queen| {
            [Origin::End, Origin::Start, Origin::Label].map(|origin| laid_out(queen, Rows::Position(origin)))
        });
        (cells.flatten().collect(), positions.flatten().collect())
    }

    /// Where nothing stands for a free square, any digit in a line of numbers looks like a queen.
    pub(super) fn is_usual(&self) -> bool {
        match &self.rows {
            Rows::Cells { .. } => true,
            Rows::Position(_) => self.queen != "1" && USUAL_QUEENS.contains(&&*self.queen),
        }
    }

    pub(super) fn has_cells(&self) -> bool {
        matches!(&self.rows, Rows::Cells { .. }) && matches!(self.queen.as_str(), "Q" | "q" | "1" | "♛" | "♕")
    }

    pub(super) fn scan(&self, text: &str, size: usize, sink: &mut Sink) -> Flow {
        let (mut rows, mut cells): (Vec<Row>, Vec<bool>) = (Vec::new(), Vec::new());
        for (number, line) in text.lines().enumerate() {
            let known = rows.len();
            match &self.rows {
                Rows::Cells { free, is_labelled } => {
                    let line = if *is_labelled { without_label(line) } else { line };
                    self.runs(line, free, &mut cells, |run| add_rows(run, number, size, &mut rows));
                }
                Rows::Position(origin) => rows.extend(self.position(line, *origin, number, size)),
            }
            let ends_board = rows.len() == known && (self.layout != Layout::Ruled || has_word(line));
            // One row more than a board is held back, to tell a rule from a board's empty first row.
            if ends_board || self.layout != Layout::Abreast {
                self.take_boards(&mut rows, size, if ends_board { 0 } else { size }, sink)?;
            }
        }
        self.take_boards(&mut rows, size, 0, sink)
    }

    /// Hands `take` each unbroken run of cells in `line`, with `true` for a queen.
    fn runs(&self, line: &str, free: &str, cells: &mut Vec<bool>, mut take: impl FnMut(&[bool])) {
        let mut rest = line;
        cells.clear();
        while let Some(symbol) = rest.chars().next() {
            let queen = match self.queen.as_str() {
                "" if symbol != '0' => rest.bytes().take_while(u8::is_ascii_digit).count(),
                queen if rest.starts_with(queen) => queen.len(),
                _ => 0,
            };
            let free = if rest.starts_with(free) { free.len() } else { 0 };
            if queen > 0 || free > 0 {
                cells.push(queen > free);
            } else if !is_separator(symbol) {
                // The `Q` of `Queens` is no board of one square.
                if cells.len() > 1 || !symbol.is_alphanumeric() {
                    take(cells);
                }
                cells.clear();
            } else if cells.len() == 1 && rest.trim_start().starts_with(char::is_alphabetic) && has_word(rest)
            {
                cells.clear();
            }
            rest = &rest[queen.max(free).max(symbol.len_utf8())..];
        }
        take(cells);
    }

    fn position(&self, line: &str, origin: Origin, number: usize, size: usize) -> Option<Row> {
        // A prompt may stand before the first row.
        let line =
            line.rsplit_once([':', '?']).filter(|(prompt, _)| has_word(prompt)).map_or(line, |cut| cut.1);
        let (before, after) = line.split_once(&self.queen).filter(|_| !has_word(line))?;
        let others = || before.chars().chain(after.chars()).filter(|&symbol| symbol != ' ');
        let is_too_wide = size > 1
            && others().count() >= size
            && others().all(|symbol| Some(symbol) == others().next() && !is_separator(symbol));
        let at = match origin {
            Origin::End => usize::MAX - after.chars().count(),
            Origin::Start => before.chars().count(),
            Origin::Label => without_label(before).chars().count(),
        };
        let queens = line.matches(&self.queen).count();
        (!is_too_wide && queens <= 2).then_some(Row { line: number, queens, at })
    }

    /// Makes boards of all but the last `kept` of `rows`.
    fn take_boards(&self, rows: &mut Vec<Row>, size: usize, kept: usize, sink: &mut Sink) -> Flow {
        let abreast = rows.len() / size;
        if self.layout == Layout::Abreast && rows.len() == abreast * size {
            *rows = (0..rows.len()).map(|index| rows[index % size * abreast + index / size]).collect();
        }
        let mut start = 0;
        while rows.len() - start > kept {
            let rest = &rows[start..];
            let is_uniform = size > 1 && rest[0].queens.is_multiple_of(size);
            let is_rule = is_uniform
                && rest
                    .get(1..=size)
                    .map_or(rest.len() < size, |next| next.iter().all(|row| row.queens == 1));
            let board = &rest[..if is_rule { 1 } else { size.min(rest.len()) }];
            // A line that is alone, such as `Steps: 1000`, only looks like a row.
            if board.len() > 1 || size == 1 {
                let (shape, at) = self.shape(board, size);
                sink(Item { shape, lines: [board[0].line, board[board.len() - 1].line], at })?;
            }
            start += board.len();
        }
        rows.drain(..start);
        Flow::Continue(())
    }

    /// What `rows` are, and the line that shows it.
    fn shape(&self, rows: &[Row], size: usize) -> (Shape, usize) {
        let by_position = matches!(self.rows, Rows::Position(_));
        let queens = rows.iter().map(|row| row.queens).sum();
        let find = |test: fn(usize) -> bool| rows.iter().enumerate().find(|(_, row)| test(row.queens));
        if let Some((index, row)) = find(|queens| queens > 1) {
            return (Shape::Malformed(format!("row {index} of a board has {} queens", row.queens)), row.line);
        }
        let shape = match find(|queens| queens == 0) {
            _ if queens == 0 => Shape::Blank,
            _ if rows.len() < size => {
                Shape::Short(queens, format!("a board has {}, not {size}", counted(rows.len(), "row")))
            }
            Some((index, row)) => {
                return (Shape::Partial(queens, format!("row {index} of a board has no queen")), row.line);
            }
            None => {
                let positions = || rows.iter().map(|row| row.at);
                let origin = positions().min().filter(|_| by_position).unwrap_or(0);
                let stride =
                    if by_position { positions().fold(0, |all, at| gcd(all, at - origin)) } else { 1 };
                let columns: Vec<u32> =
                    positions().map(|at| ((at - origin) / stride.max(1)) as u32).collect();
                if columns.iter().all(|&column| (column as usize) < size) {
                    Shape::Board(columns)
                } else {
                    Shape::Illegible("the cells of a board are not evenly spaced".to_owned())
                }
            }
        };
        (shape, rows[0].line)
    }
}

/// Adds the rows that a `run` of cells holds, if it is a whole number of them.
fn add_rows(run: &[bool], line: usize, size: usize, rows: &mut Vec<Row>) {
    let is_rule =
        run.len() > size && !run.len().is_multiple_of(size * size) && run.iter().all(|&cell| cell == run[0]);
    if run.len().is_multiple_of(size) && !is_rule {
        rows.extend(run.chunks(size).map(|cells| {
            let at = cells.iter().position(|&queen| queen).unwrap_or(0);
            Row { line, queens: cells.iter().filter(|&&queen| queen).count(), at }
        }));
    }
}

fn without_label(line: &str) -> &str {
    line.trim_start_matches(is_separator).trim_start_matches(|symbol: char| symbol.is_ascii_digit())
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
