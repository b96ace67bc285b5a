//! The students in a folder or a zip of submissions.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use queens_sys::files::{is_printed_to, is_same_file};
use queens_sys::scratch::Scratch;
use queens_sys::text::{printable, printable_path};

use super::files::{Allowance, entries, is_zip};
use super::{Submission, is_program};
use crate::{LoadError, pattern};

/// What the students of a class share.
pub(super) struct Class {
    /// Where their files are.
    pub(super) folder: PathBuf,
    /// The names by which one might import another.
    pub(super) modules: HashSet<String>,
    _unpacked: Scratch,
}

/// A file or a folder, and the name that the student gave it. A platform's folder has none.
type Item = (PathBuf, PathBuf);

/// What one student has handed in.
#[derive(Clone)]
pub(super) struct Student {
    pub(super) items: Vec<Item>,
    pub(super) class: Arc<Class>,
}

/// What the name of a file or a folder says.
#[derive(Debug, PartialEq, Eq)]
struct Label {
    student: String,
    /// The number that a platform has for the student.
    number: Option<String>,
    /// The name that the student gave it.
    file: String,
}

/// The name and the submission of each student in the folder or the zip at `path`, in order of name. The files
/// that are `excepted` are nobody's.
pub fn students(path: &Path, excepted: &[PathBuf]) -> Result<Vec<(String, Submission)>, LoadError> {
    if !(path.is_dir() || is_zip(path)) {
        return Err(LoadError(format!(
            "{} is neither a folder nor a zip; give one file with --source",
            printable_path(path)
        )));
    }
    let unpacked = Scratch::default();
    let unread = |error: io::Error| LoadError(printable(&format!("cannot read {}: {error}", path.display())));
    let folder = if path.is_dir() { path.to_owned() } else { unpack(path, &unpacked).map_err(unread)? };
    let mut all = entries(&folder).map_err(unread)?;
    let is_our_output = |entry: &Path| entry.metadata().is_ok_and(|file| is_printed_to(&file));
    all.retain(|entry| !is_our_output(entry) && !excepted.iter().any(|other| is_same_file(entry, other)));
    if all.is_empty() {
        return Err(LoadError(format!("{} holds no submission", printable_path(path))));
    }
    let modules = all.iter().filter_map(|entry| Some(entry.file_stem()?.to_str()?.to_owned())).collect();
    let class = Arc::new(Class { folder, modules, _unpacked: unpacked });
    let submission = |(name, items): (String, Vec<Item>)| {
        let student = Some(Student { items, class: Arc::clone(&class) });
        (name, Submission { path: path.to_owned(), student })
    };
    Ok(grouped(all).into_iter().map(submission).collect())
}

/// Gives the folder that holds the students. A zip of a folder has only that at its top.
fn unpack(zip: &Path, scratch: &Scratch) -> io::Result<PathBuf> {
    let mut folder = scratch.folder().map_err(io::Error::other)?.keep();
    Allowance::of_a_class().unzip(zip, &folder)?;
    while let [only] = &entries(&folder)?[..]
        && only.is_dir()
        && label(only).number.is_none()
    {
        folder = only.clone();
    }
    Ok(folder)
}

/// The items of each student, by the name of their row.
fn grouped(all: Vec<PathBuf>) -> BTreeMap<String, Vec<Item>> {
    let mut owners: HashMap<String, String> = HashMap::new();
    let is_a_companion = |path: &Path| !is_program(path) || is_zip(path) && path.with_extension("").is_dir();
    for path in all.iter().rev().filter(|path| !is_a_companion(path)) {
        owners.insert(stem(path), label(path).student);
    }
    let mut groups: BTreeMap<String, BTreeMap<Option<String>, Vec<Item>>> = BTreeMap::new();
    for path in all {
        let Label { mut student, number, file } = label(&path);
        // `amy.pdf` goes with `amy.py`, and `bo.zip` with the folder `bo`.
        if number.is_none() && is_a_companion(&path) {
            student = owners.get(&stem(&path)).cloned().unwrap_or(student);
        }
        groups.entry(student).or_default().entry(number).or_default().push((path, file.into()));
    }
    let mut rows: BTreeMap<String, Vec<Item>> = BTreeMap::new();
    for (student, namesakes) in groups {
        let is_alone = namesakes.len() == 1;
        for (number, items) in namesakes {
            match number {
                Some(_) if is_alone => rows.insert(student.clone(), as_first_named(items)),
                Some(number) => rows.insert(format!("{student} {number}"), as_first_named(items)),
                None => rows.insert(student.clone(), items),
            };
        }
    }
    rows
}

