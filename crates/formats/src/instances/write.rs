//! Writes an instance for another tool.

use std::io::{self, BufWriter, Write};

use queens_core::{Diagonal, Problem, Square};

use super::json;
use crate::dimacs;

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
}

impl ExportFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Param => "param",
            Self::Dimacs => "cnf",
        }
    }

    /// Writes `problem` through a buffer. A CNF past [`MAX_CLAUSES`](crate::limits::MAX_CLAUSES) is an
    /// error of kind [`InvalidInput`](io::ErrorKind::InvalidInput), and nothing of it is written.
    pub fn write(self, problem: &Problem, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        match self {
            Self::Json => json::write(problem, &mut out)?,
            Self::Param => write_param(problem, &mut out)?,
            Self::Dimacs => dimacs::write(problem, &mut out)?,
        }
        out.flush()
    }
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
