//! One table, written for a terminal, as Markdown or as CSV. Cells stay text in all three.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::printable;

/// Rows of text under a header.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) header: Vec<String>,
    pub(crate) right_aligned: Vec<bool>,
    pub(crate) rows: Vec<Vec<String>>,
    /// How many of the first columns name a row.
    keys: usize,
    /// The columns that a narrow screen can do without, the first to go first.
    spare: Vec<usize>,
}

impl Table {
    /// A table with these column titles. A title that starts with `>` makes its column right-aligned.
    pub fn new(titles: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let (header, right_aligned) = titles
            .into_iter()
            .map(|title| match title.as_ref().strip_prefix('>') {
                Some(rest) => (rest.to_owned(), true),
                None => (title.as_ref().to_owned(), false),
            })
            .unzip();
        Self { header, right_aligned, rows: Vec::new(), keys: 1, spare: Vec::new() }
    }

    /// The table in which this many of the first columns name a row.
    pub(crate) fn with_keys(self, keys: usize) -> Self {
        Self { keys, ..self }
    }

    /// The table in which these `columns` go first, in this order, if it is too wide.
    pub(crate) fn with_spare(self, columns: &[usize]) -> Self {
        Self { spare: columns.to_vec(), ..self }
    }

    /// The next column that it can do without.
    pub(crate) fn spare_column(&self) -> Option<usize> {
        self.spare.first().copied()
    }

    /// Adds a row, with a cell for each column.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(cells.into_iter().map(|cell| cell.to_string()).collect());
    }

    /// Drops the columns in which every cell is empty.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.header.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.remove_column(column);
            }
        }
        self
    }

    pub(crate) fn remove_column(&mut self, column: usize) {
        self.keys -= usize::from(column < self.keys);
        self.spare.retain(|&spare| spare != column);
        self.spare.iter_mut().filter(|spare| **spare > column).for_each(|spare| *spare -= 1);
        self.header.remove(column);
        self.right_aligned.remove(column);
        self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
    }

    /// The width of each column, as text.
    pub(crate) fn widths(&self) -> Vec<usize> {
        let widest =
            |column: usize| self.lines().map(|line| printable(&line[column]).width()).max().unwrap_or(0);
        (0..self.header.len()).map(widest).collect()
    }

    /// The width of the whole, as text.
    pub(crate) fn width(&self) -> usize {
        self.widths().iter().map(|width| width + 2).sum::<usize>().saturating_sub(2)
    }

    /// How many of the columns that name a row stay in view: one or two.
    pub(crate) fn keys(&self) -> usize {
        self.keys.clamp(1, 2)
    }

    /// Whether this row's first cell differs from the one above.
    pub(crate) fn starts_group(&self, row: usize) -> bool {
        row == 0 || self.rows[row].first() != self.rows[row - 1].first()
    }

    /// Writes aligned columns.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let widths = self.widths();
        for line in self.lines() {
            let line: Vec<String> = line.iter().map(|cell| printable(cell)).collect();
            let cells = line.iter().zip(&widths).zip(&self.right_aligned).map(|((cell, width), &right)| {
                let padding = " ".repeat(width - cell.width());
                if right { format!("{padding}{cell}  ") } else { format!("{cell}{padding}  ") }
            });
            writeln!(out, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }

    /// Writes a GitHub-flavoured Markdown table.
    pub fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, line) in self.lines().enumerate() {
            let cells: Vec<String> =
                line.iter().map(|cell| markdown_text(cell.trim_end_matches(' '))).collect();
            writeln!(out, "| {} |", cells.join(" | "))?;
            if index == 0 {
                let rules: Vec<&str> =
                    self.right_aligned.iter().map(|&right| if right { "---:" } else { "---" }).collect();
                writeln!(out, "| {} |", rules.join(" | "))?;
            }
        }
        Ok(())
    }

    /// Writes CSV that a spreadsheet opens without running any cell as a formula.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for line in self.lines() {
            writer.write_record(line.iter().map(|cell| spreadsheet_text(cell)))?;
        }
        out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.header).chain(&self.rows)
    }
}

pub(crate) fn markdown_text(cell: &str) -> String {
    let mut escaped = String::new();
    for character in printable(cell).chars() {
        if r"\`*_[]<>|&~$!".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// A leading apostrophe makes a spreadsheet take the cell as text.
fn spreadsheet_text(cell: &str) -> String {
    let cell = printable(cell);
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(name: &str, write: fn(&Table, &mut dyn Write) -> io::Result<()>) -> String {
        let mut table = Table::new(["name", ">count"]);
        table.push([name, "-92"]);
        let mut out = Vec::new();
        write(&table, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn text_is_aligned_and_cannot_drive_a_terminal() {
        assert_eq!(written("a\x1b\nb", Table::write_text), "name        count\na\\u{1b}\\nb    -92\n");
    }

    #[test]
    fn markdown_cells_hold_no_markup() {
        let expected = "| name | count |\n| --- | ---: |\n| a\\|\\<b\\>\\* | -92 |\n";
        assert_eq!(written("a|<b>*", Table::write_markdown), expected);
    }

    #[test]
    fn csv_cells_are_never_formulas_and_numbers_stay_numbers() {
        for (name, cell) in [("=1+1", "'=1+1"), (" @x", "' @x"), ("-a,b", "\"'-a,b\""), ("\t=x", "\\t=x")] {
            assert_eq!(written(name, Table::write_csv), format!("name,count\n{cell},-92\n"));
        }
    }
}
