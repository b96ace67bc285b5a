//! Repeats a failed check to learn what the fault depends on: chance, earlier calls, or neither.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use queens_core::internal::Instant;
use queens_core::{Context, Problem};
use queens_oracle::{Fault, Verdict};

use crate::verify::candidate::Candidate;
use crate::verify::case::Case;
use crate::verify::checks::Probe;
use crate::verify::schedule::Schedule;
use crate::verify::shrink::Shrinker;
use crate::verify::{Evidence, Finding, Note, Recurrence};

const RERUNS: usize = 12;
/// No further rerun is started after this long.
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Diagnosis<'a> {
    pub(crate) candidate: &'a Candidate,
    pub(crate) context: &'a Context,
    pub(crate) history: &'a [(Arc<Case>, Probe)],
    /// The only sizes at which the fault may be shown, if the user named some.
    pub(crate) sizes: Option<&'a BTreeSet<u32>>,
    pub(crate) schedule: &'a Schedule,
    /// The problems that have ended the range of a program.
    pub(crate) range_ends: &'a [(Problem, Fault)],
    pub(crate) probe: Probe,
    pub(crate) timeout: Duration,
}

impl Diagnosis<'_> {
    /// The finding for a fault. `passed_before` says that the very same call was right earlier.
    pub(crate) fn explained(&self, case: &Arc<Case>, fault: Fault, passed_before: bool) -> Finding {
        let plain = Finding::new(case, self.probe, fault.clone());
        if !plain.depends_on_problem {
            return plain;
        }
        let deadline = Instant::now() + PATIENCE;
        let mut reruns: Vec<Option<Fault>> = Vec::new();
        while reruns.len() < RERUNS && (reruns.is_empty() || Instant::now() < deadline) {
            let rerun = self.afresh(case, 1, self.timeout).err();
            if self.context.poll().is_break() {
                return plain;
            }
            reruns.push(rerun);
        }
        let right = reruns.iter().filter(|rerun| rerun.is_none()).count();
        let noted = |fault: Fault, recurrence: Recurrence, note: Note| {
            Finding { recurrence, ..Finding::new(case, self.probe, fault) }.noting(note)
        };
        let capabilities = &self.candidate.capabilities;
        let restarts = self.candidate.restart();

        if right == reruns.len() && restarts {
            if let Some(fault) = self.twice(|| self.afresh(case, 2, self.timeout).err()) {
                let note = Note::BetweenCalls(Evidence::SecondCallInAFreshProcess);
                return Shrinker::new(self, 2).shrink(case, fault).noting(note);
            }
            if let Some(fault) = self.twice(|| self.replay(case).err()) {
                let note = Note::BetweenCalls(Evidence::AfterOtherBoards);
                return noted(fault, Recurrence::InTheWholeRun, note);
            }
        }
        let shares_one_process = !restarts && !capabilities.uses_own_process();
        if right == 0 && passed_before && shares_one_process {
            let note = Note::BetweenCalls(Evidence::SecondCall);
            return noted(fault, Recurrence::InTheWholeRun, note);
        }
        let (right, all) =
            (right + usize::from(passed_before), reruns.len() + 1 + usize::from(passed_before));
        // Messages are not compared, since they may quote an address or a time.
        let is_unlike = |rerun: &Fault| (rerun.counts(), rerun.boards()) != (fault.counts(), fault.boards());
        if right > 0 || fault.verdict() == Verdict::WrongAnswer && reruns.iter().flatten().any(is_unlike) {
            let may_race = capabilities.uses_threads() && self.probe.setup.threads > 1
                || self.candidate.contract().is_some_and(|contract| contract.has_threads);
            return noted(fault, Recurrence::Sometimes, Note::Varies { right, all, may_race });
        }
        self.shrunk(case, fault)
    }

    pub(crate) fn may_show(&self, n: u32) -> bool {
        self.sizes.is_none_or(|sizes| sizes.contains(&n))
    }

    /// The finding for a fault that shows in every call.
    pub(crate) fn shrunk(&self, case: &Arc<Case>, fault: Fault) -> Finding {
        Shrinker::new(self, 1).shrink(case, fault)
    }

    /// Runs the check this many times in one fresh process, if the solver keeps one.
    pub(crate) fn afresh(&self, case: &Arc<Case>, calls: usize, timeout: Duration) -> Result<(), Fault> {
        self.candidate.restart();
        (0..calls).try_for_each(|_| self.candidate.run(self.probe, case, self.context, timeout).0.map(drop))
    }

    /// The fault, if two attempts give the same kind: one alone could be a race.
    fn twice(&self, attempt: impl Fn() -> Option<Fault>) -> Option<Fault> {
        let fault =
            attempt().filter(|fault| attempt().is_some_and(|again| again.verdict() == fault.verdict()));
        fault.filter(|_| self.context.poll().is_continue())
    }

    fn replay(&self, case: &Arc<Case>) -> Result<(), Fault> {
        self.candidate.restart();
        for (earlier, probe) in self.history {
            let _ = self.candidate.run(*probe, earlier, self.context, self.timeout);
        }
        self.candidate.run(self.probe, case, self.context, self.timeout).0.map(drop)
    }
}
