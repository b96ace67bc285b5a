//! One table, written for a terminal, as Markdown or as CSV. Cells stay text in all three.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::printable;

/// Columns of text, each under a title.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(crate) columns: Vec<Column>,
    /// For each row, or for none: how it has failed, in a word. A page has that beside the name of the row, since the
    /// column that says more may be out of sight.
    alerts: Vec<Option<String>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    pub(crate) title: String,
    pub(crate) cells: Vec<String>,
    pub(crate) is_right_aligned: bool,
    /// Whether it is one of the first columns, which name a row.
    is_key: bool,
    /// Its turn to go, if a narrow screen can do without it.
    pub(crate) spare: Option<u8>,
}

impl Column {
    pub(crate) fn width(&self) -> usize {
        self.cells.iter().chain([&self.title]).map(|cell| printable(cell).width()).max().unwrap_or(0)
    }
}

impl Table {
    /// A table with these column titles.
    pub fn new(titles: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let column = |title: &str| Column { title: title.to_owned(), ..Column::default() };
        Self { columns: titles.into_iter().map(|title| column(title.as_ref())).collect(), alerts: Vec::new() }
    }

    /// Aligns the column with this index to the right.
    pub fn with_numbers_in(mut self, column: usize) -> Self {
        self.columns[column].is_right_aligned = true;
        self
    }

    /// Starts a table with a row for each of the `items`.
    pub(crate) fn of<T>(items: impl IntoIterator<Item = T>) -> TableOf<T> {
        TableOf { items: items.into_iter().collect(), table: Self::default() }
    }

    /// Adds a row, with a cell for each column.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.cells.push(cell.to_string()));
    }

    /// Drops the columns in which every cell is empty.
    pub fn without_empty_columns(mut self) -> Self {
        self.columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
        self
    }

    pub(crate) fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// The width of each column, as text.
    pub(crate) fn widths(&self) -> Vec<usize> {
        self.columns.iter().map(Column::width).collect()
    }

    /// The width of the whole, as text.
    pub(crate) fn width(&self) -> usize {
        self.columns.iter().map(|column| column.width() + 2).sum::<usize>().saturating_sub(2)
    }

    /// How many of the columns that name a row stay in view: one or two.
    pub(crate) fn keys(&self) -> usize {
        self.columns.iter().filter(|column| column.is_key).count().clamp(1, 2)
    }

    /// The alert that goes into this cell, which is the last one that stays in view.
    pub(crate) fn alert_in(&self, row: usize, column: usize) -> Option<&str> {
        self.alerts.get(row).filter(|_| column + 1 == self.keys())?.as_deref()
    }

    /// Whether this row's first cell differs from the one above.
    pub(crate) fn starts_group(&self, row: usize) -> bool {
        row == 0 || self.columns[0].cells[row] != self.columns[0].cells[row - 1]
    }

    /// Writes aligned columns.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let widths = self.widths();
        for line in self.lines(printable) {
            let cells = line.iter().zip(&widths).zip(&self.columns).map(|((cell, width), column)| {
                let padding = " ".repeat(width - cell.width());
                if column.is_right_aligned {
                    format!("{padding}{cell}  ")
                } else {
                    format!("{cell}{padding}  ")
                }
            });
            writeln!(out, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }

    /// Writes a GitHub-flavoured Markdown table.
    pub fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut lines = Vec::from_iter(self.lines(|cell| markdown_text(cell.trim_end_matches(' '))));
        let rule = |column: &Column| if column.is_right_aligned { "---:" } else { "---" }.to_owned();
        lines.insert(1, self.columns.iter().map(rule).collect());
        lines.iter().try_for_each(|line| writeln!(out, "| {} |", line.join(" | ")))
    }

    /// Writes CSV that a spreadsheet opens without running any cell as a formula.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_csv_from(0, out)
    }

    /// The same without the titles, to follow rows that are already written.
    pub fn write_csv_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_csv_from(1, out)
    }

    fn write_csv_from(&self, line: usize, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        self.lines(spreadsheet_text).skip(line).try_for_each(|line| writer.write_record(line))?;
        out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
    }

    /// The titles, and then each row.
    fn lines(&self, escape: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
        let titles = self.columns.iter().map(|column| escape(&column.title)).collect();
        let row = move |row: usize| self.columns.iter().map(|column| escape(&column.cells[row])).collect();
        [titles].into_iter().chain((0..self.rows()).map(row))
    }
}

/// Builds a table a column at a time. Each `cell` gives the text for an item, or `None` to leave it blank.
pub(crate) struct TableOf<T> {
    items: Vec<T>,
    table: Table,
}

impl<T: Copy> TableOf<T> {
    pub(crate) fn text<C: Into<Option<String>>>(mut self, title: &str, cell: impl Fn(T) -> C) -> Self {
        let cells = self.items.iter().map(|&item| cell(item).into().unwrap_or_default()).collect();
        self.table.columns.push(Column { title: title.to_owned(), cells, ..Column::default() });
        self
    }

    pub(crate) fn number<C: Into<Option<String>>>(self, title: &str, cell: impl Fn(T) -> C) -> Self {
        let mut this = self.text(title, cell);
        this.table.columns.last_mut().expect("one was just added").is_right_aligned = true;
        this
    }

    /// Says that the columns so far name a row.
    pub(crate) fn keys(mut self) -> Self {
        self.table.columns.iter_mut().for_each(|column| column.is_key = true);
        self
    }

    pub(crate) fn alert(mut self, alert: impl Fn(T) -> Option<String>) -> Self {
        self.table.alerts = self.items.iter().map(|&item| alert(item)).collect();
        self
    }

    /// Says that a narrow screen can do without the last column. The lowest `turn` goes first.
    pub(crate) fn spare(mut self, turn: u8) -> Self {
        self.table.columns.last_mut().expect("it follows a column").spare = Some(turn);
        self
    }

    /// A column with nothing to say is left out.
    pub(crate) fn finish(self) -> Table {
        self.table.without_empty_columns()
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
        let mut table = Table::new(["name", "count"]).with_numbers_in(1);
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
