//! `--queen`, `--block` and `--exclude-diagonal`.

use queens_core::{Diagonal, Problem};
use queens_formats::{ChessSquare, TypedSquares};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Problem")]
pub(crate) struct ConstraintOptions {
    /// Fix a queen on b4 (a1 is bottom left) or 4,1 (row,column from 0 at the top left); repeatable
    #[arg(long = "queen", value_name = "SQUARE", allow_hyphen_values = true)]
    queens: Vec<TypedSquares>,
    /// Keep queens off a square; repeatable
    #[arg(long = "block", value_name = "SQUARE", allow_hyphen_values = true)]
    blocked: Vec<TypedSquares>,
    /// Keep queens off sum:V (row + column = V) or difference:V (row − column + n − 1 = V); repeatable
    #[arg(long = "exclude-diagonal", value_name = "DIAGONAL", value_parser = diagonal, hide_short_help = true)]
    diagonals: Vec<Diagonal>,
}

impl ConstraintOptions {
    pub(crate) fn is_empty(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty() && self.diagonals.is_empty()
    }

    pub(super) fn add_queen(&mut self, square: ChessSquare) {
        self.queens.push(TypedSquares::Chess(vec![square]));
    }

    /// The board of this size with these constraints and no others.
    pub(crate) fn on(&self, size: u32) -> anyhow::Result<Problem> {
        self.add_to(Problem::new(size))
    }

    pub(super) fn add_to(&self, problem: Problem) -> anyhow::Result<Problem> {
        let size = problem.size();
        let squares = |lists: &[TypedSquares]| TypedSquares::on(lists, size);
        let problem = problem.with_queens(squares(&self.queens)?)?.with_blocked(squares(&self.blocked)?)?;
        Ok(problem.with_excluded_diagonals(self.diagonals.iter().copied())?)
    }
}

/// The options that give `problem` its constraints.
pub(super) fn arguments(problem: &Problem) -> impl Iterator<Item = String> {
    let queens = problem.queens().iter().map(|square| ("--queen", square.to_string()));
    let blocked = problem.blocked().iter().map(|square| ("--block", square.to_string()));
    let diagonals = problem.excluded_diagonals().iter().map(|diagonal| {
        let direction = if matches!(diagonal, Diagonal::Sum(_)) { "sum" } else { "difference" };
        ("--exclude-diagonal", format!("{direction}:{}", diagonal.index()))
    });
    queens.chain(blocked).chain(diagonals).flat_map(|(option, value)| [option.to_owned(), value])
}

fn diagonal(text: &str) -> Result<Diagonal, &'static str> {
    let (direction, index) = text.split_once(':').unwrap_or_default();
    match (direction.trim().to_ascii_lowercase().as_str(), index.trim().parse()) {
        ("sum", Ok(index)) => Ok(Diagonal::Sum(index)),
        ("difference", Ok(index)) => Ok(Diagonal::Difference(index)),
        _ => Err("give sum:V for row + column = V, or difference:V for row − column + n − 1 = V"),
    }
}
