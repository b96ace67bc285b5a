//! The three answers: every solution, their number, and one of them.

use queens_core::{Error, Failure, Flow, Order, Outcome, Problem, Solution, Task};

use super::{Answer, Trial, expect_number};
use crate::verify::fault::DENIAL;
use crate::verify::listing::{Difference, Listing};
use crate::verify::{Fault, Role, SAME_BOARDS, Verdict};
use queens_oracle::validate::Validator;
use queens_oracle::{Claim, published};

/// What one whole listing showed.
struct Listed {
    listing: Listing,
    invalid: Option<Fault>,
    /// How many boards it gave, if they were all the same.
    copies: Option<u128>,
    /// The first board that came after a greater one.
    out_of_order: Option<Solution>,
    ending: Result<Outcome, Error>,
}

pub(super) fn list(trial: &Trial) -> Result<Answer, Fault> {
    let Some(right) = trial.case.listing(&trial.context) else { return Ok(Answer::NotOffered) };
    // An endless listing is cut off once it has had the room to show its repeats.
    let most = 16 * right.count().min(1000) + 2 * right.count() + 16;
    let listed = take_listing(trial, Listing::new(None), most)?;
    let are_all_the_same = right.count() > 1 && listed.copies == Some(right.count());
    let is_cut_off = listed.listing.count() > most;
    judge(trial, listed, right, most).map_err(|mut fault| {
        fault.is_cut_off = is_cut_off;
        fault.message.extend(are_all_the_same.then(|| format!("\n{SAME_BOARDS}")));
        fault
    })
}

fn judge(trial: &Trial, listed: Listed, right: &Listing, most: u128) -> Result<Answer, Fault> {
    let Listed { listing, invalid, out_of_order, ending, .. } = listed;
    invalid.map_or(Ok(()), Err)?;
    let is_cut_off = listing.count() > most;
    let misshapen = match ending {
        Err(Error::Failed(Failure::WrongShape, details)) => Some(details),
        Err(error) if !is_cut_off => return Err(error.into()),
        Ok(Outcome::Stopped) if !is_cut_off => {
            return Err(Fault::wrong("its listing ended as `Stopped`, though nothing asked it to stop"));
        }
        _ => None,
    };

    // Without a board, what it gave in place of a list is all there is to tell.
    if let Some(details) = misshapen.as_ref().filter(|_| listing.count() == 0) {
        let verdict = if right.count() == 0 { Verdict::WrongShape } else { Verdict::WrongAnswer };
        let counts = (right.count() > 0).then_some((0, right.count()));
        return Err(Fault { counts, ..Fault::new(verdict, details) });
    }
    let buckets = listing.buckets_unlike(right);
    if !buckets.is_empty() {
        let look_closer = || {
            let own = take_listing(trial, Listing::new(Some(buckets.clone())), most).ok()?.listing;
            own.difference(&trial.case.list(Listing::new(Some(buckets.clone())), &trial.context)?)
        };
        let difference = listing.difference(right).or_else(look_closer).unwrap_or_default();
        let mut fault = unlike(listing.count(), is_cut_off, right.count(), &difference);
        fault.message.extend(misshapen.map(|details| format!("\nThe shape is wrong too: {details}")));
        return Err(fault);
    }
    if out_of_order.is_some() && trial.candidate.solver.capabilities().order() == Order::Lexicographic {
        let fault =
            Fault::wrong("it declares lexicographic order, but listed this board after a greater one");
        return Err(fault.showing(Role::Misplaced, out_of_order.as_ref()));
    }
    misshapen.map_or(Ok(Answer::Right), |details| {
        Err(Fault::new(
            Verdict::WrongShape,
            format!("the boards are right, but their shape is not: {details}"),
        ))
    })
}

fn take_listing(trial: &Trial, mut listing: Listing, most: u128) -> Result<Listed, Fault> {
    trial.ask(move |solver, problem, context| {
        let mut validator = Validator::new(problem);
        let (mut invalid, mut out_of_order, mut previous) = (None, None, Vec::new());
        let mut copies: Option<u128> = Some(0);
        let ending = solver.solve(problem, context, &mut |columns| {
            copies = copies.filter(|&copies| copies == 0 || columns == previous).map(|copies| copies + 1);
            if invalid.is_none() && listing.count() <= most {
                invalid = validator.check(columns).err().map(|flaw| Fault::invalid(columns, &flaw));
            }
            // An invalid board ends the listing, unless nothing but copies of it have come.
            if listing.count() > most || invalid.is_some() && copies.is_none() {
                return Flow::Break(());
            }
            if out_of_order.is_none() && columns < &previous[..] {
                out_of_order = Some(columns.into());
            }
            columns.clone_into(&mut previous);
            listing.add(columns);
            context.poll()
        });
        Ok(Listed { listing, invalid, copies, out_of_order, ending })
    })
}

