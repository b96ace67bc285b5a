//! Takes one solver through the suite.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use queens_core::{Constraint, Error, Flow, Solver, Task};

use super::battery::Battery;
use super::candidate::Candidate;
use super::case::{Case, Depth};
use super::checks::{Answer, Probe};
use super::diagnose::Diagnosis;
use super::opinions::Opinion;
use super::pace::Pace;
use super::policy::{Duty, Terms};
use super::{Check, Fault, Settings, SolverReport, Standing, Subject, Verdict};

/// How long an outside program is taken up and down the small sizes again.
const REVISIT: Duration = Duration::from_secs(2);

pub(crate) struct Examination<'a> {
    subject: &'a Subject,
    settings: &'a Settings<'a>,
    candidate: Candidate,
    pace: Pace,
    report: SolverReport,
    opinions: Vec<Opinion>,
    /// The first check of each problem so far, to replay if a fault depends on earlier calls.
    history: Vec<(Arc<Case>, Probe)>,
}

impl<'a> Examination<'a> {
    /// The report, and the answers that still need a second opinion.
    pub(crate) fn take(
        subject: &'a Subject,
        pace: Pace,
        settings: &'a Settings<'a>,
        cases: &[Arc<Case>],
    ) -> (SolverReport, Vec<Opinion>) {
        let candidate = Candidate::new(&subject.solver, subject.launcher.as_ref());
        let report = SolverReport::new(subject, cases.iter().any(|case| case.is_target()));
        let mut examination =
            Self { subject, settings, candidate, pace, report, opinions: Vec::new(), history: Vec::new() };
        if cases.iter().try_for_each(|case| examination.examine(case)).is_continue() {
            let _ = examination.revisit();
        }
        examination.candidate.restart();
        (examination.report, examination.opinions)
    }

    fn examine(&mut self, case: &Arc<Case>) -> Flow {
        self.settings.context.poll()?;
        let task = self.task_for(case);
        let leads = self.leads(case);
        let terms = self.terms(case, *task.as_ref().unwrap_or(&Task::Any), leads);
        if terms.duty == Duty::Omitted {
            if case.is_target() {
                self.report.skip(case, "outside programs need not take it");
                self.report.attend(case);
            }
            return Flow::Continue(());
        }
        let task = match task {
            Ok(task) => task,
            Err(error) => return self.refuse(case, terms, &error),
        };
        let may_skip = terms.duty == Duty::Tried && !(leads && case.depth() == Depth::Decide);
        if may_skip && let Some(reason) = self.pace.reason_to_skip(case, terms, self.settings) {
            self.report.skip(case, reason);
            return Flow::Continue(());
        }
        let check = match task {
            Task::List if case.is_listed(&self.settings.context) => Check::List,
            Task::List | Task::Count if case.depth() != Depth::Decide => Check::Count,
            _ => Check::Any,
        };

        let first = Probe { check, setup: self.settings.setup() };
        let (answer, time) = self.attempt(case, first, terms, false)?;
        self.pace.record(case, task, time);
        let Some(answer) = answer else { return Flow::Continue(()) };
        if answer == Answer::Right {
            self.report.cover(case, check);
        }
        self.history.push((Arc::clone(case), first));

        let (capabilities, turn) = (&self.report.capabilities, self.history.len());
        let (due, spare) = Battery { case, capabilities, settings: self.settings, turn }.probes(first);
        let started = Instant::now();
        let spare =
            spare.into_iter().take_while(|_| terms.further.is_none_or(|all| started.elapsed() + time <= all));
        for probe in due.into_iter().chain(spare) {
            if self.attempt(case, probe, terms, probe == first)?.0.is_none() {
                break;
            }
        }
        Flow::Continue(())
    }

    fn terms(&self, case: &Case, task: Task, leads: bool) -> Terms {
        Terms::new(case, self.subject.standing, &self.report.capabilities, task, leads, self.settings.timeout)
    }

    /// Whether the other solvers are held against this one's answer.
    fn leads(&self, case: &Case) -> bool {
        if case.depth() != Depth::Decide {
            return self.pace.is_leader;
        }
        let is_best = |expert: &Arc<dyn Solver>| expert.name() == self.report.name;
        case.is_target() && (self.settings.experts)(Task::Any, &case.problem).first().is_some_and(is_best)
    }

