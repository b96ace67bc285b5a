//! One way to run a file, tried on the boards whose answers are known.

use std::sync::Arc;

use queens_core::{Flow, Problem, Square, Task};
use queens_harness::program::{Contract, Routine};
use queens_oracle::Fault;

use super::Part;
use super::builder::{Build, Builder};
use super::hints::Hints;
use crate::child::Exit;
use crate::command::CommandLine;
use crate::exec::{Callee, Ending, Exec, PROBE_TIME, Probe, Run, RunFiles, Runner};
use crate::feed::{Feed, typed};
use crate::languages::{EntryPoint, FIELD};
use crate::settings::{answer_to, task_word};
use crate::text::head;
use crate::{Answer, Takes, pattern, shared};
use queens_reading::{Given, Reading, Sample, denies_solutions};

pub(super) struct Trial {
    /// The function that is called and all that are built with it, unless the file runs as a program.
    function: Option<(String, Vec<String>)>,
    /// The field in which that function leaves its answer.
    field: Option<String>,
    runner: Runner,
    pub(super) probe: Probe,
    /// Whether it is known that n gets to it, even if its answer is always the same.
    heeds_size: bool,
    /// Whether another part of the file answers too.
    pub(super) is_helper: bool,
    /// Whether it is one of the choices in a menu, each of which is judged.
    pub(super) is_a_choice: bool,
    /// The one size of the file's main, if this function answers in its place.
    pub(super) size_of_main: Option<u32>,
}

/// How well a trial went, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Nothing,
    /// Its output can be read, and changes with n.
    Varies,
    /// It gives boards of the sizes asked for, or counts of which some are right.
    Answers,
    Right,
}

impl Trial {
    fn new(function: Option<(String, Vec<String>)>, runner: Runner, probe: Probe) -> Self {
        Self {
            function,
            field: None,
            runner,
            probe,
            heeds_size: false,
            is_helper: false,
            is_a_choice: false,
            size_of_main: None,
        }
    }

    pub(super) fn of_main(builder: &Builder, build: &Build, feed: Feed) -> Self {
        let hints = &builder.hints;
        let mut runner = runner(builder, build, None, Callee::Program(feed));
        runner.files = Some(RunFiles { inputs: hints.input_files.clone(), data: builder.data.clone() });
        let given = Given { is_random: hints.is_random, ..given(&runner) };
        let mut probe = if runner.is_fixed() && runner.only_size().is_none() {
            find_size(&mut runner, hints)
        } else {
            Probe::of(runner.probe(), &runner, &given).confirmed(&runner, &given)
        };
        if builder.outline.has_stray_status {
            probe.ending = Ending::StrayStatus;
        }
        Self::new(None, runner, probe)
    }

    /// A trial of the function `name` for each of the `answers`. The same calls serve for both, unless the
    /// function may give up.
    pub(super) fn of_function(
        builder: &Builder,
        (build, built): (&Build, &[String]),
        name: &str,
        answers: &[Answer],
    ) -> Vec<Self> {
        let mut trials: Vec<Self> = Vec::new();
        for &answer in answers {
            let runner = runner(builder, build, Some(name), Callee::Function(answer));
            let again = |run: &Result<Run, Fault>| run.as_ref().map(Run::otherwise).map_err(Fault::clone);
            let runs = match trials.first() {
                Some(earlier) if !runner.settings.incomplete => {
                    earlier.probe.runs.iter().map(again).collect()
                }
                _ => runner.probe(),
            };
            let probe = Probe::of(runs, &runner, &given(&runner)).confirmed(&runner, &given(&runner));
            let function = Some((name.to_owned(), built.to_vec()));
            trials.push(Self::new(function, runner, probe));
        }
        trials
    }

    /// A trial of the `field` in which the method `name` may leave its answer.
    pub(super) fn of_field(
        builder: &Builder,
        (build, built): (&Build, &[String]),
        name: &str,
        field: &str,
    ) -> Self {
        let build = Build { command: build.command.clone().with_variable(FIELD, field), ..build.clone() };
        let trial = Self::of_function(builder, (&build, built), name, &[Answer::Returned]).remove(0);
        Self { field: Some(field.to_owned()), ..trial }
    }

