//! What a line of words could say about a board: its size, or a constraint. A title says neither.
//!
//! The words are never obeyed, since `1,3` may count from 0 or from 1. They are only held against the board.

use queens_core::Problem;

use crate::chess::ChessSquare;

/// A longer line is no title.
const MOST_WORDS: usize = 1000;
/// On any board, two numbers up to this could be a square. A year could not.
const SMALL: u64 = 99;

const SIZES: &str = "n order size sizes dimension dimensions width height rows columns cols";
const CLOSING: &str = "block blocks blocked hole holes wall walls obstacle obstacles forbid forbidden \
                       exclude excluded avoid";
const PLACING: &str = "fix fixed init constraint constraints";
const DEMANDS: &str = "no not never without except must only";
const LINES: &str = "row rank column col square squares cell cells queen sum sums difference differences";
const DIAGONALS: &str = "diag diags numdiags diagonal diagonals antidiagonal";
const REGIONS: &str = "corner corners centre center middle edge edges border";
const POSITIONS: &str = "first second third last top bottom left right main long anti both";
/// They may stand between a key and its value.
const FILLERS: &str = "is are be of equals at on in";
/// What follows one of these is a serial number, even if it looks like the square `B2`.
const HEADINGS: &str = "puzzle problem exercise task question sheet level set test case example instance board \
                        figure table appendix class group part";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Size(u64),
    Constraint,
}

#[derive(Clone, Copy, Default)]
struct Word<'a> {
    /// The punctuation before it.
    gap: &'a str,
    text: &'a str,
}

impl Word<'_> {
    fn is(self, list: &str) -> bool {
        list.split(' ').any(|word| word.eq_ignore_ascii_case(self.text))
    }

    fn number(self) -> Option<u64> {
        let digits = self.text.strip_suffix(".0").unwrap_or(self.text);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(u64::MAX))
    }

    fn gap_is(self, gaps: &[&str]) -> bool {
        gaps.contains(&self.gap.replace([' ', '\t', '"', '\'', '*'], "").as_str())
    }

    /// Whether it goes on a phrase, as `solutions` does in `2 solutions`.
    fn is_noun(self) -> bool {
        self.gap_is(&["", "-"]) && self.text.starts_with(|first: char| !first.is_ascii_digit())
    }

    /// The square that it names, unless it is more like `Sheet1` or `A01`.
    fn square(self) -> Option<ChessSquare> {
        let rank = self.text.trim_start_matches(char::is_alphabetic);
        let letters = self.text.trim_start_matches('Q').len() - rank.len();
        ChessSquare::parse(self.text).filter(|_| letters <= 2 && !rank.starts_with('0'))
    }

    /// Whether it is `3`, `1-3`, `d3` or the like, and no date.
    fn is_value(self) -> bool {
        self.text.contains(|symbol: char| symbol.is_ascii_digit())
            && self.text.split(['-', '.', '/', ':']).count() <= 2
            && self.sides().is_none()
    }

    /// The two numbers of `8x8`.
    fn sides(self) -> Option<[u64; 2]> {
        let (height, width) = self.text.split_once(['x', 'X', '×', '*'])?;
        Some([height.parse().ok()?, width.parse().ok()?])
    }
}

/// The words of `text`. A date or a time is one word.
fn words(mut text: &str) -> impl Iterator<Item = Word<'_>> {
    let is_letter = |symbol: char| symbol.is_alphanumeric() || symbol == '×';
    std::iter::from_fn(move || {
        let (gap, rest) = text.split_at(text.find(is_letter)?);
        let is_digit = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let joins =
            |at: usize, symbol: char| "-./:*".contains(symbol) && is_digit(at - 1) && is_digit(at + 1);
        let end = rest.char_indices().find(|&(at, symbol)| !is_letter(symbol) && !joins(at, symbol));
        let word;
        (word, text) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        Some(Word { gap, text: word })
    })
}

