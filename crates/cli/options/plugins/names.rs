//! Short, distinct names for outside programs. The same options always give the same names.

use std::collections::HashSet;
use std::path::Path;

use queens_core::Registry;
use queens_sys::text::clipped;

/// The most characters of a command that go into its name.
const LENGTH: usize = 40;

/// The names that are taken.
pub(super) struct Names<'a> {
    programs: HashSet<String>,
    /// No name that is made up for a program hides one of these. One that the user gives may.
    strategies: &'a Registry,
}

impl<'a> Names<'a> {
    pub(super) fn beside(strategies: &'a Registry) -> Self {
        Self { programs: HashSet::new(), strategies }
    }

    /// Takes `name`, if it is free.
    pub(super) fn reserve(&mut self, name: &str) -> bool {
        self.programs.insert(name.to_owned())
    }

    /// The first that is free of `short`, `full`, and `full` with `#2`, `#3` and so on after it.
    pub(super) fn choose(&mut self, short: Option<&str>, full: &str) -> String {
        let numbered = (2_u64..).map(|number| format!("{full}#{number}"));
        let mut names = short.into_iter().chain([full]).map(str::to_owned).chain(numbered);
        names.find(|name| self.strategies.get(name).is_err() && self.reserve(name)).unwrap_or_default()
    }
}

pub(super) fn of_file(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// `python3 mine.py` for `/usr/bin/python3 week2/mine.py {n}`, and `mpirun a.out` for `mpirun -np {threads} ./a.out`.
pub(super) fn of_command(command: &str) -> String {
    let mut words: Vec<String> = Vec::new();
    for word in command.split_whitespace().filter(|&word| word != "{n}" && word != "{file}") {
        let word = word.trim_matches(['\'', '"']);
        if word == "{threads}" {
            // The flag would be left without its value.
            words.pop_if(|flag| flag.starts_with('-'));
        } else if !word.contains("{threads}") {
            words.push(of_file(Path::new(word)));
        }
    }
    // --strategy splits its value at commas.
    clipped(&words.join(" ").replace(',', ""), LENGTH)
}
