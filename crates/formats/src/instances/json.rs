//! Our own format: `{"n": 8, "queens": [[4,1]], "blocked": [[0,3]]}`, counted from 0. A file holds one
//! object, several in a row, or an array of them.

use std::io::{self, Write};

use queens_core::{Diagonal, Problem, ProblemError, Square};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Instances, diagonal_at, problem_at, size_at, square_at};
use crate::limits::MAX_INSTANCES;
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
#[serde(bound(deserialize = "Number: Deserialize<'de>, Pair: Deserialize<'de>"))]
struct Stored<Number, Pair> {
    version: Option<u64>,
    n: Number,
    #[serde(default)]
    queens: Vec<Pair>,
    #[serde(default)]
    blocked: Vec<Pair>,
    excluded_diagonals: Option<Diagonals<Number>>,
    /// The diagonals as [`ProblemJson`] has them.
    #[serde(default, skip_serializing)]
    excluded_sums: Vec<Number>,
    #[serde(default, skip_serializing)]
    excluded_differences: Vec<Number>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"sum\": [3], \"difference\": [0]}")]
#[serde(bound(deserialize = "Number: Deserialize<'de>"))]
struct Diagonals<Number> {
    #[serde(default)]
    sum: Vec<Number>,
    #[serde(default)]
    difference: Vec<Number>,
}

/// What every version has. It is read first, since a later version may have other keys.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

pub(super) fn write(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let ProblemJson { n, queens, blocked, excluded_sums, excluded_differences } = problem.into();
    let stored: Stored<u64, (u32, u32)> = Stored {
        version: Some(VERSION),
        n: n.into(),
        queens,
        blocked,
        excluded_diagonals: Some(Diagonals { sum: excluded_sums, difference: excluded_differences }),
        excluded_sums: Vec::new(),
        excluded_differences: Vec::new(),
    };
    serde_json::to_writer(&mut *out, &stored)?;
    writeln!(out)
}

pub(super) fn read(text: &str) -> Instances {
    let mut cursor = Cursor::new(text);
    let mut instances = Vec::new();
    let mut in_array = false;
    while instances.len() <= MAX_INSTANCES {
        cursor.take_while(|character| character.is_whitespace() || character == ',');
        if cursor.eat(if in_array { "]" } else { "[" }) {
            in_array = !in_array;
            continue;
        }
        let value = serde_json::Deserializer::from_str(cursor.rest).into_iter::<&RawValue>().next();
        match value {
            Some(Ok(value)) => {
                instances.push(instance(Cursor { rest: value.get(), ..cursor }));
                cursor.take(value.get().len());
            }
            Some(Err(error)) => {
                instances.push(Err(placed(&error, cursor)));
                // With an object on each line, a broken one does not hide the rest.
                let Some(next) = cursor.rest.find("\n{").filter(|_| error.line() <= 2) else { break };
                cursor.take(next);
            }
            None => {
                instances.extend(in_array.then(|| Err(cursor.expected("`]`"))));
                break;
            }
        }
    }
    instances
}

fn instance(object: Cursor) -> Result<Problem, ReadError> {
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
    let stored: Stored<&RawValue, &RawValue> = parse(object)?;
    let n = Cursor { rest: stored.n.get(), place: object.place.of(stored.n.get(), object.rest) };
    let size = size_at(n.place, parse(n)?)?;
    let squares = |pairs: &[&RawValue]| -> Result<Vec<Square>, ReadError> {
        located(object, pairs).map(|pair| square_at(pair.place, parse(pair)?, 0, size)).collect()
    };
    let mut diagonals: Vec<Diagonal> = Vec::new();
    let nested = stored.excluded_diagonals.iter().map(|nested| [&nested.sum, &nested.difference]);
    for lists in nested.chain([[&stored.excluded_sums, &stored.excluded_differences]]) {
        for (indices, diagonal) in lists.into_iter().zip([Diagonal::Sum, Diagonal::Difference]) {
            for index in located(object, indices) {
                diagonals.push(diagonal_at(index.place, diagonal(parse(index)?), size)?);
            }
        }
    }
    problem_at(object.place, size, squares(&stored.queens)?, squares(&stored.blocked)?, diagonals)
}

/// Each of `values` with its place. They are parts of `object`, in order.
fn located<'a>(mut object: Cursor<'a>, values: &[&'a RawValue]) -> impl Iterator<Item = Cursor<'a>> {
    values.iter().map(move |value| {
        object.take(value.get().as_ptr().addr() - object.rest.as_ptr().addr());
        Cursor { rest: value.get(), ..object }
    })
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
    Place { line: start.place.line + line - 1, column: indent + column }
        .error(message.replace("expected u64", "expected a whole number, 0 or more"))
}
