//! A table of instance files with their known answers, such as `answers.tsv`.

use crate::FirstDiagonals;
use crate::text::{Place, ReadError, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ManifestRow {
    /// The instance file, relative to the manifest's folder.
    pub file: String,
    /// How many of its diagonals are excluded.
    pub first_diagonals: Option<FirstDiagonals>,
    /// Whether it has a solution, if that is known.
    pub solvable: Option<bool>,
}

/// The rows under the header that names a `file` column. Cells are separated by tabs, commas or
/// semicolons, and columns other than `file`, `first_diagonals` and `solvable` are notes.
pub fn read_manifest(text: &str) -> Result<Vec<Result<ManifestRow, ReadError>>, ReadError> {
    let mut tables = [b'\t', b',', b';'].into_iter().map(|separator| records(text, separator));
    let found = tables.find_map(|mut records| {
        let is_header = |(_, cells): &(u64, csv::StringRecord)| column(cells, "file").is_some();
        Some((records.find(is_header)?, records))
    });
    let Some(((line, header), records)) = found else {
        return Err(Place::START.error("a manifest needs a header such as `file<TAB>solvable`"));
    };
    let columns = ["file", "first_diagonals", "solvable"].map(|name| column(&header, name));
    let rows: Vec<_> = records.map(|(line, cells)| row(line, &cells, columns)).collect();
    if rows.is_empty() {
        return Err(Place { line, column: 1 }.error("the manifest lists no files"));
    }
    Ok(rows)
}

/// The rows that are not blank, with their line numbers.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (u64, csv::StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    // A flexible reader of valid UTF-8 in memory has no way to fail.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|cells| cells.iter().any(|cell| !cell.is_empty())).filter_map(|cells| {
        // A record's position is before the empty lines that lead up to it.
        let position = cells.position()?;
        let empty = text.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n').count();
        Some((position.line() + empty as u64, cells))
    })
}

fn column(header: &csv::StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|cell| cell.replace([' ', '-'], "_").eq_ignore_ascii_case(name))
}

fn row(line: u64, cells: &csv::StringRecord, columns: [Option<usize>; 3]) -> Result<ManifestRow, ReadError> {
    let [file, first_diagonals, solvable] = columns.map(|index| {
        let place = Place { line, column: index? as u64 + 1 };
        cells.get(index?).filter(|cell| !cell.is_empty()).map(|cell| (place, cell))
    });
    let (_, file) = file.ok_or_else(|| Place { line, column: 1 }.error("this row names no file"))?;
    // pandas saves a column of whole numbers as floats once it has an empty cell.
    let [first_diagonals, solvable] = [first_diagonals, solvable]
        .map(|entry| entry.map(|(place, cell)| (place, cell.strip_suffix(".0").unwrap_or(cell))));
    let first_diagonals = first_diagonals.filter(|&(_, cell)| cell != "-").map(|(place, cell)| {
        cell.parse().map_err(|advice| place.error(format!("first_diagonals is {}: {advice}", quoted(cell))))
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
