//! The header of a manifest, and what it makes of the cells below it.

use std::path::Path;

use super::ManifestRow;
use super::records::Record;
use crate::instances::claim::{self, Claim};
use crate::instances::foreign;
use crate::limits::MAX_ROW_BYTES;
use crate::text::{Place, ReadError, quoted};

const SEPARATORS: [u8; 3] = [b'\t', b',', b';'];
const FILE: &str = "file";
const COLUMNS: [&str; 3] = [FILE, "first_diagonals", "solvable"];

/// The separator with which one of `lines` has a cell `file`, or failing that, nearly has.
pub(super) fn separator(lines: &mut dyn Iterator<Item = Vec<u8>>) -> u8 {
    let mut guess = None;
    for line in lines.filter(|line| line.iter().any(u8::is_ascii_alphabetic)) {
        for separator in SEPARATORS {
            let cells = Record::split(&line, separator).cells;
            if cells.iter().any(|cell| is(cell, FILE)) {
                return separator;
            }
            guess = guess.or(cells.iter().any(|cell| resembles(cell, FILE)).then_some(separator));
        }
    }
    guess.unwrap_or(SEPARATORS[0])
}

fn is(cell: &str, name: &str) -> bool {
    cell.replace([' ', '-'], "_").eq_ignore_ascii_case(name)
}

fn letters(text: &str) -> String {
    text.replace(|one: char| !one.is_alphanumeric(), "").to_lowercase()
}

/// Whether `cell` is `name` but for punctuation and one slip: a letter more, fewer or wrong, or two
/// swapped. A long name may have two slips.
fn resembles(cell: &str, name: &str) -> bool {
    cell.len() <= 4 * name.len()
        && strsim::osa_distance(&letters(cell), &letters(name)) <= 1 + name.len() / 12
}

fn is_file(name: &str) -> bool {
    let extension = Path::new(name).extension().and_then(|extension| extension.to_str());
    !name.contains(' ') && extension.is_some_and(|text| text.starts_with(char::is_alphabetic))
}

pub(super) struct Header {
    place: Place,
    /// Where each of [`COLUMNS`] is.
    columns: [Option<usize>; 3],
    /// The number of columns, up to the last that has a name.
    width: usize,
    /// The other columns, and the titles that give a size.
    pub(super) unused: Vec<String>,
}

impl Header {
    /// Takes the header from `records`, with the titles above it.
    pub(super) fn find(records: impl Iterator<Item = Result<Record, ReadError>>) -> Result<Self, ReadError> {
        let (mut above, mut bytes): (Vec<Record>, usize) = (Vec::new(), 0);
        for record in records {
            let record = record?;
            record.cells.iter().find_map(|cell| foreign::binary(cell)).map_or(Ok(()), Err)?;
            if record.cells.iter().any(|cell| is(cell, FILE)) {
                let mut header = Self::new(&record)?;
                above.iter().try_for_each(|title| header.admit(title))?;
                return Ok(header);
            }
            bytes += record.cells.iter().map(|cell| cell.len() + 1).sum::<usize>();
            above.push(record);
            if bytes > MAX_ROW_BYTES {
                break;
            }
        }
        let nearly = above.iter().find(|record| record.cells.iter().any(|cell| resembles(cell, FILE)));
        let slip = nearly.and_then(|record| Self::new(record).err());
        Err(slip
            .unwrap_or_else(|| Place::START.error("a manifest needs a header such as `file<TAB>solvable`")))
    }

    fn new(record: &Record) -> Result<Self, ReadError> {
        let mut columns = [None; 3];
        // Such as `is_solvable` or `first_diags`, if the real column is not there.
        let stands_in = |cell: &str, name: &str| {
            name != FILE
                && letters(cell).contains(&letters(name)[..8])
                && !record.cells.iter().any(|cell| is(cell, name))
        };
        for (index, cell) in record.cells.iter().enumerate() {
            let refuse = |message: String| Err(record.place(index).error(message));
            for (name, column) in COLUMNS.into_iter().zip(&mut columns) {
                if is(cell, name) {
                    if column.replace(index).is_some() {
                        return refuse(format!("the column `{name}` is given twice: remove or rename one"));
                    }
                } else if cell.split(SEPARATORS.map(char::from)).any(|part| is(part.trim(), name)) {
                    return refuse(format!("`{name}` is not a column of its own: use one kind of separator"));
                } else if resembles(cell, name) || stands_in(cell, name) {
                    let cell = quoted(cell);
                    return refuse(format!(
                        "unknown column {cell}: did you mean `{name}`? If it is a note, name it otherwise"
                    ));
                }
            }
        }
        let width = record.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let name = |index: usize| match record.cells[index].as_str() {
            "" => format!("column {}", index + 1),
            cell => format!("the column {}", quoted(cell)),
        };
        let unused = (0..width).filter(|&index| !columns.contains(&Some(index))).map(name).collect();
        Ok(Self { place: record.place(0), columns, width, unused })
    }