    /// The fields of its object that the method `name` changes.
    pub(super) fn changed_fields(builder: &Builder, build: &Build, name: &str) -> Vec<String> {
        let mut runner = runner(builder, build, Some(name), Callee::Function(Answer::Returned));
        runner.command = runner.command.with_variable(FIELD, "*");
        let run = runner.try_on(&Problem::new(5), &runner.host.root).ok().filter(Run::is_whole);
        let names = run.iter().flat_map(|run| run.text.split_whitespace());
        names.filter(|name| pattern!(r"\A[\w$]+\z").is_match(name)).map(str::to_owned).collect()
    }

    pub(super) fn function(&self) -> Option<&str> {
        self.function.as_ref().map(|(name, _)| name.as_str())
    }

    pub(super) fn reading(&self) -> &Reading {
        &self.probe.reading
    }

    /// The one size that it takes.
    pub(super) fn size(&self) -> Option<u32> {
        self.runner.only_size()
    }

    pub(super) fn is_fixed(&self) -> bool {
        self.runner.is_fixed()
    }

    pub(super) fn is_fed(&self, takes: Takes) -> bool {
        self.runner.feed() == Some(&takes.into())
    }

    pub(super) fn has_size_flag(&self) -> bool {
        self.runner.feed().is_some_and(Feed::has_size_flag)
    }

    /// Whether its way is settled: it gives boards or counts that change with n, and some are right.
    pub(super) fn has_answered(&self) -> bool {
        self.grade() >= Grade::Answers && self.times_right() > 0
    }

    /// Whether it is a main whose output reads as boards or as a count, and is right for no usual size.
    pub(super) fn seems_to_answer_wrongly(&self) -> bool {
        let Some(run) = self.runs().next().filter(|run| run.is_whole() && self.function.is_none()) else {
            return false;
        };
        let sample = Sample { problem: &run.problem, text: &run.text };
        (pattern!(r"(?i)(solutions|total|count)\W{0,3}\d|\d solutions").is_match(&run.text)
            || Reading::choose(&[sample], &given(&self.runner)).is_settled())
            && !(4..=14).any(|size| self.is_right_for(size, run))
    }

    /// Whether its way has no name, and made no difference: it turned the way down, or ignored it.
    pub(super) fn was_in_vain(&self) -> bool {
        let mut exits = self.runs().flat_map(|run| &run.exit);
        let is_taken = |exit: &Exit| {
            exit.has_crashed && !is_about_input(exit) || self.runner.is_normal(exit) && self.output_varies()
        };
        self.runner.feed().is_some_and(|feed| feed.name().is_none()) && !exits.any(is_taken)
    }

    fn output_varies(&self) -> bool {
        let mut texts = self.runs().filter(|run| run.is_whole()).map(|run| &run.text);
        texts.next().is_some_and(|first| texts.any(|text| text != first))
    }

    pub(super) fn has_timed_out(&self) -> bool {
        matches!(self.probe.runs.first(), Some(Err(Fault::TimedOut { .. })))
    }

    /// All that its first run printed, on either stream.
    pub(super) fn first_output(&self) -> String {
        self.runs().next().map(Run::all_output).unwrap_or_default()
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.probe.runs.iter().flatten()
    }

    pub(super) fn grade(&self) -> Grade {
        let reading = self.reading();
        let sizes = self.runner.telling_sizes();
        let varies = self.heeds_size || sizes.len() == 1 || self.output_varies();
        let stops_answering = self.times_right() > 0 && self.runs().any(|run| !run.is_whole());
        if reading.is_right_at(&sizes) {
            Grade::Right
        } else if varies && reading.answered >= sizes.len().min(2) {
            Grade::Answers
        } else if varies && reading.is_certain || stops_answering {
            Grade::Varies
        } else {
            Grade::Nothing
        }
    }

