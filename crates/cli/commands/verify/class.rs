//! Takes the students of a class side by side, so that none changes the verdict of another.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use queens_core::Context;
use queens_harness::program::Program;
use queens_harness::verify::Report;
use queens_programs::{Host, Purpose, Spec, Terms};

use crate::cli::status::remark;

/// Rows keep the order of the names, but none that is finished waits longer than this for a slow one before it.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub(super) struct Class<'a> {
    pub(super) students: &'a [Spec],
    pub(super) terms: Terms,
    /// It is told the progress, and gives the number of cores.
    pub(super) context: &'a Context,
    pub(super) verify: &'a (dyn Fn(Program) -> anyhow::Result<Report> + Sync),
}

impl Class<'_> {
    /// Hands `finished` the report on each student as it comes. An error ends the work, and is returned once the
    /// reports that were made have been handed over.
    pub(super) fn mark(&self, finished: &mut dyn FnMut(Report) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let at_once = self.context.threads().min(self.students.len());
        let (machine, next) = (RwLock::new(()), AtomicUsize::new(0));
        let (sender, receiver) = mpsc::channel::<(usize, anyhow::Result<Report>)>();
        thread::scope(|scope| {
            for sender in vec![sender; at_once] {
                let (machine, next) = (&machine, &next);
                scope.spawn(move || {
                    let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    for (index, spec) in turns.map_while(|index| Some((index, self.students.get(index)?))) {
                        let report = self.report_on(spec, machine, at_once == 1);
                        let has_failed = report.is_err();
                        if sender.send((index, report)).is_err() || has_failed {
                            break;
                        }
                    }
                });
            }
            self.hand_over(receiver, finished)
        })
    }

    /// Each student has a core. One whose program has threads needs them all to show a race, and one whose time ran
    /// out while it was kept waiting is owed another try. Those get the `machine` to themselves.
    fn report_on(&self, spec: &Spec, machine: &RwLock<()>, is_alone: bool) -> anyhow::Result<Report> {
        self.context.check()?;
        let host = Host::new(Purpose::Verdicts, self.terms, self.context, remark);
        let shared = machine.read().unwrap_or_else(PoisonError::into_inner);
        let program = host.prepare(spec.clone())?;
        let has_threads = program.contract().is_some_and(|contract| contract.has_threads);
        let mut untried = Some(program);
        if let Some(program) = untried.take_if(|_| is_alone || !has_threads) {
            let report = (self.verify)(program)?;
            if is_alone || !host.was_held_up() {
                return Ok(report);
            }
        }
        drop(shared);
        let _alone = machine.write().unwrap_or_else(PoisonError::into_inner);
        match untried.filter(|_| !host.was_held_up()) {
            Some(program) => (self.verify)(program),
            None => (self.verify)(host.prepare(spec.clone())?),
        }
    }

    fn hand_over(
        &self,
        receiver: mpsc::Receiver<(usize, anyhow::Result<Report>)>,
        finished: &mut dyn FnMut(Report) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut waiting: BTreeMap<usize, (Instant, Report)> = BTreeMap::new();
        let mut is_done: Vec<bool> = vec![false; self.students.len()];
        let mut outcome: anyhow::Result<()> = Ok(());
        loop {
            let message = receiver.recv_timeout(LONGEST_WAIT / 10);
            let is_over = matches!(message, Err(RecvTimeoutError::Disconnected));
            match message {
                Ok((index, Ok(report))) => {
                    is_done[index] = true;
                    waiting.insert(index, (Instant::now(), report));
                }
                Ok((_, Err(error))) => outcome = Err(error),
                Err(_) => {}
            }
            let done = is_done.iter().filter(|&&is_done| is_done).count();
            self.context.report_progress(done as u64, is_done.len() as u64);
            let first_open = is_done.iter().position(|is_done| !is_done).unwrap_or(is_done.len());
            let is_ending = is_over || self.context.check().is_err();
            let is_due = |index: &usize, (since, _): &mut (Instant, Report)| {
                *index < first_open || is_ending || since.elapsed() >= LONGEST_WAIT
            };
            let due: Vec<usize> =
                waiting.iter_mut().filter_map(|(index, row)| is_due(index, row).then_some(*index)).collect();
            due.iter()
                .filter_map(|index| waiting.remove(index))
                .try_for_each(|(_, report)| finished(report))?;
            if is_over {
                return outcome;
            }
        }
    }
}
