//! A FEN on each line. Its queens are fixed, and the fields after its board are ignored.

use queens_core::internal::counted;
use queens_core::{Problem, Square};

use super::line::{Line, lines};
use super::{problem_at, size_at};
use crate::fen::{is_fen, ranks};
use crate::text::ReadError;

/// The board of the FEN on `line`, if it has what looks like one.
pub(super) fn board(line: Line<'_>) -> Option<&str> {
    let with_other_pieces = |word: &str| word.split('/').nth(3).is_some() && word.split('/').all(is_rank);
    line.words().next().filter(|word| is_fen(word) || with_other_pieces(word))
}

fn is_rank(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| b"0123456789kqrbnp".contains(&byte.to_ascii_lowercase()))
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Result<Problem, ReadError>> {
    let is_title = |line: &Line, word: &str| !word.contains('/') && line.is_title() && !is_rank(word);
    lines(text).filter_map(move |line| {
        Some(instance(line, line.words().next().filter(|word| !is_title(&line, word))?))
    })
}

fn instance(line: Line, board: &str) -> Result<Problem, ReadError> {
    let place = line.place_of(board);
    let size = size_at(place, board.split('/').count() as u64)?;
    let mut queens = Vec::new();
    for (row, rank) in (0..).zip(ranks(board, place)) {
        let rank = rank?;
        if rank.width != u64::from(size) {
            let (width, height) = (counted(rank.width as usize, "square"), counted(size as usize, "rank"));
            return Err(rank.place.error(format!("this rank has {width}, but the board has {height}")));
        }
        queens.extend(rank.queens.into_iter().map(|column| Square::new(row, column)));
    }
    problem_at(place, size, queens, Vec::new(), Vec::new())
}