    pub(super) fn times_right(&self) -> usize {
        self.reading().right_at.len()
    }

    /// The trial that is right more often comes first. Of two that are right, the one that shows more does.
    pub(super) fn rank(&self) -> (bool, usize, bool, bool) {
        let task = self.reading().task;
        let is_right = self.grade() == Grade::Right;
        (is_right, self.times_right().min(3), is_right && task == Task::List, is_right && task == Task::Count)
    }

    /// Whether the `other` way, whatever n it gave, also brought the right answer for this one's size.
    pub(super) fn is_also_answered_by(&self, other: &Self) -> bool {
        let (Some(size), Some(run)) = (self.size(), other.runs().next()) else { return false };
        self.is_right_for(size, run)
    }

    /// Whether the output of `run`, read by itself, is the right answer for the free board of `size`.
    fn is_right_for(&self, size: u32, run: &Run) -> bool {
        let sample = Sample { problem: &Problem::new(size), text: &run.text };
        Reading::choose(&[sample], &given(&self.runner)).is_right_at(&[size])
    }

    /// Whether its output can be read, if need be by where the count stands when its size is `fixed`.
    pub(super) fn is_readable_beside(&self, fixed: &Self) -> bool {
        let has_count =
            |run: &Run| run.is_whole() && fixed.reading().has_answer(&run.text, run.problem.size());
        // It may fail on the small boards, and still take n.
        let is_right_at = |size: u32| {
            let run = self.runner.try_on(&Problem::new(size), &self.runner.host.root);
            run.is_ok_and(|run| self.is_right_for(size, &run))
        };
        self.reading().is_certain
            || fixed.reading().task == Task::Count && self.runs().all(has_count)
            || fixed
                .size()
                .is_some_and(|size| is_right_at(size + 1) || self.has_size_flag() && is_right_at(size))
    }

    /// Whether each run gives solutions of one larger board, whatever it was given.
    pub(super) fn solves_one_size(&self, hints: &Hints) -> bool {
        let solved = |run: &Run| {
            let (size, reading) =
                Reading::of_fixed_size(&run.text, &hints.named_sizes, &hints.literals, &given(&self.runner))?;
            (reading.has_a_solution && size > run.problem.size()).then_some(size)
        };
        let first = self.runs().next().and_then(solved);
        first.is_some() && self.runs().all(|run| solved(run) == first)
    }

    pub(super) fn heed_size(&mut self, fixed: &Self) {
        self.heeds_size = true;
        if !self.reading().is_certain {
            self.probe.reading = fixed.reading().clone();
            self.probe.reading.right_at.clear();
        }
    }

    /// Whether it gives wrong boards, no boards or a wrong count, in a form that leaves no doubt.
    pub(super) fn is_plainly_wrong(&self) -> bool {
        let is_empty = self.runs().all(|run| run.text.chars().all(|symbol| "[], \n".contains(symbol)));
        self.grade() < Grade::Right && (self.reading().is_certain || is_empty)
    }

    /// If each of its runs only says that there is no solution, holds it to that. `named` are the values that
    /// its code gives to n.
    pub(super) fn takes_denial(&mut self, named: &[u32]) -> bool {
        let denies = |run: &Result<Run, Fault>| {
            run.as_ref().is_ok_and(|run| {
                run.is_whole() && run.text.contains(char::is_alphabetic) && denies_solutions(&run.text)
            })
        };
        let size = if let &[size] = named { Some(size) } else { self.size() };
        if !self.probe.runs.iter().all(denies) || self.is_fixed() && size.is_none() {
            return false;
        }
        if self.is_fixed() {
            self.runner.settings.size = size;
        } else {
            // Nothing shows what its boards look like, so its answer on a tiny board cannot be read.
            self.is_helper = true;
        }
        let is_normal = self.runs().flat_map(|run| &run.exit).all(|exit| self.runner.is_normal(exit));
        self.probe.reading = Reading::choose(&[], &self.runner.settings.given(Some(Task::Any)));
        self.probe.ending = if is_normal { Ending::Normal } else { Ending::StrayStatus };
        true
    }

