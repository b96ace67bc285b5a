//! Settles how boards are written, and their size, by a vote of the first segments.

use super::BoardFormat;
use super::lists::{is_mistyped, number, tally};
use super::rows::{self, Row};
use super::segments::{Segment, words};
use crate::chess::ChessSquare;
use crate::fen::is_fen;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Rows of symbols, on lines or in lists.
    Symbols,
    /// Rows of 0 and 1.
    Bits,
    Columns,
    Algebraic,
    Fen,
}

impl Form {
    /// The name that `--board-format` has for it.
    pub(super) fn format(self) -> BoardFormat {
        match self {
            Self::Symbols | Self::Bits => BoardFormat::Grid,
            Self::Columns => BoardFormat::Columns,
            Self::Algebraic => BoardFormat::Algebraic,
            Self::Fen => BoardFormat::Fen,
        }
    }
}

/// How boards are written: what the user said, and what reading has shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardStyle {
    pub(super) format: Option<BoardFormat>,
    pub(super) form: Option<Form>,
    pub(super) base: Option<u32>,
    /// Whether numbers also stand alone, as counts do. At n = 1 they look like boards.
    pub(super) has_counts: bool,
}

impl BoardStyle {
    /// The style that `--board-format` and `--base` ask for. What they leave out is detected.
    pub fn new(format: Option<BoardFormat>, base: Option<u32>) -> Self {
        Self { format, base, ..Self::default() }
    }
}

/// What one segment looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Guess {
    pub(super) form: Form,
    pub(super) size: usize,
    /// Whether it is well formed, and not merely close.
    pub(super) sure: bool,
}

/// What `segment` looks like, among the forms of `format`.
pub(super) fn guess(segment: &Segment, format: Option<BoardFormat>, size: Option<u32>) -> Option<Guess> {
    let body = segment.body();
    let first = words(body).next()?;
    let row = |form: Form| {
        let mut rows: Vec<Row> = Vec::new();
        rows::split(segment, form == Form::Bits, size, &mut rows);
        let sure = rows.iter().all(Row::is_clean) && rows.iter().any(Row::is_marked);
        let row = rows.first()?;
        let close = row.width > 3 && (row.is_mistyped() || (row.is_clean() && row.filler == '.'));
        (sure || close).then_some(Guess { form, size: row.width, sure })
    };
    // `0 0 0 0` and `1 1 1 1` are what a solver that forgets the columns finds first, and `10` is a count.
    let bits = || {
        let shortest = if words(body).nth(1).is_some() { 3 } else { 4 };
        let plain = |guess: &Guess| guess.size >= shortest && body.contains('0');
        row(Form::Bits).filter(|guess| guess.sure && (format == Some(BoardFormat::Grid) || plain(guess)))
    };
    let list = |form: Form, (passed, all): (usize, usize)| {
        let sure = passed == all && (all > 1 || first.eq_ignore_ascii_case("a1"));
        (sure || is_mistyped((passed, all))).then_some(Guess { form, size: all, sure })
    };
    let columns = || list(Form::Columns, tally(body, |word| number(word).is_some()));
    let algebraic = || {
        let guess = list(Form::Algebraic, tally(body, |word| ChessSquare::parse(word).is_some()))?;
        (!is_header(body, guess.size)).then_some(guess)
    };
    let fen = || {
        let size = first.split('/').count();
        let sure = is_fen(first) || (format.is_some() && first.eq_ignore_ascii_case("q"));
        (sure || (size > 3 && first.contains('Q'))).then_some(Guess { form: Form::Fen, size, sure })
    };
    let symbols = || row(Form::Symbols).filter(|guess| guess.sure);
    let rough_symbols = || row(Form::Symbols);
    match format {
        Some(BoardFormat::Grid) => symbols().or_else(bits).or_else(rough_symbols),
        Some(BoardFormat::Json) => symbols().or_else(bits).or_else(columns).or_else(rough_symbols),
        Some(BoardFormat::Columns) => columns(),
        Some(BoardFormat::Algebraic) => algebraic(),
        Some(BoardFormat::Fen) => fen(),
        // A first word that is a longer number rules out a grid, which saves splitting a huge board.
        None if number(first).is_some_and(|_| first.contains(['2', '3', '4', '5', '6', '7', '8', '9'])) => {
            columns()
        }
        None => {
            fen().or_else(symbols).or_else(bits).or_else(columns).or_else(algebraic).or_else(rough_symbols)
        }
    }
}

/// Whether the `size` words of `body` are a table's header such as `q1,q2,q3,q4`, and not squares.
fn is_header(body: &str, size: usize) -> bool {
    let mut squares = words(body).filter_map(ChessSquare::parse);
    squares.next().is_some_and(|first| {
        first.on(size as u32).is_none() && squares.all(|square| square.column == first.column)
    })
}

/// The commonest guess, with those that are sure and of the right size first. The earliest wins a tie.
pub(super) fn vote(guesses: &[Guess], size: Option<u32>) -> Option<Guess> {
    let votes = |guess: &Guess| guesses.iter().filter(|&other| other == guess).count();
    let fits = |guess: &Guess| size.is_some_and(|size| size as usize == guess.size);
    // Text that merely comes close to a board of another size is not one.
    let candidates = guesses.iter().rev().filter(|guess| guess.sure || fits(guess) || size.is_none());
    candidates.max_by_key(|guess| (fits(guess), guess.sure, votes(guess))).copied()
}
