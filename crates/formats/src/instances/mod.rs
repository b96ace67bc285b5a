//! Instances: a size with its fixed queens, blocked squares and excluded diagonals.

pub(crate) mod claim;
mod detect;
mod drawn;
mod fen;
pub(crate) mod foreign;
mod grid;
mod holes;
mod json;
mod label;
mod line;
mod param;
mod row;
mod squares;
mod titles;
mod write;

use std::str::FromStr;
use std::{fmt, iter};

pub use json::ProblemJson;
pub use label::{Label, Parameter, Parameters};
use line::{Line, lines};
use queens_core::{Diagonal, Problem, ProblemError, Square};
use strum::VariantNames;
pub use write::ExportFormat;

use crate::limits::{MAX_INSTANCES, MAX_SIZE};
use crate::text::{Place, ReadError, quoted};

type Instance = Result<Problem, ReadError>;
type Stream<'a> = Box<dyn Iterator<Item = Result<(Problem, Label), ReadError>> + 'a>;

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
    /// A size and the squares of fixed queens: `8: b4 d5`.
    Squares,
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
    /// Whether `text` is a position that could be typed in place of a file's name: a FEN, or `8: b4 d5`.
    pub fn is_position(text: &str) -> bool {
        match detect::format(text) {
            Some(InstanceFormat::Squares) => text.trim().contains([' ', ':', ',']),
            format => format == Some(InstanceFormat::Fen),
        }
    }

    /// Each instance of `text`, or what is wrong with it, in order. There is at least one entry, and a
    /// text in which nothing is an instance has just one.
    /// Lines end with `\n`, as [`queens_sys::decode`] leaves them.
    pub fn read(&self, text: &str) -> Vec<Result<Problem, ReadError>> {
        self.stream(text).map(|entry| Ok(entry?.0)).collect()
    }

    /// The entries of [`read`](Self::read) with their labels, each made when it is asked for.
    pub fn stream<'a>(&self, text: &'a str) -> Stream<'a> {
        self.start(text).unwrap_or_else(|error| Box::new(iter::once(Err(error))))
    }

    fn start<'a>(&self, text: &'a str) -> Result<Stream<'a>, ReadError> {
        let first = lines(text).next().ok_or_else(|| Place::START.error("it is empty"))?;
        foreign::binary(text).map_or(Ok(()), Err)?;
        let no_instance =
            |error| foreign::notebook(text).or_else(|| foreign::code(text).next()).unwrap_or(error);
        let unknown = || {
            let (start, formats) = (quoted(first.text.trim()), InstanceFormat::VARIANTS.join(", "));
            first
                .place()
                .error(format!("{start} starts no known format: give an instance as one of {formats}"))
        };
        let format = self.format.or_else(|| detect::format(text)).ok_or_else(|| no_instance(unknown()))?;
        self.refuse_code(text, format)?;

        let mut entries = self.entries(text, format).peekable();
        let is_real = |entry: &Result<(Problem, Label), ReadError>| match entry {
            // Any text may have a lone `*` or `-` on a line.
            Ok((problem, _)) => problem.size() > 1 || format != InstanceFormat::Grid,
            Err(error) => error.is_about_first_diagonals(),
        };
        if entries.peek().is_some_and(is_real) {
            return Ok(Box::new(entries));
        }
        let (mut count, mut error) = (0, None);
        for entry in entries {
            if is_real(&entry) || count == MAX_INSTANCES {
                return Ok(self.entries(text, format));
            }
            count += 1;
            error = error.or(entry.err());
        }
        match error {
            Some(error) => Err(no_instance(error)),
            None if count == 0 => {
                Err(no_instance(first.place().error(format!("read as {format}, it has no instance"))))
            }
            // Boards of one square are believed if each has no more than a title.
            None if lines(text).filter(|&line| !titles::is_heading(line)).count() > 2 * count => {
                Err(no_instance(unknown()))
            }
            None => Ok(self.entries(text, format)),
        }
    }

    /// Refuses a program, even if it has a board in it. One line of code may be a title, if all else is right.
    fn refuse_code(&self, text: &str, format: InstanceFormat) -> Result<(), ReadError> {
        if self.format.is_some() || format == InstanceFormat::Json {
            return Ok(());
        }
        let mut code = foreign::code(text);
        let Some(error) = code.next() else { return Ok(()) };
        let is_program = (format != InstanceFormat::Param && code.next().is_some())
            || self.entries(text, format).any(|entry| entry.is_err_and(|it| !it.is_about_first_diagonals()));
        if is_program { Err(error) } else { Ok(()) }
    }

    fn entries<'a>(&self, text: &'a str, format: InstanceFormat) -> Stream<'a> {
        let all: Stream = match format {
            InstanceFormat::Grid => unlabelled(grid::read(text)),
            InstanceFormat::Uva => unlabelled(grid::read_uva(text)),
            InstanceFormat::Squares => unlabelled(squares::read(text)),
            InstanceFormat::Holes => unlabelled(holes::read(text)),
            InstanceFormat::Param => unlabelled(param::read(text, self.first_diagonals)),
            InstanceFormat::Json => Box::new(json::read(text)),
            InstanceFormat::Fen => unlabelled(fen::read(text)),
        };
        let too_many =
            || Place::START.error(format!("a file may hold {MAX_INSTANCES} instances: split this one"));
        let bounded = (1..=MAX_INSTANCES + 1).zip(all);
        Box::new(bounded.map(move |(number, one)| if number > MAX_INSTANCES { Err(too_many()) } else { one }))
    }
}

fn unlabelled<'a>(problems: impl Iterator<Item = Instance> + 'a) -> Stream<'a> {
    Box::new(problems.map(|problem| Ok((problem?, Label::default()))))
}

/// The error for whatever follows the line that ends a file, so that it is not dropped silently.
fn after_the_end<'a>(mut rest: impl Iterator<Item = Line<'a>>) -> Option<Instance> {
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
    if diagonal.index() < (2 * u64::from(size)).saturating_sub(1) {
        Ok(diagonal)
    } else {
        Err(place.error(ProblemError::DiagonalOffBoard(diagonal, size).to_string()))
    }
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