    /// Takes its one size to be the value that its code gives to n, if only one is `named`. Says whether it has a size.
    pub(super) fn take_size_from(&mut self, named: &[u32]) -> bool {
        if let &[size] = named {
            self.runner.settings.size.get_or_insert(size);
        }
        self.size().is_some()
    }

    /// Whether a blocked square changes its count.
    pub(super) fn heeds_blocked_squares(&self) -> bool {
        let free = Problem::new(self.size().unwrap_or(5));
        let Ok(blocked) = free.clone().with_blocked([Square::new(0, 0), Square::new(0, 1)]) else {
            return false;
        };
        let count = |problem: &Problem| {
            let context = self.runner.host.root.with_timeout(PROBE_TIME);
            let mut boards = 0;
            let reply =
                self.exec(self.runner.clone()).ask(self.reading().task, problem, &context, &mut |_| {
                    boards += 1;
                    Flow::Continue(())
                });
            reply.ok().map(|reply| reply.count.unwrap_or(boards))
        };
        self.grade() > Grade::Nothing
            && count(&blocked).is_some_and(|fewer| count(&free).is_some_and(|all| all != fewer))
    }

    /// The failure of its first run, if that cannot come from getting the wrong input.
    pub(super) fn own_failure(&self) -> Option<Fault> {
        match self.probe.runs.first()? {
            Ok(run @ Run { exit: Some(exit), .. })
                if !run.is_whole()
                    && !is_about_input(exit)
                    && !pattern!(r"arg[vs]\b").is_match(&exit.errors) =>
            {
                Some(exit.failure().into())
            }
            Err(Fault::TimedOut { .. }) | Ok(_) => None,
            Err(fault) => Some(fault.clone()),
        }
    }

    /// Whether it was given a number of test cases first, and then ignored n.
    pub(super) fn takes_the_cases_for_n(&self) -> bool {
        let is_same = |run: &Run| run.is_whole() && self.runs().all(|other| other.text == run.text);
        self.is_fed(Takes::Cases) && self.runs().next().is_some_and(is_same)
    }

    /// Whether its first run printed, returned or failed.
    pub(super) fn has_shown_anything(&self) -> bool {
        self.runs().next().is_some_and(|run| !run.is_whole() || !matches!(run.shown().trim(), "" | "null"))
    }

    pub(super) fn has_ended_well(&self) -> bool {
        self.runs().next().is_some_and(Run::is_whole)
    }

    /// What its first run showed, as the rest of a sentence.
    pub(super) fn first_words(&self) -> String {
        match self.probe.runs.first() {
            Some(Ok(run)) => match run.all_output().trim_matches('\n') {
                "" => "gave nothing.".to_owned(),
                said => format!("gave:\n{}", head(said)),
            },
            Some(Err(Fault::TimedOut { .. })) => {
                "did not finish. If it is only slow, say how to run it and give --timeout.".to_owned()
            }
            _ => "did not run.".to_owned(),
        }
    }

    /// How the problem gets to it, in a few words.
    pub(super) fn way(&self) -> String {
        let size = self.size().map_or_else(|| "n".to_owned(), |size| format!("n = {size}"));
        match self.runner.feed() {
            Some(feed) => feed.in_words(&size),
            None => format!("the function {}(n)", self.function().unwrap_or_default()),
        }
    }

    /// The options that pin how it is run.
    pub(super) fn pins(&self) -> Vec<String> {
        match &self.runner.callee {
            Callee::Program(feed) => feed.options(),
            Callee::Function(answer) => {
                let name = self.function().unwrap_or_default();
                match &self.field {
                    Some(field) => ["--function", name, "--field", field].map(str::to_owned).into(),
                    None => ["--function", name, "--answer", &answer.to_string()].map(str::to_owned).into(),
                }
            }
        }
    }

