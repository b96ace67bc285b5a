//! The board of a FEN: ranks from the top, split by `/`, with numbers for runs of free squares.

use crate::text::{Place, ReadError, quoted, words};

pub struct Rank {
    pub place: Place,
    pub width: u64,
    /// The columns of its queens. They mean something only if the width is right.
    pub queens: Vec<u32>,
}

/// Whether `word` is the board of a FEN, perhaps with a mistake or with other pieces. A date, a path and
/// `1/3/0/2` are not.
fn is_board(word: &str) -> bool {
    let is_rank = |rank: &&str| {
        !rank.is_empty()
            && rank
                .bytes()
                .all(|byte| byte.is_ascii_digit() || b"kqrbnp".contains(&byte.to_ascii_lowercase()))
    };
    let (ranks, height) = (word.split('/'), word.bytes().filter(|&byte| byte == b'/').count() + 1);
    let has_only_queens = || {
        word.as_bytes()
            .split(|&byte| byte == b'/')
            .all(|rank| !rank.is_empty() && rank.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'Q' | b'q')))
    };
    let is_empty = || 2 * ranks.clone().filter(|rank| rank.parse() == Ok(height)).count() > height;
    let has_piece = || {
        word.contains(char::is_alphabetic)
            && word.contains(|symbol: char| symbol.is_ascii_digit() || symbol == 'Q')
    };
    let is_mistyped = || height > 3 && 2 * ranks.clone().filter(is_rank).count() > height;
    height > 1
        && ((has_piece() && (has_only_queens() || is_mistyped())) || (is_empty() && !word.contains('.')))
}

/// The first FEN in `text`: what stands before it, its board, and what follows its other fields.
pub fn find(text: &str) -> Option<(&str, &str, &str)> {
    let mut parts = text.contains('/').then(|| words(text).flat_map(|word| word.split(['=', ':'])))?;
    let board = parts.find(|word| is_board(word))?;
    let (before, rest) = text.split_at(board.as_ptr().addr() - text.as_ptr().addr());
    let mut rest = &rest[board.len()..];
    // The side to move, castling, the square for en passant and two counters.
    for symbols in ["wbWB", "-KQkq", "-abcdefgh36", "0123456789", "0123456789"] {
        let after = rest.trim_start_matches(' ').trim_start_matches(|symbol| symbols.contains(symbol));
        if after.len() == rest.trim_start_matches(' ').len()
            || after.starts_with(|next: char| next.is_alphanumeric() || next == '/')
        {
            break;
        }
        rest = after;
    }
    Some((before, board, rest))
}

/// The ranks of `word`, which starts at `place`.
pub fn ranks(word: &str, mut place: Place) -> impl Iterator<Item = Result<Rank, ReadError>> {
    word.split('/').map(move |text| {
        let mut rank = Rank { place, width: 0, queens: Vec::new() };
        place.column += text.len() as u64 + 1;
        let mut free: u64 = 0;
        for (at, symbol) in text.char_indices() {
            if let Some(digit) = symbol.to_digit(10) {
                free = free.saturating_mul(10).saturating_add(digit.into());
            } else if matches!(symbol, 'Q' | 'q') {
                rank.width = rank.width.saturating_add(std::mem::take(&mut free));
                rank.queens.push(rank.width as u32);
                rank.width = rank.width.saturating_add(1);
            } else {
                let message =
                    format!("unknown piece {}: only queens, Q or q, are read", quoted(&symbol.to_string()));
                return Err(rank.place.after(&text[..at]).error(message));
            }
        }
        rank.width = rank.width.saturating_add(free);
        Ok(rank)
    })
}
