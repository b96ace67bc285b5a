//! Our own format: `{"n": 8, "queens": [[4,1]], "blocked": [[0,3]]}`, counted from 0. A file holds one
//! object, several in a row, or an array of them.

use std::io::{self, Write};
use std::{iter, mem};

use queens_core::{Diagonal, Problem, ProblemError, Square};
use queens_sys::text::clipped;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Label, Parameters, diagonal_at, problem_at, size_at, square_at};
use crate::text::{Cursor, Place, ReadError};

const VERSION: u64 = 1;

/// A problem as it stands inside other JSON documents. It is also an instance that can be read.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ProblemJson {
    pub n: u32,
    /// The row and column of each fixed queen.
    #[serde(default)]
    pub queens: Vec<(u32, u32)>,
    /// The row and column of each blocked square.
    #[serde(default)]
    pub blocked: Vec<(u32, u32)>,
    /// The index of each excluded [`Diagonal::Sum`].
    #[serde(default)]
    pub excluded_sums: Vec<u64>,
    /// The index of each excluded [`Diagonal::Difference`].
    #[serde(default)]
    pub excluded_differences: Vec<u64>,
}

impl From<&Problem> for ProblemJson {
    fn from(problem: &Problem) -> Self {
        let pairs =
            |squares: &[Square]| squares.iter().map(|square| (square.row(), square.column())).collect();
        let indices = |sums: bool| {
            let diagonals = problem.excluded_diagonals().iter();
            diagonals.filter(|one| matches!(one, Diagonal::Sum(_)) == sums).map(|one| one.index()).collect()
        };
        Self {
            n: problem.size(),
            queens: pairs(problem.queens()),
            blocked: pairs(problem.blocked()),
            excluded_sums: indices(true),
            excluded_differences: indices(false),
        }
    }
}

impl TryFrom<ProblemJson> for Problem {
    type Error = ProblemError;

    fn try_from(json: ProblemJson) -> Result<Self, ProblemError> {
        let sums = json.excluded_sums.into_iter().map(Diagonal::Sum);
        let differences = json.excluded_differences.into_iter().map(Diagonal::Difference);
        Self::new(json.n)
            .with_queens(json.queens)?
            .with_blocked(json.blocked)?
            .with_excluded_diagonals(sums.chain(differences))
    }
}

/// An instance, over numbers for writing and over unparsed text for reading, which keeps their places.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"n\": 8}")]
struct Stored<Number, Numbers, Pairs> {
    version: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameters: Option<Parameters>,
    n: Number,
    queens: Option<Pairs>,
    blocked: Option<Pairs>,
    excluded_diagonals: Option<Diagonals<Numbers>>,
    /// The diagonals as [`ProblemJson`] has them.
    #[serde(skip_serializing)]
    excluded_sums: Option<Numbers>,
    #[serde(skip_serializing)]
    excluded_differences: Option<Numbers>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"sum\": [3], \"difference\": [0]}")]
struct Diagonals<Numbers> {
    sum: Option<Numbers>,
    difference: Option<Numbers>,
}

/// What every version has. It is read first, since a later version may have other keys.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

pub(super) fn write(problem: &Problem, label: &Label, out: &mut impl Write) -> io::Result<()> {
    let ProblemJson { n, queens, blocked, excluded_sums, excluded_differences } = problem.into();
    let stored = Stored {
        version: Some(VERSION),
        name: label.name.clone(),
        parameters: (!label.parameters.is_empty()).then(|| label.parameters.clone()),
        n,
        queens: Some(queens),
        blocked: Some(blocked),
        excluded_diagonals: Some(Diagonals {
            sum: Some(excluded_sums),
            difference: Some(excluded_differences),
        }),
        excluded_sums: None,
        excluded_differences: None,
    };
    serde_json::to_writer(&mut *out, &stored)?;
    writeln!(out)
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Result<(Problem, Label), ReadError>> {
    let (mut cursor, mut in_array) = (Cursor::new(text), false);
    iter::from_fn(move || {
        skip_separators(&mut cursor);
        while cursor.eat(if in_array { "]" } else { "[" }) {
            in_array = !in_array;
            skip_separators(&mut cursor);
        }
        match take_value(&mut cursor) {
            Some(Ok(object)) => Some(instance(object)),
            Some(Err(error)) => {
                let found = placed(&error, cursor);
                // With an object on each line, a broken one does not hide the rest.
                let next = cursor.rest.find("\n{").filter(|_| error.line() <= 2);
                in_array &= next.is_some();
                cursor.take(next.unwrap_or(cursor.rest.len()));
                Some(Err(found))
            }
            None => mem::take(&mut in_array).then(|| Err(cursor.expected("`]`"))),
        }
    })
}

fn skip_separators(cursor: &mut Cursor) {
    cursor.take_while(|character| character.is_whitespace() || character == ',');
}

/// Passes the value that starts here, unless it is broken or the text has ended.
fn take_value<'a>(cursor: &mut Cursor<'a>) -> Option<serde_json::Result<Cursor<'a>>> {
    let value = serde_json::Deserializer::from_str(cursor.rest).into_iter::<&RawValue>().next()?;
    Some(value.map(|value| Cursor { place: cursor.place, rest: cursor.take(value.get().len()) }))
}

