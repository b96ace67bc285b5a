//! Writes an instance for another tool.

use std::io::{self, BufWriter, Write};

use queens_core::{Diagonal, Problem, Square};

use super::json;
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
}

impl ExportFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Param => "param",
            Self::Dimacs => "cnf",
            Self::Grid | Self::Uva => "txt",
        }
    }

    /// Writes a file that holds `problem`, through a buffer. A problem that is past the format's
    /// [limit](crate::limits) is an error of kind [`InvalidInput`](io::ErrorKind::InvalidInput), and
    /// nothing of it is written.
    pub fn write(self, problem: &Problem, out: impl Write) -> io::Result<()> {
        self.write_all([problem], out)
    }

    /// As [`write`](Self::write), for a file of several problems. Other tools take only one in `dimacs`
    /// and `grid`.
    pub fn write_all<'a>(
        self,
        problems: impl IntoIterator<Item = &'a Problem>,
        out: impl Write,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        for problem in problems {
            match self {
                Self::Json => json::write(problem, &mut out)?,
                Self::Param => write_param(problem, &mut out)?,
                Self::Dimacs => dimacs::write(problem, &mut out)?,
                Self::Grid => write_grid(problem, "", &mut out)?,
                Self::Uva => write_grid(problem, &format!("{}\n", problem.size()), &mut out)?,
            }
        }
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
