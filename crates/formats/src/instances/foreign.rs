//! Files that are given in place of an instance by mistake: archives, notebooks and source code.

use super::line::{Line, lines};
use super::{detect, param};
use crate::text::{Place, ReadError};

/// How zip, gzip, bzip2, xz, 7z, rar and zstd start, without their bytes above 127, which decoding changes.
const ARCHIVES: [&str; 7] = ["PK\x03\x04", "\x1f\x08", "BZh", "7zXZ", "7z'\x1c", "Rar!\x1a", "(/"];

/// No title starts so.
const OPENINGS: [&str; 15] = [
    "#!",
    "#include",
    "#const ",
    "#show",
    "<?",
    "(def",
    "(declare",
    "import ",
    "include \"",
    "def ",
    "package ",
    "such that",
    "solve satisfy",
    "int:",
    "var ",
];
const OPERATORS: [&str; 10] = [" == ", "!=", " /= ", " := ", " <- ", " :: ", " += ", "&&", "/\\ ", "</"];

/// The error for `text`, if it is no text at all.
pub(crate) fn binary(text: &str) -> Option<ReadError> {
    let start: String = text.chars().take(300).filter(char::is_ascii).collect();
    if ARCHIVES.iter().any(|magic| start.starts_with(magic)) || start.contains("\0ustar") {
        return Some(Place::START.error(
            "this looks like an archive: unpack it and give the files in it, or save it as CSV if it is a spreadsheet",
        ));
    }
    Some(Place::START.after(&text[..text.find('\0')?]).error("this is not text: save it as UTF-8"))
}

/// The error for `text`, if it is a Jupyter notebook.
pub(super) fn notebook(text: &str) -> Option<ReadError> {
    let has_keys = text.contains("\"nbformat\"") || text.contains("\"cell_type\"");
    (has_keys && text.trim_start().starts_with('{')).then(|| {
        Place::START.error(
            "this looks like a notebook, not an instance: to run it as a solver, export it as a script and give that",
        )
    })
}

/// The error for each line at the start of `text` that looks like source code.
pub(super) fn code(text: &str) -> impl Iterator<Item = ReadError> {
    lines(text).take(detect::HEAD).filter(|&line| is_code(line)).map(|line| {
        line.place().error(
            "this looks like source code, not an instance: to run it as a solver, give `queens` its command with --exec",
        )
    })
}

fn is_code(line: Line) -> bool {
    let text = line.text.trim();
    // Comments, rules and the tags of PGN may hold anything.
    if text.starts_with(['%', '$', '=', '[']) || param::starts_with_known_key(text) {
        return false;
    }
    let is_statement = text.ends_with(';') && !text.ends_with(";;") && text.contains(" = ");
    OPENINGS.iter().any(|opening| text.starts_with(opening))
        || OPERATORS.iter().any(|operator| text.contains(operator))
        || is_statement
        || text.ends_with(") {")
        || has_call(text)
}

/// Whether `text` has a call such as `place(row)`. `queen(s)` is prose, and `queen(1,2)` a constraint.
fn has_call(text: &str) -> bool {
    text.split('(').zip(text.split('(').skip(1)).any(|(before, after)| {
        let name = before.rsplit(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').next();
        let arguments = after.split(')').next().unwrap_or_default();
        let is_data =
            arguments.contains(',') && arguments.chars().all(|it| it.is_ascii_digit() || ", ".contains(it));
        name.is_some_and(|name| name.starts_with(|first: char| first.is_ascii_lowercase()))
            && !is_data
            && arguments != "s"
    })
}
