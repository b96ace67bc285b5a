//! A long-running program as a solver: `--plugin`, and a judge's function through its driver.

mod lines;
mod pool;
mod protocol;
mod returned;
mod session;
mod steps;

use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use queens_core::internal::{Dossier, counted, printable};
use queens_core::{
    Capabilities, Context, Error, Failure, Flow, Observer, Outcome, Problem, Solution, Solver, Task, Visitor,
    internal,
};
use queens_languages::Textbook;
use queens_oracle::known_count;

pub(crate) use self::lines::Peer;
pub(crate) use self::pool::Pool;
use self::session::Answer;
pub(crate) use self::session::Session;
pub(crate) use self::steps::Steps;
use crate::Host;
use crate::command::CommandLine;
use crate::process::Process;
use crate::spec::Settings;
use crate::text::unreadable;

/// How long a program has to say `ready`, unless the user allows less.
const GREETING_TIME: Duration = Duration::from_secs(10);

/// Who speaks the protocol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Speaker {
    Program,
    /// A driver, which marks its lines since it shares its output with the user's code.
    Driver,
}

pub(crate) struct Plugin {
    name: String,
    description: String,
    command: CommandLine,
    speaker: Speaker,
    settings: Settings,
    host: Arc<Host>,
    textbook: Option<&'static Textbook>,
    /// Its number in the host's pool.
    member: usize,
    /// What it declared when it first greeted us.
    declared: OnceLock<Result<Capabilities, Error>>,
}

impl Plugin {
    pub(crate) fn new(
        name: String,
        command: CommandLine,
        speaker: Speaker,
        settings: Settings,
        host: Arc<Host>,
    ) -> Self {
        let (description, member) = (format!("the plug-in `{command}`"), host.pool.admit());
        let declared = OnceLock::new();
        Self { name, description, command, speaker, settings, host, textbook: None, member, declared }
    }

    /// The `textbook` that `command` runs.
    pub(crate) fn of_textbook(textbook: &'static Textbook, command: &Command, host: Arc<Host>) -> Self {
        let command = CommandLine::from(command);
        Self {
            description: format!("The search of {} in {}", Textbook::STRATEGY, textbook.language),
            textbook: Some(textbook),
            ..Self::new(textbook.name.to_owned(), command, Speaker::Program, Settings::default(), host)
        }
    }

    pub(crate) fn declared(&self) -> Result<&Capabilities, Error> {
        self.declared.get_or_init(|| self.greet()).as_ref().map_err(Error::clone)
    }

    fn greet(&self) -> Result<Capabilities, Error> {
        let (no_greeting, no_tasks) = match self.speaker {
            Speaker::Program => (
                "a plug-in writes its greeting before it reads anything, and flushes its output",
                "its greeting needs a line such as `tasks list count`",
            ),
            Speaker::Driver => (
                "the code outside its functions does not finish",
                "its function cannot be called with n alone",
            ),
        };
        let session = self.start(&self.host.root.with_timeout(self.greeting_time()));
        if matches!(session, Err(Error::TimedOut)) {
            (self.host.remark)(&format!(
                "{} was not ready after {:?}: {no_greeting}{}",
                printable(&self.name),
                self.greeting_time(),
                if self.greeting_time() < GREETING_TIME {
                    "; if it is only slow, raise --timeout"
                } else {
                    ""
                }
            ));
        }
        let session = session?;
        let declared = session.declared.clone();
        if !Task::ALL.iter().any(|&task| declared.does(task)) {
            return Err(unreadable(no_tasks.to_owned()));
        }
        self.host.pool.put(self.member, session);
        Ok(declared)
    }

    fn greeting_time(&self) -> Duration {
        self.host.patience().map_or(GREETING_TIME, |patience| patience.min(GREETING_TIME))
    }

    fn start(&self, context: &Context) -> Result<Session, Error> {
        let limits = self.settings.limits;
        Session::open(Process::spawn(&self.command, limits.memory)?, limits.output, self.speaker, context)
    }

