//! The results on one screen: the finding, then as much of the main tables as fits.

mod fitted;
mod grid;
mod sweeps;

use std::io::{self, Write};

use queens_harness::bench::Method;

use self::fitted::{CUT_FRAME, FittedTable};
use crate::Sheet;
use crate::exclusions::MOST_NAMED;
use crate::finding::MOST_EXPLAINED;
use crate::units::{shortened, wrapped};

const LINES: usize = 40;
const COLUMNS: usize = 100;
/// Other messages do not squeeze it into fewer lines than this.
const LEAST_LINES: usize = 26;
const FINDING_LINES: usize = 10;
const NOTE_LINES: usize = 4;
const LEAST_TABLE: usize = CUT_FRAME + 3;
/// A name is not shortened to fewer columns than this.
const NAME: usize = 18;
/// The functions of a profile that are shown.
const FUNCTIONS: usize = 3;

impl Sheet<'_> {
    /// Writes at most 40 lines of 100 columns. It leaves room for its warnings and faults, and for `remarks` more lines.
    /// Only a class takes as many as it needs.
    pub fn write_overview(&self, remarks: usize, out: &mut dyn Write) -> io::Result<()> {
        if self.leaderboard.is_some() {
            return self.write_class(out);
        }
        let messages = [self.warnings.clone(), self.faults()].concat().join("\n");
        let warnings = messages.lines().map(|line| ("warning: ".len() + line.len()).div_ceil(COLUMNS));
        let lines = LINES.saturating_sub(remarks + warnings.sum::<usize>()).max(LEAST_LINES);
        let findings = self.finding_lines();
        let grid = self.grid();
        // Only the grid has stars.
        let notes = self.note_lines(grid.is_some());
        findings.iter().try_for_each(|line| writeln!(out, "{line}"))?;

        let mut room = lines - findings.len() - notes.len() - 1;
        let tables = self.fitted_tables(grid, room);
        let least = |table: &FittedTable| LEAST_TABLE.min(table.height());
        for (index, table) in tables.iter().enumerate() {
            let later = &tables[index + 1..];
            let if_later_are_whole = room.saturating_sub(later.iter().map(FittedTable::height).sum());
            let if_later_are_cut = room.saturating_sub(later.iter().map(least).sum());
            let lines = (table.firm + CUT_FRAME).clamp(if_later_are_whole, if_later_are_cut);
            if room >= least(table) {
                room -= table.write(lines.max(least(table)), out)?;
            }
        }
        writeln!(out)?;
        notes.iter().try_for_each(|line| writeln!(out, "{line}"))
    }

    fn write_class(&self, out: &mut dyn Write) -> io::Result<()> {
        self.finding_lines().iter().try_for_each(|line| writeln!(out, "{line}"))?;
        let mut tables = Vec::from_iter(self.class_tables().into_iter().map(|(_, table)| table));
        let curves = self.summary.curves().into_iter().filter(|curve| curve.contender().outside);
        tables.push(self.threads(curves.flat_map(|curve| curve.rows)));
        tables.push(self.notable_changes());
        for table in tables.iter().filter(|table| table.rows() > 0) {
            writeln!(out)?;
            table.write_text(out)?;
        }
        writeln!(out)?;
        self.note_lines(false).iter().try_for_each(|line| writeln!(out, "{line}"))
    }

    /// The first sentence, and as many more as fit whole.
    fn finding_lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for finding in self.findings() {
            let mut more = wrapped(&shortened(&finding, 4 * COLUMNS), COLUMNS - 2);
            more.iter_mut().skip(1).for_each(|line| line.insert_str(0, "  "));
            if lines.len() + more.len() > FINDING_LINES {
                break;
            }
            lines.extend(more);
        }
        lines
    }

    fn note_lines(&self, shows_stars: bool) -> Vec<String> {
        let notes = self.notes(shows_stars);
        let text = |notes: &[String]| wrapped(&notes.join(" "), COLUMNS);
        let kept = (1..=notes.len()).take_while(|&kept| text(&notes[..kept]).len() <= NOTE_LINES).count();
        let last =
            [shortened(&self.conditions(), COLUMNS), "--verbose gives every table and figure.".to_owned()];
        text(&notes[..kept]).into_iter().filter(|line| !line.is_empty()).chain(last).collect()
    }

    /// How the user's programs scale, or if none of them takes threads, the strategies.
    fn curves(&self) -> Option<FittedTable> {
        // One instance would misrepresent a set.
        if !self.summary.scores.is_empty() {
            return None;
        }
        let curves = self.summary.curves();
        let are_programs = curves.first()?.contender().outside;
        let shown = curves.iter().filter(|curve| curve.contender().outside == are_programs);
        Some(FittedTable::new(self.threads(shown.flat_map(|curve| curve.rows.iter().copied()))))
    }

    /// The tables that have something to say, for a screen with this much `room`.
    fn fitted_tables(&self, grid: Option<FittedTable>, room: usize) -> Vec<FittedTable> {
        let mut tables: Vec<FittedTable> = Vec::new();
        if self.summary.exclusions.len() > MOST_NAMED {
            tables.push(FittedTable {
                firm: 0,
                ..FittedTable::new(self.left_out(NAME, COLUMNS - 2 * (NAME + 2)))
            });
        }
        tables.push(FittedTable::new(self.changes_by_set()));
        let firm = self.changed_contenders().iter().map(Vec::len).sum();
        tables.push(FittedTable { firm, ..FittedTable::new(self.notable_changes()) });
        tables.extend(self.curves());
        match self.summary.method {
            Method::Seeds(_) if self.results.problems.len() == 1 => {
                tables.push(FittedTable::new(self.seeds()))
            }
            _ => tables.extend(grid),
        }
        if self.for_each_ranked(|contender| self.results.contenders[contender].profile.as_ref()).len()
            < MOST_EXPLAINED
        {
            tables.push(FittedTable::new(self.profiles(FUNCTIONS)));
        }
        tables.push(self.sweeps_within(room.saturating_sub(CUT_FRAME + LEAST_TABLE)));
        tables.push(FittedTable::new(self.sets()));
        tables.retain(|fitted| fitted.table.rows() > 0);
        tables
    }
}
