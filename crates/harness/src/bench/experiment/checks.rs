//! Decides whether the answers to a problem are right. Later samples must repeat them.

use std::ops::Range;
use std::time::Duration;

use queens_core::Error;
use queens_core::internal::printable;

use super::Run;
use crate::bench::job::{INCONSISTENT, Kind};
use crate::bench::{Grounds, Workload};
use queens_oracle::{Claim, Panel, known_count, known_solvable};

impl Run<'_> {
    fn published(&self, problem: usize) -> Option<Claim> {
        let problem = &self.experiment.instances[problem].problem;
        if self.results.settings.workload.counts() {
            known_count(problem).map(|count| Claim::Count { count, digest: 0 })
        } else {
            known_solvable(problem).map(Claim::Solvable)
        }
    }

    /// Why `claim` cannot be the answer to `problem`, going by what was known beforehand.
    pub(super) fn contradiction(&self, problem: usize, claim: Claim) -> Option<String> {
        if let Some(right) = self.published(problem).filter(|right| right.count() != claim.count()) {
            return Some(format!("it found {claim}, and the published answer is {right}"));
        }
        let solvable = self.experiment.instances[problem].expected.filter(|&it| it != (claim.count() > 0))?;
        Some(format!(
            "it found {claim}, and the manifest says there is {}",
            if solvable { "one" } else { "none" }
        ))
    }

    /// Whether the answer of `cell` is the number of boards that it lists.
    fn rests_on_boards(&self, cell: usize) -> bool {
        match self.results.settings.workload {
            Workload::Count => self.solver(cell).dossier().is_some_and(|dossier| dossier.counts_by_listing),
            workload => workload == Workload::List,
        }
    }

    /// A timed listing only hashes or counts its boards. Each set that may be a different one is listed
    /// again, by the quickest strategy that gave it, and validated board by board.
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
                    Ok(_) => self.condemn(cell, INCONSISTENT),
                    Err(stop) => self.end(cell, stop),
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
        self.results.problems[problem].check = if self.published(problem).is_some() {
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
            self.condemn(cell, printable(&format!("it found {claim}, and {name} found {theirs}{doubt}")));
        }
    }
}
