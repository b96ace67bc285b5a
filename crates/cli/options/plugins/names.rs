//! Short names for outside programs. The same options always give the same names.

use std::path::Path;

use queens_sys::text::clipped;

/// The most characters of a command that go into its name.
const LENGTH: usize = 40;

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
