//! What more threads gain.

use queens_harness::bench::statistics::Difference;
use queens_harness::bench::{Curve, Scaling};

use super::MOST_EXPLAINED;
use super::why::OVERWHELMING;
use crate::Sheet;
use crate::units::{factor, percent};

impl Sheet<'_> {
    /// How the user's programs scale, or in a run that has none, the strategies.
    pub(super) fn on_threads(&self) -> Vec<String> {
        let has_programs = self.summary.rows.iter().any(|row| row.contender.outside && row.time.is_some());
        let mut curves = self.summary.curves();
        curves.retain(|curve| curve.contender().outside || !has_programs);
        curves.truncate(MOST_EXPLAINED);
        let mut findings: Vec<String> = curves.iter().filter_map(|curve| self.on_curve(curve)).collect();
        findings.extend(curves.iter().find_map(|curve| self.on_startup(curve)));
        findings
    }

    /// Gives the thread count that gains most, of those that the machine has cores for, and the highest one.
    fn on_curve(&self, curve: &Curve) -> Option<String> {
        let (base, _) = curve.points().next()?;
        let others = || curve.points().skip(1).map(|(_, scaling)| scaling);
        let with_cores = others().filter(|it| it.threads <= self.results.machine.cores);
        let best =
            with_cores.max_by(|a, b| a.speedup.value.total_cmp(&b.speedup.value)).or(others().next())?;
        let last = others().last()?;
        let mut sentence = format!(
            "On {}, {} is {} as fast on {} threads as on {}{} ({})",
            base.board.title(),
            self.results.label_without_threads(base.cell.contender),
            factor(best.speedup.value),
            best.threads,
            best.fewest,
            if best.fewest > 1 { ", the fewest that were timed" } else { "" },
            worth(best)
        );
        if last.threads != best.threads {
            sentence +=
                &format!(", and {} on {} ({})", factor(last.speedup.value), last.threads, worth(last));
        }
        Some(sentence + ".")
    }

    fn on_startup(&self, curve: &Curve) -> Option<String> {
        let (base, _) = curve.points().next()?;
        let share = base.cell.startup_seconds? / base.median()?;
        (base.contender.whole_process && share >= OVERWHELMING).then(|| {
            let name = self.results.label_without_threads(base.cell.contender);
            format!("Most of the time of {name} is start-up, so only a larger board can show how it scales.")
        })
    }
}

/// The efficiency, and any reason to doubt the speed-up.
fn worth(scaling: Scaling) -> String {
    let doubt = match scaling.speedup.difference() {
        Difference::Clear => "",
        Difference::Unclear => ", no clear difference",
        Difference::Scattered => ", though the samples scatter",
        Difference::TooFewSamples => ", on few samples",
    };
    format!("efficiency {}{doubt}", percent(scaling.efficiency()))
}
