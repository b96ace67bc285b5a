//! A table that is narrow enough for the screen, and as short as it has to be.

use std::io::{self, Write};

use super::{COLUMNS, NAME};
use crate::Table;
use crate::units::shortened;

/// The lines around the rows of a table that is cut short: a blank one, its header, and what was left out.
pub(super) const CUT_FRAME: usize = 3;

#[derive(Clone)]
pub(super) struct FittedTable {
    pub(super) table: Table,
    /// The rows that are the last to be left out, in order.
    pub(super) vital: Vec<usize>,
    /// How many rows may squeeze a later table. The rest get only the room that is left over.
    pub(super) firm: usize,
    /// A line under it, such as what has been left out.
    pub(super) remarks: Vec<String>,
}

impl FittedTable {
    /// Narrows `table`: by shortening long names, then without its spare columns, then from the right.
    pub(super) fn new(mut table: Table) -> Self {
        let mut remarks: Vec<String> = Vec::new();
        while table.width() > COLUMNS {
            if shorten_names(&mut table) {
                continue;
            }
            let spare = table.columns.iter().enumerate().filter_map(|(at, column)| Some((column.spare?, at)));
            if let Some((_, at)) = spare.min() {
                table.columns.remove(at);
            } else {
                table.columns.pop();
                remarks = vec!["some columns are left out".to_owned()];
            }
        }
        Self { firm: table.rows(), table, vital: Vec::new(), remarks }
    }

    /// Its lines when it is whole.
    pub(super) fn height(&self) -> usize {
        self.table.rows() + 2 + self.remarks.len().min(1)
    }

    /// Writes a blank line and the table, in at most `lines`. Returns how many it took.
    pub(super) fn write(&self, lines: usize, out: &mut dyn Write) -> io::Result<usize> {
        let mut shown = self.clone();
        if self.height() > lines {
            shown.keep_rows(lines - CUT_FRAME);
        }
        writeln!(out)?;
        shown.table.write_text(out)?;
        if !shown.remarks.is_empty() {
            writeln!(out, "({})", shortened(&shown.remarks.join("; "), COLUMNS - 2))?;
        }
        Ok(shown.height())
    }

    fn keep_rows(&mut self, most: usize) {
        let all = self.table.rows();
        let others = (0..all).filter(|row| !self.vital.contains(row));
        let mut kept: Vec<usize> = self.vital.iter().copied().chain(others).take(most).collect();
        kept.sort_unstable();
        for column in &mut self.table.columns {
            column.cells = kept.iter().map(|&row| column.cells[row].clone()).collect();
        }
        self.remarks.push(format!("{} of {all} rows are shown", kept.len()));
    }
}

/// Narrows the widest of the columns that name a row, by up to half. Returns whether it could.
fn shorten_names(table: &mut Table) -> bool {
    let excess = table.width() - COLUMNS;
    let keys = table.keys();
    let long = table.columns.iter_mut().take(keys).filter(|column| column.width() > NAME);
    let Some(column) = long.max_by_key(|column| column.width()) else { return false };
    let width = column.width();
    let most = width.saturating_sub(excess).max(NAME).max(width / 2);
    column.cells.iter_mut().chain([&mut column.title]).for_each(|cell| *cell = shortened(cell, most));
    column.width() < width
}
