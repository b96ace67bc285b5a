//! The readers of this crate, applied to recorded output. Nothing here starts a program, so fuzzers can
//! call it.

use std::collections::VecDeque;

use queens_core::{Capabilities, Context, Flow, Observer, Problem, Task, Visitor};
use queens_oracle::Fault;

use crate::exec::Call;
use crate::lines::Connection;
use crate::plugin::{PluginKind, Session, Steps};
use crate::{Answer, Settings};
use queens_reading::{Reading, Sample, clean};

/// What a driver puts before each of its own lines.
pub const MARK: char = crate::languages::MARK;

/// The pieces in which output arrives. None goes on after a line end.
struct Recording(VecDeque<Vec<u8>>);

impl Connection for Recording {
    fn send(&self, _: String) {}

    fn receive(&mut self, text: &mut Vec<u8>, _: &Context) -> Result<bool, Fault> {
        let Some(piece) = self.0.pop_front() else { return Ok(false) };
        text.extend(piece);
        Ok(true)
    }

    fn end(&mut self, _: &Context) -> Fault {
        Fault::Crash("the recording ends".to_owned())
    }

    fn memory(&self) -> u64 {
        0
    }
}

/// A plug-in or a driver that has greeted us.
pub struct Conversation(Session<Recording>);

impl Conversation {
    /// Reads the greeting in the `pieces` of an output.
    pub fn open<'a>(pieces: impl Iterator<Item = &'a [u8]>, is_driver: bool) -> Result<Self, Fault> {
        let kind = if is_driver { PluginKind::Driver } else { PluginKind::Standalone };
        let pieces = pieces.flat_map(|piece| piece.split_inclusive(|&byte| byte == b'\n'));
        let recording = Recording(pieces.map(Vec::from).collect());
        Session::open(recording, Settings::default().output(), kind, &Context::new()).map(Self)
    }

    pub fn declared(&self) -> &Capabilities {
        &self.0.declared
    }

    /// Reads the next reply, and returns its count if it has one.
    pub fn ask(
        &mut self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Option<u128>, Fault> {
        Ok(self.0.ask(task, problem, context, visit, None)?.count)
    }

    /// Reads the next reply as that of a search which is being traced.
    pub fn trace(&mut self, task: Task, problem: &Problem, observer: &mut dyn Observer) -> Result<(), Fault> {
        let steps = Some(Steps::new(problem, observer));
        self.0.ask(task, problem, &Context::new(), &mut |_| Flow::Continue(()), steps).map(drop)
    }
}

/// The part of a driver's `output` that is read as a function's `answer`.
pub fn answer_of_call(output: &[u8], answer: Answer) -> Option<Vec<u8>> {
    Call::of(output).map(|call| if answer == Answer::Returned { call.returned } else { call.printed })
}

/// The way in which one program's output is read.
pub struct Reader(Reading);

impl Reader {
    /// Learns it from the output for each of some problems.
    pub fn learn(runs: &[(Problem, &[u8])], settings: &Settings) -> Self {
        let texts: Vec<String> = runs.iter().map(|(_, output)| clean(output)).collect();
        let samples: Vec<Sample> =
            runs.iter().zip(&texts).map(|((problem, _), text)| Sample { problem, text }).collect();
        Self(Reading::choose(&samples, &settings.given(settings.task.map(Task::from))))
    }

    /// Learns it, and the size, from the `output` of a program whose code has the `named` size.
    pub fn of_fixed_size(output: &[u8], named: u32, settings: &Settings) -> Option<(u32, Self)> {
        let given = settings.given(settings.task.map(Task::from));
        let (size, reading) = Reading::of_fixed_size(&clean(output), &[named], &[], &given)?;
        Some((size, Self(reading)))
    }

    /// Reads the `output` for `problem`, and returns its count if that is what the program gives.
    pub fn read(&self, output: &[u8], problem: &Problem, visit: &mut Visitor) -> Result<Option<u128>, Fault> {
        let text = clean(output);
        let size = problem.size();
        let context = Context::new();
        match self.0.refusal(size, &text, "", true) {
            Some(words) => Err(Fault::Refused { words }),
            None => Ok(self
                .0
                .answer(&text, problem, &context, visit)?
                .count
                .filter(|_| self.0.task == Task::Count)),
        }
    }
}
