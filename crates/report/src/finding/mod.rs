//! What the results come to, in sentences that claim no more than the samples show.

mod changes;
mod why;

use queens_harness::bench::{Board, Level, Row, Score, Sweep, Workload};

pub(crate) use self::why::MOST_EXPLAINED;
use crate::Sheet;
use crate::units::{factor, grouped, listed, percent, time};

/// The most sweeps that get a sentence.
const MOST_SWEEPS: usize = 4;
/// The most winners on other problems that are named after the first.
const MOST_WINNERS: usize = 3;
/// A lead by this factor is mentioned even if the samples do not make it clear.
const STRIKING: f64 = 1.5;
/// A ratio below this is written as 1.00.
const EVEN: f64 = 1.005;

/// A manifest by its folder and file, which tell one set from another.
pub(crate) fn set_name(path: &str) -> &str {
    path.rmatch_indices(['/', '\\']).nth(1).map_or(path, |(slash, _)| &path[slash + 1..])
}

impl Sheet<'_> {
    /// At least one sentence, the main one first.
    pub(crate) fn findings(&self) -> Vec<String> {
        let left_out = self.on_exclusions(|_| true).map(|clauses| format!("Not ranked: {clauses}."));
        [Vec::from_iter(left_out), self.on_changes("the baseline"), self.own_findings()].concat()
    }

    /// The same without regard to faults or a baseline.
    pub(crate) fn own_findings(&self) -> Vec<String> {
        let sets = self.summary.scores.chunk_by(|a, b| a.set == b.set);
        let sweeps = self.summary.sweeps.iter().take(MOST_SWEEPS).flat_map(|sweep| self.on_sweep(sweep));
        let mut findings: Vec<String> = sweeps.chain(sets.map(|scores| self.on_set(scores))).collect();
        if !self.summary.exclusions.is_empty() && self.summary.compared().is_empty() {
            return vec!["Nothing is left to rank.".to_owned()];
        }
        if findings.is_empty() && self.summary.results.settings.seeds.is_some() {
            findings.extend(self.on_seeds());
        } else if findings.is_empty() {
            let rows = self.summary.headline();
            findings.push(self.on_problem(&rows));
            findings.extend(rows.first().and_then(|best| self.on_other_winners(best)));
            let programs: Vec<&Row> = rows.iter().copied().filter(|row| row.contender.outside).collect();
            if (2..rows.len()).contains(&programs.len()) {
                findings.push(format!("Of the plugged-in programs, {}", self.on_problem(&programs)));
            }
            // Whoever is told why their program is slow needs no word on the work of the others.
            let reasons = self.on_programs();
            findings.extend(if reasons.is_empty() { Vec::from_iter(on_work(&rows)) } else { reasons });
        }
        findings
    }

    /// Compares `rows`, which have the fastest first.
    fn on_problem(&self, rows: &[&Row]) -> String {
        let Some((best, others)) = rows.split_first() else { return "Nothing was measured.".to_owned() };
        let board = best.board.title();
        let job = match self.summary.results.settings.workload {
            Workload::List => format!("lists the solutions of {board}"),
            Workload::First if best.cell.found_nothing() => {
                format!("finds that {board} has no solution")
            }
            Workload::First => format!("finds a first solution of {board}"),
            Workload::Decide => format!("decides {board}"),
            _ => format!("counts the solutions of {board}"),
        };
        let lead = format!("{} {job} in {}", best.label, best.median().map(time).unwrap_or_default());
        let to_best = |row: &Row| self.summary.ratio(row, best);
        let is_clear = |row: &Row| to_best(row).and_then(|ratio| ratio.is_clear());
        let is_level = |row: &Row| {
            to_best(row).is_none_or(|ratio| ratio.is_clear() == Some(false) && !ratio.is_scattered())
        };
        let against = |row: &Row| match to_best(row).filter(|_| !is_level(row)) {
            None => format!("with no clear difference from {}", row.label),
            Some(ratio) if is_clear(row) == Some(false) => {
                format!(
                    "perhaps {} as fast as {}, though the samples scatter",
                    factor(ratio.value),
                    row.label
                )
            }
            Some(ratio) if is_clear(row).is_none() && ratio.value.max(1.0 / ratio.value) < EVEN => {
                format!("about as fast as {}", row.label)
            }
            Some(ratio) => format!("{} as fast as {}", factor(ratio.value), row.label),
        };
        let caveat = if others.iter().any(|row| is_clear(row).is_none()) { " (on few samples)" } else { "" };
        match others {
            [] => format!("{lead}."),
            [only] => format!("{lead}, {}{caveat}.", against(only)),
            [next, rest @ .., slowest] => {
                // Whoever plugs a program in wants to hear of that one.
                let last =
                    [slowest].into_iter().chain(rest).find(|row| row.contender.outside).unwrap_or(slowest);
                if [next, last].iter().all(|row| is_level(row)) {
                    return format!("{lead}, {} or {}{caveat}.", against(next), last.label);
                }
                format!("{lead}, {} and {}{caveat}.", against(next), against(last))
            }
        }
    }

    /// Names those that beat `best`, the winner of the headline, on other problems.
    fn on_other_winners(&self, best: &Row) -> Option<String> {
        let mut verb = "is";
        let winner = |rows: &[Row]| {
            let fastest = rows.iter().find(|row| row.fastest)?;
            let beaten = rows.iter().find(|row| row.cell.contender == best.cell.contender && !row.fastest)?;
            if let Some(ratio) = beaten.ratio.filter(|ratio| ratio.is_clear() != Some(true)) {
                (ratio.value >= STRIKING).then(|| verb = "seems to be")?;
            }
            Some(fastest.cell.contender)
        };
        let winners: Vec<Option<usize>> = self.summary.by_problem().map(winner).collect();
        let boards = self.summary.by_problem().map(|rows| rows[0].board);
        let wins: Vec<(Option<usize>, &Board)> = winners.into_iter().zip(boards).collect();
        let streaks =
            wins.chunk_by(|a, b| a.0 == b.0 && a.1.is_size() && b.1.is_size() && a.1.size < b.1.size);
        let clause = |streak: &[(Option<usize>, &Board)]| {
            let ((winner, first), (_, last)) = (streak[0], streak[streak.len() - 1]);
            let boards = if streak.len() == 1 {
                first.title()
            } else {
                format!("n = {} to {}", first.size, last.size)
            };
            Some((self.summary.results.label(winner?), boards))
        };
        let mut by_winner: Vec<(String, Vec<String>)> = Vec::new();
        for (label, boards) in streaks.filter_map(clause) {
            match by_winner.iter_mut().find(|(known, _)| *known == label) {
                Some((_, all)) => all.push(boards),
                None => by_winner.push((label, vec![boards])),
            }
        }
        let ((label, boards), others) = by_winner.split_first()?;
        let more = if others.len() > MOST_WINNERS { "; and others elsewhere" } else { "" };
        let others = others
            .iter()
            .take(MOST_WINNERS)
            .map(|(label, boards)| format!("; {label} on {}", listed(boards)));
        Some(format!(
            "But {label} {verb} the fastest on {}{}{more}.",
            listed(boards),
            String::from_iter(others)
        ))
    }

    /// Speaks of the largest problem that the most contenders answered.
    fn on_seeds(&self) -> Vec<String> {
        let rows = self.summary.headline();
        let solvers =
            || rows.iter().filter_map(|row| Some((row, row.chances?, row.chances?.expected_seconds?)));
        let Some((quickest, chances, seconds)) = solvers().min_by(|a, b| a.2.total_cmp(&b.2)) else {
            return vec!["No run found an answer.".to_owned()];
        };
        let (board, label, share) = (quickest.board.title(), &quickest.label, percent(chances.share()));
        let least = if rows.len() > 1 { ", the least of all" } else { "" };
        let mut findings = vec![format!(
            "On {board}, {label} answers in {share} of its runs. Its expected time to an answer is {}{least}.",
            time(seconds)
        )];
        let surer = solvers().filter(|(_, other, _)| other.interval.0 > chances.interval.1);
        findings.extend(
            surer.min_by(|a, b| b.1.share().total_cmp(&a.1.share()).then(a.2.total_cmp(&b.2))).map(
                |(row, chances, seconds)| {
                    format!(
                        "{} answers more often, in {}, and takes {}.",
                        row.label,
                        percent(chances.share()),
                        time(seconds)
                    )
                },
            ),
        );
        findings
    }

    fn on_sweep(&self, sweep: &Sweep) -> Vec<String> {
        let (first, last) = (&sweep.levels[0], &sweep.levels[sweep.levels.len() - 1]);
        let at = |level: &Level| {
            let bound = if level.undecided > 0 { "at least " } else { "" };
            format!("{bound}{} at {} = {}", percent(level.share()), sweep.parameter, level.value)
        };
        let lead = format!("The solvable share of {}", sweep.title());
        if sweep.levels.len() == 1 {
            return vec![format!("{lead} is {}.", at(first))];
        }
        let crosses = |pair: &&[Level]| (pair[0].share() >= 0.5) != (pair[1].share() >= 0.5);
        let crossing =
            sweep.levels.windows(2).find(crosses).filter(|pair| pair[0].undecided + pair[1].undecided == 0);
        let crossing = crossing
            .map(|pair| format!(", and passes one half between {} and {}", pair[0].value, pair[1].value));
        let peak = |contender: usize| {
            let work = |level: &Level| level.efforts.iter().find(|it| it.contender == contender)?.median_work;
            let works: Vec<f64> = sweep.levels.iter().map(work).collect::<Option<_>>()?;
            let (level, _) = sweep.levels.iter().zip(works).max_by(|a, b| a.1.total_cmp(&b.1))?;
            Some(format!(
                "The median work of {} is highest at {}.",
                self.summary.results.label(contender),
                level.value
            ))
        };
        let peak = (0..self.summary.results.contenders.len()).find_map(peak);
        let share =
            format!("{lead} goes from {} to {}{}.", at(first), at(last), crossing.unwrap_or_default());
        [share].into_iter().chain(peak).collect()
    }

    fn on_set(&self, scores: &[Score]) -> String {
        let (best, label) = (&scores[0], |score: &Score| self.summary.results.label(score.contender));
        let instances = format!(
            "{}{} instances{}",
            if best.runs > best.instances { format!("{} runs on ", best.runs) } else { String::new() },
            best.instances,
            best.set.map(|set| format!(" of {}", set_name(set))).unwrap_or_default()
        );
        if best.solved.is_empty() {
            return format!("No strategy solves any of the {instances}.");
        }
        let next = scores.get(1).filter(|next| !next.solved.is_empty());
        let next = next.map(|next| {
            format!("; next is {} with {} in {}", label(next), next.solved.len(), time(next.total()))
        });
        format!(
            "{} solves {} of the {instances} in {}{}.",
            label(best),
            best.solved.len(),
            time(best.total()),
            next.unwrap_or_default()
        )
    }
}

/// Tells searching less from searching faster, among those that count their queens.
fn on_work(rows: &[&Row]) -> Option<String> {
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
