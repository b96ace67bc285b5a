//! What stands for a cell. A symbol is kept as one byte, which its other spellings share.

pub const QUEEN: u8 = b'Q';
pub const ZERO: u8 = b'0';
pub const ONE: u8 = b'1';
/// The numbers above 1. All those above 9 have one symbol.
pub const NUMBERS: [u8; 9] = [b'2', b'3', b'4', b'5', b'6', b'7', b'8', b'9', LARGE];
const LARGE: u8 = 1;
/// What cannot be a cell, such as a long word.
pub const OTHER: u8 = 0;

/// The usual symbols for a free square, and for one that is blocked or attacked.
pub const FREE: [u8; 4] = [b'.', b'-', b'_', ZERO];
pub const BLOCKED: [u8; 4] = [b'#', b'x', b'X', b'*'];

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The longest word that may be a cell, in bytes.
const LONGEST: usize = 6;

/// The symbol of a character. Unusual ones need only differ from the few others in their grid.
#[inline]
pub fn of_character(character: char) -> u8 {
    match character {
        'q' | '♛' | '♕' | '👑' => QUEEN,
        ' '..='~' => character as u8,
        '\0'..='\x7f' => OTHER,
        '·' | '•' | '∙' | '⋅' => b'.',
        '×' => b'x',
        _ => unusual(character.into()),
    }
}

fn unusual(code: u32) -> u8 {
    0x80 | (code % 127) as u8
}

/// The symbol of a whole word, such as `Q`, `Q3`, `_Q_`, `---`, `1.0` or `True`.
pub fn of_word(word: &str) -> u8 {
    let mut characters = word.chars();
    let Some(first) = characters.next() else { return OTHER };
    let rest = characters.as_str();
    if rest.is_empty() {
        return of_character(first);
    }
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_one_of = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    let number = word.strip_suffix(".0").or_else(|| word.strip_suffix('.')).unwrap_or(word);
    let underlined = word.trim_matches('_');
    if let [digit @ b'0'..=b'9'] = number.as_bytes() {
        *digit
    } else if is_one_of(&["false", "none", "null", "nil", "undefined"]) {
        ZERO
    } else if is_one_of(&["true"]) {
        ONE
    } else if is_digits(number) && first != '0' {
        LARGE
    } else if first == 'Q' && is_digits(rest) {
        QUEEN
    } else if word.chars().nth(3).is_none() && characters.all(|character| character == first) {
        of_character(first)
    } else if underlined.chars().count() == 1 {
        of_word(underlined)
    } else if word.len() <= LONGEST {
        unusual(word.bytes().fold(0, |hash, byte| (hash * 31 + u32::from(byte)) % 127))
    } else {
        OTHER
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Free,
    Queen,
    Blocked,
}

/// What each symbol means in one grid.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbols([Option<Cell>; 256]);

impl Symbols {
    pub const fn new(queens: &[u8], free: &[u8], blocked: &[u8]) -> Self {
        Self([None; 256]).with(free, Cell::Free).with(blocked, Cell::Blocked).with(queens, Cell::Queen)
    }

    const fn with(mut self, mut symbols: &[u8], cell: Cell) -> Self {
        while let [symbol, rest @ ..] = symbols {
            self.0[*symbol as usize] = Some(cell);
            symbols = rest;
        }
        self
    }

    pub fn is_queen(&self, symbol: u8) -> bool {
        self.cell(symbol) == Some(Cell::Queen)
    }

    #[inline]
    pub fn cell(&self, symbol: u8) -> Option<Cell> {
        self.0[usize::from(symbol)]
    }
}
