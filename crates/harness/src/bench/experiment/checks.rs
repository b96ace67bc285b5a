//! Decides whether the answers to a problem are right. Later samples must repeat them.

use std::ops::Range;
use std::time::Duration;

use queens_core::{Error, Flow, Outcome, Problem, Task};
use queens_oracle::confirm::Confirmed;
use queens_oracle::{Claim, Fault, Panel, Truth, known_count, known_solvable};
use queens_sys::text::printable;

use super::Run;
use crate::bench::job::{Kind, Reading, inconsistent};
use crate::bench::{Grounds, Workload};
use crate::gate::{Gate, Reply};

/// The steps of the oracle's search that each of many instances is worth: a tenth of a second or so.
const STEPS_IN_A_SURVEY: f64 = 3e6;

pub(super) fn truth(problem: &Problem, is_one_of_many: bool) -> Truth {
    let truth = Truth::new(problem.clone());
    if is_one_of_many { truth.within(STEPS_IN_A_SURVEY) } else { truth }
}

impl Run<'_> {
    fn is_published(&self, problem: usize) -> bool {
        let problem = &self.experiment.instances[problem].problem;
        match self.results.settings.workload.counts() {
            true => known_count(problem).is_some(),
            false => known_solvable(problem).is_some(),
        }
    }

    /// Holds the answer in `reading` against what is known without the other contenders.
    pub(super) fn check(&mut self, cell: usize, reading: &Reading) -> Result<(), Fault> {
        let (contender, problem) = (self.results.cells[cell].contender, self.results.cells[cell].problem);
        // Strategies check each other, in far less time than the oracle's search takes.
        let has_programs = self.experiment.contenders.iter().any(|contender| contender.program.is_some());
        if has_programs || self.experiment.instances[problem].problem.is_free() {
            let confirmed = self.confirm(&self.truths[problem], reading)?;
            self.results.problems[problem].searched |= confirmed == Some(Confirmed::Search);
        }
        if let Some(doubt) = &reading.amiss {
            let doubt = (self.experiment.words)(doubt, self.truths[problem].problem());
            let doubts = &mut self.results.contenders[contender].doubts;
            doubts.extend(doubts.is_empty().then_some(doubt));
        }
        match self.experiment.instances[problem].expected {
            Some(solvable) if solvable != (reading.claim.count() > 0) => Err(Fault::wrong(format!(
                "it found {}, and the manifest says there is {}",
                reading.claim,
                if solvable { "one" } else { "none" }
            ))),
            _ => Ok(()),
        }
    }

    /// Takes a number, or a "no solution", through the gate. A board has been through it in its job.
    fn confirm(&self, truth: &Truth, reading: &Reading) -> Result<Option<Confirmed>, Fault> {
        let task = match (reading.claim, reading.count) {
            (_, Some(_)) => Task::Count,
            (Claim::Solvable(false), _) => Task::Any,
            (Claim::Solvable(true), _) if truth.is_solvable(self.context) == Some(false) => {
                return Err(Fault::wrong("it says that there is a solution, but there is none"));
            }
            _ => return Ok(None),
        };
        let reply = Reply { outcome: Outcome::Exhausted, count: reading.count, amiss: reading.amiss.clone() };
        Ok(Gate::new(truth, self.context).check(task, |_| Ok(reply), &mut |_| Flow::Continue(()))?.confirmed)
    }

    /// Whether the answer of `cell` is the number of boards that it lists.
    fn rests_on_boards(&self, cell: usize) -> bool {
        match self.results.settings.workload {
            Workload::Count => {
                self.contender(cell).contract().is_some_and(|it| it.task_for(Task::Count) == Task::List)
            }
            workload => workload == Workload::List,
        }
    }

    /// A timed listing only hashes or counts its boards. Each set that may be a different one is listed
    /// again, by the quickest strategy that gave it, through the gate.
    pub(super) fn audit(&mut self, cells: Range<usize>) -> Result<(), Error> {
        let is_count = self.results.settings.workload == Workload::Count;
        let mut cells: Vec<usize> =
            cells.filter(|&cell| self.is_ok(cell) && self.rests_on_boards(cell)).collect();
        cells.sort_by(|&a, &b| self.notes[a].shortest.total_cmp(&self.notes[b].shortest));
        let limit = self.timeout().saturating_mul(10).saturating_add(Duration::from_secs(10));
        let mut sound: Vec<Claim> = Vec::new();
        for cell in cells {
            let claim = self.notes[cell].claim;
            if !sound.contains(&claim) {
                match self.perform(cell, Kind::Audit, limit)? {
                    Ok(reading) if is_count && reading.claim.count() == claim.count() => {}
                    Ok(reading) if reading.claim == claim => sound.push(claim),
                    Ok(_) => self.fail(cell, &inconsistent()),
                    Err(fault) => self.fail(cell, &fault),
                }
            }
        }
        Ok(())
    }

    /// Holds the answers against each other, and records why the one that stands is believed.
    pub(super) fn compare_answers(&mut self, problem: usize, cells: Range<usize>) {
        let cells: Vec<usize> = cells.filter(|&cell| self.is_ok(cell)).collect();
        let contenders = &self.experiment.contenders;
        let vote = |&cell: &usize| {
            (contenders[self.results.cells[cell].contender].solver.name(), self.notes[cell].claim)
        };
        let panel = Panel(cells.iter().map(vote).collect());
        let stands = |claim: Claim| panel.upholds(claim) == Some(true);

        // A manifest says only whether there is a solution, which settles a count only if there is none.
        let settles = |solvable: bool| !solvable || !self.results.settings.workload.counts();
        self.results.problems[problem].check = if self.is_published(problem) {
            Some(Grounds::Published)
        } else if self.experiment.instances[problem].expected.is_some_and(settles) {
            Some(Grounds::Manifest)
        } else if panel.has_board() {
            Some(Grounds::Witness)
        } else {
            panel.0.iter().any(|&(_, claim)| stands(claim)).then_some(Grounds::Agreement)
        };

        for (&cell, &(_, claim)) in cells.iter().zip(&panel.0) {
            let Some(rival) = panel.rival(claim).filter(|_| !stands(claim)) else { continue };
            let (name, theirs) =
                (self.results.label(self.results.cells[cells[rival]].contender), panel.0[rival].1);
            let doubt = if stands(theirs) { "" } else { "; nothing shows which is right" };
            let theirs =
                if theirs.count() == claim.count() { "other boards".to_owned() } else { theirs.to_string() };
            let details = printable(&format!("it found {claim}, and {name} found {theirs}{doubt}"));
            self.fail(cell, &Fault::wrong(details));
        }
    }
}
