//! Holds solvers against each other on problems that are beyond the tables and the reference search.

use std::collections::BTreeSet;
use std::sync::Arc;

use queens_core::{Context, Task};

use crate::budget::LONG;
use crate::case::Case;
use crate::checks::{Answer, Probe};
use crate::worker::Worker;
use crate::{
    Agreement, Check, Fault, Finding, Recurrence, Settings, SolverReport, Standing, Subject, Verdict,
};

/// A second opinion, and a third to break a tie.
const MOST_EXPERTS: usize = 2;

/// An answer to a problem whose right answer is not known.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    case: Arc<Case>,
    probe: Probe,
    /// [`Answer::Right`] stands for a valid board, which proves that the problem is solvable.
    answer: Answer,
}

impl Claim {
    /// `None` if the answer could be checked on the spot.
    pub(crate) fn new(case: &Arc<Case>, probe: Probe, answer: Answer, context: &Context) -> Option<Self> {
        let is_open = answer != Answer::Right || case.is_solvable(context).is_none();
        is_open.then(|| Self { case: Arc::clone(case), probe, answer })
    }

    fn is_solvable(&self) -> bool {
        !matches!(self.answer, Answer::Counted(0) | Answer::Decided(false))
    }

    /// Whether `other` says the same, or `None` if it says less and nothing against it.
    fn is_shared_by(&self, other: &Self) -> Option<bool> {
        match (self.answer, other.answer) {
            (Answer::Counted(own), Answer::Counted(other)) => Some(own == other),
            (Answer::Counted(1..), _) if other.is_solvable() => None,
            _ => Some(self.is_solvable() == other.is_solvable()),
        }
    }

    fn text(&self) -> String {
        match self.answer {
            Answer::Counted(count) => format!("{count} solutions"),
            Answer::Right => "a valid solution".to_owned(),
            _ if self.is_solvable() => "a solution".to_owned(),
            _ => "no solution".to_owned(),
        }
    }
}

/// Every claim on one problem, with the name of the solver that made it.
struct Panel<'a>(Vec<(&'a str, Claim)>);

impl Panel<'_> {
    fn names(&self, claim: &Claim, agreeing: bool) -> BTreeSet<&str> {
        let voters = self.0.iter().filter(|(_, other)| claim.is_shared_by(other) == Some(agreeing));
        voters.map(|&(name, _)| name).collect()
    }

    /// Whether the claim stands, or `None` if it is alone or tied.
    fn upholds(&self, name: &str, claim: &Claim) -> Option<bool> {
        let (with, against) = (self.names(claim, true), self.names(claim, false));
        let is_disproved =
            !claim.is_solvable() && self.0.iter().any(|(_, other)| other.answer == Answer::Right);
        if claim.answer == Answer::Right {
            Some(true)
        } else if is_disproved || against.contains(name) || against.len() > with.len() {
            Some(false)
        } else {
            (with.len() > against.len().max(1)).then_some(true)
        }
    }

    fn disagreement(&self, claim: &Claim) -> Option<Finding> {
        let (rival, other) = self.0.iter().find(|(_, other)| claim.is_shared_by(other) == Some(false))?;
        let message = format!("it found {}, but {rival} found {}", claim.text(), other.text());
        let rivals = self.names(claim, false).into_iter().map(str::to_owned).collect();
        let finding = Finding::new(&claim.case, claim.probe, Fault::wrong(message));
        Some(Finding { recurrence: Recurrence::Against(rivals), ..finding })
    }
}

/// Confirms or refutes each subject's `claims`, and writes the result into its report.
pub(crate) fn settle(
    cases: &[Arc<Case>],
    subjects: &[Subject],
    claims: &[Vec<Claim>],
    reports: &mut [SolverReport],
    settings: &Settings,
) -> Vec<Agreement> {
    let mut agreements: Vec<Agreement> = Vec::new();
    for case in cases {
        let mut own: Vec<(usize, &Claim)> = Vec::new();
        for (index, claims) in claims.iter().enumerate() {
            own.extend(
                claims.iter().filter(|claim| Arc::ptr_eq(&claim.case, case)).map(|claim| (index, claim)),
            );
        }
        let name = |index: usize| subjects[index].solver.name();
        let Some(check) = own.iter().map(|(_, claim)| claim.probe.check).min() else { continue };
        let mut panel = Panel(own.iter().map(|&(index, claim)| (name(index), claim.clone())).collect());

        let task = if check == Check::Count { Task::Count } else { Task::Any };
        let mut experts = (settings.experts)(task, &case.problem);
        experts.retain(|expert| subjects.iter().all(|subject| subject.solver.name() != expert.name()));
        for expert in experts.iter().take(MOST_EXPERTS) {
            if own.iter().all(|&(index, claim)| panel.upholds(name(index), claim).is_some()) {
                break;
            }
            let probe = Probe { check, setup: settings.setup() };
            let timeout = settings.timeout.unwrap_or(LONG);
            let Ok(answer) = probe.run(&Worker::new(expert), case, &settings.context, timeout) else { break };
            panel.0.push((expert.name(), Claim { case: Arc::clone(case), probe, answer }));
        }

        let mut seen: BTreeSet<usize> = BTreeSet::new();
        for &(index, claim) in own.iter().filter(|(_, claim)| claim.answer != Answer::Right) {
            let (report, is_first) = (&mut reports[index], seen.insert(index));
            if panel.upholds(name(index), claim) == Some(true) {
                report.pass(claim.probe);
                if is_first {
                    report.cover(case, claim.probe.check);
                }
                let solvers = panel.names(claim, true).into_iter().map(str::to_owned).collect();
                if agreements.last().is_none_or(|last| last.problem != case.problem) {
                    agreements.push(Agreement {
                        problem: case.problem.clone(),
                        answer: claim.text(),
                        solvers,
                    });
                }
            } else if let Some(finding) = panel.disagreement(claim) {
                report.finding = report
                    .finding
                    .take()
                    .filter(|known| !known.fault.verdict.is_no_answer())
                    .or(Some(finding));
            } else if is_first {
                let reason = "no other solver could confirm its answer";
                if case.is_target() && subjects[index].standing != Standing::Included {
                    report.lack(case, claim.probe, Fault::new(Verdict::NotChecked, reason));
                } else {
                    report.skip(case, reason);
                }
            }
        }
    }
    agreements
}