/// Whether `label` ends with a word such as `n` or `blocked`, so that what follows it is no row of a grid.
pub(super) fn is_key(label: &str) -> bool {
    let is_key =
        |word: Word| [SIZES, CLOSING, PLACING, LINES, DIAGONALS, "queens"].iter().any(|it| word.is(it));
    words(label).last().is_some_and(is_key)
}

/// What `text` could say of any board. Only a square of the chessboard is taken for one without a key.
pub(crate) fn without_board(text: &str) -> Option<Claim> {
    beyond(text, &Problem::new(8)).or_else(|| beyond(text, &Problem::new(0)))
}

/// What `text` could say that `problem` does not. A constraint comes before a size.
pub(super) fn beyond(text: &str, problem: &Problem) -> Option<Claim> {
    let words: Vec<Word> = words(text).take(MOST_WORDS + 1).collect();
    let phrase = Phrase {
        closes: words.iter().any(|word| word.is(CLOSING)),
        demands: words.iter().any(|word| word.is(DEMANDS)),
        words,
        problem,
    };
    if let Some(size) = phrase.bare_size(text) {
        return (size != u64::from(problem.size())).then_some(Claim::Size(size));
    }
    let (mut other_size, mut index) = (None, 0);
    while index < phrase.words.len() {
        let (sizes, length) = phrase.sizes(index);
        if index == MOST_WORDS || (sizes.is_empty() && phrase.constrains(index)) {
            return Some(Claim::Constraint);
        }
        other_size = other_size.or(sizes.into_iter().find(|&size| size != u64::from(problem.size())));
        index += length;
    }
    other_size.map(Claim::Size)
}

struct Phrase<'a> {
    words: Vec<Word<'a>>,
    /// Whether one of them is [`CLOSING`], and whether one is among the [`DEMANDS`].
    closes: bool,
    demands: bool,
    problem: &'a Problem,
}

