//! Takes one solver through the suite.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use queens_core::{Constraint, Error, Flow, Task};

use crate::battery::Battery;
use crate::budget::Budget;
use crate::case::{Case, Depth, Origin};
use crate::checks::{Answer, Probe};
use crate::diagnose::Diagnosis;
use crate::opinions::Claim;
use crate::suite::{FIRST_WIDE_TOTAL, LARGEST_REQUIRED};
use crate::worker::Worker;
use crate::{Check, Fault, Settings, SolverReport, Standing, Subject, Verdict};

pub(crate) struct Examination<'a> {
    subject: &'a Subject,
    settings: &'a Settings<'a>,
    worker: Worker,
    budget: Budget,
    report: SolverReport,
    claims: Vec<Claim>,
    /// The first check of each problem so far, to replay if a fault depends on earlier calls.
    history: Vec<(Arc<Case>, Probe)>,
}

impl<'a> Examination<'a> {
    /// The report, and the answers that still need a second opinion.
    pub(crate) fn take(
        subject: &'a Subject,
        budget: Budget,
        settings: &'a Settings<'a>,
        cases: &[Arc<Case>],
    ) -> (SolverReport, Vec<Claim>) {
        let worker = Worker::new(&subject.solver);
        let report = SolverReport::new(subject, cases.iter().any(|case| case.is_target()));
        let mut examination =
            Self { subject, settings, worker, budget, report, claims: Vec::new(), history: Vec::new() };
        if cases.iter().try_for_each(|case| examination.examine(case)).is_continue() {
            let _ = examination.revisit();
        }
        subject.solver.restart();
        (examination.report, examination.claims)
    }

    fn examine(&mut self, case: &Arc<Case>) -> Flow {
        self.settings.context.poll()?;
        let (capabilities, standing) = (self.report.capabilities.clone(), self.subject.standing);
        let takes_bonus = if capabilities.does(Task::Count) {
            standing != Standing::PluggedIn && case.problem.size() <= FIRST_WIDE_TOTAL
        } else {
            !capabilities.uses_own_process()
        };
        if case.origin == Origin::Bonus && !takes_bonus {
            return Flow::Continue(());
        }
        if case.problem.size() == 0 && capabilities.uses_own_process() {
            if case.is_target() {
                self.report.skip(case, "outside programs need not take it");
                self.report.attend(case);
            }
            return Flow::Continue(());
        }
        let task = match self.task_for(case) {
            Ok(task) => task,
            Err(error) => return self.refuse(case, &error),
        };
        let timeout = if self.is_required(case) {
            Ok(Budget::required(self.subject, case, self.settings))
        } else {
            self.budget.optional(self.subject, case, task, self.settings)
        };
        let timeout = match timeout {
            Ok(timeout) => timeout,
            Err(reason) => {
                self.report.skip(case, reason);
                return Flow::Continue(());
            }
        };
        // The reference lists the solutions here, so that its time is not put down to the solver.
        let is_listed = task != Task::Any && case.listing(&self.settings.context).is_some();
        let check = match task {
            Task::List if is_listed => Check::List,
            Task::List | Task::Count if case.depth() != Depth::Decide => Check::Count,
            _ => Check::Any,
        };

        let first = Probe { check, setup: self.settings.setup() };
        let started = Instant::now();
        let answer = self.attempt(case, first, timeout, false)?;
        let time = started.elapsed();
        self.budget.record(case, task, time);
        let Some(answer) = answer else { return Flow::Continue(()) };
        if answer == Answer::Right {
            self.report.cover(case, check);
        }
        self.history.push((Arc::clone(case), first));

        let battery =
            Battery { case, capabilities: &capabilities, settings: self.settings, turn: self.history.len() };
        let deadline = Instant::now() + battery.allowance();
        let (due, spare) = battery.probes(first);
        let spare = spare.into_iter().take_while(|_| Instant::now() + time <= deadline);
        for probe in due.into_iter().chain(spare) {
            if self.attempt(case, probe, timeout, probe == first)?.is_none() {
                break;
            }
        }
        Flow::Continue(())
    }

    fn is_required(&self, case: &Case) -> bool {
        match case.origin {
            Origin::Target(_) if self.subject.standing == Standing::Included => {
                case.is_small() && case.problem.size() <= LARGEST_REQUIRED
            }
            origin => matches!(origin, Origin::Target(_) | Origin::Core),
        }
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

    fn refuse(&mut self, case: &Arc<Case>, error: &Error) -> Flow {
        let capabilities = &self.report.capabilities;
        let must_take = match (self.subject.standing, case.origin) {
            (Standing::Included, _) => false,
            (Standing::PluggedIn, Origin::Core) => case.problem.is_free(),
            _ => case.is_target(),
        };
        let lacking: Vec<&Constraint> =
            Constraint::ALL.iter().filter(|&&kind| !capabilities.honours(kind)).collect();
        if must_take {
            let probe = Probe { check: Check::Any, setup: self.settings.setup() };
            return self.lack_answer(case, probe, error.clone().into());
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
        let deadline = Instant::now() + Duration::from_secs(2);
        for (case, probe) in
            earlier.iter().chain(earlier.iter().rev()).take_while(|_| Instant::now() < deadline)
        {
            self.attempt(case, *probe, Budget::required(self.subject, case, self.settings), true)?;
            self.history.push((Arc::clone(case), *probe));
        }
        Flow::Continue(())
    }

    /// Runs one check and records the result. It continues with `None` if the problem is to be left.
    fn attempt(
        &mut self,
        case: &Arc<Case>,
        probe: Probe,
        timeout: Duration,
        passed_before: bool,
    ) -> ControlFlow<(), Option<Answer>> {
        let context = &self.settings.context;
        let result = probe.run(&self.worker, case, context, timeout);
        context.poll()?;
        let diagnosis = Diagnosis { worker: &self.worker, context, history: &self.history, probe, timeout };
        match result {
            Ok(answer) => {
                if answer == Answer::Right {
                    self.report.pass(probe);
                }
                if answer != Answer::NotOffered && matches!(probe.check, Check::Count | Check::Any) {
                    self.claims.extend(Claim::new(case, probe, answer, context));
                }
                ControlFlow::Continue(Some(answer))
            }
            // A wrong answer on a later board matters more than the shape, so the search goes on.
            Err(fault) if fault.verdict == Verdict::WrongShape => {
                if self.report.finding.is_none() {
                    self.report.finding = Some(diagnosis.shrunk(case, fault));
                }
                if probe.check == Check::List {
                    self.report.cover(case, Check::List);
                }
                ControlFlow::Continue(None)
            }
            Err(fault) if fault.verdict.is_no_answer() => {
                self.lack_answer(case, probe, fault).map_continue(|()| None)
            }
            Err(fault) => {
                self.report.fail(diagnosis.explained(case, fault, passed_before));
                ControlFlow::Break(())
            }
        }
    }

    fn lack_answer(&mut self, case: &Arc<Case>, probe: Probe, fault: Fault) -> Flow {
        let context = &self.settings.context;
        let may_give_up = fault.verdict == Verdict::GaveUp && !self.report.capabilities.does(Task::Count);
        let is_asked_for = case.is_target() && self.subject.standing != Standing::Included;
        if may_give_up && case.is_solvable(context) == Some(false) {
            self.report.skip(case, "it gave up, rightly, where there is no solution");
            self.report.attend(case);
        } else if !self.is_required(case) || may_give_up && !case.problem.is_free() && !is_asked_for {
            if matches!(fault.verdict, Verdict::Timeout | Verdict::OutOfMemory) {
                self.budget.exhaust(case);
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
