//! The results on one screen: the finding, then as much of the main tables as fits.

mod grid;
mod sweeps;

use std::io::{self, Write};

use crate::exclusions::MOST_NAMED;
use crate::finding::MOST_EXPLAINED;
use crate::units::{shortened, wrapped};
use crate::{Sheet, Table};

const LINES: usize = 40;
const COLUMNS: usize = 100;
/// Other messages do not squeeze it into fewer lines than this.
const LEAST_LINES: usize = 26;
const FINDING_LINES: usize = 10;
const NOTE_LINES: usize = 4;
/// The lines around the rows of a table that is cut short: a blank one, its header, and what was left out.
const CUT_FRAME: usize = 3;
const LEAST_TABLE: usize = CUT_FRAME + 3;
/// A name is not shortened to fewer columns than this.
const NAME: usize = 18;
/// The functions of a profile that are shown.
const FUNCTIONS: usize = 3;

impl Sheet<'_> {
    /// Writes at most 40 lines of 100 columns. It leaves room for its warnings and faults, and for `remarks` more lines.
    pub fn write_overview(&self, remarks: usize, out: &mut dyn Write) -> io::Result<()> {
        let messages = [self.warnings.clone(), self.faults()].concat().join("\n");
        let warnings = messages.lines().map(|line| ("warning: ".len() + line.len()).div_ceil(COLUMNS));
        let lines = LINES.saturating_sub(remarks + warnings.sum::<usize>()).max(LEAST_LINES);
        let (findings, notes) = (self.finding_lines(), self.note_lines());
        findings.iter().try_for_each(|line| writeln!(out, "{line}"))?;

        let mut room = lines - findings.len() - notes.len() - 1;
        let parts = self.parts(room);
        let least = |part: &Part| LEAST_TABLE.min(part.height());
        for (index, part) in parts.iter().enumerate() {
            let beside = |later: &dyn Fn(&Part) -> usize| {
                room.saturating_sub(parts[index + 1..].iter().map(later).sum())
            };
            let lines = (part.firm + CUT_FRAME).clamp(beside(&Part::height), beside(&least));
            if room >= least(part) {
                room -= part.write(lines.max(least(part)), out)?;
            }
        }
        writeln!(out)?;
        notes.iter().try_for_each(|line| writeln!(out, "{line}"))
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

    fn note_lines(&self) -> Vec<String> {
        // Only the grid has stars.
        let mut notes = self.notes(self.grid().is_some());
        let job = notes.pop().unwrap_or_default();
        let text = |notes: &[String]| wrapped(&notes.join(" "), COLUMNS);
        let kept = (1..=notes.len()).take_while(|&kept| text(&notes[..kept]).len() <= NOTE_LINES).count();
        let last = [shortened(&job, COLUMNS), "--verbose gives every table and figure.".to_owned()];
        text(&notes[..kept]).into_iter().filter(|line| !line.is_empty()).chain(last).collect()
    }

    /// The tables that have something to say, for a screen with this much `room`.
    fn parts(&self, room: usize) -> Vec<Part> {
        let results = self.summary.results;
        let is_one_problem_on_seeds = results.settings.seeds.is_some() && results.problems.len() == 1;
        let has_profile = |&&contender: &&usize| results.contenders[contender].profile.is_some();
        let profiled = self.summary.compared().iter().filter(has_profile).count();
        let parts = [
            (self.summary.exclusions.len() > MOST_NAMED).then(|| self.reasons()),
            Some(Part {
                firm: self.changed_contenders().iter().map(Vec::len).sum(),
                ..Part::new(self.notable_changes())
            }),
            is_one_problem_on_seeds.then(|| Part::new(self.seeds())),
            self.grid().filter(|_| !is_one_problem_on_seeds),
            (profiled < MOST_EXPLAINED).then(|| Part::new(self.profiles(FUNCTIONS))),
            Some(self.sweeps_within(room.saturating_sub(3 + LEAST_TABLE))),
            Some(Part::new(self.sets())),
        ];
        parts.into_iter().flatten().filter(|part| !part.table.rows.is_empty()).collect()
    }

    /// Those that are left out, with as much of each reason as fits.
    fn reasons(&self) -> Part {
        let mut table = self.left_out();
        for row in &mut table.rows {
            row[1] = shortened(&row[1], NAME);
            row[2] = shortened(&row[2], COLUMNS - 2 * (NAME + 2));
        }
        Part { firm: 0, ..Part::new(table) }
    }
}

/// A table that is narrow enough for the screen.
struct Part {
    table: Table,
    /// The rows that are the last to be left out, in order.
    vital: Vec<usize>,
    /// How many rows may squeeze a later table. The rest get only the room that is left over.
    firm: usize,
    /// A line under it, such as what has been left out.
    remarks: Vec<String>,
}

impl Part {
    /// Narrows `table`: by shortening long names, then without its spare columns, then from the right.
    fn new(table: Table) -> Self {
        let mut table = table.without_empty_columns();
        let mut is_cut = false;
        while let excess @ 1.. = table.width().saturating_sub(COLUMNS) {
            let names = table.widths().into_iter().enumerate().take(table.keys());
            if let Some((column, width)) =
                names.filter(|&(_, width)| width > NAME).max_by_key(|&(_, width)| width)
            {
                let most = width.saturating_sub(excess).max(NAME).max(width / 2);
                let cells = table.rows.iter_mut().chain([&mut table.header]).map(|row| &mut row[column]);
                cells.for_each(|cell| *cell = shortened(cell, most));
                if table.widths()[column] < width {
                    continue;
                }
            }
            let column = table.spare_column();
            is_cut |= column.is_none();
            table.remove_column(column.unwrap_or(table.header.len() - 1));
        }
        Self {
            firm: table.rows.len(),
            table,
            vital: Vec::new(),
            remarks: Vec::from_iter(is_cut.then(|| "some columns are left out".to_owned())),
        }
    }

    /// Its lines when it is whole.
    fn height(&self) -> usize {
        self.table.rows.len() + 2 + self.remarks.len().min(1)
    }

    /// Writes a blank line and the table, in at most `lines`. Returns how many it took.
    fn write(&self, lines: usize, out: &mut dyn Write) -> io::Result<usize> {
        let (mut table, all) = (self.table.clone(), self.table.rows.len());
        let mut remarks = self.remarks.clone();
        if self.height() > lines {
            let others = (0..all).filter(|row| !self.vital.contains(row));
            let mut kept: Vec<usize> =
                self.vital.iter().copied().chain(others).take(lines - CUT_FRAME).collect();
            kept.sort_unstable();
            table.rows = kept.iter().map(|&row| self.table.rows[row].clone()).collect();
            remarks.push(format!("{} of {all} rows are shown", kept.len()));
        }
        writeln!(out)?;
        table.write_text(out)?;
        if !remarks.is_empty() {
            writeln!(out, "({})", shortened(&remarks.join("; "), COLUMNS - 2))?;
        }
        Ok(table.rows.len() + 2 + remarks.len().min(1))
    }
}
