//! Short, distinct names for outside programs. The same options always give the same names.

use std::collections::HashSet;
use std::path::Path;

use queens_sys::text::clipped;

/// The most characters of a command that go into its name.
const LENGTH: usize = 40;

/// A program is not named after one of these strategies unless a list of solvers says so. Later
/// strategies do not join them, or a program that has such a name today would lose it.
const SPARED: [&str; 9] =
    ["naive", "marking", "bitmask", "dlx", "join", "simd", "bitcover", "formula", "repair"];

/// The names that are taken.
#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// Takes `name`, if it is free.
    pub(super) fn reserve(&mut self, name: &str) -> bool {
        self.0.insert(name.to_owned())
    }

    /// The first that is free of `short`, `full`, and `full` with `#2`, `#3` and so on after it.
    pub(super) fn choose(&mut self, short: Option<&str>, full: &str) -> String {
        if let Some(name) =
            short.into_iter().chain([full]).find(|name| !SPARED.contains(name) && self.reserve(name))
        {
            return name.to_owned();
        }
        (2..).map(|number| format!("{full}#{number}")).find(|name| self.reserve(name)).unwrap_or_default()
    }
}

pub(super) fn of_file(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// `python3 mine.py` for `/usr/bin/python3 week2/mine.py {n}`.
pub(super) fn of_command(command: &str) -> String {
    let words = command.split_whitespace().filter(|&word| word != "{n}" && word != "{file}");
    let words: Vec<String> = words.map(|word| of_file(Path::new(word.trim_matches(['\'', '"'])))).collect();
    // --strategy splits its value at commas.
    clipped(&words.join(" ").replace(',', ""), LENGTH)
}
