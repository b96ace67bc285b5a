//! The rest of the `Solver` contract: stopping, limits, cancellation and plans.

use std::collections::BTreeSet;
use std::thread;
use std::time::Duration;

use queens_core::{Error, Flow, Order, Outcome, Plan, Solution, Task};

use queens_oracle::{Fault, Role};

use super::{Answer, CheckRun, expect_number, showing};

/// How many boards are taken from a listing that is too long to finish.
const SAMPLE: u128 = 1000;
/// A plan with more units than this is not walked through.
const MOST_UNITS: u64 = 1 << 20;

pub(super) fn stop(trial: &CheckRun) -> Result<Answer, Fault> {
    let total = trial.total();
    if !trial.offers(Task::List) || total == Some(0) {
        return Ok(Answer::NotOffered);
    }
    let last = total.map_or(SAMPLE, |total| total.min(SAMPLE));
    for wanted in BTreeSet::from([1, last.div_ceil(2), last]) {
        let (boards, late, outcome) = trial.ask(move |solver, problem, context| {
            let (mut boards, mut late): (Vec<Solution>, bool) = (Vec::new(), false);
            let outcome = solver.solve(problem, context, &mut |columns| {
                late |= boards.len() as u128 == wanted;
                boards.extend((!late).then(|| columns.into()));
                if boards.len() as u128 == wanted { Flow::Break(()) } else { Flow::Continue(()) }
            })?;
            Ok((boards, late, outcome))
        })?;
        if late {
            return Err(Fault::wrong(format!("told to stop at board {wanted}, it went on visiting boards")));
        }
        check_prefix(trial, &boards)?;
        if let Some(total) = total {
            expect_number("before it was told to stop, its boards numbered", boards.len() as u128, wanted)?;
            if wanted < total && outcome != Outcome::Stopped {
                let message = format!(
                    "told to stop at board {wanted} of {total}, it said `{outcome:?}`, not `Stopped`"
                );
                return Err(Fault::wrong(message));
            }
        }
    }
    Ok(Answer::Right)
}

/// The first boards of a listing are valid, differ, and are the least ones if it declares an order.
fn check_prefix(trial: &CheckRun, boards: &[Solution]) -> Result<(), Fault> {
    let mut seen: BTreeSet<&Solution> = BTreeSet::new();
    for board in boards {
        trial.validate(board)?;
        if !seen.insert(board) {
            return Err(showing("its first boards hold a repeat", [(Role::Repeated, Some(board.columns()))]));
        }
    }
    if trial.candidate.capabilities.order() == Order::Lexicographic {
        let in_order = trial
            .solutions()
            .unwrap_or_else(|| seen.into_iter().map(|board| board.columns().to_vec()).collect());
        if let Some((board, _)) = boards.iter().zip(in_order).find(|(board, right)| board.columns() != right)
        {
            let details = "it declares lexicographic order, but gave this board too early";
            return Err(showing(details, [(Role::Misplaced, Some(board.columns()))]));
        }
    }
    Ok(())
}

pub(super) fn limit(trial: &CheckRun) -> Result<Answer, Fault> {
    let (lists, counts) = (trial.offers(Task::List), trial.offers(Task::Count));
    let Some(total) = trial.total().filter(|_| lists || counts) else { return Ok(Answer::NotOffered) };
    let few = [0, 1, 2, total.div_ceil(2).min(SAMPLE)];
    let all = [total, total + 1].into_iter().filter(|_| trial.case.is_small());
    for limit in few.into_iter().chain(all).collect::<BTreeSet<u128>>() {
        if counts {
            let given =
                trial.ask(move |solver, problem, context| solver.count_up_to(problem, limit, context))?;
            expect_number(&format!("counting up to {limit} gave"), given, total.min(limit))?;
        }
        if lists {
            let boards =
                trial.ask(move |solver, problem, context| solver.first(problem, limit as usize, context))?;
            check_prefix(trial, &boards)?;
            expect_number(
                &format!("asked for the first {limit} boards, it gave"),
                boards.len() as u128,
                total.min(limit),
            )?;
        }
    }
    Ok(Answer::Right)
}

