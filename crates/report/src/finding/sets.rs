//! What many runs come to: on seeds, over a sweep, or on a set.

use queens_harness::bench::{Level, Score, Sweep};

use crate::Sheet;
use crate::units::{percent, set_name, time};

impl Sheet<'_> {
    /// Speaks of the largest problem that the most contenders answered.
    pub(super) fn on_seeds(&self) -> Vec<String> {
        let rows = self.summary.headline();
        let mut solvers = Vec::from_iter(
            rows.iter().filter_map(|row| Some((row, row.chances?, row.chances?.expected_seconds?))),
        );
        solvers.sort_by(|a, b| a.2.total_cmp(&b.2));
        let Some(&(quickest, chances, seconds)) = solvers.first() else {
            return vec!["No run found an answer.".to_owned()];
        };
        let mut findings = vec![format!(
            "On {}, {} answers in {} of its runs. Its expected time to an answer is {}{}.",
            quickest.board.title(),
            quickest.label,
            percent(chances.share()),
            time(seconds),
            if rows.len() > 1 { ", the least of all" } else { "" }
        )];
        let surer = solvers.iter().filter(|(_, other, _)| other.interval.0 > chances.interval.1);
        if let Some((row, chances, seconds)) = surer.min_by(|a, b| b.1.share().total_cmp(&a.1.share())) {
            let share = percent(chances.share());
            findings.push(format!(
                "{} answers more often, in {share}, and takes {}.",
                row.label,
                time(*seconds)
            ));
        }
        findings
    }

    pub(super) fn on_sweep(&self, sweep: &Sweep) -> Vec<String> {
        let at = |level: &Level| {
            let bound = if level.undecided > 0 { "at least " } else { "" };
            format!("{bound}{} at {}", percent(level.share()), sweep.place(level))
        };
        let lead = format!("The solvable share of {}", sweep.title());
        let [first, .., last] = &sweep.levels[..] else {
            return vec![format!("{lead} is {}.", at(&sweep.levels[0]))];
        };
        let between =
            |[a, b]: [&Level; 2]| format!(", and passes one half between {} and {}", a.value, b.value);
        let crossing = sweep.crossing().map(between).unwrap_or_default();
        let mut findings = vec![format!("{lead} goes from {} to {}{crossing}.", at(first), at(last))];
        findings.extend((0..self.results.contenders.len()).find_map(|it| self.on_peak(sweep, it)));
        findings
    }

    fn on_peak(&self, sweep: &Sweep, contender: usize) -> Option<String> {
        let work = |level: &Level| Some((level.value, level.effort(contender)?.median_work?));
        let works: Vec<(f64, f64)> = sweep.levels.iter().map(work).collect::<Option<_>>()?;
        let (value, _) = works.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(format!("The median work of {} is highest at {value}.", self.results.label(contender)))
    }

    pub(super) fn on_set(&self, scores: &[Score]) -> String {
        let best = &scores[0];
        let runs = if best.runs > best.instances { format!("{} runs on ", best.runs) } else { String::new() };
        let set = best.set.map(|set| format!(" of {}", set_name(set))).unwrap_or_default();
        let instances = format!("{runs}{} instances{set}", best.instances);
        if best.solved.is_empty() {
            return format!("No strategy solves any of the {instances}.");
        }
        let label = |score: &Score| self.results.label(score.contender);
        let lead = format!(
            "{} solves {} of the {instances} in {}",
            label(best),
            best.solved.len(),
            time(best.total())
        );
        match scores.get(1) {
            Some(next) if !next.solved.is_empty() => {
                format!(
                    "{lead}; next is {} with {} in {}.",
                    label(next),
                    next.solved.len(),
                    time(next.total())
                )
            }
            _ => format!("{lead}."),
        }
    }
}
