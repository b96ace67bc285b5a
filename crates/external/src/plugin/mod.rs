//! A long-running program as a solver: `--plugin`, and `--source` through its driver.

mod lines;
mod pool;
mod protocol;
mod returned;
mod session;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use queens_core::{
    Capabilities, Context, Error, Failure, Flow, Outcome, Problem, Solution, Solver, Task, Visitor, internal,
};

pub(crate) use self::pool::Pool;
use self::protocol::unreadable;
use self::session::{Answer, Session};
use crate::Host;
use crate::command::CommandLine;
use crate::source::Source;
use crate::spec::Settings;

/// How long a program has to say `ready` when it is first started.
const GREETING_TIME: Duration = Duration::from_secs(10);

/// Where the program comes from.
pub(crate) enum Origin {
    Command(CommandLine),
    Source(Source),
}

pub(crate) struct Plugin {
    name: String,
    origin: Origin,
    settings: Settings,
    host: Arc<Host>,
    /// Its number in the host's pool.
    member: usize,
    prepared: OnceLock<Result<Prepared, Error>>,
    description: OnceLock<String>,
}

/// A program that has compiled and greeted us once.
struct Prepared {
    command: CommandLine,
    declared: Capabilities,
}

impl Plugin {
    pub(crate) fn new(
        name: String,
        origin: Origin,
        settings: Settings,
        host: Arc<Host>,
        member: usize,
    ) -> Self {
        Self { name, origin, settings, host, member, prepared: OnceLock::new(), description: OnceLock::new() }
    }

    fn prepared(&self) -> Result<&Prepared, Error> {
        self.prepared.get_or_init(|| self.prepare()).as_ref().map_err(Error::clone)
    }

    fn prepare(&self) -> Result<Prepared, Error> {
        let (command, early_end, no_greeting, no_tasks) = match &self.origin {
            Origin::Command(command) => (
                command.clone(),
                Failure::Crash,
                "a plug-in writes its greeting before it reads anything, and flushes its output",
                unreadable("its greeting needs a line such as `tasks list count`".to_owned()),
            ),
            Origin::Source(source) => (
                source.build(&self.host.scratch, self.settings.limits, &self.host.root)?,
                Failure::Compile,
                "the code outside its functions does not finish",
                Source::nothing_to_call(),
            ),
        };
        let patience = self.host.root.with_timeout(GREETING_TIME);
        let session = Session::start(&command, self.settings.limits, early_end, &patience);
        if matches!(session, Err(Error::TimedOut)) {
            (self.host.remark)(&format!(
                "{} was not ready after {GREETING_TIME:?}: {no_greeting}",
                self.name
            ));
        }
        let session = session?;
        let declared = session.declared.clone();
        if !Task::ALL.iter().any(|&task| declared.does(task)) {
            return Err(no_tasks);
        }
        self.host.pool.put(self.member, session);
        Ok(Prepared { command, declared })
    }

    /// Asks for `task` if the program declares it, and otherwise for a listing.
    fn ask(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Answer, Error> {
        let Prepared { command, declared } = self.prepared()?;
        self.supports(task, problem)?;
        context.check()?;
        let mut session = match self.host.pool.take(self.member) {
            Some(session) => session,
            None => Session::start(command, self.settings.limits, Failure::Crash, context)?,
        };
        let answer =
            session.ask(if declared.does(task) { task } else { Task::List }, problem, context, visit);
        if session.idle {
            self.host.pool.put(self.member, session);
        }
        answer
    }
}

impl Solver for Plugin {
    fn name(&self) -> &str {
        &self.name
    }

    fn description(&self) -> &str {
        self.description.get_or_init(|| match &self.origin {
            Origin::Command(command) => format!("the plug-in `{command}`"),
            Origin::Source(source) => source.describe(self.settings.limits, &self.host.root),
        })
    }

    fn capabilities(&self) -> Capabilities {
        self.settings.narrow(match self.prepared() {
            Ok(Prepared { declared, .. }) if !declared.does(Task::List) => declared.clone(),
            Ok(Prepared { declared, .. }) => declared.clone().with_tasks(Task::ALL),
            Err(_) => Capabilities::new().with_kept_process(),
        })
    }

    /// A program that cannot be prepared accepts everything, so that it fails and is not skipped.
    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        self.prepared().map_or(Ok(()), |_| self.capabilities().check(&self.name, task, problem))
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        Ok(self.ask(Task::List, problem, context, visit)?.outcome)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        if !self.prepared()?.declared.does(Task::Count) {
            self.supports(Task::Count, problem)?;
            return internal::count_listed(u128::MAX, context, |visit| self.solve(problem, context, visit));
        }
        let answer = self.ask(Task::Count, problem, context, &mut |_| Flow::Continue(()))?;
        answer.count.ok_or_else(|| unreadable("it said `done` with no `count` line before it".to_owned()))
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        let mut found: Option<Solution> = None;
        let goes_on = self.prepared()?.declared.does(Task::Any);
        self.ask(Task::Any, problem, context, &mut |columns| {
            found.get_or_insert_with(|| columns.into());
            // A reply to `any` is short, and its time may follow its board.
            if goes_on { Flow::Continue(()) } else { Flow::Break(()) }
        })?;
        Ok(found)
    }

    fn restart(&self) -> bool {
        while self.host.pool.take(self.member).is_some() {}
        true
    }
}
