//! A size, and then the squares of its fixed queens in chess notation: `8: b4 d5`.

use super::line::{Line, lines};
use super::{Instance, problem_at, size_at, titles};
use crate::chess::ChessSquare;
use crate::text::{Cursor, Place, quoted, words};

/// The words of `line`, without the `n =` of a size.
fn items(line: Line<'_>) -> impl Iterator<Item = &str> + Clone {
    let parts = words(line.text).flat_map(|word| word.split([':', '=']));
    parts.filter(|word| !["", "n", "size", "queens"].iter().any(|filler| word.eq_ignore_ascii_case(filler)))
}

fn is_title(line: &Line) -> bool {
    items(*line).next().is_some_and(|word| word.chars().all(char::is_alphabetic))
}

/// The `lines` that are no titles. Above the first size, `Sheet1` and a date are titles too.
fn without_titles<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = Line<'a>> + Clone {
    let opens = |word: &str| is_size(word) || (word.len() < 5 && ChessSquare::parse(word).is_some());
    lines.skip_while(move |&line| !items(line).next().is_some_and(opens)).filter(|line| !is_title(line))
}

fn is_size(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `items` are squares, and besides them only sizes.
fn are_squares<'a>(items: impl Iterator<Item = &'a str>) -> bool {
    let mut all = items.take(1000).filter(|word| !is_size(word)).peekable();
    all.peek().is_some() && all.all(|word| ChessSquare::parse(word).is_some())
}

/// Whether `line` is a size and its squares.
pub(super) fn is_instance(line: Line) -> bool {
    items(line).next().is_some_and(is_size) && are_squares(items(line))
}

/// Whether `lines` have this format, below any titles. If they may also have a board in another, squares
/// with no size are words about that.
pub(super) fn are_in<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, has_board: bool) -> bool {
    let lines = without_titles(lines);
    let Some(first) = lines.clone().next() else { return false };
    let has_size = items(first).next().is_some_and(is_size);
    // One square may be a title, such as `P1`.
    let is_position = items(first).nth(1).is_some() && are_squares(items(first));
    (are_squares(lines.flat_map(items)) && (has_size || !has_board)) || (is_position && !has_board)
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Instance> {
    let placed = without_titles(lines(text)).flat_map(|line| {
        let mut cursor = Cursor { rest: line.text, place: line.place() };
        let (mut later, mut follows_number) = (items(line).skip(1), false);
        items(line).map(move |word| {
            cursor.advance_to(word);
            // Two numbers in a row are a square in another notation, and not two sizes.
            let is_paired = later.next().is_some_and(is_size) || follows_number;
            follows_number = is_size(word);
            (cursor.place, word, is_size(word) && !is_paired)
        })
    });
    let mut items = placed.peekable();
    // If the first squares have no size, later numbers are as likely something else.
    let has_sizes = items.peek().is_some_and(|&(_, word, _)| is_size(word));
    let found = std::iter::from_fn(move || {
        let (start, size, _) = items.next()?;
        let mut last = start.line;
        let rest = std::iter::from_fn(|| items.next_if(|&(.., starts_next)| !(starts_next && has_sizes)));
        let mut squares = rest.map(|(place, word, _)| (place, word)).inspect(|(place, _)| last = place.line);
        let instance = instance((start, size), &mut squares);
        squares.for_each(drop);
        Some((start.line..=last, instance))
    });
    titles::checked(text, found, |text| is_title(&Line { number: 0, text }).then(|| text.to_owned()))
}

fn instance<'a>((start, size): (Place, &str), squares: impl Iterator<Item = (Place, &'a str)>) -> Instance {
    if !is_size(size) {
        return Err(
            start.error("squares do not show the size of their board: put it first, as in `8: b4 d5`")
        );
    }
    let size = size_at(start, Cursor { rest: size, place: start }.number()?)?;
    let square = |(place, word): (Place, &str)| {
        let square = ChessSquare::parse(word).and_then(|square| square.on(size));
        square.ok_or_else(|| {
            place.error(format!("{} is not a square of the {size}×{size} board", quoted(word)))
        })
    };
    problem_at(start, size, squares.map(square).collect::<Result<_, _>>()?, Vec::new(), Vec::new())
}
