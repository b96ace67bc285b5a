//! Warnings about the user's own programs: one that has no time to compare, or that looks faulty.

use crate::bench::{Row, Status, Summary};

pub(super) fn warnings(summary: &Summary) -> Vec<String> {
    let mut warnings: Vec<String> = Vec::new();
    for (index, contender) in summary.results.contenders.iter().enumerate() {
        if contender.outside && !summary.leaves_out(index) {
            let rows: Vec<&Row> = summary.rows.iter().filter(|row| row.cell.contender == index).collect();
            warnings.extend(unmeasured(summary, &rows));
            warnings.extend(contender.doubts.iter().map(|doubt| format!("{}: {doubt}", contender.strategy)));
        }
    }
    warnings
}

/// Says why the program of these `rows` has no time, or none on the problem that the finding is about.
fn unmeasured(summary: &Summary, rows: &[&Row]) -> Option<String> {
    let has_chances = rows.iter().any(|row| row.chances.is_some());
    if !summary.results.complete || has_chances {
        return None;
    }
    if rows.iter().all(|row| row.time.is_none()) {
        let tried = rows.iter().find(|row| row.cell.status != Status::Unsupported);
        let row = tried.or(rows.first())?;
        return Some(format!("{} could not be measured at all: {}", row.label, reason(row)));
    }
    // A set is summed up as a whole.
    let compared = summary.headline().first().filter(|_| summary.scores.is_empty())?.cell.problem;
    let row = rows.iter().find(|row| row.cell.problem == compared && row.time.is_none())?;
    Some(format!("{} is not compared with the other programs: {}", row.label, reason(row)))
}

fn reason(row: &Row) -> String {
    let detail = row.cell.detail.as_deref().unwrap_or("");
    let remedy =
        if row.cell.status == Status::Timeout { "; give smaller sizes, or raise --timeout" } else { "" };
    format!("on {}, {detail}{remedy}", row.board.title())
}
