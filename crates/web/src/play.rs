//! Play: what a visitor is told about the queens that they have placed.

use queens::{Auto, Context, Error, Family, Generator, Problem, Solver, Square};
use queens_harness::trace::attacker;
use queens_report::picture::squares;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Place, SIZES, admit, place};

#[derive(Deserialize)]
pub(crate) struct Request {
    board: Board,
    /// In the order in which they were placed.
    queens: Vec<Place>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Position {
    /// Each square that a queen attacks, with that queen. It may have a queen itself.
    attacks: Vec<(Place, Place)>,
    /// The solutions that have all the queens.
    solutions: u64,
    /// A queen to place, or one to take off. There is none once the board is solved, or if it cannot be.
    hint: Option<Hint>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Hint {
    Place(Place),
    Remove(Place),
}

pub(crate) fn position(request: &Request) -> Result<Position, Error> {
    let given = request.board.problem()?;
    let problem = with(&given, &request.queens)?;
    let attack = |square: Square| Some((place(square), place(attacker(problem.queens(), square)?.0)));
    let solutions = count(&problem)?;
    Ok(Position {
        attacks: squares(problem.size()).filter_map(attack).collect(),
        solutions,
        hint: if solutions > 0 { next_queen(&problem)? } else { wrong_queen(&given, &request.queens)? },
    })
}

/// The fixed queens of a puzzle with one solution, as `queens generate puzzle` makes it from this `seed`.
pub(crate) fn puzzle(size: u32, seed: u32) -> Result<Vec<Place>, Error> {
    let size = admit(size, SIZES)?;
    let puzzles = Generator::new(Family::Puzzle, size..=size).run(&Context::new().with_seed(seed.into()))?;
    Ok(puzzles.iter().flat_map(Problem::queens).copied().map(place).collect())
}

fn with(problem: &Problem, queens: &[Place]) -> Result<Problem, Error> {
    Ok(problem.clone().with_queens(queens.iter().copied())?)
}

fn count(problem: &Problem) -> Result<u64, Error> {
    Auto.count(problem, &Context::new()).map(|count| count as u64)
}

fn is_solvable(problem: &Problem) -> Result<bool, Error> {
    Ok(Auto.find_any(problem, &Context::new())?.is_some())
}

/// A queen of some solution, in the row with the fewest safe squares. That is where a player should look first.
fn next_queen(problem: &Problem) -> Result<Option<Hint>, Error> {
    let Some(solution) = Auto.find_any(problem, &Context::new())? else { return Ok(None) };
    let safe_in = |row: u32| {
        let is_safe = |square: &Square| square.row() == row && attacker(problem.queens(), *square).is_none();
        squares(problem.size()).filter(is_safe).count()
    };
    let queens = (0..).zip(solution.columns()).map(|(row, &column)| Square::new(row, column));
    let missing = queens.filter(|queen| !problem.queens().contains(queen));
    Ok(missing.min_by_key(|queen| safe_in(queen.row())).map(place).map(Hint::Place))
}

/// The first of the `queens` after which no solution was left.
fn wrong_queen(given: &Problem, queens: &[Place]) -> Result<Option<Hint>, Error> {
    for (index, &queen) in queens.iter().enumerate().rev() {
        if is_solvable(&with(given, &queens[..index])?)? {
            return Ok(Some(Hint::Remove(queen)));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn after(size: u32, fixed: &[Place], queens: &[Place]) -> Position {
        let request = json!({"board": {"size": size, "fixed": fixed}, "queens": queens});
        position(&serde_json::from_value(request).unwrap()).unwrap()
    }

    #[test]
    fn the_solutions_that_are_left_are_counted() {
        assert_eq!(after(8, &[], &[]).solutions, 92);
        assert_eq!(after(8, &[], &[(0, 0)]).solutions, 4);
        // Nauck's puzzle.
        assert_eq!(after(8, &[(4, 1)], &[(3, 3)]).solutions, 2);
        assert_eq!(after(8, &[], &[(0, 0), (0, 5)]).solutions, 0);
    }

    #[test]
    fn a_queen_attacks_its_lines_and_any_queen_on_them() {
        assert_eq!(after(4, &[], &[(0, 0)]).attacks.len(), 9);
        let attacks = after(4, &[(0, 0)], &[(2, 2)]).attacks;
        assert!(attacks.contains(&((0, 0), (2, 2))) && attacks.contains(&((2, 2), (0, 0))));
    }

    #[test]
    fn the_hint_takes_off_the_queen_that_spoilt_the_board() {
        assert_eq!(after(4, &[], &[(0, 1), (1, 1), (2, 0)]).hint, Some(Hint::Remove((1, 1))));
        assert_eq!(after(4, &[], &[(0, 0), (1, 2)]).hint, Some(Hint::Remove((0, 0))));
        assert_eq!(after(4, &[(0, 0)], &[(1, 2)]).hint, None);
    }

    #[test]
    fn following_the_hints_solves_each_puzzle_from_a_wrong_start() {
        for size in 4..=12 {
            let fixed = puzzle(size, size).unwrap();
            assert_eq!(after(size, &fixed, &[]).solutions, 1);
            let mut queens = Vec::from_iter((0..size).map(|row| (row, row)).filter(|it| !fixed.contains(it)));
            while let Some(hint) = after(size, &fixed, &queens).hint {
                match hint {
                    Hint::Place(queen) => queens.push(queen),
                    Hint::Remove(queen) => queens.retain(|&other| other != queen),
                }
            }
            assert_eq!(
                (fixed.len() + queens.len(), after(size, &fixed, &queens).solutions),
                (size as usize, 1)
            );
        }
    }
}
