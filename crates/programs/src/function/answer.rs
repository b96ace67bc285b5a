//! Reads what a function returns, by its contract.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use queens_core::{Context, Flow, Outcome, Problem, Task, Visitor};
use queens_harness::program::{Contract, Routine};
use queens_oracle::{Fault, Reply};
use queens_reading::{denies_solutions, raised_bound, raises_failure, raises_no_solution, returned};
use queens_sys::text::{clip, tail};

use super::Function;
use crate::plugin::require_on_board;

/// How many more elements are kept of a collection than one board could have.
const MOST_GATHERED: usize = 10_000;

pub(super) struct FunctionRoutine {
    pub(super) function: Box<dyn Function>,
    pub(super) contract: Contract,
    /// Whether only the shapes that an online judge takes are right.
    pub(super) is_strict: bool,
    /// The number of its first column, if all its boards must keep to one.
    pub(super) base: Option<u8>,
    /// A shorter time is reported as this.
    pub(super) least_time: Duration,
    /// Held during a call. One that overruns its time cannot be killed, and the next must not pay for that.
    pub(super) turn: Mutex<()>,
}

/// What one call gave, as JSON.
pub(super) enum Returned {
    Elements(Vec<String>),
    Value(String),
}

impl Returned {
    /// The number of its elements, or the number that it is.
    pub(super) fn amount(&self) -> Option<u128> {
        match self {
            Self::Elements(elements) => Some(elements.len() as u128),
            Self::Value(json) => number(json),
        }
    }

    pub(super) fn json(&self) -> String {
        match self {
            Self::Elements(elements) => format!("[{}]", elements.join(", ")),
            Self::Value(json) => json.clone(),
        }
    }
}

/// The result of a call. Of a long collection, that is only the start.
pub(super) fn gather(function: &dyn Function, size: u32, context: &Context) -> Result<Returned, Fault> {
    let cells = (size as usize).saturating_mul(size as usize);
    let mut elements: Vec<String> = Vec::new();
    let value = function.call(size, context, &mut |json| {
        elements.push(json);
        if elements.len().saturating_sub(cells) > MOST_GATHERED {
            Flow::Break(())
        } else {
            Flow::Continue(())
        }
    })?;
    Ok(value.map_or(Returned::Elements(elements), Returned::Value))
}

/// The count that `json` stands for, even if it is written as `92.0` or `"92"`.
pub(super) fn number(json: &str) -> Option<u128> {
    let digits = json.trim_matches('"');
    digits.strip_suffix(".0").unwrap_or(digits).parse().ok()
}

impl Routine for FunctionRoutine {
    fn contract(&self) -> &Contract {
        &self.contract
    }

    fn ask(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Reply, Fault> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let size = problem.size();
        let reply = match task {
            Task::Count => self.count(size, context),
            Task::Any => self.one(size, context, visit),
            _ => self.list(size, context, visit),
        };
        context.report_time(context.reported_time().unwrap_or_default().max(self.least_time));
        match reply {
            Err(Fault::Crash(trace)) => self.raised(&trace, size),
            reply => reply,
        }
    }

    fn start(&self) {
        drop(self.turn.lock());
    }
}

impl FunctionRoutine {
    /// Whether `json` is its way to say that a board of `size` has no solution, and that is so.
    fn rightly_denies(&self, json: &str, size: u32) -> bool {
        !self.is_strict && matches!(size, 2 | 3) && denies_solutions(json.trim_matches('"'))
    }

    fn count(&self, size: u32, context: &Context) -> Result<Reply, Fault> {
        let json = gather(&*self.function, size, context)?.json();
        let count = match number(&json) {
            Some(count) if !self.is_strict => count,
            _ if self.rightly_denies(&json, size) => 0,
            _ => returned::count(&json)?,
        };
        Ok(Reply { count: Some(count), ..Outcome::Exhausted.into() })
    }