/// Canvas makes `Main-1.java` of a file that is handed in again. That is undone unless two would then share a name.
fn as_first_named(items: Vec<Item>) -> Vec<Item> {
    let first =
        |name: &Path| PathBuf::from(&*pattern!(r"-\d{1,2}(\.\w+)\z").replace(&name.to_string_lossy(), "$1"));
    let named = |(path, name): &Item| {
        let is_free = items.iter().all(|(_, other)| other == name || first(other) != first(name));
        (path.clone(), if is_free { first(name) } else { name.clone() })
    };
    items.iter().map(named).collect()
}

fn stem(path: &Path) -> String {
    spelt(if path.is_dir() { path.file_name() } else { path.file_stem() }).to_lowercase()
}

/// A name as text. Bytes that are no UTF-8 are spelt out, so that different names stay different.
fn spelt(name: Option<&OsStr>) -> String {
    let chunks = name.unwrap_or_default().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

fn label(path: &Path) -> Label {
    let name = spelt(path.file_name());
    let platforms = [
        pattern!(r"\A(?<student>.+?)_(?<number>\d+)_assignsubmission_[a-z]+_?(?<file>.*)\z"),
        // Canvas, for a quiz and for an assignment.
        pattern!(r"\A(?<student>.+?)_?(?<number>\d+)_question_\d+_\d+_(?<file>.+)\z"),
        pattern!(
            r"\A(?<student>.+?)_(?i:late_)?(?<number>[1-9]\d*)_(?:[1-9]\d{2,}_(?<file>.+)|(?:text|link)\.html)\z"
        ),
    ];
    // Students number their own files too, as in `lab_3_20231234_amy.py`.
    let is_a_task = pattern!(
        r"(?i)\A(lab|hw|homework|assign(ment)?|ps|pset|week|proj(ect)?|task|ex(ercise)?|n?_?queens?)\d*\z"
    );
    let found = platforms.iter().find_map(|platform| platform.captures(&name));
    match found.filter(|found| name.contains("_assignsubmission_") || !is_a_task.is_match(&found["student"]))
    {
        Some(found) => Label {
            student: found["student"].to_owned(),
            number: Some(found["number"].to_owned()),
            file: match found.name("file").map(|file| file.as_str()) {
                Some(file) if !file.starts_with('.') && (path.is_dir() || !file.is_empty()) => {
                    file.to_owned()
                }
                _ => name.clone(),
            },
        },
        None => Label { student: name.clone(), number: None, file: name },
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::canvas(
        "lee_12_345_a.py lee_LATE_12_346_b-1.py kim_9_text.html",
        "kim: kim_9_text.html; lee: a.py b.py"
    )]
    #[case::namesakes("lee_12_345_a.py lee_13_346_a.py", "lee 12: a.py; lee 13: a.py")]
    #[case::two_tries("lee_12_345_a-1.py lee_12_346_a-2.py", "lee: a-1.py a-2.py")]
    #[case::moodle(
        "Bo_Ng_77_assignsubmission_file_q_1.c Bo_Ng_77_assignsubmission_file_q.h",
        "Bo_Ng: q_1.c q.h"
    )]
    #[case::quiz("bo18_question_55_351_q.py bo18_question_56_352_x.pdf", "bo: q.py x.pdf")]
    #[case::a_lab(
        "lab_3_2023_a.py lab_3_2024_b.py",
        "lab_3_2023_a.py: lab_3_2023_a.py; lab_3_2024_b.py: lab_3_2024_b.py"
    )]
    #[case::a_report("amy.pdf amy.py bo.pdf", "amy.py: amy.pdf amy.py; bo.pdf: bo.pdf")]
    #[case::numbers_of_their_own(
        "hw_1_2_amy.py hw_1_3_bo.py",
        "hw_1_2_amy.py: hw_1_2_amy.py; hw_1_3_bo.py: hw_1_3_bo.py"
    )]
    fn files_are_grouped_by_student(#[case] names: &str, #[case] expected: &str) {
        let rows =
            grouped(names.split(' ').map(PathBuf::from).collect()).into_iter().map(|(student, items)| {
                let files: Vec<String> = items.iter().map(|(_, name)| name.display().to_string()).collect();
                format!("{student}: {}", files.join(" "))
            });
        assert_eq!(rows.collect::<Vec<String>>().join("; "), expected);
    }
}
