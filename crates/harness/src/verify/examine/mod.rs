//! Takes one strategy, or one routine of a program, through its schedule.

mod incomplete;
pub(crate) mod program;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use queens_core::internal::Instant;
use queens_core::{Constraint, Flow, Problem, Solver, Task};
use queens_oracle::{Fault, Verdict};

use self::incomplete::Unsolved;
use super::candidate::Candidate;
use super::case::{Case, Depth, Origin};
use super::causes::is_of_shape;
use super::checks::{Answer, Probe, Spent};
use super::diagnose::Diagnosis;
use super::opinions::Opinion;
use super::pace::Pace;
use super::schedule::limits::{ESSENTIAL, is_tiny};
use super::schedule::{Consequence, Duty, Progress, Schedule, Scope, Terms};
use super::{Check, Finding, Note, Reason, Recurrence, Settings, Settlement, SolverReport, Standing};

pub(crate) struct Examination<'a> {
    settings: &'a Settings<'a>,
    scope: &'a Scope,
    candidate: Candidate,
    schedule: Schedule,
    /// The only sizes at which a fault may be shown.
    sizes: Option<BTreeSet<u32>>,
    pace: Pace,
    progress: Progress,
    unsolved: Unsolved,
    /// The problems that have ended its range, and why.
    range_ends: Vec<(Problem, Fault)>,
    report: SolverReport,
    opinions: Vec<Opinion>,
    /// The first check of each problem so far, to replay if a fault depends on earlier calls.
    history: Vec<(Arc<Case>, Probe)>,
}

/// What an examination found.
pub(crate) struct Examined {
    pub(crate) report: SolverReport,
    /// The answers that still need a second opinion.
    pub(crate) opinions: Vec<Opinion>,
    /// The size from which it crashes, if that only ended its range.
    pub(crate) crashes_from: Option<u32>,
}

impl<'a> Examination<'a> {
    /// Examines `candidate` on what its schedule makes of the `suite`, below the `size_limit`.
    pub(crate) fn take(
        candidate: Candidate,
        standing: Standing,
        pace: Pace,
        settings: &'a Settings<'a>,
        scope: &'a Scope,
        suite: &[Arc<Case>],
        size_limit: Option<u32>,
    ) -> Examined {
        let capabilities = candidate.capabilities.clone();
        let schedule = Schedule::new(standing, capabilities.clone(), candidate.contract().cloned(), scope);
        let mut cases = schedule.cases(suite, settings.context.seed());
        cases.retain(|case| size_limit.is_none_or(|limit| case.problem().size() < limit));
        let sizes = || cases.iter().map(|case| case.problem().size()).collect();
        let is_bound = scope.has_targets && settings.keeps_sizes || candidate.contract().is_some();
        let mut examination = Self {
            settings,
            scope,
            report: SolverReport::new(&candidate.name, standing, capabilities, scope.has_targets),
            candidate,
            schedule,
            sizes: is_bound.then(sizes),
            pace,
            progress: Progress::default(),
            unsolved: Unsolved::default(),
            range_ends: Vec::new(),
            opinions: Vec::new(),
            history: Vec::new(),
        };
        if cases.iter().try_for_each(|case| examination.examine(case)).is_continue() {
            let _ = examination.revisit();
        }
        examination.conclude_on_giving_up(&cases);
        examination.conclude_on_range(&cases);
        examination.candidate.restart();
        let Self { report, opinions, range_ends, .. } = examination;
        let crashes = range_ends.iter().filter(|(_, fault)| fault.verdict() == Verdict::Crash);
        let crashes_from = crashes.map(|(problem, _)| problem.size()).find(|&n| !is_tiny(n));
        Examined { report, opinions, crashes_from }
    }

