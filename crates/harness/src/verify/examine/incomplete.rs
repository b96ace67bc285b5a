//! Examines a solver that may miss a solution. It runs on many seeds: every board that it gives must be a
//! solution, and giving up is only counted.

use std::sync::Arc;

use queens_core::internal::Instant;
use queens_core::{Flow, Task};
use queens_oracle::Fault;

use super::Examination;
use crate::verify::case::Case;
use crate::verify::checks::Probe;
use crate::verify::schedule::Terms;
use crate::verify::schedule::limits::{ESSENTIAL, TOO_MANY_FAILURES, is_tiny};
use crate::verify::{Check, Finding, Note, Reason, Recurrence, Setup, Standing};

/// Where it has never found a solution, though there is one.
#[derive(Default)]
pub(super) struct Unsolved {
    /// The small free boards on which it had too many runs.
    sizes: Vec<u32>,
    /// Its runs on constrained boards.
    constrained: u64,
}

impl Examination<'_> {
    pub(super) fn try_seeds(&mut self, case: &Arc<Case>, terms: Terms) -> Flow {
        let (problem, is_solvable) = (case.problem(), case.is_solvable(&self.settings.context));
        let planned = self.schedule.runs(case, terms, is_solvable);
        let (base, started) = (self.settings.setup(), Instant::now());
        let (mut runs, mut solved): (u64, u64) = (0, 0);
        while planned.go_on(runs, solved > 0, started.elapsed()) {
            let probe =
                Probe { check: Check::Any, setup: Setup { seed: base.seed.wrapping_add(runs), ..base } };
            let (answer, spent) = self.attempt(case, probe, terms, false)?;
            self.record(case, Task::Any, spent.time);
            let Some(answer) = answer else { return Flow::Continue(()) };
            runs += 1;
            solved += u64::from(answer.is_right());
        }

        if planned.are_telling && (solved > 0 || is_solvable == Some(true)) {
            let (gave_up, all) = self.report.gave_up.get_or_insert_default();
            *gave_up += runs - solved;
            *all += runs;
        }
        if solved == 0 && is_solvable == Some(true) && !problem.is_free() {
            self.unsolved.constrained += runs;
        } else if solved == 0
            && runs >= TOO_MANY_FAILURES
            && ESSENTIAL.contains(&problem.size())
            && problem.is_free()
        {
            self.unsolved.sizes.push(problem.size());
        }
        if solved > 0 {
            self.report.cover(case, Check::Any);
        } else if is_solvable == Some(false) {
            self.report.skip(case, Reason::RightlyGaveUp);
        } else {
            self.report.skip(case, Reason::AlwaysGaveUp);
        }
        if self.report.standing != Standing::Included {
            self.report.deal_with(case);
        }
        if solved > 0 && problem.is_free() && case.is_small() && !self.report.capabilities.uses_own_process()
        {
            self.attempt(case, Probe { check: Check::Cancel, setup: base }, terms, false)?;
        }
        Flow::Continue(())
    }

    /// One that never finds anything does not pass. One that seems to fail by chance is told how to say so.
    pub(super) fn conclude_on_giving_up(&mut self, cases: &[Arc<Case>]) {
        let (report, probe) = (&mut self.report, Probe { check: Check::Any, setup: self.settings.setup() });
        let of_the_whole_run = |fault: Fault| Finding {
            depends_on_problem: false,
            recurrence: Recurrence::InTheWholeRun,
            ..Finding::new(&cases[0], probe, fault)
        };
        let is_judged = report.standing != Standing::Included || report.targets.is_none();
        let in_vain = report.gave_up.filter(|(gave_up, runs)| gave_up == runs && is_judged);
        if let Some((_, runs)) = in_vain.filter(|_| report.failure().is_none()) {
            report.finding = Some(of_the_whole_run(Fault::NeverSolves { runs }));
        } else if self.candidate.contract().is_some() {
            let Unsolved { sizes, constrained } = &self.unsolved;
            if !sizes.is_empty() {
                report.doubt(of_the_whole_run(Fault::Unsolved {
                    sizes: sizes.clone(),
                    runs: TOO_MANY_FAILURES,
                }));
            } else if *constrained >= TOO_MANY_FAILURES && report.boards().constrained.is_empty() {
                report.doubt(of_the_whole_run(Fault::Unsolved { sizes: Vec::new(), runs: *constrained }));
            }
        }

        let capabilities = &report.capabilities;
        let Some(finding) = report.finding.as_mut().filter(|_| !capabilities.does(Task::Count)) else {
            return;
        };
        finding.is_by_chance =
            finding.recurrence == Recurrence::Sometimes && !is_tiny(finding.problem.size());
        let found_nothing = finding.fault == Fault::GaveUp
            || finding.is_by_chance && matches!(finding.fault, Fault::Missing { .. });
        if found_nothing && report.standing == Standing::PluggedIn && !capabilities.is_incomplete() {
            finding.notes.push(Note::MayBeIncomplete { is_outside: capabilities.uses_own_process() });
        }
    }
}
