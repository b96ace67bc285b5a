//! The three answers: every solution, their number, and one of them. Each passes the gate.

use queens_core::{Flow, Order, Task, Visitor};
use queens_oracle::{Claim, Fault, Role};

use super::{Answer, CheckRun};
use crate::gate::{Gate, Passed, reply_of};
use crate::verify::candidate::Respondent;

/// The answer to `task`, and the first board of it that `is_singled_out` after the board before.
fn ask(
    trial: &CheckRun,
    task: Task,
    is_singled_out: fn(Option<&[u32]>, &[u32]) -> bool,
) -> Result<(Passed, Option<Vec<u32>>), Fault> {
    let oracle = trial.context.clone();
    trial.supervise(move |respondent, case, context| {
        let (mut previous, mut singled_out): (Option<Vec<u32>>, Option<Vec<u32>>) = (None, None);
        let mut visit = |columns: &[u32]| {
            if singled_out.is_none() && is_singled_out(previous.as_deref(), columns) {
                singled_out = Some(columns.to_vec());
            }
            columns.clone_into(previous.get_or_insert_default());
            if task == Task::List { context.poll() } else { Flow::Continue(()) }
        };
        let gate = Gate::new(&case.truth, &oracle).without_files();
        let passed = match respondent {
            Respondent::Routine(routine) => gate.ask(&**routine, task, context, &mut visit),
            Respondent::Strategy(solver) => {
                let answer = |visit: &mut Visitor| reply_of(&**solver, task, case.problem(), context, visit);
                gate.check(task, answer, &mut visit)
            }
        };
        Ok((passed?, singled_out))
    })
}

fn right(passed: Passed) -> Answer {
    passed.doubt.map_or(Answer::Right, Answer::Doubtful)
}

pub(super) fn list(trial: &CheckRun) -> Result<Answer, Fault> {
    if !trial.case.is_listed(&trial.context) {
        return Ok(Answer::NotOffered);
    }
    // The oracle's time is not the solver's.
    Gate::new(&trial.case.truth, &trial.context).without_files().prepare();
    let (passed, out_of_order) = ask(trial, Task::List, |previous, columns| Some(columns) < previous)?;
    match out_of_order.filter(|_| trial.candidate.capabilities.order() == Order::Lexicographic) {
        Some(board) => {
            let details = "it declares lexicographic order, but listed this board after a greater one";
            Err(super::showing(details, [(Role::Misplaced, Some(&board[..]))]))
        }
        None => Ok(right(passed)),
    }
}

pub(super) fn count(trial: &CheckRun) -> Result<Answer, Fault> {
    if !trial.offers(Task::Count) {
        return Ok(Answer::NotOffered);
    }
    let is_known = trial.total().is_some();
    let (passed, _) = ask(trial, Task::Count, |_, _| false)?;
    Ok(if is_known {
        right(passed)
    } else {
        Answer::Unconfirmed(Claim::Count { count: passed.count, digest: 0 })
    })
}

pub(super) fn any(trial: &CheckRun) -> Result<Answer, Fault> {
    let is_solvable = trial.case.is_solvable(&trial.context);
    let (says_solvable, board, answer) = if trial.offers(Task::Any) {
        let (passed, board) = ask(trial, Task::Any, |_, _| true)?;
        (passed.count > 0, board, right(passed))
    } else if !trial.offers(Task::Count) {
        return Ok(Answer::NotOffered);
    } else if let Respondent::Routine(_) = trial.candidate.respondent {
        let (passed, _) = ask(trial, Task::Count, |_, _| false)?;
        (passed.count > 0, None, right(passed))
    } else {
        (
            trial.ask(|solver, problem, context| solver.count_up_to(problem, 1, context))? > 0,
            None,
            Answer::Right,
        )
    };
    let source = if trial.case.expected.is_some() { "the manifest says that " } else { "" };
    match (says_solvable, is_solvable) {
        (true, Some(false)) if board.is_some() => {
            let details = format!("it found a valid solution, but {source}there is none");
            Err(super::showing(details, [(Role::Misplaced, board.as_deref())]))
        }
        (true, Some(false)) => {
            Err(Fault::wrong(format!("it says that there is a solution, but {source}there is none")))
        }
        (false, Some(true)) if trial.case.expected.is_some() => {
            Err(Fault::wrong(format!("it says that there is no solution, but {source}there is one")))
        }
        (false, Some(true)) => {
            Err(Fault::Missing { solution: trial.case.truth.find(&trial.context, |_| true) })
        }
        (_, None) if board.is_none() => Ok(Answer::Unconfirmed(Claim::Solvable(says_solvable))),
        _ => Ok(answer),
    }
}