/// A search may finish in spite of a cancellation, but then its answer must be whole.
pub(super) fn cancel(trial: &CheckRun) -> Result<Answer, Fault> {
    let Some(total) = trial.total().filter(|&total| total > 0) else { return Ok(Answer::NotOffered) };
    if trial.offers(Task::Count) {
        let in_flight = (!trial.case.is_small()).then_some(Duration::from_micros(500));
        for delay in [None].into_iter().chain(in_flight.map(Some)) {
            let given = trial.ask(move |solver, problem, context| {
                thread::scope(|scope| {
                    match delay {
                        None => context.cancel(),
                        Some(delay) => drop(scope.spawn(move || {
                            thread::sleep(delay);
                            context.cancel();
                        })),
                    }
                    unless_cancelled(solver.count(problem, context))
                })
            })?;
            expect_number("when cancelled, it returned a partial count:", given.unwrap_or(total), total)?;
        }
    }
    if trial.offers(Task::Any) {
        let found = trial.ask(|solver, problem, context| {
            context.cancel();
            unless_cancelled(solver.find_any(problem, context))
        })?;
        match found {
            Some(None) => return Err(Fault::wrong("when cancelled, it said that there is no solution")),
            Some(Some(board)) => trial.validate(&board)?,
            None => {}
        }
    }
    if trial.offers(Task::List) && trial.case.is_small() {
        let (visited, outcome) = trial.ask(|solver, problem, context| {
            let mut visited: u128 = 0;
            let ending = solver.solve(problem, context, &mut |_| {
                visited += 1;
                context.cancel();
                Flow::Continue(())
            });
            Ok((visited, unless_cancelled(ending)?))
        })?;
        if let Some(outcome) = outcome.filter(|&outcome| visited != total || outcome != Outcome::Exhausted) {
            let message = format!(
                "cancelled after {visited} of {total} boards, it said `{outcome:?}`, not `Cancelled`"
            );
            return Err(Fault::wrong(message));
        }
    }
    Ok(Answer::Right)
}

fn unless_cancelled<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Cancelled) => Ok(None),
        other => other.map(Some),
    }
}

/// The second plan is the one that a resumed run would make: by the scheme's name, and here with its
/// units in reverse.
pub(super) fn plan(trial: &CheckRun) -> Result<Answer, Fault> {
    let Some(total) = trial.total().filter(|_| trial.offers(Task::Count)) else {
        return Ok(Answer::NotOffered);
    };
    let subtotals = trial.ask(|solver, problem, context| {
        let count = |plan: &dyn Plan, units: &mut dyn Iterator<Item = u64>| -> Result<Vec<u128>, Error> {
            let mut worker = plan.worker();
            units.map(|unit| worker.count(unit, context)).collect()
        };
        let plan = match solver.plan(problem, None, context) {
            Ok(plan) if plan.units() <= MOST_UNITS => plan,
            Ok(_) | Err(Error::Unsupported(_)) => return Ok(None),
            Err(error) => return Err(error),
        };
        let again = solver.plan(problem, Some(plan.scheme()), context)?;
        Ok(Some((count(&*plan, &mut (0..plan.units()))?, count(&*again, &mut (0..again.units()).rev())?)))
    })?;
    let Some((forwards, backwards)) = subtotals else { return Ok(Answer::NotOffered) };
    let sum = forwards.iter().fold(0, |sum: u128, &subtotal| sum.saturating_add(subtotal));
    expect_number("the units of its plan add up to", sum, total)?;
    if !forwards.iter().eq(backwards.iter().rev()) {
        return Err(Fault::wrong("the units of its plan have other subtotals when counted again in reverse"));
    }
    Ok(Answer::Right)
}
