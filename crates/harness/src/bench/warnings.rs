//! What makes results less than they seem. Each warning names its remedy.

use queens_sys::text::counted;

use crate::bench::statistics::quantile;
use crate::bench::{CellSummary, Method, Status, Summary};

/// A spread, or a swing in the machine's pace, above this share is noise worth a warning.
const NOISY: f64 = 0.1;
/// Fewer samples than this give no interval.
const FEWEST_SAMPLES: usize = 4;

pub fn warnings(summary: &Summary) -> Vec<String> {
    let results = summary.results;
    let measured: Vec<&CellSummary> = summary.rows.iter().filter(|row| row.time.is_some()).collect();
    // Runs with other seeds differ by themselves, and so do single runs of a few microseconds.
    let is_repeated = summary.method == Method::Samples;
    let mut warnings: Vec<String> = Vec::new();
    if !results.complete {
        warnings.push("the run was interrupted; these are the samples that it finished".to_owned());
    }
    if results.build.debug {
        warnings.push("a debug build's times say little; build with `cargo build --release`".to_owned());
    }
    let scattered = measured.iter().filter(|row| row.time.and_then(|time| time.spread) > Some(NOISY)).count();
    let unsteady = results.pace.len() >= FEWEST_SAMPLES
        && quantile(&results.pace, 0.75) > (1.0 + 2.0 * NOISY) * quantile(&results.pace, 0.25);
    if unsteady || is_repeated && 4 * scattered > measured.len() {
        warnings.push(
            "the machine was noisy; close other programs, plug a laptop in, or raise --budget".to_owned(),
        );
    }
    let thin = measured.iter().filter(|row| row.cell.samples.len() < FEWEST_SAMPLES).count();
    if thin > 0 && is_repeated {
        warnings.push(format!(
            "{thin} of {} times rest on fewer than {FEWEST_SAMPLES} samples; raise --budget or --rounds",
            measured.len()
        ));
    }
    let cores = results.machine.cores;
    if results.contenders.iter().any(|contender| contender.threads > cores) {
        let cores = counted(cores, "core");
        warnings.push(format!(
            "there were more threads than the {cores}, so expect no gain from the rest; lower --threads"
        ));
    }
    warnings.extend(unchecked(measured));
    let is_lucky = |row: &&CellSummary| {
        row.contender.incomplete && !row.is_left_out && row.cell.status != Status::Unsupported
    };
    if is_repeated && let Some(CellSummary { label, .. }) = summary.rows.iter().find(is_lucky) {
        warnings.push(format!("whether {label} finds a solution is luck; give --seeds 100 to see how often"));
    }
    // A leaderboard says these beside each program.
    for index in summary.compared().into_iter().filter(|_| !results.settings.is_class) {
        let contender = &results.contenders[index];
        if contender.outside {
            warnings.extend(unmeasured(summary, index));
        }
        for doubt in contender.doubts.iter().map(|doubt| format!("{}: {doubt}", contender.strategy)) {
            // Each of its thread counts may have raised it.
            if !warnings.contains(&doubt) {
                warnings.push(doubt);
            }
        }
    }
    warnings
}

fn unchecked(mut rows: Vec<&CellSummary>) -> Option<String> {
    rows.retain(|row| !row.board.is_checked());
    rows.dedup_by_key(|row| row.cell.problem);
    let mut problems = rows.first()?.board.name.clone();
    if rows.len() > 1 {
        problems += &format!(" and {}", counted(rows.len() - 1, "other"));
    }
    Some(format!(
        "nothing confirms the answer to {problems}; add a second strategy that can finish, or raise --timeout"
    ))
}

/// Says why a program has no time, or none on the problem that the finding is about.
fn unmeasured(summary: &Summary, contender: usize) -> Option<String> {
    let rows = || summary.rows_of(contender);
    if !summary.results.complete || rows().any(|row| row.chances.is_some()) {
        return None;
    }
    let (row, what) = if rows().all(|row| row.time.is_none()) {
        let tried = rows().find(|row| row.cell.status != Status::Unsupported);
        (tried.or(rows().next())?, "could not be measured at all")
    } else if summary.scores.is_empty() {
        let compared = summary.headline().first()?.cell.problem;
        let row = rows().find(|row| row.cell.problem == compared && row.time.is_none())?;
        (row, "is not compared with the other programs")
    } else {
        // A set is summed up as a whole.
        return None;
    };
    let remedy =
        if row.cell.status == Status::Timeout { "; give smaller sizes, or raise --timeout" } else { "" };
    Some(format!("{} {what}: on {}, {}{remedy}", row.label, row.board.title(), row.cell.reason()))
}