fn instance(object: Cursor) -> Result<(Problem, Label), ReadError> {
    if !object.rest.starts_with('{') {
        return Err(object.expected("an object such as {\"n\": 8}"));
    }
    if let Ok(Versioned { version }) = serde_json::from_str(object.rest)
        && version != VERSION
    {
        let message =
            format!("this instance has version {version}, and this release reads version {VERSION}");
        return Err(object.place.error(if version > VERSION {
            message + ": update queens"
        } else {
            message
        }));
    }
    let stored: Stored<&RawValue, &RawValue, &RawValue> = parse(object)?;
    let n = located(object, stored.n);
    let size = size_at(n.place, parse(n)?)?;
    let squares = |pairs: Option<&RawValue>| -> Result<Vec<Square>, ReadError> {
        items(object, pairs)?.map(|pair| square_at(pair.place, parse(pair)?, 0, size)).collect()
    };
    let mut diagonals: Vec<Diagonal> = Vec::new();
    let nested = stored.excluded_diagonals.iter().map(|nested| [nested.sum, nested.difference]);
    for lists in nested.chain([[stored.excluded_sums, stored.excluded_differences]]) {
        for (indices, diagonal) in lists.into_iter().zip([Diagonal::Sum, Diagonal::Difference]) {
            for index in items(object, indices)? {
                diagonals.push(diagonal_at(index.place, diagonal(parse(index)?), size)?);
            }
        }
    }
    let problem =
        problem_at(object.place, size, squares(stored.queens)?, squares(stored.blocked)?, diagonals)?;
    let name = stored.name.filter(|name| !name.trim().is_empty());
    Ok((problem, Label { name, parameters: stored.parameters.unwrap_or_default() }))
}

/// `value`, a part of `object`, with its place.
fn located<'a>(object: Cursor<'a>, value: &'a RawValue) -> Cursor<'a> {
    Cursor { rest: value.get(), place: object.place.of(value.get(), object.rest) }
}

/// The items of `list`, a part of `object`, one at a time and each with its place.
fn items<'a>(
    object: Cursor<'a>,
    list: Option<&'a RawValue>,
) -> Result<impl Iterator<Item = Cursor<'a>>, ReadError> {
    let mut list = list.map_or(Cursor::new("[]"), |list| located(object, list));
    if !list.eat("[") {
        return Err(list.expected("a list"));
    }
    // The list is known to be JSON, so only its closing bracket is not a value.
    Ok(iter::from_fn(move || {
        skip_separators(&mut list);
        take_value(&mut list)?.ok()
    }))
}

fn parse<'a, T: Deserialize<'a>>(value: Cursor<'a>) -> Result<T, ReadError> {
    serde_json::from_str(value.rest).map_err(|error| placed(&error, value))
}

/// `error`, whose place counts from `start`, with its place in the file.
fn placed(error: &serde_json::Error, start: Cursor) -> ReadError {
    let (line, column) = (error.line().max(1) as u64, error.column().max(1) as u64);
    let indent = if line == 1 { start.place.column - 1 } else { 0 };
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
    let message = message
        .replace("expected u64", "expected a whole number, 0 or more")
        .replace("key must be a string", "expected a key in double quotes, or no comma after the last value");
    Place { line: start.place.line + line - 1, column: indent + column }.error(clipped(&message, 300))
}