impl Phrase<'_> {
    /// Past either end, the word is empty.
    fn at(&self, index: usize) -> Word<'_> {
        self.words.get(index).copied().unwrap_or_default()
    }

    /// The index of the value of the key at `index`.
    fn value_of(&self, index: usize) -> usize {
        index + 1 + usize::from(self.at(index + 1).is(FILLERS))
    }

    /// The size that is all of `text`: `8`, `8 8` or `8-queens problem`. `#8` and `8.` are serial numbers.
    fn bare_size(&self, text: &str) -> Option<u64> {
        let is_bare = match self.words[..] {
            [size] => text.trim_matches([' ', '\t', '"', ',', ';']) == size.text,
            [size, next] => next.is("queens") || (next.text == size.text && next.gap_is(&["", ",", ";"])),
            [_, next, last] => next.is("queens") && last.is("problem board instance"),
            _ => false,
        };
        self.at(0).number().filter(|_| is_bare)
    }

    /// The sizes that start at `index`, and how many words to go on by.
    fn sizes(&self, index: usize) -> (Vec<u64>, usize) {
        let [word, next, third] = [0, 1, 2].map(|ahead| self.at(index + ahead));
        let named = word.text.strip_prefix(['n', 'N']).and_then(|size| size.parse().ok());
        if let Some(sides) = word.sides().or(named.map(|size| [size, size])) {
            return (sides.to_vec(), 1);
        }
        match (word.number(), third.number()) {
            (Some(height), Some(width)) if next.is("x × by") => return (vec![height, width], 3),
            (Some(size), None) if next.is("rows columns") && next.is_noun() => return (vec![size], 2),
            _ => {}
        }
        let first = self.value_of(index);
        let counts_queens = word.is("queens") && next.gap_is(&[":", "="]) && third.number().is_none();
        // `N° 3` and `N. 3` are serial numbers.
        if !(word.is(SIZES) || counts_queens)
            || next.gap.contains(['°', '.'])
            || self.at(first + 1).is("x × by")
        {
            return (Vec::new(), 1);
        }
        let is_listed =
            |&at: &usize| at == first || (self.at(at).gap_is(&[","]) && !self.at(at + 1).is_noun());
        let sizes: Vec<u64> = (first..).take_while(is_listed).map_while(|at| self.at(at).number()).collect();
        let length = if sizes.is_empty() { 1 } else { first - index + sizes.len() };
        (sizes, length)
    }

    /// Whether a constraint could start at `index`.
    fn constrains(&self, index: usize) -> bool {
        self.is_new_square(index) || self.is_pair(index) || self.is_keyed(index) || self.is_region(index)
    }

    /// `d3`, unless the board has what the line says of it.
    fn is_new_square(&self, index: usize) -> bool {
        let word = self.at(index);
        let is_serial = self.at(index.wrapping_sub(1)).is(HEADINGS) && word.gap_is(&["", "#"]);
        let square = word.square().and_then(|square| square.on(self.problem.size()));
        let known = if self.closes || self.demands { self.problem.blocked() } else { self.problem.queens() };
        square.is_some_and(|square| !is_serial && known.binary_search(&square).is_err())
    }

    /// `1,3`, `(1, 3)`, `q[1] = 3`, `r1c3` or `1-3-0-2`, but not `Puzzle 1, 3 stars`.
    fn is_pair(&self, index: usize) -> bool {
        let [word, next, third] = [0, 1, 2].map(|ahead| self.at(index + ahead));
        let most = SMALL.max(self.problem.size().into());
        let is_small = |word: Word| word.number().is_some_and(|number| number <= most);
        let is_counting = third.is_noun() && next.gap != "," && !self.closes && !self.demands;
        let is_joined = next.gap_is(&["", ",", ";", "|", "=", "->", "]=", ")=", "]["]);
        let pattern = word.text.replace(|symbol: char| symbol.is_ascii_digit(), "");
        (is_small(word) && is_small(next) && is_joined && !is_counting)
            || (pattern.eq_ignore_ascii_case("rc") && word.text.len() > 3)
            || pattern.starts_with("---")
    }

    /// `blocked 3`, `sum: 4`, `column b`, `b 4`, `x = 1`, `6 diagonals` or `constraint: anything`.
    fn is_keyed(&self, index: usize) -> bool {
        let (word, next, value) = (self.at(index), self.at(index + 1), self.at(self.value_of(index)));
        let is_key = [CLOSING, PLACING, LINES, DIAGONALS].iter().any(|keys| word.is(keys))
            || (word.is("queens") && value.square().is_some() && !next.gap_is(&["", ","]));
        // A square of this board is judged by itself.
        let is_on_board = value.square().is_some_and(|square| square.on(self.problem.size()).is_some());
        let is_rank = next.number().is_some_and(|rank| rank <= self.problem.size().into());
        let name = Word { text: word.text.trim_end_matches(|symbol: char| symbol.is_ascii_digit()), ..word };
        let is_assigned = is_rank && next.gap_is(&[":", "="]) && !self.at(index + 2).is_noun();
        (is_key && value.is_value() && !is_on_board)
            || (name.is("x y r c q") && is_assigned)
            || (word.is("column col file") && next.is_noun() && next.text.len() == 1)
            || (index == 0 && word.is("a b c d e f g h") && is_rank && !self.at(2).is_noun())
            || (word.number().is_some() && next.is("diagonals") && next.is_noun())
            || (word.is(DIAGONALS) && next.is("all"))
            || (word.is("constraint constraints") && next.gap_is(&[":", "="]) && !next.is("none"))
    }

    /// `no queen in a corner` or `the main diagonal is blocked`.
    fn is_region(&self, index: usize) -> bool {
        let (word, next) = (self.at(index), self.at(index + 1));
        let is_line = word.is(POSITIONS) && (next.is(LINES) || next.is(DIAGONALS));
        (self.closes || self.demands) && (is_line || word.is(REGIONS))
    }
}
