//! A function that is handed to us, and is called where it lives.
//!
//! It needs no building, and takes n. So its contract has one open question: whether it lists, counts or finds
//! one solution. The type of what it returns settles that. It is then read as the same function in a file
//! would be: strictly if it is an online judge's, and otherwise in any form.

mod answer;
mod habits;
mod task;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use queens_core::{Capabilities, Context, Flow, Task};
use queens_harness::program::{Contract, Doubt, Program};
use queens_oracle::Fault;
use queens_sys::text::clip;

use self::answer::FunctionRoutine;
use self::task::Shown;
use crate::judges::JUDGE_FUNCTIONS;
use crate::settings::answer_to;
use crate::{Host, Purpose, Settings, shared};

/// The source of a Python module, whose `encode` gives the JSON that a [`Function`] should.
pub const PYTHON_ENCODER: &str = include_str!("../../drivers/python/queens_json.py");

/// How long a first call may take, unless the user says. It may include compiling, as with Numba.
const FIRST_CALL: Duration = Duration::from_secs(10);

/// A function of n, in any language.
pub trait Function: Send + Sync {
    /// Calls it, and reports its time to `context`. If it yields or returns a collection, each element goes to
    /// `visit` as JSON. Otherwise the result is the JSON of its value. An exception is a [`Fault::Crash`] with
    /// the trace alone.
    fn call(
        &self,
        size: u32,
        context: &Context,
        visit: &mut dyn FnMut(String) -> Flow,
    ) -> Result<Option<String>, Fault>;
}

/// A function, and what is known of it before it is called.
pub struct Handed {
    pub function: Box<dyn Function>,
    /// What it is called in its own code.
    pub own_name: String,
    /// Whether it is a method of a class `Solution`, as at LeetCode.
    pub is_in_judge_class: bool,
    /// Whether the user says that it may miss a solution.
    pub incomplete: bool,
}

impl Host {
    /// Settles the contract of a function, which will be asked for these `sizes` or else the usual ones.
    pub fn prepare_function(self: &Arc<Self>, name: String, handed: Handed, sizes: &[u32]) -> Program {
        let Handed { function, own_name, is_in_judge_class, incomplete } = handed;
        let limit = self.terms.timeout.unwrap_or(FIRST_CALL);
        let first_calls = match task::find(&*function, sizes, limit, &self.root) {
            Ok(first_calls) => first_calls,
            Err(fault) => return Program::new(name, Err(fault)),
        };
        let (shown, base) = match first_calls {
            Shown::Task(task, base) => (Some(task), base),
            _ => (None, None),
        };
        let judge = JUDGE_FUNCTIONS.into_iter().find(|asked| {
            asked.name == own_name && !asked.is_for_rust && (is_in_judge_class || shown == Some(asked.task))
        });
        let settled = judge.map(|asked| asked.task).or(shown).or(incomplete.then_some(Task::Any));
        if let (None, Shown::NoAnswer(json, size)) = (settled, first_calls) {
            return Program::new(name, Err(no_answer(&json, size)));
        }
        let task = settled.unwrap_or(Task::List);

        let is_table = shown.is_some()
            && task != Task::Any
            && habits::looks_up(&*function, sizes, self.purpose, &self.root.with_timeout(limit));
        let doubts = Vec::from_iter(is_table.then_some(Doubt { fault: Fault::Lookup, options: Vec::new() }));
        let what = answer_to(task);
        let whose = judge.map_or_else(|| "the function".to_owned(), |asked| format!("{}'s", asked.judge));
        let subject = format!("{whose} {own_name}(n)");
        let tasks = if task == Task::List { Task::ALL } else { &[task] };
        let able = Capabilities::new().with_tasks(tasks).with_kept_process();
        let contract = Contract {
            capabilities: Settings { incomplete, ..Settings::default() }.narrow(able),
            own_tasks: vec![task],
            method: settled.map(|_| format!("{subject}, which returns {what}")),
            meant_up_to: judge.map(|asked| asked.largest_size),
            ..Contract::default()
        };
        let is_strict = judge.is_some() || settled.is_none();
        // A judge takes each board by itself.
        let base = base.filter(|_| !is_strict);
        // For a verdict, times only tell a search from a table.
        let least_time = if self.purpose == Purpose::Verdicts { habits::NOISE } else { Duration::ZERO };
        let routine =
            FunctionRoutine { function, contract, is_strict, base, least_time, turn: Mutex::default() };
        Program { description: subject, doubts, ..Program::new(name, Ok(shared(routine))) }
    }
}

fn no_answer(json: &str, size: u32) -> Fault {
    let prints = "What it prints is not read; for that, give its file to `queens verify`.";
    let (value, advice) = match json {
        "null" => ("nothing".to_owned(), prints),
        "true" | "false" => (json.to_owned(), prints),
        _ => (clip(json), "If the answer is in that, hand over a function that returns the answer alone."),
    };
    Fault::Unreadable(format!("at n = {size} it returned {value}, not boards, a board or a count.\n{advice}"))
}
