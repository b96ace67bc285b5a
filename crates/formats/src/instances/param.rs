//! CSPLib's parameter files: `letting n = 8`, `letting n be 8` (Essence) or `n = 8;` (MiniZinc).
//!
//! `blocks` counts from 1, and `init` and `diags` from 0. An instance starts wherever the first key of
//! the file comes again, so files can be joined with `cat`.
//!
//! The data that we write for MiniZinc has the keys of our JSON instead, and counts from 0 throughout.

use queens_core::{Diagonal, Problem};

use super::{FirstDiagonals, diagonal_at, problem_at, size_at, square_at};
use crate::text::{Cursor, Place, ReadError, quoted};

const KEYS: [&str; 5] = ["n", "blocks", "init", "numdiags", "diags"];
/// They are read only together, since somebody else's `blocked` may well count from 1.
const DZN_KEYS: [&str; 4] = ["queens", "blocked", "excluded_sums", "excluded_differences"];

/// A list of pairs that is known to be well formed. It is read again once the size is known, since
/// keeping the place of each pair would take several times the room of the instance.
struct Pairs<'a> {
    start: Parser<'a>,
    length: usize,
    /// If the list has only the first number of each pair, this is the second.
    second: Option<u64>,
}

/// The keys of one instance, each with the place of its value.
#[derive(Default)]
struct Values<'a> {
    n: Option<(Place, u64)>,
    numdiags: Option<(Place, u64)>,
    blocks: Option<Pairs<'a>>,
    init: Option<Pairs<'a>>,
    diags: Option<Pairs<'a>>,
    /// The values of the [`DZN_KEYS`]. The diagonals are kept as their pairs in `diags` would be.
    dzn: [Option<Pairs<'a>>; 4],
}

pub(super) fn read(
    text: &str,
    first_diagonals: Option<FirstDiagonals>,
) -> impl Iterator<Item = Result<Problem, ReadError>> {
    let mut parser = Parser::new(text);
    let opening = parser.clone().key().ok().map(|(_, key)| key);
    let at_boundary = move |parser: &Parser| {
        let opens = |(_, key): (Place, &str)| opening.is_some_and(|first| first.eq_ignore_ascii_case(key));
        parser.0.rest.is_empty() || parser.clone().key().is_ok_and(opens)
    };
    std::iter::from_fn(move || {
        let start = parser.0;
        if start.rest.is_empty() {
            return None;
        }
        let mut values = Values::default();
        let mut statements = parser.statement(&mut values);
        while statements.is_ok() && !at_boundary(&parser) {
            statements = parser.statement(&mut values);
        }
        // After a mistake, the next instance can still be found.
        while !at_boundary(&parser) {
            parser.skip_token();
        }
        Some(statements.and_then(|()| values.into_problem(start.place, first_diagonals)))
    })
}

/// Whether `text` opens with a statement, after any comments.
pub(super) fn starts_with_key(text: &str) -> bool {
    Parser::new(text).key().is_ok()
}

/// Whether that statement is about a key of ours.
pub(super) fn starts_with_known_key(text: &str) -> bool {
    Parser::new(text)
        .key()
        .is_ok_and(|(_, key)| KEYS.iter().chain(&DZN_KEYS).any(|known| key.eq_ignore_ascii_case(known)))
}

