//! The board of a FEN: ranks from the top, split by `/`, with numbers for runs of free squares.

use crate::text::{Cursor, Place, ReadError, quoted};

pub(crate) struct Rank {
    pub(crate) place: Place,
    pub(crate) width: u64,
    /// The columns of its queens. They mean something only if the width is right.
    pub(crate) queens: Vec<u32>,
}

/// Whether `word` has several ranks, and nothing in them but queens and gaps. A date does not pass.
pub(crate) fn is_fen(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'Q' | b'q' | b'/'))
        && word.find('/').is_some_and(|slash| slash > 0)
        && (word.contains(['Q', 'q']) || word.split('/').all(|rank| word.starts_with(rank)))
}

/// The ranks of `word`, which starts at `place`.
pub(crate) fn ranks(word: &str, mut place: Place) -> impl Iterator<Item = Result<Rank, ReadError>> {
    word.split('/').map(move |text| {
        let mut cursor = Cursor { rest: text, place };
        let mut rank = Rank { place, width: 0, queens: Vec::new() };
        place = place.after(text).after("/");
        while let Some(symbol) = cursor.rest.chars().next() {
            let squares = match symbol {
                '0'..='9' => cursor.number()?,
                'Q' | 'q' => {
                    rank.queens.push(rank.width as u32);
                    cursor.take(1).len() as u64
                }
                _ => {
                    let piece = quoted(&symbol.to_string());
                    return Err(cursor
                        .place
                        .error(format!("unknown piece {piece}: only queens, Q or q, are read")));
                }
            };
            rank.width = rank.width.saturating_add(squares);
        }
        Ok(rank)
    })
}