    /// The most telling task that the solver takes and the problem allows.
    fn task_for(&self, case: &Case) -> Result<Task, Error> {
        let tasks: &[Task] = match case.depth() {
            Depth::List => Task::ALL,
            Depth::Count => &[Task::Count, Task::Any],
            Depth::Decide if case.is_countable() => &[Task::Any, Task::Count],
            Depth::Decide => &[Task::Any],
        };
        let mut refusal = Error::Unsupported("none of its tasks is feasible on the board".to_owned());
        for &task in tasks.iter().filter(|&&task| self.report.capabilities.does(task)) {
            match self.subject.solver.supports(task, &case.problem) {
                Ok(()) => return Ok(task),
                Err(error) => refusal = error,
            }
        }
        Err(refusal)
    }

    fn refuse(&mut self, case: &Arc<Case>, terms: Terms, error: &Error) -> Flow {
        let capabilities = &self.report.capabilities;
        let lacking: Vec<&Constraint> =
            Constraint::ALL.iter().filter(|&&kind| !capabilities.honours(kind)).collect();
        if terms.duty == Duty::Required {
            let probe = Probe { check: Check::Any, setup: self.settings.setup() };
            return self.lack_answer(case, probe, terms, error.clone().into());
        } else if lacking.iter().any(|&&kind| case.problem.has(kind)) {
            let kinds: Vec<String> = lacking.iter().map(ToString::to_string).collect();
            let reason = format!("it does not honour {}", kinds.join(" or "));
            self.report.skip(
                case,
                if kinds.len() == Constraint::ALL.len() { "it takes only free boards" } else { &reason },
            );
        } else if case.problem.size() > capabilities.max_size() {
            self.report.skip(case, &format!("it takes n up to {}", capabilities.max_size()));
        } else {
            self.report.skip(case, &error.to_string());
        }
        Flow::Continue(())
    }

    /// Goes up and down the small sizes once more, with no other call in between. That shows what a
    /// solver keeps from one size to the next.
    fn revisit(&mut self) -> Flow {
        let mut earlier = self.history.clone();
        earlier.retain(|(case, _)| case.problem.is_free() && case.problem.size() <= 8);
        let started = Instant::now();
        for (case, probe) in earlier.iter().chain(earlier.iter().rev()) {
            let terms = self.terms(case, Task::List, false);
            if terms.further.is_some() && started.elapsed() > REVISIT {
                break;
            }
            self.attempt(case, *probe, terms, true)?;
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
    ) -> ControlFlow<(), (Option<Answer>, Duration)> {
        let (context, timeout) = (&self.settings.context, terms.timeout);
        let (result, time) = self.candidate.run(probe, case, context, timeout);
        context.poll()?;
        let diagnosis =
            Diagnosis { candidate: &self.candidate, context, history: &self.history, probe, timeout };
        match result {
            Ok(answer) => {
                if answer == Answer::Right {
                    self.report.pass(probe);
                }
                if answer != Answer::NotOffered && matches!(probe.check, Check::Count | Check::Any) {
                    self.opinions.extend(Opinion::new(case, probe, answer, context));
                }
                ControlFlow::Continue((Some(answer), time))
            }
            // A wrong answer on a later board matters more than the shape, so the search goes on.
            Err(fault) if fault.verdict == Verdict::WrongShape => {
                if self.report.finding.is_none() {
                    self.report.finding = Some(diagnosis.shrunk(case, fault));
                }
                if probe.check == Check::List {
                    self.report.cover(case, Check::List);
                }
                ControlFlow::Continue((None, time))
            }
            Err(fault) if fault.verdict.is_no_answer() => {
                self.lack_answer(case, probe, terms, fault).map_continue(|()| (None, time))
            }
            Err(fault) => {
                self.report.fail(diagnosis.explained(case, fault, passed_before));
                ControlFlow::Break(())
            }
        }
    }

    fn lack_answer(&mut self, case: &Arc<Case>, probe: Probe, terms: Terms, fault: Fault) -> Flow {
        let context = &self.settings.context;
        let may_give_up = fault.verdict == Verdict::GaveUp && !self.report.capabilities.does(Task::Count);
        let is_asked_for = case.is_target() && self.subject.standing != Standing::Included;
        if may_give_up && case.is_solvable(context) == Some(false) {
            self.report.skip(case, "it gave up, rightly, where there is no solution");
            self.report.attend(case);
        } else if terms.duty == Duty::Tried || may_give_up && !case.problem.is_free() && !is_asked_for {
            if matches!(fault.verdict, Verdict::Timeout | Verdict::OutOfMemory) {
                self.pace.exhaust(case);
            }
            self.report.skip(case, &fault.reason());
        } else {
            self.report.lack(case, probe, fault);
            // One hard instance says little about the next, but a larger free board is no easier.
            if case.problem.is_free() || !case.is_target() {
                return Flow::Break(());
            }
        }
        Flow::Continue(())
    }
}
