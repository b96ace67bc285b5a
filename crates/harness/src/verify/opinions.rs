//! Gets second opinions on the answers that are beyond the published counts and the oracle's search.

use std::collections::BTreeSet;
use std::sync::Arc;

use queens_core::{Context, Task};

use super::candidate::Candidate;
use super::case::Case;
use super::checks::{Answer, Probe};
use super::schedule::limits::LONG;
use super::{Agreement, Check, Finding, Reason, Recurrence, Settings, SolverReport, Standing, Subject};
use queens_oracle::{Claim, Fault, Panel, Verdict};

/// A second opinion, and a third to break a tie.
const MOST_EXPERTS: usize = 2;

/// An answer to a problem whose right answer is not known.
#[derive(Clone, Debug)]
pub(crate) struct Opinion {
    case: Arc<Case>,
    probe: Probe,
    claim: Claim,
}

impl Opinion {
    /// `None` if the answer could be checked on the spot.
    pub(crate) fn new(case: &Arc<Case>, probe: Probe, answer: &Answer, context: &Context) -> Option<Self> {
        let claim = match answer {
            Answer::Unconfirmed(claim) => *claim,
            // Only a valid board can be right where it is not known whether there is one.
            answer if answer.is_right() && case.is_solvable(context).is_none() => Claim::Board,
            _ => return None,
        };
        Some(Self { case: Arc::clone(case), probe, claim })
    }
}

/// Confirms or refutes each subject's `opinions`, and writes the result into its report.
pub(crate) fn settle(
    subjects: &[Subject],
    opinions: &[Vec<Opinion>],
    reports: &mut [SolverReport],
    settings: &Settings,
) -> Vec<Agreement> {
    let mut agreements: Vec<Agreement> = Vec::new();
    let mut cases: Vec<&Arc<Case>> = opinions.iter().flatten().map(|opinion| &opinion.case).collect();
    let mut distinct: BTreeSet<*const Case> = BTreeSet::new();
    cases.retain(|case| distinct.insert(Arc::as_ptr(case)));
    for case in cases {
        let all =
            opinions.iter().enumerate().flat_map(|(index, own)| own.iter().map(move |one| (index, one)));
        let own: Vec<(usize, &Opinion)> =
            all.filter(|(_, opinion)| Arc::ptr_eq(&opinion.case, case)).collect();
        let Some(check) = own.iter().map(|(_, opinion)| opinion.probe.check).min() else { continue };
        let mut panel = Panel(own.iter().map(|&(index, one)| (subjects[index].name(), one.claim)).collect());
        // A solver may have been asked a million times, and each claim is held against all the others.
        panel.0.dedup();

        let task = if check == Check::Count { Task::Count } else { Task::Any };
        let mut experts = (settings.experts)(task, case.problem());
        // The user's own solver may have taken an expert's name, and a name has one vote.
        experts.retain(|expert| subjects.iter().all(|subject| subject.name() != expert.name()));
        for expert in experts.iter().take(MOST_EXPERTS) {
            if own.iter().all(|(_, opinion)| panel.upholds(opinion.claim).is_some()) {
                break;
            }
            let (probe, timeout) =
                (Probe { check, setup: settings.setup() }, settings.timeout.unwrap_or(LONG));
            let Ok(answer) = Candidate::new(expert, None).run(probe, case, &settings.context, timeout).0
            else {
                break;
            };
            panel.0.extend(
                Opinion::new(case, probe, &answer, &settings.context).map(|one| (expert.name(), one.claim)),
            );
        }

        let mut seen: BTreeSet<usize> = BTreeSet::new();
        for &(index, &Opinion { probe, claim, .. }) in own.iter().filter(|(_, one)| one.claim != Claim::Board)
        {
            let (report, is_first) = (&mut reports[index], seen.insert(index));
            let voters =
                |agreeing: bool| panel.voters(claim, agreeing).into_iter().map(str::to_owned).collect();
            if panel.upholds(claim) == Some(true) {
                report.pass(probe);
                if is_first {
                    report.cover(case, probe.check);
                }
                if agreements.last().is_none_or(|last| last.problem != *case.problem()) {
                    let (problem, answer) = (case.problem().clone(), claim.to_string());
                    agreements.push(Agreement { problem, answer, solvers: voters(true) });
                }
            } else if let Some((rival, theirs)) = panel.rival(claim).map(|index| panel.0[index]) {
                let fault = Fault::Disputed { claim, rival: rival.to_owned(), theirs };
                let finding = Finding {
                    recurrence: Recurrence::Against(voters(false)),
                    ..Finding::new(case, probe, fault)
                };
                report
                    .finding
                    .take_if(|known| known.verdict().is_no_answer() || known.verdict() == Verdict::Partial);
                report.finding.get_or_insert(finding);
            } else if is_first {
                if case.is_target() && report.standing != Standing::Included {
                    report.lack(case, probe, Fault::Unconfirmed);
                } else {
                    report.skip(case, Reason::Fault(Fault::Unconfirmed));
                }
            }
        }
    }
    agreements
}
