//! Decides whether the answers to a problem are right. Later samples must repeat them.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use queens_core::Error;
use queens_harness::published;

use super::Run;
use crate::job::{Answer, Kind};
use crate::{Check, Workload};

impl Run<'_> {
    fn published(&self, problem: usize) -> Option<u128> {
        let problem = &self.experiment.cases[problem].problem;
        if !problem.is_free() {
            None
        } else if self.results.settings.workload.counts() {
            published::total(problem.size())
        } else {
            Some(u128::from(!matches!(problem.size(), 2 | 3)))
        }
    }

    /// Why `count` cannot be the answer to `problem`, going by what was known beforehand.
    pub(super) fn contradiction(&self, problem: usize, count: u128) -> Option<String> {
        let answered = self.in_words(count);
        if let Some(right) = self.published(problem).filter(|&right| right != count) {
            return Some(format!(
                "it found {answered}, and the published answer is {}",
                self.in_words(right)
            ));
        }
        let solvable = self.experiment.cases[problem].expected.filter(|&solvable| solvable != (count > 0))?;
        Some(format!(
            "it found {answered}, and the manifest says there is {}",
            if solvable { "one" } else { "none" }
        ))
    }

    fn in_words(&self, count: u128) -> String {
        match count {
            0 => "no solution".to_owned(),
            1 if self.results.settings.workload.counts() => "1 solution".to_owned(),
            1 => "a solution".to_owned(),
            _ => format!("{count} solutions"),
        }
    }

    /// A timed listing only hashes its boards. Each different set is listed again, by the quickest
    /// strategy that gave it, and validated board by board.
    pub(super) fn audit(&mut self, cells: Range<usize>) -> Result<(), Error> {
        if self.results.settings.workload != Workload::List {
            return Ok(());
        }
        let mut cells: Vec<usize> = cells.filter(|&cell| self.is_ok(cell)).collect();
        cells.sort_by(|&a, &b| self.notes[a].shortest.total_cmp(&self.notes[b].shortest));
        let limit = self.timeout().saturating_mul(10).saturating_add(Duration::from_secs(10));
        let mut sound: Vec<Answer> = Vec::new();
        for cell in cells {
            let answer = self.notes[cell].answer;
            if !sound.contains(&answer) {
                match self.attempt(cell, Kind::Audit, limit)? {
                    Ok(reading) if reading.answer == answer => sound.push(answer),
                    Ok(_) => self.condemn(cell, "it gave different answers to the same problem"),
                    Err(stop) => self.end(cell, stop),
                }
            }
        }
        Ok(())
    }

    /// Holds the answers against each other. A valid board outweighs any number of claims that there
    /// is none; otherwise most strategies must agree, or no answer stands.
    pub(super) fn compare_answers(&mut self, problem: usize, cells: Range<usize>) {
        let cells: Vec<usize> = cells.filter(|&cell| self.is_ok(cell)).collect();
        let backers = |wanted: Option<Answer>| {
            let backing = cells.iter().filter(|&&cell| wanted.is_none_or(|it| it == self.notes[cell].answer));
            let names =
                backing.map(|&cell| &self.results.contenders[self.results.cells[cell].contender].strategy);
            names.collect::<HashSet<_>>().len()
        };
        let unanimous = cells.windows(2).all(|pair| self.notes[pair[0]].answer == self.notes[pair[1]].answer);
        let carries = |answer: Answer| {
            unanimous || (backers(Some(answer)) > 1 && 2 * backers(Some(answer)) > backers(None))
        };
        let witness = cells.iter().copied().find(|&cell| self.notes[cell].witnessed);
        let leader = witness.or_else(|| cells.iter().copied().find(|&cell| carries(self.notes[cell].answer)));

        // A manifest says only whether there is a solution, which settles a count only if there is none.
        let settles = |solvable: bool| !solvable || !self.results.settings.workload.counts();
        let check = if self.published(problem).is_some() {
            Some(Check::Published)
        } else if self.experiment.cases[problem].expected.is_some_and(settles) {
            Some(Check::Manifest)
        } else if witness.is_some() {
            Some(Check::Witness)
        } else {
            leader.filter(|&cell| backers(Some(self.notes[cell].answer)) > 1).map(|_| Check::Agreement)
        };
        self.results.problems[problem].check = check;

        for &cell in &cells {
            let answer = self.notes[cell].answer;
            let differs = |other: &usize| self.notes[*other].answer != answer;
            let rival =
                if leader.is_some() { leader.filter(differs) } else { cells.iter().copied().find(differs) };
            if let Some(rival) = rival {
                let (name, theirs) =
                    (self.results.label(self.results.cells[rival].contender), self.notes[rival].answer);
                let theirs = if theirs.count == answer.count {
                    "other boards".to_owned()
                } else {
                    self.in_words(theirs.count)
                };
                let doubt = if leader.is_some() { "" } else { "; nothing shows which is right" };
                self.condemn(
                    cell,
                    format!("it found {}, and {name} found {theirs}{doubt}", self.in_words(answer.count)),
                );
            }
        }
    }
}