    fn examine(&mut self, case: &Arc<Case>) -> Flow {
        self.settings.context.poll()?;
        let task = self.task_for(case);
        let leads = self.leads(case);
        let terms = self.schedule.terms(case, *task.as_ref().unwrap_or(&Task::Any), leads);
        if terms.duty == Duty::Omitted || !self.schedule.goes_on(case, &self.progress) {
            if case.is_target() {
                self.report.skip(case, Reason::NotForPrograms);
                self.report.deal_with(case);
            }
            return Flow::Continue(());
        }
        if let Some((end, fault)) = self.range_ends.iter().find(|(end, _)| is_no_easier(case.problem(), end))
        {
            self.report.skip(case, Reason::After(fault.verdict(), end.clone()));
            return Flow::Continue(());
        }
        let task = match task {
            Ok(task) => task,
            Err(fault) => return self.decline(case, terms, fault),
        };
        let may_skip = terms.duty == Duty::Tried && !(leads && case.depth() == Depth::Decide);
        let is_paced = may_skip && !(case.origin == Origin::Bonus && self.candidate.contract().is_some());
        if is_paced && let Some(reason) = self.pace.reason_to_skip(case, terms, self.settings) {
            if case.origin == Origin::Core && case.problem().is_free() {
                self.range_ends
                    .push((case.problem().clone(), Fault::TimedOut { limit: None, is_stuck: false }));
            }
            self.report.skip(case, reason);
            return Flow::Continue(());
        }
        if self.report.capabilities.is_incomplete() {
            return self.try_seeds(case, terms);
        }
        let check = match task {
            Task::List if case.is_listed(&self.settings.context) => Check::List,
            Task::List | Task::Count if case.depth() != Depth::Decide => Check::Count,
            _ => Check::Any,
        };

        let first = Probe { check, setup: self.settings.setup() };
        let (answer, Spent { time, reported }) = self.attempt(case, first, terms, false)?;
        self.record(case, task, time);
        let Some(answer) = answer else { return Flow::Continue(()) };
        // A program's range ends where its searches do. A larger count only looks for a fault.
        let is_extra =
            case.origin == Origin::Bonus && check == Check::Count && self.candidate.contract().is_some();
        if answer.is_right() && !is_extra {
            self.report.cover(case, check);
        }
        if check != Check::Any && case.problem().is_free() {
            self.progress.searches.0.extend(reported.map(|time| (case.problem().size(), time.as_secs_f64())));
        }
        self.history.push((Arc::clone(case), first));

        let (due, spare) = self.schedule.probes(case, first, terms.duty, self.history.len());
        let ignores_seed = self.candidate.contract().is_some() && !self.candidate.capabilities.uses_seed();
        let is_same_call = |probe: Probe| {
            let has_the_same_threads = probe.setup.threads == first.setup.threads;
            probe == first || ignores_seed && probe.check == first.check && has_the_same_threads
        };
        let started = Instant::now();
        let spare =
            spare.into_iter().take_while(|_| terms.further.is_none_or(|all| started.elapsed() + time <= all));
        for probe in due.into_iter().chain(spare) {
            let attempt = self.attempt(case, probe, terms, is_same_call(probe));
            if attempt.is_break()
                && let Some(finding) =
                    self.report.finding.as_mut().filter(|it| it.setup.threads != first.setup.threads)
                && self.candidate.contract().is_some()
            {
                finding.notes.push(Note::RightOnThreads(first.setup.threads));
            }
            if attempt?.0.is_none() {
                break;
            }
        }
        Flow::Continue(())
    }

    fn record(&mut self, case: &Case, task: Task, time: Duration) {
        self.pace.record(case, task, time);
        if case.origin == Origin::Bonus {
            self.progress.bonus = (time, self.progress.bonus.1 + time);
        }
    }

    /// Whether the other solvers are held against this one's answer.
    fn leads(&self, case: &Case) -> bool {
        if case.depth() != Depth::Decide {
            return self.pace.is_leader;
        }
        // The user's own strategy may have taken an expert's name.
        let is_built_in = self.report.standing != Standing::PluggedIn;
        let is_best = |expert: &Arc<dyn Solver>| is_built_in && expert.name() == self.report.name;
        case.is_target() && (self.settings.experts)(Task::Any, case.problem()).first().is_some_and(is_best)
    }

    /// The most telling task that the solver takes and the problem allows.
    fn task_for(&self, case: &Case) -> Result<Task, Fault> {
        let tasks: &[Task] = match case.depth() {
            Depth::List => Task::ALL,
            Depth::Count => &[Task::Count, Task::Any],
            Depth::Decide if case.is_countable() || case.asks_for_a_second_count() => {
                &[Task::Any, Task::Count]
            }
            Depth::Decide => &[Task::Any],
        };
        let mut refusal = Fault::Unsupported("none of its tasks is feasible on the board".to_owned());
        for &task in tasks.iter().filter(|&&task| self.report.capabilities.does(task)) {
            match self.candidate.supports(task, case.problem()) {
                Ok(()) => return Ok(task),
                Err(error) => refusal = error.into(),
            }
        }
        Err(refusal)
    }

