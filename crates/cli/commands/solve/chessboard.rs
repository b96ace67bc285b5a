//! A chessboard for a person at a terminal.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use queens_core::{Problem, Square};
use queens_harness::draw::is_crossed_out;
use queens_report::picture::is_dark;

/// The boards whose files have one letter each.
pub(super) const SIZES: RangeInclusive<u32> = 1..=26;

const LIGHT: Ansi256Color = Ansi256Color(223);
const DARK: Ansi256Color = Ansi256Color(173);
const INK: Ansi256Color = Ansi256Color(16);

pub(super) struct Chessboard {
    problem: Arc<Problem>,
    coloured: bool,
}

impl Chessboard {
    pub(super) fn new(problem: &Arc<Problem>) -> Self {
        Self {
            problem: Arc::clone(problem),
            coloured: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        }
    }

    /// Prints solution `number`.
    pub(super) fn write(&self, number: u64, columns: &[u32]) -> io::Result<()> {
        let n = self.problem.size();
        let mut text = format!("{}Solution {number}\n", if number > 1 { "\n" } else { "" });
        for (row, &queen) in (0..n).zip(columns) {
            let squares: String = (0..n).map(|column| self.draw(Square::new(row, column), queen)).collect();
            text += &format!("{:>2} {squares}\n", n - row);
        }
        let files: String = ('a'..='z').take(n as usize).flat_map(|file| [' ', file]).collect();
        anstream::stdout().write_all(format!("{text}  {files}\n").as_bytes())
    }

    /// A square is two characters wide, which makes it about as wide as it is high.
    fn draw(&self, square: Square, queen: u32) -> String {
        let piece = match square.column() == queen {
            true if self.problem.queens().contains(&square) => '♕',
            true => '♛',
            false if is_crossed_out(&self.problem, square) => '×',
            false if self.coloured => ' ',
            false => '·',
        };
        let style: Style = INK.on(if is_dark(square, self.problem.size()) { DARK } else { LIGHT });
        format!("{style}{piece} {style:#}")
    }
}
