//! Who is left out of every comparison: a solver that is wrong anywhere, fails, or looks its answers up.
//!
//! That follows from the stored results alone, so it holds for a file of any age.

use serde::{Deserialize, Serialize};

use crate::bench::statistics::Estimate;
use crate::bench::{Cell, Rejection, Results, Status};
use crate::lookup::Times;

/// What is held against a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Wrong,
    /// It crashed, did not compile, or wrote something that is no answer.
    Failed,
    /// It could not be started.
    Unavailable,
    /// It looks its answers up.
    #[serde(rename = "table")]
    Lookup,
}

impl Cause {
    pub(crate) fn of(status: Status) -> Option<Self> {
        match status {
            Status::Wrong => Some(Self::Wrong),
            Status::Failed => Some(Self::Failed),
            Status::Unavailable => Some(Self::Unavailable),
            _ => None,
        }
    }

    /// The status of a cell that is not run for this cause.
    pub(crate) fn status(self) -> Status {
        match self {
            Self::Wrong => Status::Wrong,
            Self::Failed => Status::Failed,
            Self::Unavailable => Status::Unavailable,
            Self::Lookup => Status::Skipped,
        }
    }
}

/// Why a strategy is left out, with every thread count and vector path.
#[derive(Clone, Debug, PartialEq)]
pub struct Exclusion<'a> {
    pub strategy: &'a str,
    /// The label of the contender that shows it.
    pub label: String,
    pub cause: Cause,
    /// The problem that shows it, in words.
    pub problem: String,
    /// It may run to several lines.
    pub detail: &'a str,
}

impl Results {
    /// One for each strategy that is left out, in the order of the contenders.
    pub fn exclusions(&self) -> Vec<Exclusion<'_>> {
        let mut by_contender: Vec<Vec<&Cell>> = vec![Vec::new(); self.contenders.len()];
        self.cells.iter().for_each(|cell| by_contender[cell.contender].push(cell));
        let mut all: Vec<Exclusion> = Vec::new();
        for (index, (contender, cells)) in self.contenders.iter().zip(&by_contender).enumerate() {
            let found = match &contender.rejection {
                Some(Rejection { cause, problem, detail }) => Some((*cause, problem.clone(), &**detail)),
                None if contender.outside => self.first_fault(cells).or_else(|| self.table(cells)),
                None => self.first_fault(cells),
            };
            let strategy = &*contender.strategy;
            if let Some((cause, problem, detail)) = found
                && all.iter().all(|known| known.strategy != strategy)
            {
                // A verification picks its own threads.
                let label =
                    if contender.rejection.is_some() { strategy.to_owned() } else { self.label(index) };
                all.push(Exclusion { strategy, label, cause, problem, detail });
            }
        }
        all
    }

    fn first_fault<'a>(&self, cells: &[&'a Cell]) -> Option<(Cause, String, &'a str)> {
        cells.iter().find_map(|cell| {
            Some((Cause::of(cell.status)?, self.problems[cell.problem].title(), cell.reason()))
        })
    }

    fn table(&self, cells: &[&Cell]) -> Option<(Cause, String, &'static str)> {
        const DETAIL: &str = "its times do not grow with n, and are too short for a search; it seems to look \
                              its answers up in a table or a cache, so time a version without one";
        let time = |cell: &&Cell| {
            let board = Some(&self.problems[cell.problem]).filter(|board| board.constraints.is_none())?;
            Some((board.size, Estimate::of(&cell.times())?.median))
        };
        let times = Times(cells.iter().filter_map(time).collect());
        let (largest, _) = times.0.last_key_value()?;
        (self.settings.workload.counts() && times.show_a_table())
            .then(|| (Cause::Lookup, format!("n = {largest}"), DETAIL))
    }
}