    /// Deals with a problem that the solver declares it does not take.
    fn decline(&mut self, case: &Arc<Case>, terms: Terms, fault: Fault) -> Flow {
        let (capabilities, problem) = (&self.report.capabilities, case.problem());
        let lacking: Vec<Constraint> =
            Constraint::ALL.iter().copied().filter(|&kind| !capabilities.honours(kind)).collect();
        if terms.duty == Duty::Required
            || self.schedule.consequence(case, &fault, None) == Consequence::EndsRange
        {
            let probe = Probe { check: Check::Any, setup: self.settings.setup() };
            return self.record_fault(case, probe, terms, fault, false, Duration::ZERO);
        } else if lacking.iter().any(|&kind| problem.has(kind)) {
            self.report.skip(case, Reason::Lacks(lacking));
        } else if problem.size() > capabilities.max_size() {
            self.report.skip(case, Reason::TakesUpTo(capabilities.max_size()));
        } else {
            self.report.skip(case, Reason::Fault(fault));
        }
        Flow::Continue(())
    }

    /// Goes up and down the small sizes once more, with no other call in between. That shows what a
    /// solver keeps from one size to the next.
    fn revisit(&mut self) -> Flow {
        let mut earlier = self.history.clone();
        earlier.retain(|(case, _)| case.problem().is_free() && case.problem().size() <= *ESSENTIAL.end());
        let (started, time) = (Instant::now(), self.schedule.revisit());
        for (case, probe) in
            earlier.iter().chain(earlier.iter().rev()).take_while(|_| started.elapsed() < time)
        {
            self.attempt(case, *probe, self.schedule.terms(case, Task::List, false), true)?;
            self.history.push((Arc::clone(case), *probe));
        }
        Flow::Continue(())
    }

    /// Runs one check and records the result. It continues with the answer, or `None` if the problem is to
    /// be left, and the time that the solver took.
    fn attempt(
        &mut self,
        case: &Arc<Case>,
        probe: Probe,
        terms: Terms,
        passed_before: bool,
    ) -> ControlFlow<(), (Option<Answer>, Spent)> {
        let context = &self.settings.context;
        (self.settings.watch)(case.problem());
        let (result, spent) = self.candidate.run(probe, case, context, terms.timeout);
        context.poll()?;
        let answer = match result {
            Ok(answer) => answer,
            Err(fault) if self.schedule.consequence(case, &fault, None) == Consequence::BadLuck => {
                Answer::NotOffered
            }
            Err(fault) => {
                self.record_fault(case, probe, terms, fault, passed_before, spent.time)?;
                return ControlFlow::Continue((None, spent));
            }
        };
        if answer.is_right() {
            self.report.pass(probe);
        }
        if let Answer::Doubtful(fault) = &answer {
            self.report.doubt(Finding::new(case, probe, fault.clone()));
        }
        if answer != Answer::NotOffered && matches!(probe.check, Check::Count | Check::Any) {
            self.opinions.extend(Opinion::new(case, probe, &answer, context));
        }
        ControlFlow::Continue((Some(answer), spent))
    }

    /// Records a `fault` in a call that took this `time`, by its consequence. It breaks if the examination is over.
    fn record_fault(
        &mut self,
        case: &Arc<Case>,
        probe: Probe,
        terms: Terms,
        fault: Fault,
        passed_before: bool,
        time: Duration,
    ) -> Flow {
        let problem = case.problem();
        match self.schedule.consequence(case, &fault, case.is_solvable(&self.settings.context)) {
            Consequence::BadLuck | Consequence::Harmless => {
                self.report.skip(case, Reason::RightlyGaveUp);
                self.report.deal_with(case);
            }
            Consequence::Skipped => {
                if matches!(fault, Fault::TimedOut { .. } | Fault::OutOfMemory(_)) {
                    self.pace.exhaust(case);
                }
                self.report.skip(case, Reason::Fault(fault));
            }
            consequence @ (Consequence::EndsRange | Consequence::Suspect) => {
                self.report.uncover(problem);
                if consequence == Consequence::Suspect {
                    let finding = Finding::new(case, probe, fault.clone());
                    self.report.doubt(Finding { settled_by: Some(Settlement::default()), ..finding });
                } else {
                    self.report.skip(case, Reason::Fault(fault.clone()));
                }
                self.range_ends.push((problem.clone(), fault));
            }
            Consequence::Lacking => {
                // One hard instance says little about the next, and so does the refusal of a tiny board.
                // A larger free board is no easier.
                let is_tiny_refusal = fault.verdict() == Verdict::Unsupported && is_tiny(problem.size());
                self.report.lack(case, probe, fault);
                if !is_tiny_refusal && (problem.is_free() || !case.is_target()) {
                    return Flow::Break(());
                }
            }
            Consequence::Fails => {
                let is_of_shape = is_of_shape(&fault);
                if !is_of_shape || self.report.failure().is_none() {
                    let finding = self.explained(case, probe, terms, fault, passed_before, time);
                    self.report.fail(finding);
                }
                // A wrong answer on a later board matters more than the shape, so the search goes on.
                if !is_of_shape {
                    return Flow::Break(());
                } else if probe.check == Check::List {
                    self.report.cover(case, Check::List);
                }
            }
        }
        Flow::Continue(())
    }

