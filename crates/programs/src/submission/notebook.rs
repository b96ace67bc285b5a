//! A Jupyter notebook as one source file: its code cells, less what only IPython understands.

use std::fs::File;
use std::io;
use std::path::Path;

use queens_sys::decode::read_text;
use serde::Deserialize;
use serde_json::Value;

use crate::{Language, pattern};

/// Outputs may hold pictures.
const MAX_BYTES: u64 = 128 << 20;

#[derive(Deserialize)]
struct Stored {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Text,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

pub(super) struct Notebook {
    pub(super) language: Language,
    pub(super) text: String,
    /// The number of each code cell among all cells, and how many lines of the text come before it.
    pub(super) cells: Vec<(usize, usize)>,
    /// The name and the text of each file that a cell writes with `%%writefile`.
    pub(super) files: Vec<(String, String)>,
}

pub(super) fn is_notebook(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb"))
}

pub(super) fn open(path: &Path) -> io::Result<Notebook> {
    read(&read_text(File::open(path)?, MAX_BYTES)?).map_err(io::Error::other)
}

fn read(json: &str) -> Result<Notebook, String> {
    let stored: Stored = serde_json::from_str(json)
        .map_err(|error| format!("it is no notebook of version 4; save it again in Jupyter ({error})"))?;
    let named = ["/kernelspec/language", "/language_info/name"].iter();
    let name = named.filter_map(|path| stored.metadata.pointer(path)?.as_str()).find(|name| !name.is_empty());
    let name = name.unwrap_or("python");
    let language = (name.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).parse()).map_err(|_| {
        format!("its language is {name}; save its code as a script, and run that with --exec")
    })?;
    let mut notebook = Notebook { language, text: String::new(), cells: Vec::new(), files: Vec::new() };
    let mut lines = 0;
    for (number, cell) in (1..).zip(stored.cells).filter(|(_, cell)| cell.cell_type == "code") {
        let mut code = match cell.source {
            Text::Whole(text) => text,
            Text::Lines(lines) => lines.concat(),
        };
        if let Some(found) = pattern!(r"\A\s*%%(?:write)?file +(\w[\w.-]*) *\r?\n").captures(&code) {
            notebook.files.push((found[1].to_owned(), code[found.get_match().end()..].to_owned()));
        }
        code = without_magics(&code);
        notebook.cells.push((number, lines));
        lines += code.lines().count();
        notebook.text += &code;
    }
    Ok(notebook)
}

/// The code of a `cell`, with each line in its place and a line end after it.
fn without_magics(cell: &str) -> String {
    let magic = pattern!(r"\A\s*%%(\w+)").captures(cell);
    if magic.is_some_and(|magic| !["time", "timeit", "capture", "prun"].contains(&&magic[1])) {
        return String::new();
    }
    // IPython takes the indentation of the first line from them all.
    let margin = cell.lines().find(|line| !line.trim().is_empty()).map_or("", indentation);
    let cell: String =
        cell.lines().flat_map(|line| [line.strip_prefix(margin).unwrap_or(line), "\n"]).collect();
    let bare = Language::Python.code_of(&cell);
    let mut code = String::new();
    let mut depth: usize = 0;
    // Whether the line before ended in a backslash, and whether it was a magic.
    let (mut goes_on, mut was_magic) = (false, false);
    for (line, bare) in cell.lines().zip(bare.lines()) {
        // Inside brackets, `%` and `!=` may start a line of plain Python.
        let is_magic = if goes_on { was_magic } else { depth == 0 && is_for_the_notebook(bare) };
        if !is_magic {
            code += line;
            depth = (depth + bare.matches(['(', '[', '{']).count())
                .saturating_sub(bare.matches([')', ']', '}']).count());
        } else if let Some(timed) = pattern!(r"\A(\s*(?:[\w, ]+= *)?)%time +(.*)").captures(line) {
            code += &format!("{}{}", &timed[1], &timed[2]);
        } else if !goes_on && !indentation(line).is_empty() {
            code += &format!("{}pass", indentation(line));
        }
        (goes_on, was_magic) = (bare.trim_end().ends_with('\\'), is_magic);
        code.push('\n');
    }
    code
}

/// Whether a `line` of code speaks to IPython or Colab. An import from the future may only open a file, and changes
/// nothing in Python 3.
fn is_for_the_notebook(line: &str) -> bool {
    pattern!(
        r"(?x) \A\s* (?: (?:[\w,\x20]+ =\x20*)? [%!] | \? | [\w.]+\?+\s*\z
            | (?:pip3?|conda)\x20install\x20 | (?:ls|cd|pwd)(?:\x20+[^=\x20].*)?\z
            | get_ipython\(\).*\)\s*\z | from\x20+(?:__future__|google\.colab)\b | drive\.mount\(.*\)\s*\z )"
    )
    .is_match(line)
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("%matplotlib inline\n!pip install x\nlen?\nfiles = !ls", "\n\n\n\n")]
    #[case("%%time\nif a:\n    %time b = f(8)\n    %timeit f(8)", "\nif a:\n    b = f(8)\n    pass\n")]
    #[case(" ls\n !pip install a \\\n   b\n ls = 1\n get_ipython().system('x')", "\n\n\nls = 1\n\n")]
    #[case("%%bash\nls", "")]
    #[case("a = (b\n  % 2\n  != 0)\ns = '''\n%d\n'''", "a = (b\n  % 2\n  != 0)\ns = '''\n%d\n'''\n")]
    fn magics_go_and_code_stays(#[case] cell: &str, #[case] code: &str) {
        assert_eq!(without_magics(cell), code);
    }
}
