//! The strategies that are left out of every comparison, and why. They are named before anything else.

use queens_harness::bench::{Cause, Exclusion, SavedContender};

use crate::units::shortened;
use crate::{Sheet, Table, printable};

/// The most that the finding names.
pub(crate) const MOST_NAMED: usize = 4;

impl Sheet<'_> {
    /// What is held against each of them, in full.
    pub fn faults(&self) -> Vec<String> {
        let explain = |Exclusion { label, cause, problem, detail, .. }: &Exclusion| match cause {
            Cause::Lookup => format!("{}: {detail}", printable(label)),
            _ => format!("{}: {detail}", printable(&format!("{label} on {problem}"))),
        };
        self.summary.exclusions.iter().map(explain).collect()
    }

    /// Whether it is not among the reasons under a leaderboard.
    pub(crate) fn is_told_apart(&self, exclusion: &Exclusion) -> bool {
        let is_program = |it: &SavedContender| it.outside && it.strategy == exclusion.strategy;
        self.leaderboard.is_none() || !self.results.contenders.iter().any(is_program)
    }

    /// Names those among them that are `wanted`.
    pub(crate) fn on_exclusions(&self, wanted: impl Fn(&Exclusion) -> bool) -> Option<String> {
        let all: Vec<&Exclusion> = self.summary.exclusions.iter().filter(|it| wanted(it)).collect();
        let mut clauses: Vec<String> = all.iter().take(MOST_NAMED).map(|it| clause(it)).collect();
        if all.len() > MOST_NAMED {
            clauses.push(format!("and {} more", all.len() - MOST_NAMED));
        }
        (!all.is_empty()).then(|| clauses.join("; "))
    }

    /// A row for each, with the first line of its reason. It and the problem are cut to so many columns.
    pub(crate) fn left_out(&self, problem: usize, reason: usize) -> Table {
        Table::of(self.summary.exclusions.iter().filter(|it| self.is_told_apart(it)))
            .text("not ranked", |it| it.label.clone())
            .text("on", |it| {
                shortened(if it.cause == Cause::Lookup { "every board" } else { &it.problem }, problem)
            })
            .text("reason", |it| Some(shortened(it.detail.lines().next()?, reason)))
            .finish()
    }
}

fn clause(Exclusion { label, cause, problem, .. }: &Exclusion) -> String {
    match cause {
        Cause::Wrong => format!("{label} gives a wrong answer on {problem}"),
        Cause::Failed => format!("{label} fails on {problem}"),
        Cause::Unavailable => format!("{label} cannot be started"),
        Cause::Lookup => format!("{label} looks its answers up"),
    }
}
