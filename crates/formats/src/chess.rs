//! Chess notation on a board of any size: `a1` is the bottom left, and the files after `z` are `aa`, `ab`, ….

use std::fmt;

use queens_core::Square;

use crate::text::words;

/// A square such as `b4`. Its row depends on the size of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChessSquare {
    pub column: u32,
    pub rank: u32,
}

impl ChessSquare {
    /// Reads a file, in either letter case, and then a rank. The queen may be named first, as in `Qb4`.
    pub fn parse(text: &str) -> Option<Self> {
        let named = text.strip_prefix('Q').filter(|square| square.starts_with(char::is_lowercase));
        let text = named.unwrap_or(text).trim_start_matches(['♛', '♕']);
        let (file, rank) = text.split_at(text.find(|character: char| !character.is_ascii_alphabetic())?);
        let mut letters = file.bytes().map(|letter| u32::from(letter.to_ascii_lowercase() - b'a') + 1);
        let file = letters.try_fold(0u32, |file, letter| file.checked_mul(26)?.checked_add(letter))?;
        let rank = rank.parse().ok().filter(|_| !rank.starts_with('+'))?;
        Some(Self { column: file.checked_sub(1)?, rank })
    }

    /// The name of `square`, which is on a board of `size` rows.
    pub fn of(square: Square, size: u32) -> Self {
        Self { column: square.column(), rank: size - square.row() }
    }

    /// The square on a board of `size` rows, if that has it.
    pub fn on(self, size: u32) -> Option<Square> {
        let Self { column, rank } = self.without_piece(size);
        (column < size && (1..=size).contains(&rank)).then(|| Square::new(size - rank, column))
    }

    /// `qb4` is `b4` on a board too small to have the file `qb`.
    pub fn without_piece(self, size: u32) -> Self {
        let shorter = || Self::parse(self.to_string().strip_prefix('q')?);
        (self.column >= size).then(shorter).flatten().unwrap_or(self)
    }

    /// Reads squares with spaces or commas between them.
    pub fn parse_all(text: &str) -> Option<Vec<Self>> {
        words(text).map(Self::parse).collect::<Option<Vec<Self>>>().filter(|squares| !squares.is_empty())
    }
}

impl fmt::Display for ChessSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut file = Vec::new();
        push_file(&mut file, self.column);
        write!(f, "{}{}", file.escape_ascii(), self.rank)
    }
}

/// Appends the letters of `column`.
pub(crate) fn push_file(text: &mut Vec<u8>, column: u32) {
    if column >= 26 {
        push_file(text, column / 26 - 1);
    }
    text.push(b'a' + (column % 26) as u8);
}
