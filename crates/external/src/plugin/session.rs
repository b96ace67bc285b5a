//! One running plug-in: its greeting, and then a reply to each request.

use std::time::Duration;

use queens_core::{Capabilities, Context, Error, Failure, Outcome, Problem, Task, Visitor};
use queens_harness::verify::SAME_BOARDS;

use super::lines::{Lines, Peer};
use super::protocol::{self, Reply};
use super::{Speaker, Steps, returned};
use crate::process::Process;
use crate::text::{clip, unreadable};

/// How long the rest of a reply may take once nobody wants it. After that it is cheaper to start again.
const SKIP_TIME: Duration = Duration::from_millis(500);

pub(crate) struct Session<P = Process> {
    lines: Lines<P>,
    pub(crate) declared: Capabilities,
    /// Whether it has finished its last reply, and so can take another request.
    pub(super) idle: bool,
    /// The most memory that it had held by the end of its greeting.
    pub(super) idle_memory: u64,
}

/// What a reply says besides its boards.
pub(crate) struct Answer {
    pub(super) outcome: Outcome,
    pub(crate) count: Option<u128>,
}

impl<P: Peer> Session<P> {
    /// Reads the greeting of `peer`, whose lines may have up to `limit` bytes.
    pub(crate) fn open(peer: P, limit: u64, speaker: Speaker, context: &Context) -> Result<Self, Error> {
        let mut lines = Lines::new(peer, speaker, limit);
        protocol::check_version(&lines.next(context)?)?;
        let mut declared = Capabilities::new().with_tasks(&[]).with_kept_process();
        loop {
            match lines.next(context)?.as_str() {
                "ready" => return Ok(Self { idle_memory: lines.peer.memory(), lines, declared, idle: true }),
                line => declared = protocol::declare(declared, line)?,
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
    ) -> Result<Answer, Error> {
        self.idle = false;
        self.lines.peer.send(protocol::request(task, problem, steps.is_some(), &self.declared, context));
        let answer = self.read_reply(task, problem.size(), context, visit, steps);
        if matches!(answer, Ok(_) | Err(Error::Failed(Failure::WrongAnswer | Failure::WrongShape, _))) {
            let patience = context.with_timeout(SKIP_TIME);
            while !self.idle && self.reply(&patience).is_ok() {}
            context.report_memory(self.lines.peer.memory());
        }
        answer
    }

    fn read_reply(
        &mut self,
        task: Task,
        size: u32,
        context: &Context,
        visit: &mut Visitor,
        mut steps: Option<Steps>,
    ) -> Result<Answer, Error> {
        let (mut count, mut misshapen): (Option<u128>, Option<String>) = (None, None);
        // Every way to put a queen in each row, and enough besides to show repeats as repeats.
        let most_boards = u64::from(size).saturating_pow(size).saturating_add(1_000_000);
        let mut boards_left = most_boards;
        let outcome = loop {
            let mut board: Option<Vec<u32>> = None;
            match self.reply(context)? {
                Reply::Board(columns) => board = Some(columns),
                Reply::Rows(json) if returned::stands_for_none(&json) => {}
                Reply::Rows(json) => {
                    let is_first = boards_left == most_boards;
                    let (columns, flaw) = returned::board(&json, size).map_err(|error| match error {
                        Error::Failed(kind, why) if is_first && self.repeats_to_the_end(&json, context) => {
                            Error::Failed(kind, format!("{why}\n{SAME_BOARDS}"))
                        }
                        other => other,
                    })?;
                    misshapen = misshapen.or_else(|| Some(returned::misshapen(flaw?, &json)));
                    board = Some(columns);
                }
                Reply::Count(number) => count = Some(number),
                Reply::Returned(value) if task == Task::Count => count = Some(returned::count(&value)?),
                Reply::Returned(value) => misshapen = Some(returned::not_a_list(&value)?),
                Reply::Misshapen(how) => misshapen = Some(how),
                Reply::Time(time) => context.report_time(time),
                Reply::Work(work) if self.declared.work_unit().is_some() => {
                    context.report_work(work);
                    steps.iter_mut().for_each(|steps| steps.work(work));
                }
                Reply::Step(step) if self.declared.reports_events() => {
                    steps.as_mut().map_or(Ok(()), |steps| steps.step(step))?;
                }
                Reply::Step(_) => {
                    return Err(unreadable(
                        "to send steps, its greeting needs the line `steps`; send other output to standard \
                         error, or start it with #"
                            .to_owned(),
                    ));
                }
                Reply::Work(_) => {
                    return Err(unreadable(
                        "to report work, its greeting needs a line such as `work-unit moves`".to_owned(),
                    ));
                }
                Reply::Done => break Outcome::Exhausted,
                Reply::GaveUp => return Err(Error::GaveUp),
                Reply::Unsupported(why) => {
                    return Err(Error::Unsupported(format!("the program refused: {why}")));
                }
            }
            let Some(columns) = board else { continue };
            if task == Task::Count {
                return Err(unreadable("it answered a request for a count with a board".to_owned()));
            }
            require_on_board(&columns, size)?;
            boards_left = boards_left
                .checked_sub(1)
                .ok_or_else(|| unreadable(format!("it lists boards without end for n = {size}")))?;
            steps.as_mut().map_or(Ok(()), |steps| steps.solution(&columns))?;
            if visit(&columns).is_break() {
                break Outcome::Stopped;
            }
        };
        misshapen.map_or(Ok(Answer { outcome, count }), |how| Err(Error::Failed(Failure::WrongShape, how)))
    }

    /// Whether the rest of the reply is the board `json` again, at least once.
    fn repeats_to_the_end(&mut self, json: &str, context: &Context) -> bool {
        let (patience, mut repeats) = (context.with_timeout(SKIP_TIME), 0);
        while matches!(self.reply(&patience), Ok(Reply::Rows(next)) if next == json) {
            repeats += 1;
        }
        self.idle && repeats > 0
    }

    fn reply(&mut self, context: &Context) -> Result<Reply, Error> {
        let reply = Reply::parse(&self.lines.next(context)?)?;
        self.idle = matches!(reply, Reply::Done | Reply::GaveUp | Reply::Unsupported(_));
        Ok(reply)
    }
}

/// Visitors draw what they are given, so they get only boards that can be drawn.
pub(super) fn require_on_board(columns: &[u32], size: u32) -> Result<(), Error> {
    if columns.len() == size as usize && columns.iter().all(|&column| column < size) {
        return Ok(());
    }
    let board = clip(&format!("{columns:?}"));
    let details = format!("{board} is not a board of size {size}: give each row's column, counted from 0");
    Err(Error::Failed(Failure::WrongAnswer, details))
}