    fn one(&self, size: u32, context: &Context, visit: &mut Visitor) -> Result<Reply, Fault> {
        let json = gather(&*self.function, size, context)?.json();
        let mut reply = Reply::from(Outcome::Exhausted);
        match self.board(&json, size, &mut reply) {
            Ok(columns) => _ = visit(&columns),
            Err(_) if returned::is_blank(&json) || denies_solutions(json.trim_matches('"')) => {}
            Err(fault) => return Err(fault),
        }
        Ok(reply)
    }

    fn list(&self, size: u32, context: &Context, visit: &mut Visitor) -> Result<Reply, Fault> {
        let mut reply = Reply::from(Outcome::Exhausted);
        let mut is_first = true;
        // A first board that is misdrawn, and how often it has come since with no other in between.
        let mut misdrawn: Option<(String, Fault)> = None;
        let mut repeats: usize = 0;
        let mut fault: Option<Fault> = None;
        let value = self.function.call(size, context, &mut |json| {
            if let Some((first, _)) = &misdrawn {
                repeats = if json == *first { repeats + 1 } else { 0 };
                return if (1..MOST_GATHERED).contains(&repeats) {
                    Flow::Continue(())
                } else {
                    Flow::Break(())
                };
            } else if returned::stands_for_none(&json) {
                return Flow::Continue(());
            }
            match self.board(&json, size, &mut reply) {
                Ok(columns) if visit(&columns).is_break() => reply.outcome = Outcome::Stopped,
                Ok(_) => is_first = false,
                Err(found @ Fault::Misdrawn { .. }) if is_first => misdrawn = Some((json, found)),
                Err(found) => fault = Some(found),
            }
            if fault.is_some() || reply.outcome == Outcome::Stopped {
                Flow::Break(())
            } else {
                Flow::Continue(())
            }
        });
        if let Some((_, Fault::Misdrawn { details, has_every_row, .. })) = misdrawn {
            return Err(Fault::Misdrawn { details, has_every_row, are_all_alike: repeats > 0 });
        }
        fault.map_or(Ok(()), Err)?;
        if let Some(json) = value?.filter(|json| !self.rightly_denies(json, size)) {
            reply.amiss = Some(returned::not_a_list(&json)?);
        }
        Ok(reply)
    }

    /// One board. A wrong shape is noted in the `reply`.
    fn board(&self, json: &str, size: u32, reply: &mut Reply) -> Result<Vec<u32>, Fault> {
        let (columns, flaw) = match returned::board_from(json, size, self.base.filter(|_| size > 1)) {
            Err(fault @ Fault::NotABoard(_)) if !self.is_strict => {
                return Err(of_another_size(json, size).unwrap_or(fault));
            }
            read => read?,
        };
        require_on_board(&columns, size)?;
        if let Some(flaw) = flaw.filter(|_| self.is_strict && reply.amiss.is_none()) {
            reply.amiss = Some(returned::misshapen(flaw, json));
        }
        Ok(columns)
    }

    /// An exception is a crash, unless it is meant as an answer on a board that has no solution, as giving up, or
    /// as a refusal of a tiny board.
    fn raised(&self, trace: &str, size: u32) -> Result<Reply, Fault> {
        let has_none = matches!(size, 2 | 3) && raises_no_solution(trace);
        let gives_up = self.contract.capabilities.is_incomplete() && raises_failure(trace);
        if !self.is_strict && (has_none || gives_up) {
            let count = self.contract.own_tasks.contains(&Task::Count).then_some(0);
            return Ok(Reply { count, ..Outcome::Exhausted.into() });
        }
        Err(match raised_bound(trace).filter(|_| !self.is_strict && size < 4) {
            Some(words) => Fault::Refused { words: clip(words) },
            None => Fault::Crash(format!("it raised an exception:\n{}", tail(trace))),
        })
    }
}

/// The fault of `json` if it is a board, though not of `size`.
fn of_another_size(json: &str, size: u32) -> Option<Fault> {
    let own = u32::try_from(returned::size(json)?).ok().filter(|&own| own > 1)?;
    returned::board(json, own).ok()?;
    let details = format!("it gave a board of n = {own}, not {size}: {}", clip(json));
    Some(Fault::Misdrawn { details, has_every_row: false, are_all_alike: false })
}
