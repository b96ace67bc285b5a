//! Boards that are written as numbers: a record for each queen, and the same text between the numbers
//! of every record.
//!
//! ```text
//! 2 4 1 3                           a record has one number
//! [[0, 1], [1, 3], [2, 0], [3, 2]]  two, with "," inside a record and "],[" after it
//! queen 1 is in row 1, column 2     three
//! ```

use queens_core::Flow;
use queens_sys::text::counted;

use super::form::{Item, Shape, Sink, commonest};
use super::grid::has_word;
use crate::pattern;

/// The most numbers in one record.
const MOST_FIELDS: usize = 4;
/// How many numbers at each end of a text are searched for records.
const SEARCHED: usize = 600;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Numbers {
    unit: Unit,
    /// The text after each number of a record, up to the next number.
    glues: Vec<String>,
    /// Which number of a record is the column, and which is the row. Without one, rows come in order.
    column: usize,
    row: Option<usize>,
    pub(super) base: u8,
    /// Whether the board's own number comes first, with nothing to set it apart.
    is_numbered: bool,
}

/// What counts as one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Unit {
    Number,
    /// As in `1302`.
    Digit,
    /// A number, or a letter that stands alone, as in `(1, B)`. The first letter is 1.
    Letter,
}

#[derive(Clone, Copy)]
struct Number<'a> {
    value: i64,
    line: usize,
    /// The text since the number before.
    before: &'a str,
}

fn numbers(text: &str, unit: Unit) -> impl Iterator<Item = Number<'_>> {
    let (bytes, mut end, mut line) = (text.as_bytes(), 0, 0);
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    std::iter::from_fn(move || {
        let is_lone_letter =
            |at: usize| is_letter(at) && !is_letter(at + 1) && !is_letter(at.wrapping_sub(1));
        let mut start = (end..bytes.len())
            .find(|&at| bytes[at].is_ascii_digit() || (unit == Unit::Letter && is_lone_letter(at)))?;
        let digits = bytes[start..].iter().take(if unit == Unit::Digit { 1 } else { usize::MAX });
        let stop = start + digits.take_while(|byte| byte.is_ascii_digit()).count().max(1);
        // Programs mark an empty row with −1.
        let sign = text[end..start].strip_suffix('-').filter(|_| !is_letter(start));
        if sign.is_some_and(|before| before.ends_with([' ', '\t', '\n', ',', '[', '(']) || start == 1) {
            start -= 1;
        }
        let value = if is_letter(start) {
            i64::from(bytes[start].to_ascii_lowercase() - b'a') + 1
        } else {
            text[start..stop].parse().unwrap_or(i64::MAX)
        };
        let before = &text[std::mem::replace(&mut end, stop)..start];
        line += before.bytes().filter(|&byte| byte == b'\n').count();
        Some(Number { value, line, before })
    })
}

/// The symbols of `text` that must be the same in every record: no padding, and no `st` or `nd`.
fn glue(text: &str, unit: Unit) -> impl Iterator<Item = char> + '_ {
    let text = ["st", "nd", "rd", "th"].iter().find_map(|ending| text.strip_prefix(ending)).unwrap_or(text);
    let mut last = ' ';
    let kept = text.chars().filter(move |&symbol| unit == Unit::Digit || !matches!(symbol, ' ' | '\t'));
    kept.filter(move |&symbol| std::mem::replace(&mut last, symbol) != '\n' || symbol != '\n')
}

impl Numbers {
    pub(super) fn candidates(texts: &[(&str, u32)]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for unit in [Unit::Number, Unit::Digit, Unit::Letter] {
            let votes = texts.iter().flat_map(|&(text, size)| patterns(text, size as usize, unit));
            // Boards that are all too short show no pattern.
            let plain =
                ["", ","].map(|glue| vec![glue.to_owned()]).into_iter().filter(|_| unit == Unit::Number);
            let mut patterns = commonest(votes.chain(plain), 10);
            patterns.retain(|glues| unit != Unit::Digit || *glues == [""]);
            patterns.sort_by_key(Vec::len);
            for glues in patterns {
                let fields = glues.len();
                let mut places: Vec<(Option<usize>, usize)> =
                    (0..fields).flat_map(|row| (0..fields).map(move |column| (Some(row), column))).collect();
                places.retain(|&(row, column)| row != Some(column));
                // Any board is a solution when transposed, so only the words can say which is the row.
                let names = |field: usize, word: &str| {
                    glues[(field + fields - 1) % fields].to_lowercase().contains(word)
                };
                places.sort_by_key(|&(row, column)| {
                    (!names(column, "col"), !row.is_some_and(|row| names(row, "row")), row > Some(column))
                });
                places.extend((0..fields).rev().map(|column| (None, column)));
                for (row, column) in places {
                    for is_numbered in [false, true].into_iter().take(if fields == 1 { 2 } else { 1 }) {
                        let with =
                            |base: u8| Self { unit, glues: glues.clone(), column, row, base, is_numbered };
                        all.extend([0, 1].map(with));
                    }
                }
            }
        }
        all
    }

    pub(super) fn has_rows(&self) -> bool {
        self.glues.len() > 1
    }

