//! Other people's programs, plugged in for real.

mod class;
mod commands;
mod explaining;
mod feeding;
mod incomplete;
mod leaks;
mod misbehaving;
mod names;
mod plugins;
mod programs;
mod projects;
#[cfg(target_os = "linux")]
mod sandbox;
mod sessions;
mod sources;
mod threads;
mod time_limits;
mod tracing;
mod verdicts;
mod watching;

use std::fs;
use std::io::{Cursor, Write};

use tempfile::TempDir;

/// A folder with a user's files, in which `queens` runs.
struct UserFolder(TempDir);

/// A finished run.
struct Run {
    arguments: String,
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl UserFolder {
    fn with(files: &[(&str, &str)]) -> Self {
        let work = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| work.write(name, text));
        work
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(arguments, crate::support::queens(arguments).current_dir(&self.0).output().unwrap())
    }
}

impl Run {
    fn of(arguments: &str, output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { arguments: arguments.to_owned(), status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn prints(&self, expected: &str) {
        assert_eq!((self.status, &*self.stdout), (Some(0), expected), "{}\n{}", self.arguments, self.stderr);
    }

    /// It exited with `status`, and said each of `phrases` on one stream or the other.
    #[track_caller]
    fn says(&self, status: i32, phrases: &[&str]) -> &Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        let is_right = self.status == Some(status) && phrases.iter().all(|phrase| said.contains(phrase));
        assert!(
            is_right,
            "{}\nwanted {status} and {phrases:?}, got {:?} and\n{said}",
            self.arguments, self.status
        );
        self
    }
}

/// A zip with these files.
fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A judge's function that is right.
const TOTAL_PY: &str = "
def totalNQueens(n):
    def ways(q):
        free = (c for c in range(n) if all(abs(c - x) not in (0, len(q) - r) for r, x in enumerate(q)))
        return 1 if len(q) == n else sum(ways(q + [c]) for c in free)
    return ways([])
";

/// What `count 1..6` prints.
const COUNTS: &str = "1\t1\n2\t0\n3\t0\n4\t2\n5\t10\n6\t4\n";

/// Python that defines `solutions(n)`, as tuples of columns.
const SOLUTIONS_PY: &str = "
import itertools, sys
def solutions(n):
    for p in itertools.permutations(range(n)):
        if len({r + c for r, c in enumerate(p)}) == n == len({r - c for r, c in enumerate(p)}):
            yield p
";
