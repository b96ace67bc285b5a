//! Problems from files.

use std::fmt::Display;
use std::path::Path;

use queens_core::{Error, Problem};
use queens_formats::{InstanceReader, ReadError, read_file};
use queens_sys::text::printable;

/// Every problem in an instance file, of which there is at least one. The content shows the format:
/// a grid, UVa, Kattis, CSPLib, JSON or FEN.
///
/// The error names the first fault, with its line and column. A CSPLib file that lists diagonals is
/// refused, because it does not say how many of them are excluded.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("puzzle.txt");
/// std::fs::write(&path, ".Q..\n....\n....\n....\n").unwrap();
/// let problems = queens::read_problems(&path)?;
/// assert_eq!(queens::count(&problems[0])?, 1);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn read_problems(path: impl AsRef<Path>) -> Result<Vec<Problem>, Error> {
    let path = path.as_ref();
    let bad = |error: &dyn Display| Error::BadInput(printable(&format!("{}: {error}", path.display())));
    let text = read_file(path).map_err(|error| bad(&error))?;
    let advised = |error: ReadError| {
        if error.is_about_first_diagonals() {
            bad(&format!("{error}, by converting the file to JSON with the command line"))
        } else {
            bad(&error)
        }
    };
    InstanceReader::default().read(&text).into_iter().map(|problem| problem.map_err(advised)).collect()
}