impl Values<'_> {
    fn into_problem(self, start: Place, first: Option<FirstDiagonals>) -> Result<Problem, ReadError> {
        let (place, n) = self.n.ok_or_else(|| start.error("the size is missing: add `letting n = …`"))?;
        let size = size_at(place, n)?;
        let mut queens = each(self.init, |place, pair| square_at(place, pair, 0, size))?;
        let mut blocked = each(self.blocks, |place, pair| square_at(place, pair, 1, size))?;

        let (place, listed) =
            self.diags.as_ref().map_or((start, 0), |list| (list.start.0.place, list.length));
        if let Some((place, declared)) = self.numdiags.filter(|&(_, declared)| declared != listed as u64) {
            return Err(place.error(format!("numdiags is {declared}, but diags lists {listed}")));
        }
        let mut diagonals = each(self.diags, |place, pair| diagonal(place, pair, size))?;
        let refuse = |message: String| Err(ReadError { about_first_diagonals: true, ..place.error(message) });
        match first {
            _ if listed == 0 => {}
            Some(FirstDiagonals::All) => {}
            Some(FirstDiagonals::Only(count)) if count <= listed => diagonals.truncate(count),
            Some(count) => {
                return refuse(format!(
                    "the first {count} diagonals are asked for, but diags lists only {listed}"
                ));
            }
            None => {
                return refuse(format!(
                    "a published instance excludes only the first few of its {listed} diagonals: say how many"
                ));
            }
        }

        if let Some(given) = self.dzn.iter().flatten().next()
            && let Some(missing) = self.dzn.iter().position(Option::is_none)
        {
            return Err(given.start.0.place.error(format!(
                "`{}` is missing: give all of {}, which count from 0, or else only {}",
                DZN_KEYS[missing],
                DZN_KEYS.join(", "),
                KEYS.join(", ")
            )));
        }
        let [fixed, closed, sums, differences] = self.dzn;
        queens.extend(each(fixed, |place, pair| square_at(place, pair, 0, size))?);
        blocked.extend(each(closed, |place, pair| square_at(place, pair, 0, size))?);
        for list in [sums, differences] {
            diagonals.extend(each(list, |place, pair| diagonal(place, pair, size))?);
        }
        problem_at(start, size, queens, blocked, diagonals)
    }
}

/// What `make` makes of each pair of `list`.
fn each<T>(
    list: Option<Pairs>,
    make: impl Fn(Place, [u64; 2]) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
    let Some(Pairs { mut start, length, second }) = list else { return Ok(Vec::new()) };
    let mut made = Vec::with_capacity(length);
    start.pairs(second, |place, pair| make(place, pair).map(|one| made.push(one)))?;
    Ok(made)
}

fn diagonal(place: Place, [index, direction]: [u64; 2], size: u32) -> Result<Diagonal, ReadError> {
    match direction {
        0 => diagonal_at(place, Diagonal::Difference(index), size),
        1 => diagonal_at(place, Diagonal::Sum(index), size),
        _ => Err(place.error(format!("a diagonal is [v,1] or [v,0], not [v,{direction}]"))),
    }
}

