//! Keeps this machine's folders out of the text that we quote, since results and pages are passed on.
//!
//! `File "/home/ada/lib/random.py", line 3` becomes `File "…/random.py", line 3`. A path that the user typed stays.

use std::path::{Path, is_separator};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::{env, iter};

/// The most bytes in the name of one file or folder.
const LONGEST_NAME: usize = 255;

/// The arguments of this process, and what has been [added](note_typed) to them.
static TYPED: LazyLock<Mutex<Vec<String>>> =
    LazyLock::new(|| Mutex::new(env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect()));

/// Takes the paths in `text` as typed, though they are not on the command line.
pub fn note_typed(text: &str) {
    TYPED.lock().unwrap_or_else(PoisonError::into_inner).push(text.to_owned());
}

fn was_typed(path: &str) -> bool {
    let ends_there = |rest: &str| rest.chars().next().is_none_or(is_delimiter);
    let all = TYPED.lock().unwrap_or_else(PoisonError::into_inner);
    all.iter().any(|typed| typed.split(path).skip(1).any(ends_there))
}

/// `text` with `…` for the folders of each absolute path that the user did not type.
pub fn without_folders(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut done = 0;
    for (start, _) in text.char_indices() {
        if start < done {
            continue;
        }
        let Some(path) = path_at(text, start) else { continue };
        shown += &text[done..start];
        done = start + path.len();
        if was_typed(path) {
            shown += path;
            continue;
        }
        shown.push('…');
        // The name of a folder may be the user's own, and so may a name that was cut short.
        if !Path::new(path).is_dir() && !path.ends_with('…') {
            shown += &path[path.rfind(is_separator).unwrap_or(0)..];
        }
    }
    shown + &text[done..]
}

/// The absolute path that begins at `start`, if one does. Boards and code have slashes too, so the less it stands
/// out, the more of it must exist.
fn path_at(text: &str, start: usize) -> Option<&str> {
    let (before, rest) = text.split_at(start);
    let root = root_length(rest)?;
    let before = before.strip_suffix("file://").unwrap_or(before);
    let word_start = before.chars().rfind(|&it| is_delimiter(it) || is_separator(it));
    if word_start.is_some_and(is_separator) || before.ends_with("#!") && rest.starts_with("/usr/bin/env ") {
        return None;
    }
    let folder = existing_folder(rest, root);
    let end = rest[folder..].find(is_delimiter).map_or(rest.len(), |end| folder + end);
    let path = rest[..end].trim_end_matches('.');
    let is_deep = path[root..].contains(is_separator);

    let is_path = if before.chars().next_back().is_none_or(|it| is_delimiter(it) && !")]".contains(it)) {
        let extension = Path::new(path).extension().unwrap_or_default().as_encoded_bytes();
        folder > root || is_deep && extension.first().is_some_and(u8::is_ascii_lowercase)
    } else {
        // It may follow an option or an escape directly, as in `-I/usr/include`.
        is_deep && Path::new(path).exists()
    };
    is_path.then_some(path)
}

/// The length of the `/` or the `C:\` with which `text` begins, if a name follows.
fn root_length(text: &str) -> Option<usize> {
    let length = match text.as_bytes() {
        [drive, b':', b'\\' | b'/', ..] if cfg!(windows) && drive.is_ascii_alphabetic() => 3,
        [b'/', ..] if !cfg!(windows) => 1,
        _ => return None,
    };
    let is_named = |first: char| first.is_alphanumeric() || "_\\".contains(first);
    text[length..].starts_with(is_named).then_some(length)
}

/// The length of the longest start of `text` that is a folder. Only the disk can tell whether a space belongs to it.
fn existing_folder(text: &str, root: usize) -> usize {
    let ends = text.match_indices(|it| is_delimiter(it) || is_separator(it)).map(|(end, _)| end);
    let mut longest = root;
    for end in ends.chain(iter::once(text.len())).filter(|&end| end > root) {
        // A full stop may end the sentence.
        let folder = text[..end].trim_end_matches('.');
        if end - longest > LONGEST_NAME {
            break;
        } else if Path::new(folder).is_dir() {
            longest = folder.len();
        } else if text[end..].starts_with(is_separator) {
            break;
        }
    }
    longest
}

/// Whether `character` usually stands around a path, and not in it.
fn is_delimiter(character: char) -> bool {
    character.is_whitespace() || character.is_control() || "\"'`‘’“”()[]{}<>,:;=|".contains(character)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn folders_go_and_the_names_of_files_stay() {
        let temporary = tempfile::tempdir().unwrap();
        let home = temporary.path().join("Ada O'Neil (2)");
        std::fs::create_dir_all(home.join("lib")).unwrap();
        for (text, shown) in [
            (r#"File "~/lib/random.py", line 3"#, r#"File "…/random.py", line 3"#),
            ("at f (~/gone/a.js:2:7) and ~/b.h:1: error", "at f (…/a.js:2:7) and …/b.h:1: error"),
            ("I am in ~, not in '~/lib/' or ~.", "I am in …, not in '…' or …."),
            (r"-I~/lib \n~ PATH=~:~/lib", r"-I… \n… PATH=…:…"),
            ("file://~/a.mjs ~/lib/../../x ~/li…", "file://…/a.mjs …/x …"),
            ("at /rustc/90b3/library/core/src/option.rs:9", "at …/option.rs:9"),
        ] {
            assert_eq!(without_folders(&text.replace('~', home.to_str().unwrap())), shown);
        }
    }

    #[test]
    fn what_is_no_absolute_path_stays() {
        let boards = "1Q2/3Q/Q3/2Q1 /Q3/1Q2/ /.Q../...Q/ /Q.../..Q.";
        let others = "n / 2 (a)/tmp a /self.n a//b x /= 2 </td> 1/2 class/tmp/a.py ../lib/a.py https://example.org/usr/a.html é/ /";
        for text in [boards, others, &"/nowhere".repeat(100_000)] {
            assert_eq!(without_folders(text), text);
        }
    }

    #[test]
    fn a_typed_path_stays_but_not_its_folder_or_its_neighbours() {
        note_typed("python3 /usr/typed/mine.py {n}");
        let text = "/usr/typed/mine.py:3 /usr/typed/other.py /usr";
        assert_eq!(without_folders(text), "/usr/typed/mine.py:3 …/other.py …");
    }
}
