//! A long-running program: `--plugin`, and a judge's function through its driver.

mod pool;
mod protocol;
mod session;
mod steps;

use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Observer, Problem, Task, Visitor};
use queens_harness::bench::ProfiledFunction;
use queens_harness::gate::Reply;
use queens_harness::program::{Contract, Listener, Routine, Watch};
use queens_oracle::Fault;
use queens_sys::text::printable;

pub(crate) use self::pool::Pool;
pub(crate) use self::protocol::Message;
pub(crate) use self::session::{Session, require_on_board};
pub(crate) use self::steps::Steps;
use crate::child::Child;
use crate::command::CommandLine;
use crate::exec::{Ending, Runner};
use crate::{Host, Settings};

/// How long a program has to say `ready`, unless the user allows less.
const GREETING_TIME: Duration = Duration::from_secs(10);

/// Who speaks the protocol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PluginKind {
    Standalone,
    /// A driver, which marks its lines since it shares its output with the user's code.
    Driver,
}

pub(crate) struct Plugin {
    pub(crate) contract: Contract,
    /// For a judge's functions: a run of each by itself, to be watched, with its task.
    pub(crate) alone: Vec<(Task, Runner)>,
    command: CommandLine,
    kind: PluginKind,
    settings: Settings,
    host: Arc<Host>,
    /// Its number in the host's pool.
    member: usize,
}

impl Plugin {
    /// Starts the program called `name`, whose greeting is its contract.
    pub(crate) fn greet(
        name: &str,
        command: CommandLine,
        kind: PluginKind,
        settings: Settings,
        host: &Arc<Host>,
    ) -> Result<Self, Fault> {
        let (no_greeting, no_tasks) = match kind {
            PluginKind::Standalone => (
                "a plug-in writes its greeting before it reads anything, and flushes its output",
                "its greeting needs a line such as `tasks list count`",
            ),
            PluginKind::Driver => (
                "the code outside its functions does not finish",
                "its function cannot be called with n alone",
            ),
        };
        let contract = Contract::default();
        let member = host.pool.admit();
        let host = Arc::clone(host);
        let mut plugin = Self { contract, alone: Vec::new(), command, kind, settings, host, member };
        let time = plugin.host.patience().map_or(GREETING_TIME, |patience| patience.min(GREETING_TIME));
        let session = plugin.launch(&plugin.host.root.with_timeout(time));
        if matches!(session, Err(Fault::TimedOut { .. })) {
            let advice = if time < GREETING_TIME { "; if it is only slow, raise --timeout" } else { "" };
            (plugin.host.remark)(&format!(
                "{} was not ready after {time:?}: {no_greeting}{advice}",
                printable(name)
            ));
        }
        let session = session?;
        let declared = session.declared.clone();
        let own_tasks: Vec<Task> = Task::ALL.iter().copied().filter(|&task| declared.does(task)).collect();
        if own_tasks.is_empty() {
            return Err(Fault::Unreadable(no_tasks.to_owned()));
        }
        let able = if declared.does(Task::List) { declared.with_tasks(Task::ALL) } else { declared };
        plugin.contract =
            Contract { capabilities: plugin.settings.narrow(able), own_tasks, ..Contract::default() };
        plugin.host.pool.put(member, session);
        Ok(plugin)
    }

    /// The session that is waiting, or else a new one.
    fn launch(&self, context: &Context) -> Result<Session, Fault> {
        if let Some(session) = self.host.pool.take(self.member) {
            return Ok(session);
        }
        let child = Child::spawn(&self.command, self.settings.memory(), &self.host)?;
        Session::open(child, self.settings.output(), self.kind, &context.with_timeout(GREETING_TIME))
    }

    fn request(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
        steps: Option<Steps>,
    ) -> Result<Reply, Fault> {
        context.check()?;
        let mut session = self.launch(context)?;
        let reply = session.ask(task, problem, context, visit, steps);
        if session.idle {
            self.host.pool.put(self.member, session);
        }
        reply
    }

    fn alone(&self, task: Task) -> Result<&Runner, Fault> {
        let found = self.alone.iter().find(|(own, _)| *own == task).or(self.alone.first());
        found.map(|(_, runner)| runner).ok_or_else(|| {
            Fault::Unsupported("only a source file shows its calls or a profile, not a plug-in".to_owned())
        })
    }
}

impl Routine for Plugin {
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
        self.request(task, problem, context, visit, None)
    }

    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
        visit: &mut Visitor,
    ) -> Result<Reply, Fault> {
        self.request(task, problem, context, visit, Some(Steps::new(problem, observer)))
    }

    fn start(&self) {
        if let Ok(session) = self.launch(&self.host.root) {
            self.host.pool.put(self.member, session);
        }
    }

    fn stop(&self) {
        while self.host.pool.take(self.member).is_some() {}
    }

    fn idle_memory(&self) -> Option<u64> {
        let session = self.host.pool.take(self.member)?;
        let bytes = session.idle_memory;
        self.host.pool.put(self.member, session);
        (bytes > 0).then_some(bytes)
    }

    fn watch(
        &self,
        what: Watch,
        task: Task,
        problem: &Problem,
        context: &Context,
        hear: &mut Listener,
    ) -> Result<(), Fault> {
        self.alone(task)?.watch(what, Ending::Normal, problem, context, hear)
    }

    fn profile(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
    ) -> Result<Vec<ProfiledFunction>, Fault> {
        self.alone(task)?.profile(problem, context)
    }
}

impl Drop for Plugin {
    fn drop(&mut self) {
        self.stop();
    }
}