/// Between calls it stands at a token, never at a blank or a comment.
#[derive(Clone)]
struct Parser<'a>(Cursor<'a>);

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        let mut parser = Self(Cursor::new(text));
        parser.skip_blanks();
        parser
    }

    fn skip_blanks(&mut self) {
        // Most of a long file is tokens that follow each other directly.
        while !matches!(self.0.rest.as_bytes().first(), Some(b'0'..=b'9' | b',' | b'[' | b']')) {
            self.0.take_while(char::is_whitespace);
            let rest = self.0.rest;
            let header = rest.get(..9).is_some_and(|word| word.eq_ignore_ascii_case("language "));
            if header || rest.starts_with(['$', '%']) {
                self.0.take_while(|character| character != '\n');
            } else if rest.starts_with("/*") {
                self.0.take(rest.find("*/").map_or(rest.len(), |end| end + 2));
            } else {
                return;
            }
        }
    }

    fn skip_token(&mut self) {
        if self.word().is_empty() {
            self.0.take(self.0.rest.chars().next().map_or(0, char::len_utf8));
            self.skip_blanks();
        }
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.0.eat(symbol);
        if found {
            self.skip_blanks();
        }
        found
    }

    fn expect(&mut self, symbol: &str) -> Result<(), ReadError> {
        if self.eat(symbol) { Ok(()) } else { Err(self.0.expected(&quoted(symbol))) }
    }

    fn word(&mut self) -> &'a str {
        let word = self.0.take_while(|character| character.is_alphanumeric() || character == '_');
        self.skip_blanks();
        word
    }

    fn number(&mut self) -> Result<u64, ReadError> {
        self.0.number().inspect(|_| self.skip_blanks())
    }

    /// `letting KEY =`, `letting KEY be` or `KEY =`.
    fn key(&mut self) -> Result<(Place, &'a str), ReadError> {
        let start = self.0;
        let mut key = (self.0.place, self.word());
        if key.1.eq_ignore_ascii_case("letting") {
            key = (self.0.place, self.word());
        }
        if !key.1.is_empty() && (self.eat("=") || self.word().eq_ignore_ascii_case("be")) {
            Ok(key)
        } else {
            Err(start.expected("a key and its value, such as `letting n = 8`"))
        }
    }

    fn statement(&mut self, values: &mut Values<'a>) -> Result<(), ReadError> {
        let mut ahead = self.clone();
        let (place, key) = ahead.key()?;
        *self = ahead;
        let here = self.0.place;
        let repeated = match key.to_ascii_lowercase().as_str() {
            "n" => values.n.replace((here, self.number()?)).is_some(),
            "numdiags" => values.numdiags.replace((here, self.number()?)).is_some(),
            "blocks" => self.list_into(&mut values.blocks, None)?,
            "init" => self.list_into(&mut values.init, None)?,
            "diags" => self.list_into(&mut values.diags, None)?,
            "queens" => self.list_into(&mut values.dzn[0], None)?,
            "blocked" => self.list_into(&mut values.dzn[1], None)?,
            "excluded_sums" => self.list_into(&mut values.dzn[2], Some(1))?,
            "excluded_differences" => self.list_into(&mut values.dzn[3], Some(0))?,
            _ => {
                let known = KEYS.join(", ");
                return Err(place.error(format!("unknown key {}: the keys are {known}", quoted(key))));
            }
        };
        self.eat(";");
        if repeated { Err(place.error(format!("{} is given twice", quoted(key)))) } else { Ok(()) }
    }

    /// Passes a list, and says whether `value` had one already.
    fn list_into(&mut self, value: &mut Option<Pairs<'a>>, second: Option<u64>) -> Result<bool, ReadError> {
        Ok(value.replace(self.pairs(second, |_, _| Ok(()))?).is_some())
    }

    /// `[[1,2], [3,4]]`, Essence's `{(1,2), (3,4)}` or MiniZinc's `[| 1,2 | 3,4 |]`. If the `second` number of
    /// every pair is known, `[1, 3]`.
    fn pairs(
        &mut self,
        second: Option<u64>,
        mut visit: impl FnMut(Place, [u64; 2]) -> Result<(), ReadError>,
    ) -> Result<Pairs<'a>, ReadError> {
        let mut pairs = Pairs { start: self.clone(), length: 0, second };
        let lists = [("[|", "|", "|]"), ("[", ",", "]"), ("{", ",", "}")];
        let Some((_, separator, close)) = lists.into_iter().find(|(open, ..)| self.eat(open)) else {
            let example =
                if second.is_some() { "numbers, such as [1, 3]" } else { "pairs, such as [[1,2], [3,4]]" };
            return Err(self.0.expected(&format!("a list of {example}")));
        };
        while !self.eat(close) {
            let place = self.0.place;
            let pair = match second {
                Some(second) => [self.number()?, second],
                None => self.pair(separator == ",", close)?,
            };
            visit(place, pair)?;
            pairs.length += 1;
            if !self.0.rest.starts_with(close) && !self.eat(separator) {
                return Err(self.0.expected(&format!("`{separator}` or `{close}`")));
            }
        }
        Ok(pairs)
    }

    /// One pair of a list that ends with `close`.
    fn pair(&mut self, needs_brackets: bool, close: &str) -> Result<[u64; 2], ReadError> {
        let bracket = [("[", "]"), ("(", ")")].into_iter().find(|(open, _)| self.eat(open));
        if bracket.is_none() && needs_brackets {
            return Err(self.0.expected(&format!("a pair such as [1,2], or `{close}`")));
        }
        let first = self.number()?;
        self.expect(",")?;
        let second = self.number()?;
        self.eat(",");
        bracket.map_or(Ok(()), |(_, close)| self.expect(close))?;
        Ok([first, second])
    }
}
