//! Solutions up to rotation and reflection.

use queens_core::{Flow, Solution, Task};

use queens_oracle::{Fault, Role, published};

use super::{Answer, CheckRun, showing};

pub(super) fn check(trial: &CheckRun) -> Result<Answer, Fault> {
    let problem = trial.case.problem();
    let mut answer = Answer::NotOffered;
    if !problem.is_free() {
        return Ok(answer);
    }
    if let Some(right) = published::unique(problem.size()).filter(|_| trial.offers(Task::Count)) {
        let given = trial.ask(|solver, problem, context| solver.count_unique(problem, context))?;
        if given != right {
            return Err(Fault::Unique { given, right });
        }
        answer = Answer::Right;
    }
    if let Some(mut right) = trial.solutions().filter(|_| trial.offers(Task::List)) {
        let most = right.len();
        right.retain(|board| is_least(board));
        let boards = trial.ask(move |solver, problem, context| {
            let mut boards: Vec<Solution> = Vec::new();
            solver.solve_unique(problem, context, &mut |columns| {
                boards.extend((boards.len() <= most).then(|| columns.into()));
                if boards.len() > most { Flow::Break(()) } else { Flow::Continue(()) }
            })?;
            Ok(boards)
        })?;
        boards.iter().try_for_each(|board| trial.validate(board))?;
        let mut boards: Vec<Vec<u32>> = boards.iter().map(|board| board.columns().to_vec()).collect();
        boards.sort();
        if boards != right {
            let repeated = boards.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| &pair[0][..]);
            let misplaced = boards.iter().find(|board| !right.contains(board)).map(Vec::as_slice);
            let missing = right.iter().find(|board| !boards.contains(board)).map(Vec::as_slice);
            return Err(showing(
                "its unique solutions are not the least of each class under symmetry",
                [(Role::Repeated, repeated), (Role::Misplaced, misplaced), (Role::Missing, missing)],
            ));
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