fn unlike(given: u128, is_cut_off: bool, right: u128, difference: &Difference) -> Fault {
    let number = match given {
        _ if is_cut_off => format!("more than {} boards, not {right}", given - 1),
        _ if given == right => format!("the right number of valid boards, {right}"),
        1 => format!("1 board, not {right}"),
        _ => format!("{given} boards, not {right}"),
    };
    let detail = match (&difference.repeated, &difference.missing) {
        (Some(_), Some(_)) => "some are repeated and some are missing",
        (Some(_), None) => "some are repeated",
        (None, Some(_)) if given == 0 => "it takes a solvable board for unsolvable",
        (None, Some(_)) if given == 1 => "it gives only one solution, and the others are missing",
        (None, Some(_)) => "some are missing",
        (None, None) => "they are not the solutions",
    };
    let fault = Fault::wrong(format!("it listed {number}: {detail}"))
        .showing(Role::Repeated, difference.repeated.as_ref())
        .showing(Role::Missing, difference.missing.as_ref());
    Fault { counts: (!is_cut_off).then_some((given, right)), ..fault }
}

pub(super) fn count(trial: &Trial) -> Result<Answer, Fault> {
    if !trial.offers(Task::Count) {
        return Ok(Answer::NotOffered);
    }
    let given = trial.ask(|solver, problem, context| solver.count(problem, context))?;
    let Some(right) = trial.total() else {
        return Ok(Answer::Unconfirmed(Claim::Count { count: given, digest: 0 }));
    };
    expect_number("it counted", given, right).map(|()| Answer::Right).map_err(|mut fault| {
        fault.message.extend(explain(given, right, &trial.case.problem).map(|cause| format!(": {cause}")));
        fault.showing(Role::Missing, trial.solutions().filter(|_| given == 0).and_then(first).as_ref())
    })
}

/// A familiar way to get `given` where `right` is right. Small numbers match by chance.
fn explain(given: u128, right: u128, problem: &Problem) -> Option<String> {
    let wraps_at = |bits: &u32| right >> bits != 0 && right % (1 << bits) == given && given != 0;
    let n = problem.size();
    if let Some(bits) = [32, 16, 8].into_iter().find(wraps_at) {
        Some(format!("that is the right value modulo 2^{bits}, so the total needs a wider type"))
    } else if right >> f32::MANTISSA_DIGITS != 0
        && [right as f32 as u128, right as f64 as u128].contains(&given)
    {
        Some("that is the right value rounded to a floating-point number".to_owned())
    } else if !problem.is_free() && given > 0 && published::total(n) == Some(given) {
        Some("that is the count of the free board, as if there were no constraints".to_owned())
    } else {
        None
    }
}

pub(super) fn any(trial: &Trial) -> Result<Answer, Fault> {
    let says_solvable = if trial.offers(Task::Any) {
        let found = trial.ask(|solver, problem, context| solver.find_any(problem, context))?;
        if let Some(board) = &found {
            trial.validate(board)?;
            if trial.case.expected == Some(false) {
                let fault =
                    Fault::wrong("it found a valid solution, but the manifest says that there is none");
                return Err(fault.showing(Role::Misplaced, Some(board)));
            }
            return Ok(Answer::Right);
        }
        false
    } else if trial.offers(Task::Count) {
        trial.ask(|solver, problem, context| solver.count_up_to(problem, 1, context))? > 0
    } else {
        return Ok(Answer::NotOffered);
    };
    let source = if trial.case.expected.is_some() { "the manifest says that " } else { "" };
    match (says_solvable, trial.case.is_solvable(&trial.context)) {
        (_, None) => Ok(Answer::Unconfirmed(Claim::Solvable(says_solvable))),
        (true, Some(false)) => {
            Err(Fault::wrong(format!("it says that there is a solution, but {source}there is none")))
        }
        (false, Some(true)) => {
            let fault = Fault::wrong(format!("{DENIAL}, but {source}there is one"));
            Err(fault.showing(Role::Missing, trial.solutions().and_then(first).as_ref()))
        }
        _ => Ok(Answer::Right),
    }
}

fn first(solutions: Vec<&Solution>) -> Option<Solution> {
    solutions.into_iter().next().cloned()
}