    /// Asks for `task` if the program declares it, and otherwise for a listing.
    fn ask(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
        steps: Option<Steps>,
    ) -> Result<Answer, Error> {
        let declared = self.declared()?;
        self.supports(task, problem)?;
        context.check()?;
        let mut session = match self.host.pool.take(self.member) {
            Some(session) => session,
            None => self.start(context)?,
        };
        let answer =
            session.ask(if declared.does(task) { task } else { Task::List }, problem, context, visit, steps);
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
        &self.description
    }

    fn capabilities(&self) -> Capabilities {
        self.settings.narrow(match self.declared() {
            Ok(declared) if !declared.does(Task::List) => declared.clone(),
            Ok(declared) => declared.clone().with_tasks(Task::ALL),
            Err(_) => Capabilities::new().with_kept_process(),
        })
    }

    /// A program that cannot be prepared accepts everything, so that it fails and is not skipped.
    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        self.declared().map_or(Ok(()), |_| self.capabilities().check(&self.name, task, problem))
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        Ok(self.ask(Task::List, problem, context, visit, None)?.outcome)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        if !self.declared()?.does(Task::Count) {
            self.supports(Task::Count, problem)?;
            return internal::count_listed(u128::MAX, context, |visit| self.solve(problem, context, visit));
        }
        let answer = self.ask(Task::Count, problem, context, &mut |_| Flow::Continue(()), None)?;
        answer.count.ok_or_else(|| unreadable("it said `done` with no `count` line before it".to_owned()))
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        let mut found: Option<Solution> = None;
        let goes_on = self.declared()?.does(Task::Any);
        let mut keep = |columns: &[u32]| {
            found.get_or_insert_with(|| columns.into());
            // A reply to `any` is short, and its time may follow its board.
            if goes_on { Flow::Continue(()) } else { Flow::Break(()) }
        };
        self.ask(Task::Any, problem, context, &mut keep, None)?;
        Ok(found)
    }

    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        let declared = self.declared()?;
        if !declared.reports_events() {
            return Err(Error::Unsupported(format!("{} does not report its steps", printable(&self.name))));
        }
        let steps = Some(Steps::new(problem, observer));
        let mut listed: usize = 0;
        let mut visit = |_: &[u32]| {
            listed += 1;
            if task == Task::Any && !declared.does(task) { Flow::Break(()) } else { context.poll() }
        };
        self.ask(task, problem, context, &mut visit, steps).and_then(|_| context.check())?;
        match known_count(problem).filter(|&known| task == Task::List && known != listed as u128) {
            Some(known) => {
                let details =
                    format!("it listed {}, and the published answer is {known}", counted(listed, "solution"));
                Err(Error::Failed(Failure::WrongAnswer, details))
            }
            None => Ok(()),
        }
    }

    fn dossier(&self) -> Option<Dossier> {
        let declared = self.declared();
        let counts_by_listing =
            declared.as_ref().is_ok_and(|able| able.does(Task::List) && !able.does(Task::Count));
        Some(Dossier {
            counts_by_listing,
            language: self.textbook.map(|textbook| textbook.language),
            textbook_of: self.textbook.map(|_| Textbook::STRATEGY),
            is_unusable: declared.is_err(),
            ..Dossier::default()
        })
    }

    fn idle_memory(&self) -> Option<u64> {
        let session = self.host.pool.take(self.member)?;
        let bytes = session.idle_memory;
        self.host.pool.put(self.member, session);
        (bytes > 0).then_some(bytes)
    }

    fn start_process(&self) {
        let start = || self.start(&self.host.root.with_timeout(self.greeting_time())).ok();
        if self.declared().is_ok()
            && let Some(session) = self.host.pool.take(self.member).or_else(start)
        {
            self.host.pool.put(self.member, session);
        }
    }

    fn restart(&self) -> bool {
        while self.host.pool.take(self.member).is_some() {}
        true
    }
}
