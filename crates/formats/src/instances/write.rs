//! Writes an instance for another tool.

use std::io::{self, BufWriter, Write};

use queens_core::{Diagonal, Problem, Square};

use super::{Label, ProblemJson, json};
use crate::dimacs;
use crate::limits::MAX_GRID_SIZE;

/// A format in which an instance can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ExportFormat {
    /// Ours, on one line.
    Json,
    /// CSPLib's parameter file.
    Param,
    /// CNF in the direct encoding. [`read_sat_answer`](crate::read_sat_answer) reads the reply.
    Dimacs,
    /// The input of CSES 1624: n lines of `.` for an open square and `*` for a blocked one.
    Grid,
    /// The input of UVa 11195: a line with n and then the grid, for each instance. A line with `0` ends it.
    Uva,
    /// A line for each instance, which may have fixed queens and no other constraint.
    Fen,
    /// MiniZinc's data, with the names and the numbers of our JSON.
    Dzn,
}

impl ExportFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Param => "param",
            Self::Dimacs => "cnf",
            Self::Fen => "fen",
            Self::Dzn => "dzn",
            Self::Grid | Self::Uva => "txt",
        }
    }

    /// Whether other tools read more than one instance from a file.
    pub fn holds_several(self) -> bool {
        !matches!(self, Self::Dimacs | Self::Grid | Self::Dzn)
    }

    /// Writes a file that holds `problem`, through a buffer. A problem that is past the format's
    /// [limit](crate::limits) is an error of kind [`InvalidInput`](io::ErrorKind::InvalidInput), and
    /// nothing of it is written.
    pub fn write(self, problem: &Problem, out: impl Write) -> io::Result<()> {
        self.write_all([problem], out)
    }

    /// As [`write`](Self::write), for a file of several problems.
    pub fn write_all<'a>(
        self,
        problems: impl IntoIterator<Item = &'a Problem>,
        out: impl Write,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        problems.into_iter().try_for_each(|problem| self.append(problem, &Label::default(), &mut out))?;
        self.finish(&mut out)
    }

    /// Adds `problem` to a file, in many small writes. Only JSON keeps the `label`.
    pub fn append(self, problem: &Problem, label: &Label, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Json => json::write(problem, label, out),
            Self::Param => write_param(problem, out),
            Self::Dzn => write_dzn(problem, out),
            Self::Dimacs => dimacs::write(problem, out),
            Self::Fen => write_fen(problem, out),
            Self::Grid => write_grid(problem, "", out),
            Self::Uva => write_grid(problem, &format!("{}\n", problem.size()), out),
        }
    }

    /// Ends a file after its last problem.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        if self == Self::Uva {
            writeln!(out, "0")?;
        }
        out.flush()
    }
}

/// The programs that read grids know only blocked squares, so every constraint is written as the squares
/// that it closes. That keeps the solutions.
fn write_grid(problem: &Problem, heading: &str, out: &mut impl Write) -> io::Result<()> {
    let size = problem.size();
    if !(1..=MAX_GRID_SIZE).contains(&size) {
        let message = format!("a grid has from 1 to {MAX_GRID_SIZE} rows, not {size}: use json or param");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    write!(out, "{heading}")?;
    for row in 0..size {
        let cell = |column| if problem.allows(Square::new(row, column)) { '.' } else { '*' };
        writeln!(out, "{}", (0..size).map(cell).collect::<String>())?;
    }
    Ok(())
}

fn write_fen(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let size = problem.size();
    if size < 2 || !problem.blocked().is_empty() || !problem.excluded_diagonals().is_empty() {
        let message =
            format!("a FEN shows only queens, on two rows or more, so not {problem}: use json or param");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let gap = |squares: u32| if squares == 0 { String::new() } else { squares.to_string() };
    let mut queens = problem.queens().iter().peekable();
    for row in 0..size {
        let mut column = 0;
        while let Some(queen) = queens.next_if(|queen| queen.row() == row) {
            write!(out, "{}Q", gap(queen.column() - column))?;
            column = queen.column() + 1;
        }
        write!(out, "{}{}", gap(size - column), if row + 1 < size { '/' } else { '\n' })?;
    }
    Ok(())
}

/// Writes empty lists too, since MiniZinc wants a value for everything that a model declares.
fn write_dzn(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let ProblemJson { n, queens, blocked, excluded_sums, excluded_differences } = problem.into();
    writeln!(out, "% Rows and columns count from 0.\nn = {n};")?;
    for (key, squares) in [("queens", queens), ("blocked", blocked)] {
        let rows: Vec<String> = squares.iter().map(|(row, column)| format!(" {row}, {column} ")).collect();
        writeln!(out, "{key} = [|{}|];", rows.join("|"))?;
    }
    writeln!(out, "excluded_sums = {excluded_sums:?};")?;
    writeln!(out, "excluded_differences = {excluded_differences:?};")
}

/// Leaves out the keys of empty lists, since each CSPLib model takes only its own.
fn write_param(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let from = |base: u64| {
        move |square: &Square| [square.row(), square.column()].map(|index| base + u64::from(index))
    };
    let pair = |diagonal: &Diagonal| [diagonal.index(), matches!(diagonal, Diagonal::Sum(_)).into()];
    let diagonals = problem.excluded_diagonals();
    writeln!(out, "letting n = {}", problem.size())?;
    write_pairs(out, "init", problem.queens().iter().map(from(0)))?;
    write_pairs(out, "blocks", problem.blocked().iter().map(from(1)))?;
    if !diagonals.is_empty() {
        writeln!(out, "letting numdiags = {}", diagonals.len())?;
    }
    write_pairs(out, "diags", diagonals.iter().map(pair))
}

fn write_pairs(out: &mut impl Write, key: &str, mut pairs: impl Iterator<Item = [u64; 2]>) -> io::Result<()> {
    let Some([first, second]) = pairs.next() else { return Ok(()) };
    write!(out, "letting {key} = [[{first},{second}]")?;
    pairs.try_for_each(|[first, second]| write!(out, ", [{first},{second}]"))?;
    writeln!(out, "]")
}
