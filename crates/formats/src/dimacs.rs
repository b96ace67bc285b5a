//! The direct encoding as CNF, and a SAT solver's answer to it.
//!
//! There is a variable for each open square, numbered from 1 in reading order. Each row and each column
//! has a clause that asks for a queen. Each pair of squares on a row, column or diagonal has one that
//! forbids two. The models are exactly the solutions.

use std::collections::HashSet;
use std::io::{self, Write};

use queens_core::{Problem, Square};

use crate::limits::MAX_CLAUSES;
use crate::text::{Fault, Place, quoted};

/// The most squares that are looked at to find the open ones. A free board with this many is far past
/// [`MAX_CLAUSES`].
const MAX_CANDIDATES: u64 = 1 << 22;

/// What a SAT solver said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SatAnswer {
    /// A model, as the column of each row's queen.
    Board(Vec<u32>),
    Unsatisfiable,
    /// It gave up.
    Unknown,
}

/// The row, the column and the two diagonals of `square`.
fn lines(square: Square) -> [i64; 4] {
    let (row, column) = (i64::from(square.row()), i64::from(square.column()));
    [row, column, row + column, row - column]
}

fn too_large() -> io::Error {
    let message = format!("the CNF would have more than {MAX_CLAUSES} clauses: use json or param");
    io::Error::new(io::ErrorKind::InvalidInput, message)
}

/// The squares that the constraints allow and no other fixed queen attacks, in reading order.
fn open_squares(problem: &Problem) -> io::Result<Vec<Square>> {
    let attacked: [HashSet<i64>; 4] =
        std::array::from_fn(|kind| problem.queens().iter().map(|&queen| lines(queen)[kind]).collect());
    let [rows, columns] = [0, 1].map(|kind| u64::from(problem.size()) - attacked[kind].len() as u64);
    if rows * columns > MAX_CANDIDATES {
        return Err(too_large());
    }
    let [rows, columns] = [0, 1].map(|kind| -> Vec<u32> {
        (0..problem.size()).filter(|&line| !attacked[kind].contains(&line.into())).collect()
    });
    let crossings = rows.iter().flat_map(|&row| columns.iter().map(move |&column| Square::new(row, column)));
    let is_safe = |&square: &Square| (2..4).all(|kind| !attacked[kind].contains(&lines(square)[kind]));
    let candidates = crossings.filter(is_safe).chain(problem.queens().iter().copied());
    let mut open: Vec<Square> = candidates.filter(|&square| problem.allows(square)).collect();
    open.sort();
    Ok(open)
}

pub(crate) fn write(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let open = open_squares(problem)?;
    // For each kind of line, every variable with its line, in the order of the lines.
    let by_line: [Vec<(i64, u32)>; 4] = std::array::from_fn(|kind| {
        let mut variables: Vec<(i64, u32)> =
            open.iter().map(|&square| lines(square)[kind]).zip(1..).collect();
        variables.sort_unstable();
        variables
    });
    let groups = || by_line.iter().flat_map(|variables| variables.chunk_by(|one, other| one.0 == other.0));
    let pairs: u64 = groups().map(|line| line.len() as u64 * (line.len() as u64 - 1) / 2).sum();
    let clauses = 2 * u64::from(problem.size()) + pairs;
    if clauses > MAX_CLAUSES {
        return Err(too_large());
    }

    writeln!(out, "c N-queens, direct encoding: {problem}")?;
    for (variable, square) in (1..).zip(&open) {
        writeln!(out, "c variable {variable} is square {square}")?;
    }
    writeln!(out, "p cnf {} {clauses}", open.len())?;
    for variables in &by_line[..2] {
        let mut variables = variables.iter().peekable();
        for line in 0..i64::from(problem.size()) {
            while let Some((_, variable)) = variables.next_if(|&&(on, _)| on == line) {
                write!(out, "{variable} ")?;
            }
            writeln!(out, "0")?;
        }
    }
    for line in groups() {
        for (index, (_, first)) in line.iter().enumerate() {
            line[index + 1..].iter().try_for_each(|(_, second)| writeln!(out, "-{first} -{second} 0"))?;
        }
    }
    Ok(())
}

/// Reads a SAT solver's output on the CNF of `problem`: an `s` line and `v` lines, or MiniSat's result
/// file. It is `None` if `text` has no such verdict.
pub fn read_sat_answer(text: &str, problem: &Problem) -> Option<Result<SatAnswer, Fault>> {
    let numbered = (1..).map(|line| Place { line, column: 1 }).zip(text.lines());
    numbered.clone().find_map(|(place, line)| match line.trim().trim_start_matches("s ") {
        "SATISFIABLE" | "SAT" => {
            let bare = |at: Place| line.trim() == "SAT" && at.line == place.line + 1;
            let values = numbered.clone().filter(|&(at, line)| line.starts_with("v ") || bare(at));
            Some(model(values, place, problem).map(SatAnswer::Board))
        }
        "UNSATISFIABLE" | "UNSAT" => Some(Ok(SatAnswer::Unsatisfiable)),
        "UNKNOWN" | "INDETERMINATE" | "INDET" => Some(Ok(SatAnswer::Unknown)),
        _ => None,
    })
}

fn model<'a>(
    values: impl Iterator<Item = (Place, &'a str)>,
    verdict: Place,
    problem: &Problem,
) -> Result<Vec<u32>, Fault> {
    let open = open_squares(problem).map_err(|error| Fault::Unreadable(verdict.error(error.to_string())))?;
    let mut rows: Vec<[Option<u32>; 2]> = vec![[None; 2]; problem.size() as usize];
    let mut has_values = false;
    for (place, line) in values {
        has_values = true;
        for word in line.trim_start_matches("v ").split_whitespace() {
            let literal =
                word.parse::<i64>().ok().filter(|literal| literal.unsigned_abs() <= open.len() as u64);
            let message = || format!("{} is not a literal of the {} variables", quoted(word), open.len());
            let literal = literal.ok_or_else(|| Fault::Unreadable(place.of(word, line).error(message())))?;
            if literal > 0 {
                let square = open[literal as usize - 1];
                let queens = &mut rows[square.row() as usize];
                queens[usize::from(queens[0].is_some_and(|column| column != square.column()))] =
                    Some(square.column());
            }
        }
    }
    if !has_values {
        return Err(Fault::Unreadable(
            verdict.error("there is no model: have the solver print its `v` lines"),
        ));
    }
    rows.into_iter().enumerate().map(|(row, queens)| only_queen(row, queens, verdict)).collect()
}

/// The column of a row's queen, from the columns of its first two.
fn only_queen(row: usize, queens: [Option<u32>; 2], place: Place) -> Result<u32, Fault> {
    match queens {
        [Some(column), None] => Ok(column),
        [Some(first), Some(second)] => Err(Fault::Misshapen(
            place.error(format!("the queens at {row},{first} and {row},{second} share a row")),
        )),
        _ => Err(Fault::Partial(place.error(format!("row {row} has no queen")))),
    }
}