    fn explained(
        &self,
        case: &Arc<Case>,
        probe: Probe,
        terms: Terms,
        fault: Fault,
        passed_before: bool,
        time: Duration,
    ) -> Finding {
        if !self.scope.explains_faults() {
            return Finding::new(case, probe, fault);
        }
        // Each further look at an endless answer is as slow as the first, so they all share its time limit.
        let may_be_endless = matches!(fault, Fault::Listing { is_endless: true, .. })
            || fault.verdict() == Verdict::UnreadableOutput;
        let shared =
            self.settings.timeout.filter(|_| may_be_endless && self.report.capabilities.uses_own_process());
        let shared = shared.map(|timeout| self.settings.context.with_timeout(timeout.saturating_sub(time)));
        let diagnosis = Diagnosis {
            candidate: &self.candidate,
            context: shared.as_ref().unwrap_or(&self.settings.context),
            history: &self.history,
            sizes: self.sizes.as_ref(),
            schedule: &self.schedule,
            range_ends: &self.range_ends,
            probe,
            timeout: terms.timeout,
        };
        if is_of_shape(&fault) {
            diagnosis.shrunk(case, fault)
        } else {
            diagnosis.explained(case, fault, passed_before)
        }
    }

    /// Says where the range of a program ends, and whether its times are those of a search.
    fn conclude_on_range(&mut self, cases: &[Arc<Case>]) {
        let Some(contract) = self.candidate.contract() else { return };
        let (report, meant_up_to) = (&mut self.report, contract.meant_up_to);
        if self.progress.searches.show_a_table() {
            let probe = Probe { check: Check::Count, setup: self.settings.setup() };
            let beyond = self.progress.searches.0.keys().last().map(|&last| last + 1..=last + 3);
            let settled_by = Some(Settlement { sizes: beyond, options: Vec::new() });
            let table = Finding { settled_by, ..Finding::new(&cases[0], probe, Fault::Lookup) };
            report.doubt(Finding {
                depends_on_problem: false,
                recurrence: Recurrence::InTheWholeRun,
                ..table
            });
        }
        let suspects: Vec<u32> = report.findings().map(|finding| finding.problem.size()).collect();
        let is_noted = |(problem, _): &&(Problem, Fault)| {
            let is_in_suite =
                cases.iter().any(|case| case.problem() == problem && case.origin != Origin::Bonus);
            is_in_suite && !suspects.contains(&problem.size())
        };
        let range_ends: Vec<&(Problem, Fault)> = self.range_ends.iter().filter(is_noted).collect();
        for alike in range_ends.chunk_by(|(one, fault), (other, next)| {
            is_tiny(one.size()) && is_tiny(other.size()) && fault.verdict() == next.verdict()
        }) {
            let sizes = alike.iter().map(|(problem, _)| problem.size()).collect();
            report.notes.push(Note::RangeEnds { sizes, fault: alike[0].1.clone(), meant_up_to });
        }
        if let Some(finding) = report.finding.as_mut().filter(|finding| finding.depends_on_problem) {
            finding
                .notes
                .extend(meant_up_to.filter(|&last| finding.problem.size() > last).map(Note::MeantUpTo));
        }
    }
}

/// Whether what ended the range of a program on `end` would only happen again on `problem`.
pub(super) fn is_no_easier(problem: &Problem, end: &Problem) -> bool {
    let (n, own) = (end.size(), problem.size());
    (own == n || own > n && !is_tiny(n)) && (end.is_free() || !problem.is_free())
}
