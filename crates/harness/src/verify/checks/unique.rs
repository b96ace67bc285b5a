//! Solutions up to rotation and reflection.

use queens_core::{Flow, Solution, Task};

use super::{Answer, Trial, expect_number};
use crate::verify::{Fault, Role};
use queens_oracle::published;

pub(super) fn check(trial: &Trial) -> Result<Answer, Fault> {
    let problem = &trial.case.problem;
    let mut answer = Answer::NotOffered;
    if !problem.is_free() {
        return Ok(answer);
    }
    if let Some(right) = published::unique(problem.size()).filter(|_| trial.offers(Task::Count)) {
        let given = trial.ask(|solver, problem, context| solver.count_unique(problem, context))?;
        expect_number("up to symmetry, it counted", given, right)?;
        answer = Answer::Right;
    }
    if let Some(mut right) = trial.solutions().filter(|_| trial.offers(Task::List)) {
        let most = right.len();
        right.retain(|board| is_least(board.columns()));
        let mut boards = trial.ask(move |solver, problem, context| {
            let mut boards: Vec<Solution> = Vec::new();
            solver.solve_unique(problem, context, &mut |columns| {
                boards.extend((boards.len() <= most).then(|| columns.into()));
                if boards.len() > most { Flow::Break(()) } else { Flow::Continue(()) }
            })?;
            Ok(boards)
        })?;
        boards.iter().try_for_each(|board| trial.validate(board))?;
        boards.sort();
        if !boards.iter().eq(right.iter().copied()) {
            return Err(Fault::wrong("its unique solutions are not the least of each class under symmetry")
                .showing(
                    Role::Repeated,
                    boards.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| &pair[0]),
                )
                .showing(Role::Misplaced, boards.iter().find(|board| !right.contains(board)))
                .showing(Role::Missing, right.iter().copied().find(|board| !boards.contains(board))));
        }
        answer = Answer::Right;
    }
    Ok(answer)
}

/// Whether a solution comes first among its four quarter turns and their mirror images.
fn is_least(columns: &[u32]) -> bool {
    let n = columns.len() as u32;
    let mut turned = columns.to_vec();
    (0..4).all(|_| {
        for (row, column) in (0..n).zip(turned.clone()) {
            turned[column as usize] = n - 1 - row;
        }
        columns <= &turned[..] && columns.iter().le(turned.iter().rev())
    })
}
