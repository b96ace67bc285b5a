//! One running plug-in: its greeting, and then a reply to each request.

use std::time::Duration;

use queens_core::{Capabilities, Context, Outcome, Problem, Task, Visitor};
use queens_harness::gate::Reply;
use queens_oracle::Fault;

use super::protocol::{self, Message};
use queens_reading::returned;

use super::{PluginKind, Steps};
use crate::child::Child;
use crate::lines::{Connection, parts};
use crate::text::{clip, unreadable};

/// How long the rest of a reply may take once nobody wants it. After that it is cheaper to start again.
const SKIP_TIME: Duration = Duration::from_millis(500);

pub(crate) struct Session<P = Child> {
    connection: P,
    /// The most bytes in a line.
    limit: u64,
    kind: PluginKind,
    pub(crate) declared: Capabilities,
    /// Whether it has finished its last reply, and so can take another request.
    pub(super) idle: bool,
    /// The most memory that it had held by the end of its greeting.
    pub(super) idle_memory: u64,
}

impl<P: Connection> Session<P> {
    /// Reads the greeting of `connection`, whose lines may have up to `limit` bytes.
    pub(crate) fn open(
        connection: P,
        limit: u64,
        kind: PluginKind,
        context: &Context,
    ) -> Result<Self, Fault> {
        let declared = Capabilities::new().with_tasks(&[]).with_kept_process();
        let mut session = Self { connection, limit, kind, declared, idle: true, idle_memory: 0 };
        protocol::check_version(&session.line(context)?)?;
        loop {
            match session.line(context)?.as_str() {
                "ready" => return Ok(Self { idle_memory: session.connection.memory(), ..session }),
                line => session.declared = protocol::declare(session.declared, line)?,
            }
        }
    }

    /// Asks for `task` on `problem`, and hands the boards of the reply to `visit`. With `steps`, it asks
    /// for those too.
    pub(crate) fn ask(
        &mut self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
        steps: Option<Steps>,
    ) -> Result<Reply, Fault> {
        self.idle = false;
        self.connection.send(protocol::request(task, problem, steps.is_some(), &self.declared, context));
        let reply = self.read_reply(task, problem.size(), context, visit, steps);
        if matches!(reply, Ok(_) | Err(Fault::Misdrawn { .. } | Fault::Wrong { .. } | Fault::Misshapen(_))) {
            let patience = context.with_timeout(SKIP_TIME);
            while !self.idle && self.message(&patience).is_ok() {}
            context.report_memory(self.connection.memory());
        }
        reply
    }

    fn read_reply(
        &mut self,
        task: Task,
        size: u32,
        context: &Context,
        visit: &mut Visitor,
        mut steps: Option<Steps>,
    ) -> Result<Reply, Fault> {
        let mut reply = Reply::from(Outcome::Exhausted);
        let mut is_first = true;
        loop {
            let mut board: Option<Vec<u32>> = None;
            match self.message(context)? {
                Message::Board(columns) => board = Some(columns),
                Message::Rows(json) if returned::stands_for_none(&json) => {}
                Message::Rows(json) => {
                    let (columns, flaw) = returned::board(&json, size).map_err(|mut fault| {
                        if let Fault::Misdrawn { are_all_alike, .. } = &mut fault {
                            *are_all_alike = is_first && self.repeats_to_the_end(&json, context);
                        }
                        fault
                    })?;
                    reply.amiss = reply.amiss.or_else(|| Some(returned::misshapen(flaw?, &json)));
                    board = Some(columns);
                }
                Message::Count(number) if task == Task::Count => reply.count = Some(number),
                Message::Count(_) => {}
                Message::Returned(value) if task == Task::Count => {
                    reply.count = Some(returned::count(&value)?)
                }
                Message::Returned(value) => reply.amiss = Some(returned::not_a_list(&value)?),
                Message::Misshapen(how) => reply.amiss = Some(Fault::Misshapen(how)),
                Message::Time(time) => context.report_time(time),
                Message::Work(work) if self.declared.work_unit().is_some() => {
                    context.report_work(work);
                    if let Some(steps) = &mut steps {
                        steps.work(work);
                    }
                }
                Message::Step(step) if self.declared.reports_events() => {
                    if let Some(steps) = &mut steps {
                        steps.step(step)?;
                    }
                }
                Message::Step(_) => {
                    return Err(unreadable(
                        "to send steps, its greeting needs the line `steps`; send other output to standard \
                         error, or start it with #",
                    ));
                }
                Message::Work(_) => {
                    return Err(unreadable(
                        "to report work, its greeting needs a line such as `work-unit moves`",
                    ));
                }
                Message::Done if task == Task::Count && reply.count.is_none() => {
                    return Err(unreadable("it said `done` with no `count` line before it"));
                }
                Message::Done => return Ok(reply),
                Message::GaveUp => return Err(Fault::GaveUp),
                Message::Unsupported(words) => return Err(Fault::Refused { words }),
            }
            let Some(columns) = board else { continue };
            is_first = false;
            if task == Task::Count {
                return Err(unreadable("it answered a request for a count with a board"));
            }
            require_on_board(&columns, size)?;
            if let Some(steps) = &mut steps {
                steps.solution(&columns);
            }
            if visit(&columns).is_break() {
                return Ok(Reply { outcome: Outcome::Stopped, ..reply });
            }
        }
    }

    /// Whether the rest of the reply is the board `json` again, at least once.
    fn repeats_to_the_end(&mut self, json: &str, context: &Context) -> bool {
        let patience = context.with_timeout(SKIP_TIME);
        let mut repeats = 0;
        while matches!(self.message(&patience), Ok(Message::Rows(next)) if next == json) {
            repeats += 1;
        }
        self.idle && repeats > 0
    }

    fn message(&mut self, context: &Context) -> Result<Message, Fault> {
        let message = Message::parse(&self.line(context)?)?;
        self.idle = matches!(message, Message::Done | Message::GaveUp | Message::Unsupported(_));
        Ok(message)
    }

    /// The next line that is neither blank nor a comment. What a driver has not marked is passed over.
    fn line(&mut self, context: &Context) -> Result<String, Fault> {
        let is_driver = self.kind == PluginKind::Driver;
        while let Some(line) = self.connection.next_line(self.limit, is_driver, context)? {
            let own = if is_driver {
                parts(&line).1.unwrap_or_default()
            } else {
                String::from_utf8_lossy(line.trim_ascii()).into_owned()
            };
            if !own.is_empty() && !own.starts_with('#') {
                return Ok(own);
            }
        }
        Err(self.connection.end(context))
    }
}

/// Visitors draw what they are given, so they get only boards that can be drawn.
pub(crate) fn require_on_board(columns: &[u32], size: u32) -> Result<(), Fault> {
    let has_every_row = columns.len() == size as usize;
    if has_every_row && columns.iter().all(|&column| column < size) {
        return Ok(());
    }
    let board = clip(&format!("{columns:?}"));
    let details = format!("{board} is not a board of size {size}: give each row's column, counted from 0");
    Err(Fault::Misdrawn { details, has_every_row, are_all_alike: false })
}
