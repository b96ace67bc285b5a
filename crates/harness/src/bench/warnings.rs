//! What makes results less than they seem. Each warning names its remedy.

use queens_sys::text::counted;

use crate::bench::statistics::quantile;
use crate::bench::{Row, Status, Summary, programs};

/// A spread, or a swing in the machine's pace, above this share is noise worth a warning.
const NOISY: f64 = 0.1;

pub fn warnings(summary: &Summary) -> Vec<String> {
    let results = summary.results;
    let measured: Vec<&Row> = summary.rows.iter().filter(|row| row.time.is_some()).collect();
    let count = |test: &dyn Fn(&Row) -> bool| measured.iter().filter(|row| test(row)).count();
    let mut warnings: Vec<String> = Vec::new();
    if !results.complete {
        warnings.push("the run was interrupted; these are the samples that it finished".to_owned());
    }
    if results.build.debug {
        warnings.push("a debug build's times say little; build with `cargo build --release`".to_owned());
    }
    let scattered = count(&|row| row.time.and_then(|time| time.spread).is_some_and(|spread| spread > NOISY));
    let unsteady = results.pace.len() >= 4
        && quantile(&results.pace, 0.75) > (1.0 + 2.0 * NOISY) * quantile(&results.pace, 0.25);
    // Runs with other seeds differ by themselves, and so do single runs of a few microseconds.
    let is_repeated = results.settings.seeds.is_none() && !results.is_survey();
    if unsteady || is_repeated && 4 * scattered > measured.len() {
        warnings.push(
            "the machine was noisy; close other programs, plug a laptop in, or raise --budget".to_owned(),
        );
    }
    let thin = count(&|row| row.cell.samples.len() < 4);
    if thin > 0 && is_repeated {
        warnings.push(format!(
            "{thin} of {} times rest on fewer than 4 samples; raise --budget or --rounds",
            measured.len()
        ));
    }
    if results.contenders.iter().any(|contender| contender.threads > results.machine.cores) {
        warnings.push(format!(
            "there were more threads than the {} cores; lower --threads",
            results.machine.cores
        ));
    }
    let mut unchecked: Vec<&Row> = measured.iter().copied().filter(|row| !row.board.is_checked()).collect();
    unchecked.dedup_by_key(|row| row.cell.problem);
    if let [first, others @ ..] = &unchecked[..] {
        let others = if others.is_empty() {
            String::new()
        } else {
            format!(" and {}", counted(others.len(), "other"))
        };
        warnings.push(format!(
            "nothing confirms the answer to {}{others}; add a second strategy that can finish, or raise --timeout",
            first.board.name
        ));
    }
    let is_lucky =
        |row: &&Row| row.contender.incomplete && !row.is_left_out && row.cell.status != Status::Unsupported;
    if let Some(row) = summary.rows.iter().find(is_lucky).filter(|_| is_repeated) {
        warnings.push(format!(
            "whether {} finds a solution is luck; give --seeds 100 to see how often",
            row.label
        ));
    }
    warnings.extend(programs::warnings(summary));
    warnings
}