    /// Passes over a `title`, unless it is a row or could be a constraint.
    fn admit(&mut self, title: &Record) -> Result<(), ReadError> {
        let refuse = |message: &str| Err(title.place(0).error(message));
        if self.takes_for_row(title) {
            return refuse("this row stands above the header: move it below");
        }
        let text = title.cells.join(", ");
        let text = text.trim_matches([',', ' ']);
        match claim::without_board(text) {
            Some(Claim::Constraint) => {
                return refuse(&format!(
                    "{} could be a constraint, which is not read from a title: put it in the instance files or \
                     in a column `first_diagonals`, or reword it",
                    quoted(text)
                ));
            }
            Some(Claim::Size(_)) => self.unused.push(format!("the size in the title {}", quoted(text))),
            None => {}
        }
        Ok(())
    }

    pub(super) fn has_answers(&self) -> bool {
        self.columns[2].is_some()
    }

    pub(super) fn place(&self) -> Place {
        self.place
    }

    /// Whether `record` lists a file, as happens above the header when a manifest is sorted.
    fn takes_for_row(&self, record: &Record) -> bool {
        self.row(record).is_ok_and(|row| row.solvable.is_some() || is_file(&row.file))
    }

    pub(super) fn row(&self, record: &Record) -> Result<ManifestRow, ReadError> {
        let filled = |index: usize| {
            let cell = record.cells.get(index).filter(|cell| !cell.is_empty())?;
            Some((record.place(index), cell.as_str()))
        };
        if let Some((place, cell)) = (self.width..record.cells.len()).find_map(filled) {
            let cell = quoted(cell);
            return Err(place.error(format!(
                "{cell} is beyond the header's last column: name its column, \
                 or quote a cell that holds a separator"
            )));
        }
        // A note may name a file on a later line, unless that stands where the files do.
        let column = self.columns[0].unwrap_or(0);
        let has_row = |(index, cell): (usize, &String)| {
            let mut fields =
                cell.lines().skip(1).flat_map(|line| line.split(SEPARATORS.map(char::from)).enumerate());
            fields.any(|(at, field)| (at == column || index == column) && is_file(field))
        };
        if let Some(index) = record.cells.iter().enumerate().position(has_row) {
            return Err(record.place(index).error("the quote that opens this cell takes in the next row"));
        }
        let [file, first_diagonals, solvable] = self.columns.map(|index| filled(index?));
        let (_, file) = file.ok_or_else(|| record.place(0).error("this row names no file"))?;
        // pandas saves a column of whole numbers as floats once it has an empty cell.
        let [first_diagonals, solvable] = [first_diagonals, solvable]
            .map(|entry| entry.map(|(place, cell)| (place, cell.strip_suffix(".0").unwrap_or(cell))));
        let first_diagonals = first_diagonals.filter(|&(_, cell)| cell != "-").map(|(place, cell)| {
            cell.parse()
                .map_err(|advice| place.error(format!("first_diagonals is {}: {advice}", quoted(cell))))
        });
        let solvable = solvable.map(|(place, cell)| match cell.to_ascii_lowercase().as_str() {
            "1" | "true" | "yes" | "sat" => Ok(true),
            "0" | "false" | "no" | "unsat" => Ok(false),
            _ => Err(place.error(format!("solvable is {}: give 1, 0, or nothing if unknown", quoted(cell)))),
        });
        Ok(ManifestRow {
            file: file.to_owned(),
            first_diagonals: first_diagonals.transpose()?,
            solvable: solvable.transpose()?,
        })
    }
}
