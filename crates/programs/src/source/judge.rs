//! A file's functions that an online judge asks for. They are held to the judge's rules, in one running process.

use std::sync::Arc;

use queens_core::{Flow, Problem, Task};
use queens_harness::program::{Contract, Routine};
use queens_oracle::validate::Validator;
use queens_oracle::{Fault, Verdict, known_count};

use super::Part;
use super::builder::{Build, Builder};
use crate::exec::{Callee, PROBE_TIME, Runner};
use crate::judges::{JUDGE_FUNCTIONS, JudgeFunction};
use crate::languages::EntryPoint;
use crate::plugin::{Plugin, PluginKind};
use crate::{Answer, Language, shared};
use queens_reading::KNOWN_SIZES;

/// The functions of a file that have a judge's names: one that lists, one that counts, or both.
pub(super) struct Submission<'a> {
    builder: &'a Builder<'a>,
    asked: Vec<JudgeFunction>,
    pub(super) names: Vec<String>,
}

/// How sure it is that the function is what its name says. Course work gives such names to helpers too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Confidence {
    Unlikely,
    /// It stands in a class `Solution`.
    Possible,
    /// It returns the right type.
    Likely,
    /// It returns a list with a solution in it, or a right count.
    Genuine,
}

pub(super) fn is_asked_for(name: &str) -> bool {
    JUDGE_FUNCTIONS.iter().any(|asked| asked.name == name)
}

impl<'a> Submission<'a> {
    /// The judges' functions among `names`, if there are any.
    pub(super) fn among(names: &[String], builder: &'a Builder) -> Option<Self> {
        let outline = &builder.outline;
        let file = builder.file;
        let is_a_program = outline.has_main
            && !outline.has_judge_class
            && file.language != Language::Rust
            && file.settings.functions.is_empty();
        let is_there = |asked: &JudgeFunction| {
            names.iter().any(|name| name == asked.name) && !(is_a_program && asked.is_for_rust)
        };
        let of_task =
            |task: Task| JUDGE_FUNCTIONS.into_iter().find(|asked| asked.task == task && is_there(asked));
        let asked: Vec<JudgeFunction> = [Task::List, Task::Count].into_iter().filter_map(of_task).collect();
        let names = asked.iter().map(|asked| asked.name.to_owned()).collect();
        (!asked.is_empty()).then_some(Self { builder, asked, names })
    }

    pub(super) fn confidence(&self) -> Result<Confidence, Fault> {
        let outline = &self.builder.outline;
        let build = self.builder.build(self.entry(), false)?;
        let mut confidence = match (outline.has_judge_class, outline.has_main) {
            (true, false) => return Ok(Confidence::Genuine),
            (true, true) => Confidence::Possible,
            (false, _) => Confidence::Unlikely,
        };
        let Ok(routine) = self.routine(&build, &|_| {}) else { return Ok(confidence) };
        for size in KNOWN_SIZES {
            if confidence < Confidence::Genuine {
                confidence = confidence.max(self.confidence_at(&*routine, size));
            }
        }
        Ok(confidence)
    }

    /// What one call shows. In a class `Solution`, any list or number is meant for the judge.
    fn confidence_at(&self, routine: &dyn Routine, size: u32) -> Confidence {
        let outline = &self.builder.outline;
        let likely = if outline.has_judge_class { Confidence::Genuine } else { Confidence::Likely };
        let problem = Problem::new(size);
        let context = self.builder.file.host.root.with_timeout(PROBE_TIME);
        let mut validator = Validator::new(&problem);
        let mut has_solution = false;
        let reply = routine.ask(routine.contract().own_tasks[0], &problem, &context, &mut |columns| {
            has_solution |= validator.check(columns).is_ok();
            Flow::Continue(())
        });
        let count = reply.as_ref().ok().and_then(|reply| reply.count);
        match reply.map_or_else(Some, |reply| reply.amiss) {
            Some(Fault::Misshapen(_)) if !outline.has_judge_class && outline.has_main => Confidence::Unlikely,
            _ if has_solution || count == known_count(&problem) => Confidence::Genuine,
            Some(Fault::NotABoard(_)) if outline.has_judge_class => likely,
            fault if fault.as_ref().is_none_or(|it| it.verdict() == Verdict::WrongAnswer) => likely,
            _ => Confidence::Unlikely,
        }
    }
}

impl Part for Submission<'_> {
    fn entry(&self) -> EntryPoint<'_> {
        EntryPoint::Functions(&self.names)
    }

    fn routine(&self, build: &Build, change: &dyn Fn(&mut Contract)) -> Result<Arc<dyn Routine>, Fault> {
        let file = self.builder.file;
        let name_for =
            |task: Task| self.asked.iter().find(|asked| asked.task == task).map_or("-", |asked| asked.name);
        let command = build.command.clone().with([name_for(Task::List), name_for(Task::Count)]);
        let mut plugin =
            Plugin::greet(&file.name, command, PluginKind::Driver, file.settings.clone(), &file.host)?;
        let alone = |asked: &JudgeFunction| {
            let command = build.command.clone().with([asked.name, "-"]);
            Runner::new(command, Callee::Function(Answer::Returned), file.settings.clone(), &file.host)
        };
        plugin.alone = self.asked.iter().map(|asked| (asked.task, alone(asked))).collect();

        let JudgeFunction { judge, largest_size, task, .. } = self.asked[0];
        let does = match (self.asked.len(), task) {
            (2, _) => "list and count the solutions",
            (_, Task::List) => "returns every solution",
            _ => "returns the count",
        };
        plugin.contract.method = Some(format!("{judge}'s {}(n), which {does}", self.names.join("(n) and ")));
        plugin.contract.options = Some(format!("--function {}", self.names.join(",")));
        plugin.contract.meant_up_to = Some(largest_size);
        change(&mut plugin.contract);
        Ok(shared(plugin))
    }
}
