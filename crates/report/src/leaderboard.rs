//! A class: every submission with its rank, or with the reason why it has none.

use queens_harness::bench::{Cause, CellSummary, Leaderboard, Place, Status};
use queens_sys::text::counted;

use crate::finding::STRIKING;
use crate::units::{factor, listed, shortened, time};
use crate::{Sheet, Table};

/// The most columns of a program's own output that a reason quotes.
const MOST_QUOTED: usize = 120;

impl Sheet<'_> {
    /// The ranked and the others, each with a title. No row is left out and no name is cut.
    pub(crate) fn class_tables(&self) -> Vec<(&'static str, Table)> {
        let Some(Leaderboard { places, unranked }) = &self.leaderboard else { return Vec::new() };
        let against_first = |place: &Place| {
            place.is_level_with(&places[0]).then(|| factor(place.seconds / places[0].seconds))
        };
        let has_instances = places.iter().any(|place| place.instances > 0);
        let ranked = Table::of(places)
            .number("rank", |place| place.rank.to_string())
            .text("program", |place| self.results.label(place.contender))
            .keys()
            .number("n", |place| place.size.map(|size| size.to_string()))
            .number("solved", |place| has_instances.then(|| place.instances.to_string()))
            .number("time", |place| time(place.seconds))
            .number("ratio", against_first)
            .text("note", |place| self.remarks_on(place, &places[0]).join("; "))
            .finish();
        let others = Table::of(unranked.iter().copied())
            .text("not ranked", |contender| self.results.contenders[contender].strategy.clone())
            .text("reason", |contender| self.why_unranked(contender))
            .finish();
        let mut tables = vec![("Leaderboard", ranked), ("Not ranked", others)];
        tables.retain(|(_, table)| table.rows() > 0);
        tables
    }

    /// The rank of the submission that `contender` is a variant of, or why it has none.
    pub(crate) fn standing(&self, contender: usize) -> Option<Result<&Place, String>> {
        let Leaderboard { places, unranked } = self.leaderboard.as_ref()?;
        let contenders = &self.results.contenders;
        let is_same = |other: usize| contenders[other].strategy == contenders[contender].strategy;
        match places.iter().find(|place| is_same(place.contender)) {
            Some(place) => Some(Ok(place)),
            None => unranked.iter().find(|&&it| is_same(it)).map(|&it| Err(self.why_unranked(it))),
        }
    }

    /// How many have a rank, who leads, and what the searches that are not the class's own take.
    pub(crate) fn on_class(&self, Leaderboard { places, unranked }: &Leaderboard) -> Vec<String> {
        let all = counted(places.len() + unranked.len(), "submission");
        let Some(first) = places.first() else { return vec![format!("No rank was given among {all}.")] };
        let name = self.results.label(first.contender);
        let verb = if places.len() == 1 { "is" } else { "are" };
        let caveat = places.get(1).and_then(tie).map_or(String::new(), |tie| format!(", with {tie} rank 2"));
        let mut findings =
            vec![format!("Of {all}, {} {verb} ranked. {name} is first{caveat}.", places.len())];
        findings.extend(first.size.and_then(|size| self.on_references(size)));
        findings
    }

    /// The textbook searches, and the slowest and the fastest strategy.
    fn on_references(&self, size: u32) -> Option<String> {
        let rows =
            self.summary.by_problem().find(|rows| rows[0].board.is_size() && rows[0].board.size == size)?;
        let mut rows =
            Vec::from_iter(rows.iter().filter(|row| !row.contender.outside && row.ratio.is_some()));
        rows.sort_by_key(|row| row.median().map(f64::to_bits));
        let (textbooks, mut strategies): (Vec<&CellSummary>, Vec<&CellSummary>) =
            rows.into_iter().partition(|row| row.contender.textbook_of.is_some());
        if strategies.len() > 2 {
            strategies.drain(1..strategies.len() - 1);
        }
        let entry = |row: &CellSummary| Some(format!("{} takes {}", row.label, time(row.median()?)));
        let entries: Vec<String> = strategies.into_iter().chain(textbooks).filter_map(entry).collect();
        (!entries.is_empty()).then(|| format!("For reference, on n = {size} {}.", listed(&entries)))
    }

    fn remarks_on(&self, place: &Place, first: &Place) -> Vec<String> {
        let mut remarks = Vec::from_iter(tie(place).map(|tie| format!("{tie} rank {}", place.rank - 1)));
        if place.size < first.size {
            let is_larger = |row: &&CellSummary| row.board.is_size() && Some(row.board.size) > place.size;
            let larger = self.summary.rows_of(place.contender).filter(is_larger);
            remarks.extend(larger.min_by_key(|row| row.board.size).map(|row| self.obstacle(row)));
        }
        remarks.extend(self.results.contenders[place.contender].doubts.iter().map(|doubt| one_line(doubt)));
        remarks
    }

    fn why_unranked(&self, contender: usize) -> String {
        if let Some(exclusion) = self.summary.exclusion(contender) {
            let detail = one_line(exclusion.detail);
            let this = &self.results.contenders[contender];
            return if exclusion.cause == Cause::Lookup || this.cannot_run {
                detail
            } else if exclusion.label == this.strategy {
                format!("on {}, {detail}", exclusion.problem)
            } else {
                format!("{} on {}, {detail}", exclusion.label, exclusion.problem)
            };
        }
        let unfinished = || self.summary.rows_of(contender).filter(|row| row.time.is_none());
        let tried = unfinished().find(|row| row.cell.status != Status::Unsupported);
        match tried.or(unfinished().next()) {
            Some(row) => self.obstacle(row),
            None => "the run was interrupted".to_owned(),
        }
    }

    /// Why `row` has no time, though nothing is held against its program.
    fn obstacle(&self, row: &CellSummary) -> String {
        let reason = one_line(row.cell.reason());
        match row.cell.status {
            _ if row.contender.cannot_run => reason,
            Status::Unsupported => reason,
            Status::Timeout => format!("on {}, {}", row.board.title(), self.note(row)),
            _ => format!("on {}, {reason}", row.board.title()),
        }
    }
}

/// Says if noise may be all that puts `place` behind the one above.
fn tie(place: &Place) -> Option<&'static str> {
    let behind = place.behind?;
    match behind.is_clear() {
        Some(false) => Some("no clear difference from"),
        None if behind.value < STRIKING => Some("too few samples to tell it from"),
        _ => None,
    }
}

/// The first line of `detail`. If that only introduces a quotation, the line of it that says most follows: a
/// compiler names its error first, and a traceback ends with it.
fn one_line(detail: &str) -> String {
    let mut lines = detail.lines();
    let first = lines.next().unwrap_or_default();
    if !first.ends_with(':') {
        return first.to_owned();
    }
    let quoted: Vec<&str> = lines.take_while(|line| line.starts_with(' ') || line.is_empty()).collect();
    let telling = quoted.iter().find(|line| line.to_lowercase().contains("error:")).or(quoted.last());
    format!("{first} {}", shortened(telling.unwrap_or(&"").trim(), MOST_QUOTED))
}