    /// Whether the text between its numbers is what boards have. Times and statistics make records too.
    pub(super) fn is_usual(&self) -> bool {
        let glues = self.glues.concat();
        !self.glues.iter().any(|glue| glue == ".")
            && (!has_word(&glues) || pattern!(r"(?i)row|col|queen").is_match(&glues))
    }

    pub(super) fn scan(&self, text: &str, size: usize, sink: &mut Sink) -> Flow {
        let fields = self.glues.len();
        let mut chain: Vec<Number> = Vec::new();
        for number in numbers(text, self.unit) {
            let follows = |field: usize| glue(number.before, self.unit).eq(self.glues[field].chars());
            if !chain.is_empty() && !follows((chain.len() - 1) % fields) {
                // The last number may have been the first of a record, and not part of an unfinished one.
                let first = chain.pop_if(|_| fields > 1 && follows(0));
                chain.extend(first);
                self.take_boards(&chain, size, sink)?;
                chain.clear();
                chain.extend(first);
            }
            chain.push(number);
        }
        self.take_boards(&chain, size, sink)
    }

    fn take_boards(&self, chain: &[Number], size: usize, sink: &mut Sink) -> Flow {
        let (fields, lead) = (self.glues.len(), usize::from(self.is_numbered));
        let chain = &chain[..chain.len() / fields * fields];
        let length = lead + size * fields;
        let is_on_board = |number: &Number| (0..=size as i64).contains(&number.value);
        let item = |shape: Shape, numbers: &[Number]| Item {
            shape,
            lines: [numbers[0].line, numbers[numbers.len() - 1].line],
            at: numbers[0].line,
        };
        if chain.len().is_multiple_of(length) {
            // A program may draw each board too, in rows of zeros with one other number.
            let is_row_of_grid = |board: &&[Number]| {
                length == size
                    && self.base == 0
                    && size >= 4
                    && board.iter().filter(|it| it.value != 0).count() == 1
            };
            return chain
                .chunks(length)
                .filter(|board| !is_row_of_grid(board))
                .try_for_each(|board| sink(item(self.shape(&board[lead..], size), board)));
        }
        let queens = chain.len().saturating_sub(lead) / fields;
        let has_wide_numbers = size + usize::from(self.base) > 10;
        if has_wide_numbers
            && queens + 3 >= size
            && (self.unit == Unit::Digit || !chain.iter().all(is_on_board))
        {
            sink(item(Shape::Illegible("numbers of two digits run into their neighbours".to_owned()), chain))
        } else if queens >= 3 && chain.iter().all(is_on_board) {
            sink(item(
                Shape::Short(queens, format!("a board has {}, not {size}", counted(queens, "queen"))),
                chain,
            ))
        } else {
            Flow::Continue(())
        }
    }

    fn shape(&self, numbers: &[Number], size: usize) -> Shape {
        let (records, base) = (|| numbers.chunks(self.glues.len()), i64::from(self.base));
        let first_row = self.row.and_then(|row| records().map(|record| record[row].value).min()).unwrap_or(0);
        let mut columns: Vec<Option<u32>> = vec![None; size];
        for (index, record) in records().enumerate() {
            let (row, column) = (self.row.map(|row| record[row].value), record[self.column].value);
            let index = row.map_or(index, |row| row.saturating_sub(first_row.clamp(0, 1)) as usize);
            if column == -1 || column == base - 1 {
                continue;
            } else if !(base..size as i64 + base).contains(&column) || index >= size {
                let row = row.unwrap_or(index as i64 + base);
                return Shape::Malformed(format!(
                    "row {row}, column {column} is off the board, if they count from {base}"
                ));
            } else if columns[index].replace((column - base) as u32).is_some() {
                return Shape::Malformed(format!("row {index} of a board has 2 queens"));
            }
        }
        match columns.iter().position(Option::is_none) {
            None => Shape::Board(columns.into_iter().flatten().collect()),
            Some(_) if columns.iter().all(Option::is_none) => Shape::Blank,
            Some(row) => {
                Shape::Partial(columns.iter().flatten().count(), format!("row {row} of a board has no queen"))
            }
        }
    }
}

/// The glues of each stretch of `text` that is `size` like records.
fn patterns(text: &str, size: usize, unit: Unit) -> Vec<Vec<String>> {
    let mut glues: Vec<String> =
        numbers(text, unit).map(|number| glue(number.before, unit).collect()).collect();
    if glues.len() > 2 * SEARCHED {
        glues.drain(SEARCHED..glues.len() - SEARCHED);
    }
    let mut found: Vec<Vec<String>> = Vec::new();
    for fields in 1..=MOST_FIELDS {
        // A board has one glue fewer than it has numbers.
        for window in glues.get(1..).unwrap_or_default().windows((size.max(2) * fields - 1).max(fields)) {
            let record = &window[..fields];
            let is_periodic = window.iter().zip(record.iter().cycle()).all(|(one, other)| one == other);
            if is_periodic && (fields == 1 || record.iter().any(|glue| *glue != record[0])) {
                found.push(record.to_vec());
            }
        }
    }
    found
}
