//! A table of instance files with their known answers, such as `answers.tsv`.

mod header;
mod records;

use std::io::Read;
use std::iter::Peekable;

use queens_sys::decode::decoded;

use self::header::Header;
use self::records::Records;
use crate::FirstDiagonals;
use crate::text::ReadError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ManifestRow {
    /// The instance file, relative to the manifest's folder.
    pub file: String,
    /// How many of its diagonals are excluded.
    pub first_diagonals: Option<FirstDiagonals>,
    /// Whether it has a solution, if that is known.
    pub solvable: Option<bool>,
}

/// The rows under the header that names a `file` column, each read when it is asked for. Cells are
/// separated by tabs, commas or semicolons, and columns other than `file`, `first_diagonals` and
/// `solvable` are [unused](Self::unused).
pub struct Manifest<'a> {
    header: Header,
    records: Peekable<Records<Box<dyn Read + 'a>>>,
}

impl<'a> Manifest<'a> {
    /// Reads `source` as far as its first row.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        let source: Box<dyn Read> = Box::new(decoded(source));
        let mut records = Records::new(source, header::separator);
        let header = Header::find(&mut records)?;
        let mut records = records.peekable();
        if records.peek().is_none() {
            return Err(header.place().error("the manifest lists no files"));
        }
        Ok(Self { header, records })
    }

    /// What is in it and has no effect, each as a phrase such as ``the column `seconds` ``.
    pub fn unused(&self) -> &[String] {
        &self.header.unused
    }

    /// Whether it has the column `solvable`.
    pub fn has_answers(&self) -> bool {
        self.header.has_answers()
    }
}

impl Iterator for Manifest<'_> {
    type Item = Result<ManifestRow, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.records.next()?.and_then(|record| self.header.row(&record)))
    }
}

/// Every row of the [`Manifest`] in `text`.
pub fn read_manifest(text: &str) -> Result<Vec<Result<ManifestRow, ReadError>>, ReadError> {
    Ok(Manifest::new(text.as_bytes())?.collect())
}
