//! Instances: a size with its fixed queens, blocked squares and excluded diagonals.

mod detect;
mod fen;
mod grid;
mod holes;
mod json;
mod line;
mod param;
mod write;

use std::fmt;
use std::str::FromStr;

pub use json::ProblemJson;
use line::{Line, lines};
use queens_core::{Diagonal, Problem, Square};
use strum::VariantNames;
pub use write::ExportFormat;

use crate::limits::{MAX_INSTANCES, MAX_SIZE};
use crate::text::{Place, ReadError, quoted};

type Instances = Vec<Result<Problem, ReadError>>;

/// A way to write an instance that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum InstanceFormat {
    /// n lines of n cells.
    Grid,
    /// `n` and a grid, repeated, as in UVa 11195.
    Uva,
    /// `n m` and m blocked squares, repeated, as in Kattis's "Holey N-Queens".
    Holes,
    /// CSPLib's parameter files, also as Essence and MiniZinc write them.
    Param,
    /// Ours: `{"n": 8, "queens": [[4,1]]}`.
    Json,
    /// `8/8/8/3Q4/1Q6/8/8/8`.
    Fen,
}

/// How many of the diagonals that a `param` file lists are excluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstDiagonals {
    All,
    /// This many, from the start of the list.
    Only(usize),
}

impl FromStr for FirstDiagonals {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(count) => Ok(Self::Only(count)),
            Err(_) if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            Err(_) => Err("give a number of diagonals, or `all`"),
        }
    }
}

impl fmt::Display for FirstDiagonals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::Only(count) => count.fmt(f),
        }
    }
}

/// Reads the instances of a text.
///
/// ```
/// let instances = queens_formats::InstanceReader::default().read("letting n = 8 letting init = [[4,1]]");
/// assert_eq!(instances, [Ok(queens_core::Problem::new(8).with_queens([(4, 1)])?)]);
/// # Ok::<(), queens_core::ProblemError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct InstanceReader {
    /// The format. Without one, the content decides.
    pub format: Option<InstanceFormat>,
    /// Required by a `param` file that lists diagonals.
    pub first_diagonals: Option<FirstDiagonals>,
}

impl InstanceReader {
    /// Each instance of `text`, or what is wrong with it, in order. There is at least one entry.
    /// Lines end with `\n`, as [`read_text`](crate::read_text) leaves them.
    pub fn read(&self, text: &str) -> Vec<Result<Problem, ReadError>> {
        self.read_all(text).unwrap_or_else(|error| vec![Err(error)])
    }

    fn read_all(&self, text: &str) -> Result<Instances, ReadError> {
        let first = lines(text).next().ok_or_else(|| Place::START.error("it is empty"))?;
        if let Some(offset) = text.find('\0') {
            return Err(Place::START.after(&text[..offset]).error("this is not text: save it as UTF-8"));
        }
        let format = self.format.or_else(|| detect::format(text)).ok_or_else(|| {
            let (start, formats) = (quoted(first.text.trim()), InstanceFormat::VARIANTS.join(", "));
            first
                .place()
                .error(format!("{start} starts no known format: give an instance as one of {formats}"))
        })?;
        let instances: Instances = match format {
            InstanceFormat::Grid => grid::read(text)?,
            InstanceFormat::Uva => grid::read_uva(text)?,
            InstanceFormat::Holes => holes::read(text),
            InstanceFormat::Param => {
                param::read(text, self.first_diagonals).take(MAX_INSTANCES + 1).collect()
            }
            InstanceFormat::Json => json::read(text),
            InstanceFormat::Fen => fen::read(text).take(MAX_INSTANCES + 1).collect(),
        };
        match instances.len() {
            0 => Err(first.place().error(format!("read as {format}, it has no instance"))),
            1..=MAX_INSTANCES => Ok(instances),
            _ => {
                Err(Place::START.error(format!("a file may hold {MAX_INSTANCES} instances: split this one")))
            }
        }
    }
}

/// The error for whatever follows the line that ends a file, so that it is not dropped silently.
fn after_the_end<'a>(mut rest: impl Iterator<Item = Line<'a>>) -> Option<Result<Problem, ReadError>> {
    let extra = rest.find(|line| !line.is_void())?;
    Some(Err(extra.place().error("this follows the zero that ends the file: remove one or the other")))
}

/// `number` as the size of a board.
fn size_at(place: Place, number: u64) -> Result<u32, ReadError> {
    let size = u32::try_from(number).ok().filter(|&size| size <= MAX_SIZE);
    size.ok_or_else(|| place.error(format!("n = {number} is too large: the limit is {MAX_SIZE}")))
}

/// The square in a row and column that count from `base`.
fn square_at(place: Place, [row, column]: [u64; 2], base: u64, size: u32) -> Result<Square, ReadError> {
    let index = |number: u64| u32::try_from(number.checked_sub(base)?).ok().filter(|&index| index < size);
    index(row).zip(index(column)).map(Square::from).ok_or_else(|| {
        let rule = format!("rows and columns count from {base} here");
        place.error(format!("square {row},{column} is off the {size}×{size} board: {rule}"))
    })
}

/// `diagonal`, if the board has it.
fn diagonal_at(place: Place, diagonal: Diagonal, size: u32) -> Result<Diagonal, ReadError> {
    let checked = Problem::new(size).with_excluded_diagonals([diagonal]);
    checked.map(|_| diagonal).map_err(|error| place.error(error.to_string()))
}

/// The problem with these constraints.
fn problem_at(
    place: Place,
    size: u32,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    diagonals: Vec<Diagonal>,
) -> Result<Problem, ReadError> {
    let build =
        || Problem::new(size).with_queens(queens)?.with_blocked(blocked)?.with_excluded_diagonals(diagonals);
    build().map_err(|error| place.error(error.to_string()))
}
