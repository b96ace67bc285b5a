//! An outside program, as its judges see it.
//!
//! Preparing a program settles its [`Contract`]s, once and before anything is judged. From then on it is held
//! to them, and nothing here can tell a contract that was worked out from one that was given. The crate
//! `programs` does the preparing. These types stand here so that judging needs no compiler and no pattern.

use std::sync::Arc;

use queens_core::{Capabilities, Context, Error, Flow, Observer, Problem, Task, Visitor};
use queens_oracle::Fault;
use queens_sys::text::printable;

use crate::bench::ProfiledFunction;
use crate::gate::Reply;

/// An outside program that has been prepared.
#[derive(Clone)]
pub struct Program {
    pub name: String,
    /// For example, `mine.cpp, with g++ (GCC) 12.2.0 -std=gnu++23 -O2`.
    pub description: String,
    /// The language that it runs as, if there is a textbook solution in that.
    pub language: Option<&'static str>,
    /// If it is such a solution, the built-in strategy that does the same search.
    pub textbook_of: Option<&'static str>,
    /// What answers for it in `solve`, `count` and `bench`, or why it cannot be run.
    pub routine: Result<Arc<dyn Routine>, Fault>,
    /// All that must be right for it to pass: each part of it that answers, in each of its builds. If this is
    /// empty, that is its `routine` alone.
    pub judged: Vec<Arc<dyn Routine>>,
    /// If no way to run it gave an answer, the likeliest ways that can be watched. They are never judged, but may
    /// show where its search goes wrong.
    pub attempts: Vec<Arc<dyn Routine>>,
    /// What looks like a fault in it, whatever its answers are.
    pub doubts: Vec<Doubt>,
    /// Facts about how it is run. None describes a fault.
    pub notes: Vec<String>,
}

/// Something that looks like a fault.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub fault: Fault,
    /// The options with which `verify` would settle it, if any would.
    pub options: Vec<String>,
}

/// What a watched run reports.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Watch {
    /// The lines that [`Calls`](crate::trace::Calls) hear.
    Calls,
    /// The lines of a [`Log`](crate::trace::Log).
    Values,
    Profile,
}

/// Hears a line of a watched run: the part that the user's code printed, and the driver's part.
pub type Listener<'a> = dyn FnMut(Option<&str>, &str) -> Flow + 'a;

/// One thing that can be asked for an answer: a command, a plug-in, or the main or a function of a file.
pub trait Routine: Send + Sync {
    fn contract(&self) -> &Contract;

    /// Does `task`, which is one of those that [`Contract::task_for`] gives, and hands every board of its answer
    /// to `visit`. Nothing in the answer is checked yet: that is for the [gate](crate::gate).
    fn ask(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Reply, Fault>;

    /// Starts the process that it keeps, if it keeps one, so that the next call's time limit is not spent on
    /// that. If it cannot be started, that call fails.
    fn start(&self) {}

    /// Ends that process, so that the next call has a fresh one.
    fn stop(&self) {}

    /// The bytes of its reported memory that its next call does not add.
    fn idle_memory(&self) -> Option<u64> {
        None
    }

    /// As [`ask`](Self::ask), and tells `observer` each step, if its capabilities say that it reports them.
    fn observe(
        &self,
        _: Task,
        _: &Problem,
        _: &Context,
        _: &mut dyn Observer,
        _: &mut Visitor,
    ) -> Result<Reply, Fault> {
        Err(Fault::Unsupported("it does not report its steps".to_owned()))
    }

    /// Does a task so that it reports on itself, if it [can be watched](Contract). It is stopped when the
    /// listener breaks.
    fn watch(&self, _: Watch, _: Task, _: &Problem, _: &Context, _: &mut Listener) -> Result<(), Fault> {
        Err(Fault::Unsupported("it cannot be watched".to_owned()))
    }

    /// Where it spends its time on a task, the largest share first, if it [can be watched](Contract).
    fn profile(&self, _: Task, _: &Problem, _: &Context) -> Result<Vec<ProfiledFunction>, Fault> {
        Err(Fault::Unsupported("it cannot be profiled".to_owned()))
    }
}

/// What a routine is held to.
#[derive(Clone, Debug, Default)]
pub struct Contract {
    /// What it can be asked. One that lists has every task.
    pub capabilities: Capabilities,
    /// The tasks that it does by code of its own. The others are answered from its listing.
    pub own_tasks: Vec<Task>,
    /// One line that says how it is run and read, and the options that would pin that.
    pub method: Option<String>,
    pub options: Option<String>,
    /// The one size that it takes.
    pub only_size: Option<u32>,
    /// The largest size that it was written for: its judge's, or the one that its main has fixed.
    pub meant_up_to: Option<u32>,
    /// Whether another routine of the program answers too, and so may keep some sizes from this one.
    pub is_helper: bool,
    /// Whether it is built with sanitizers. The same routine follows in its optimised build.
    pub is_sanitized: bool,
    /// Whether its code starts threads or processes.
    pub has_threads: bool,
    /// Whether nothing in its language or its code suggests that two runs could differ.
    pub is_steady: bool,
    /// Whether it reports the time of one call, though it is started for each.
    pub times_its_call: bool,
    /// Whether it is in a source file.
    pub is_source: bool,
    /// Whether [`Routine::watch`] and [`Routine::profile`] work.
    pub can_be_watched: bool,
}

impl Contract {
    /// What it is asked when `task` is wanted.
    pub fn task_for(&self, task: Task) -> Task {
        if self.own_tasks.contains(&task) { task } else { Task::List }
    }

    /// Says why the program called `name` cannot do `task` on `problem`.
    pub fn check(&self, name: &str, task: Task, problem: &Problem) -> Result<(), Error> {
        match self.only_size {
            Some(size) if size != problem.size() => {
                Err(Error::Unsupported(format!("{} takes only n = {size}", printable(name))))
            }
            _ => self.capabilities.check(name, task, problem),
        }
    }
}

impl Program {
    /// A program of which nothing is known but its `routine`.
    pub fn new(name: String, routine: Result<Arc<dyn Routine>, Fault>) -> Self {
        Self {
            name,
            description: String::new(),
            language: None,
            textbook_of: None,
            routine,
            judged: Vec::new(),
            attempts: Vec::new(),
            doubts: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The contract of its routine, unless it cannot be run.
    pub fn contract(&self) -> Option<&Contract> {
        Some(self.routine.as_ref().ok()?.contract())
    }
}