    fn exec(&self, runner: Runner) -> Exec {
        let Probe { reading, ending, .. } = &self.probe;
        Exec::new(runner, reading.task, (!self.has_timed_out()).then(|| (reading.clone(), *ending)))
    }
}

impl Part for Trial {
    fn entry(&self) -> EntryPoint<'_> {
        self.function.as_ref().map_or(EntryPoint::Main, |(_, built)| EntryPoint::Functions(built))
    }

    fn routine(&self, build: &Build, change: &dyn Fn(&mut Contract)) -> Result<Arc<dyn Routine>, Fault> {
        let way = self.way();
        let reading = self.reading();
        let subject = match self.runner.callee {
            Callee::Program(_) => format!("a program with {way}, which prints"),
            Callee::Function(Answer::Printed) => format!("{way}, which prints"),
            Callee::Function(Answer::Returned) => match &self.field {
                Some(field) => format!("{way}, which leaves in its field `{field}`"),
                None => format!("{way}, which returns"),
            },
        };
        let what = answer_to(reading.task);
        let form =
            reading.form().map_or_else(String::new, |(family, _)| format!(", read as {}", family.in_words()));
        let mut options = vec![typed(&self.pins())];
        options.extend(self.size().map(|size| format!("--size {size}")));
        options.push(format!("--task {}", task_word(reading.task)));
        options.extend(reading.form().map(|(family, base)| family.options(base)));

        let mut command = command(build, self.function());
        if let Some(field) = &self.field {
            command = command.with_variable(FIELD, field);
        }
        let mut exec = self.exec(Runner { command, ..self.runner.clone() });
        exec.contract.method = Some(format!("{subject} {what}{form}"));
        exec.contract.options = Some(options.join(" "));
        exec.contract.is_helper = self.is_helper;
        exec.contract.meant_up_to = self.size_of_main.or(exec.contract.meant_up_to);
        change(&mut exec.contract);
        Ok(shared(exec))
    }

    fn notes(&self) -> Vec<String> {
        self.reading().note.map(str::to_owned).into_iter().chain(self.probe.ending.note()).collect()
    }
}

/// Whether a failure says that its input was lacking, or was no number.
fn is_about_input(exit: &Exit) -> bool {
    pattern!(r"EOFError|NoSuchElement|InputMismatch|NumberFormat|ValueError|ParseInt|FileNotFound|ENOENT|from null|(?i:usage:)")
        .is_match(&exit.errors)
}

fn runner(builder: &Builder, build: &Build, function: Option<&str>, callee: Callee) -> Runner {
    let file = builder.file;
    let mut runner = Runner::new(command(build, function), callee, file.settings.clone(), &file.host);
    runner.takes_threads |= builder.hints.heeds_thread_variables;
    runner
}

fn command(build: &Build, function: Option<&str>) -> CommandLine {
    build.command.clone().with(function.into_iter().flat_map(|name| [name, "-"]))
}

fn given(runner: &Runner) -> Given {
    runner.settings.given(runner.settings.task.map(Task::from))
}

/// Runs a program that takes nothing, and gives its `runner` the size that its output answers.
fn find_size(runner: &mut Runner, hints: &Hints) -> Probe {
    let given = Given { is_random: hints.is_random, ..given(runner) };
    let fixed = |run: &Run| {
        if !run.is_whole() {
            return None;
        }
        Reading::of_fixed_size(&run.text, &hints.named_sizes, &hints.literals, &given)
    };
    let is_solved = |run: &Run| fixed(run).is_some_and(|(_, reading)| !reading.right_at.is_empty());
    let mut run = runner.try_until(&Problem::new(8), is_solved);
    let mut reading = Reading::choose(&[], &Given::default());
    if let Ok(run) = &mut run
        && let Some((size, found)) = fixed(run)
    {
        runner.settings.size = Some(size);
        run.problem = Problem::new(size);
        reading = found;
    }
    Probe::read_as(vec![run], reading, runner)
}
