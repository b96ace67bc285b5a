//! CSPLib's parameter files: `letting n = 8`, `letting n be 8` (Essence) or `n = 8;` (MiniZinc).
//!
//! `blocks` counts from 1, and `init` and `diags` from 0. An instance starts wherever the first key of
//! the file comes again, so files can be joined with `cat`.

use queens_core::{Diagonal, Problem, Square};

use super::{FirstDiagonals, diagonal_at, problem_at, size_at, square_at};
use crate::text::{Cursor, Place, ReadError, quoted};

type Pairs = Vec<(Place, [u64; 2])>;

/// The keys of one instance, each with the place of its value.
#[derive(Default)]
struct Values {
    n: Option<(Place, u64)>,
    numdiags: Option<(Place, u64)>,
    blocks: Option<(Place, Pairs)>,
    init: Option<(Place, Pairs)>,
    diags: Option<(Place, Pairs)>,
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

impl Values {
    fn into_problem(self, start: Place, first: Option<FirstDiagonals>) -> Result<Problem, ReadError> {
        let (place, n) = self.n.ok_or_else(|| start.error("the size is missing: add `letting n = …`"))?;
        let size = size_at(place, n)?;
        let squares = |list: Option<(Place, Pairs)>, base: u64| -> Result<Vec<Square>, ReadError> {
            let pairs = list.into_iter().flat_map(|(_, pairs)| pairs);
            pairs.map(|(place, pair)| square_at(place, pair, base, size)).collect()
        };
        let (queens, blocked) = (squares(self.init, 0)?, squares(self.blocks, 1)?);

        let (place, pairs) = self.diags.unwrap_or((start, Vec::new()));
        let listed = pairs.len();
        if let Some((place, declared)) = self.numdiags.filter(|&(_, declared)| declared != listed as u64) {
            return Err(place.error(format!("numdiags is {declared}, but diags lists {listed}")));
        }
        let diagonals = pairs.into_iter().map(|(place, pair)| diagonal(place, pair, size));
        let mut diagonals: Vec<Diagonal> = diagonals.collect::<Result<_, _>>()?;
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
        problem_at(start, size, queens, blocked, diagonals)
    }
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
        loop {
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
        self.skip_blanks();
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

    fn statement(&mut self, values: &mut Values) -> Result<(), ReadError> {
        let mut ahead = self.clone();
        let (place, key) = ahead.key()?;
        *self = ahead;
        let here = self.0.place;
        let repeated = match key.to_ascii_lowercase().as_str() {
            "n" => values.n.replace((here, self.number()?)).is_some(),
            "numdiags" => values.numdiags.replace((here, self.number()?)).is_some(),
            "blocks" => values.blocks.replace((here, self.pairs()?)).is_some(),
            "init" => values.init.replace((here, self.pairs()?)).is_some(),
            "diags" => values.diags.replace((here, self.pairs()?)).is_some(),
            _ => {
                let known = "n, blocks, init, numdiags and diags";
                return Err(place.error(format!("unknown key {}: the keys are {known}", quoted(key))));
            }
        };
        self.eat(";");
        if repeated { Err(place.error(format!("{} is given twice", quoted(key)))) } else { Ok(()) }
    }

    /// `[[1,2], [3,4]]`, Essence's `{(1,2), (3,4)}` or MiniZinc's `[| 1,2 | 3,4 |]`.
    fn pairs(&mut self) -> Result<Pairs, ReadError> {
        let lists = [("[|", "|", "|]"), ("[", ",", "]"), ("{", ",", "}")];
        let Some((_, separator, close)) = lists.into_iter().find(|(open, ..)| self.eat(open)) else {
            return Err(self.0.expected("a list of pairs, such as [[1,2], [3,4]]"));
        };
        let mut pairs = Pairs::new();
        while !self.eat(close) {
            let start = self.0;
            let bracket = [("[", "]"), ("(", ")")].into_iter().find(|(open, _)| self.eat(open));
            if bracket.is_none() && separator == "," {
                return Err(start.expected(&format!("a pair such as [1,2], or `{close}`")));
            }
            let first = self.number()?;
            self.expect(",")?;
            pairs.push((start.place, [first, self.number()?]));
            self.eat(",");
            bracket.map_or(Ok(()), |(_, close)| self.expect(close))?;
            if !self.0.rest.starts_with(close) && !self.eat(separator) {
                return Err(self.0.expected(&format!("`{separator}` or `{close}`")));
            }
        }
        Ok(pairs)
    }
}
