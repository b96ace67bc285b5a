//! Boards that fill one segment: `1 3 0 2`, `b4 d3 a2 c1` and `1Q2/3Q/Q3/2Q1`.

use queens_core::internal::counted;

use super::grid::only_queen;
use super::segments::{Segment, words};
use super::{Board, BoardError};
use crate::chess::ChessSquare;
use crate::fen;
use crate::text::quoted;

/// `None` if the segment is other text, such as a heading.
type Reading = Option<Result<Board, BoardError>>;

/// A column as it is written, perhaps as a float. It may be negative, since programs mark an empty row
/// with −1.
pub(super) fn number(word: &str) -> Option<i64> {
    let word = word.strip_suffix(".0").or_else(|| word.strip_suffix('.')).unwrap_or(word);
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(i64::MAX))
}

/// How many words of `text` pass `test`, and how many there are.
pub(super) fn tally(text: &str, test: impl Fn(&str) -> bool) -> (usize, usize) {
    words(text).fold((0, 0), |(passed, all), word| (passed + usize::from(test(word)), all + 1))
}

/// Whether a [`tally`] shows a list with a mistyped item, rather than words with numbers among them.
pub(super) fn is_mistyped((passed, all): (usize, usize)) -> bool {
    (3..all).contains(&passed) && passed * 2 > all
}

/// Reads a list of `size` items, and has `build` make the columns of them.
fn list<T>(
    segment: &Segment,
    size: u32,
    (parse, noun): (impl Fn(&str) -> Option<T>, &str),
    build: impl FnOnce(Vec<T>) -> Result<Vec<u32>, (usize, String)>,
) -> Reading {
    let body = segment.body();
    let word = |index: usize| words(body).nth(index).unwrap_or(body);
    let Some(items) = words(body).map(&parse).collect::<Option<Vec<T>>>() else {
        let stray = words(body).find(|word| parse(word).is_none())?;
        let error = segment.place_of(stray).error(format!("{} is not a {noun}", quoted(stray)));
        let (passed, all) = tally(body, |word| parse(word).is_some());
        let fits = all == size as usize && all > 3 && passed * 2 >= all && parse(word(0)).is_some();
        let has_tail = size > 3 && words(body).map_while(&parse).count() == size as usize;
        return (fits || has_tail || is_mistyped((passed, all)))
            .then_some(Err(BoardError::Unreadable(error)));
    };
    let columns = match items.len() {
        0 => return None,
        length if length == size as usize => build(items),
        1 if !(segment.is_list() && segment.depth > 1) => return None,
        length => Err((0, format!("the board has {}, not {size}", counted(length, "queen")))),
    };
    Some(match columns {
        Ok(columns) => Ok(Board { place: segment.place_of(word(0)), columns }),
        Err((index, message)) => Err(BoardError::Malformed(segment.place_of(word(index)).error(message))),
    })
}

/// A list of columns. The first that has a 0 or an n settles `base`.
pub(super) fn columns(segment: &Segment, size: u32, base: &mut Option<u32>) -> Reading {
    list(segment, size, (number, "column"), |numbers| {
        let shown =
            || numbers.contains(&0).then_some(0).or_else(|| numbers.contains(&size.into()).then_some(1));
        *base = base.or_else(shown);
        let base = base.unwrap_or(0);
        let mut columns = Vec::with_capacity(numbers.len());
        for (row, &number) in numbers.iter().enumerate() {
            let column = u32::try_from(number).ok().and_then(|number| number.checked_sub(base));
            columns.push(column.filter(|&column| column < size).ok_or_else(|| {
                let range =
                    format!("columns run from {base} to {} here (--base sets the first)", size - 1 + base);
                (row, format!("column {number} is off the board: {range}"))
            })?);
        }
        Ok(columns)
    })
}

/// Squares in chess notation, in any order.
pub(super) fn algebraic(segment: &Segment, size: u32) -> Reading {
    list(segment, size, (ChessSquare::parse, "square"), |squares| {
        const EMPTY: u32 = u32::MAX;
        let mut columns = vec![EMPTY; squares.len()];
        for (index, name) in squares.into_iter().enumerate() {
            let square =
                name.on(size).ok_or_else(|| (index, format!("{name} is off the {size}×{size} board")))?;
            let column = std::mem::replace(&mut columns[square.row() as usize], square.column());
            if column != EMPTY {
                let other = ChessSquare { column, ..name };
                return Err((index, format!("the queens at {other} and {name} share a row")));
            }
        }
        Ok(columns)
    })
}

/// A FEN, with or without the fields that follow its board.
pub(super) fn fen(segment: &Segment, size: u32) -> Reading {
    let word = words(segment.body()).next()?;
    let height = word.split('/').count();
    let mistyped = height == size as usize && size > 2 && !word.starts_with('/');
    (fen::is_fen(word) || mistyped || (size == 1 && word.eq_ignore_ascii_case("q"))).then(|| {
        let place = segment.place_of(word);
        let column = |(row, rank): (usize, Result<fen::Rank, _>)| {
            let fen::Rank { place, width, queens } = rank.map_err(BoardError::Unreadable)?;
            let column = if width == u64::from(size) {
                only_queen(row, [0, 1].map(|index| queens.get(index).copied()))
            } else {
                Err(format!("row {row} has {}, not {size}", counted(width as usize, "square")))
            };
            column.map_err(|message| BoardError::Malformed(place.error(message)))
        };
        if height != size as usize {
            let message = format!("the board has {}, not {size}", counted(height, "row"));
            return Err(BoardError::Malformed(place.error(message)));
        }
        Ok(Board {
            place,
            columns: fen::ranks(word, place).enumerate().map(column).collect::<Result<_, _>>()?,
        })
    })
}
