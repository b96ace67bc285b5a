//! Boards as FEN: `1Q2/3Q/Q3/2Q1`.

use queens_formats::fen;
use queens_formats::grid::line_at;
use queens_formats::text::{Place, offset};

use super::found::{Defect, Found, Kind, board_of_rows};

/// The first FEN on the line at the offset `at`: its board, and what follows its other fields.
pub(super) fn find(text: &str, at: usize) -> Option<(&str, &str)> {
    fen::find(line_at(text, at).0).map(|(_, board, after)| (board, after))
}

pub(super) fn scan(text: &str, at: usize, size: usize) -> Option<Found> {
    let (word, after) = find(text, at)?;
    let start = offset(word, text);
    let mut unknown = None;
    let ranks =
        fen::ranks(word, Place::START).map_while(|rank| rank.map_err(|error| unknown = Some(error)).ok());
    let height = word.split('/').count();
    let board = board_of_rows(ranks.map(|rank| (rank.width as usize, rank.queens.into_iter())), height);
    let (board, at) = match (unknown, board) {
        (Some(error), _) => {
            let before =
                word.chars().take(error.place.column as usize - 1).map(char::len_utf8).sum::<usize>();
            (Err(Defect::new(Kind::Illegible, error.message, height)), start + before)
        }
        (None, Ok(_)) if height != size => (Err(Defect::length(height, "row", size, height)), start),
        (None, Ok(columns)) => (Ok(columns), start),
        (None, Err((defect, row))) => {
            (Err(defect), word.split('/').nth(row).map_or(start, |rank| offset(rank, text)))
        }
    };
    Some(Found { board, span: start..offset(after, text), at })
}
