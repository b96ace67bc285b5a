//! Who is fastest, by how much, and where.

use queens_harness::bench::statistics::{Difference, Ratio};
use queens_harness::bench::{CellSummary, SavedProblem, Workload};

use crate::Sheet;
use crate::units::{factor, grouped, listed, time};

/// The most winners on other problems that are named after the first.
const MOST_WINNERS: usize = 3;
/// A lead by this factor is mentioned even if the samples do not make it clear.
pub(crate) const STRIKING: f64 = 1.5;
/// A ratio below this is written as 1.00.
const EVEN: f64 = 1.005;

impl Sheet<'_> {
    pub(super) fn on_times(&self) -> Vec<String> {
        // A solver is no rival of its own, so it takes part with its best thread count.
        let mut rows: Vec<&CellSummary> = Vec::new();
        for row in self.summary.headline() {
            if rows.iter().all(|faster| !faster.contender.is_twin_of(row.contender)) {
                rows.push(row);
            }
        }
        let mut findings = self.on_threads();
        findings.push(self.on_problem(&rows));
        findings.extend(rows.first().and_then(|best| self.on_other_winners(best)));
        let programs: Vec<&CellSummary> = rows.iter().copied().filter(|row| row.contender.outside).collect();
        if (2..rows.len()).contains(&programs.len()) {
            findings.push(format!("Of the plugged-in programs, {}", self.on_problem(&programs)));
        }
        // Whoever is told why their program is slow needs no word on the work of the others.
        let reasons = self.on_programs();
        findings.extend(if reasons.is_empty() { Vec::from_iter(on_work(&rows)) } else { reasons });
        findings
    }

    /// Compares `rows`, which are measured and have the fastest first.
    fn on_problem(&self, rows: &[&CellSummary]) -> String {
        let Some((best, others)) = rows.split_first() else { return "Nothing was measured.".to_owned() };
        let problem = best.board.title();
        let job = match self.results.settings.workload {
            Workload::List => format!("lists the solutions of {problem}"),
            Workload::First if best.cell.found_nothing() => format!("finds that {problem} has no solution"),
            Workload::First => format!("finds a first solution of {problem}"),
            Workload::Decide => format!("decides {problem}"),
            _ => format!("counts the solutions of {problem}"),
        };
        let lead = format!("{} {job} in {}", best.label, best.median().map(time).unwrap_or_default());
        let others =
            Vec::from_iter(others.iter().filter_map(|&row| Some((row, self.summary.ratio(row, best)?))));
        let is_thin = others.iter().any(|(_, ratio)| ratio.difference() == Difference::TooFewSamples);
        let caveat = if is_thin { " (on few samples)" } else { "" };
        match &others[..] {
            [] => format!("{lead}."),
            [only] => format!("{lead}, {}{caveat}.", against(only)),
            [next, rest @ .., slowest] => {
                // Whoever plugs a program in wants to hear of that one.
                let program = [slowest].into_iter().chain(rest).find(|(row, _)| row.contender.outside);
                let last = program.unwrap_or(slowest);
                if [next, last].iter().all(|(_, ratio)| ratio.difference() == Difference::Unclear) {
                    return format!("{lead}, {} or {}{caveat}.", against(next), last.0.label);
                }
                format!("{lead}, {} and {}{caveat}.", against(next), against(last))
            }
        }
    }

    /// Names those that beat `best`, the winner of the headline, on other problems.
    fn on_other_winners(&self, best: &CellSummary) -> Option<String> {
        let mut verb = "is";
        let mut wins: Vec<(Option<usize>, &SavedProblem)> = Vec::new();
        for rows in self.summary.by_problem() {
            let win = win_over(best.cell.contender, rows);
            if win.is_some_and(|(_, is_clear)| !is_clear) {
                verb = "seems to be";
            }
            wins.push((win.map(|(winner, _)| winner), rows[0].board));
        }
        let mut by_winner: Vec<(usize, Vec<String>)> = Vec::new();
        let grows = |a: &SavedProblem, b: &SavedProblem| a.is_size() && b.is_size() && a.size < b.size;
        for streak in wins.chunk_by(|a, b| a.0 == b.0 && grows(a.1, b.1)) {
            let (winner, problems) = match *streak {
                [(Some(winner), only)] => (winner, only.title()),
                [(Some(winner), first), .., (_, last)] => {
                    (winner, format!("n = {} to {}", first.size, last.size))
                }
                _ => continue,
            };
            match by_winner.iter_mut().find(|(known, _)| *known == winner) {
                Some((_, all)) => all.push(problems),
                None => by_winner.push((winner, vec![problems])),
            }
        }
        let ((winner, problems), others) = by_winner.split_first()?;
        let mut sentence =
            format!("But {} {verb} the fastest on {}", self.results.label(*winner), listed(problems));
        for (winner, problems) in others.iter().take(MOST_WINNERS) {
            sentence += &format!("; {} on {}", self.results.label(*winner), listed(problems));
        }
        Some(sentence + if others.len() > MOST_WINNERS { "; and others elsewhere." } else { "." })
    }
}

fn against((CellSummary { label, .. }, ratio): &(&CellSummary, Ratio)) -> String {
    let times = factor(ratio.value);
    match ratio.difference() {
        Difference::Unclear => format!("with no clear difference from {label}"),
        Difference::Scattered => format!("perhaps {times} as fast as {label}, though the samples scatter"),
        Difference::TooFewSamples if ratio.value < EVEN => format!("about as fast as {label}"),
        Difference::TooFewSamples | Difference::Clear => format!("{times} as fast as {label}"),
    }
}

/// Who beats `contender` on the problem of `rows` by enough to mention, and whether the samples make it clear.
fn win_over(contender: usize, rows: &[CellSummary]) -> Option<(usize, bool)> {
    let fastest = rows.iter().find(|row| row.fastest)?;
    let own = rows.iter().find(|row| row.cell.contender == contender)?;
    let twins = rows.iter().filter(|row| row.contender.is_twin_of(own.contender) && row.time.is_some());
    let beaten = twins.min_by_key(|row| row.median().map(f64::to_bits)).unwrap_or(own);
    if beaten.fastest {
        return None;
    }
    match beaten.ratio {
        Some(ratio) if ratio.difference() != Difference::Clear => {
            (ratio.value >= STRIKING).then_some((fastest.cell.contender, false))
        }
        _ => Some((fastest.cell.contender, true)),
    }
}

/// Tells searching less from searching faster, among those that count their queens.
fn on_work(rows: &[&CellSummary]) -> Option<String> {
    let counted =
        || rows.iter().filter_map(|row| Some((&row.label, row.cell.queens_placed?, row.per_queen()?)));
    counted().nth(1)?;
    let (frugal, fewest, _) = counted().min_by_key(|&(_, placed, _)| placed)?;
    let most = counted().map(|(_, placed, _)| placed).max()?;
    let (quick, _, least) = counted().min_by(|a, b| a.2.total_cmp(&b.2))?;
    let search = if fewest == most {
        format!("each places {} queens", grouped(most))
    } else {
        format!("{frugal} places the fewest queens ({} against up to {})", grouped(fewest), grouped(most))
    };
    Some(format!(
        "Where the work is known, {search}, and {quick} takes the least time per queen ({}).",
        time(least)
    ))
}
