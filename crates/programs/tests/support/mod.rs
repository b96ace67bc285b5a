//! Builds and runs a user's files for real.

#![allow(dead_code, reason = "each test program uses its own part")]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use queens_core::{Error, Failure};
use queens_programs::languages::{BuildSite, Built, EntryPoint, Language, MARK, Outline, Source, Unbuilt};
use tempfile::TempDir;

/// Whether `program` is installed. If not, the test is skipped with a visible note, or fails in CI.
#[allow(clippy::explicit_write, reason = "`eprintln!` would be captured")]
pub fn has(program: &str) -> bool {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap_or_default();
    let is_installed = env::split_paths(&path).any(|folder| folder.join(&file).is_file());
    if !is_installed {
        assert!(env::var_os("CI").is_none(), "CI must install {program}");
        let test = std::thread::current().name().unwrap_or("test").to_owned();
        writeln!(std::io::stderr(), "SKIPPED {test}: {program} is not installed").unwrap();
    }
    is_installed
}

/// Whether the tools for a file of this `name` are installed.
pub fn has_tools(name: &str) -> bool {
    match name.rsplit('.').next() {
        Some("py") => has("python3"),
        Some("js" | "mjs") => has("node"),
        Some("ts") => has("node") && has("tsc"),
        Some("java") => has("javac"),
        Some("c" | "C") => has("gcc"),
        Some("rs") => has("rustc"),
        Some("go") => has("go"),
        _ => has("g++"),
    }
}

/// A file in the language of its extension. It is not on the disk.
pub fn source(path: impl AsRef<Path>, text: &str) -> Source {
    let path = path.as_ref();
    queens_sys::paths::note_typed(&path.to_string_lossy());
    Source::new(path.to_owned(), Language::of(path).expect("a known extension"), text.to_owned())
}

/// A user's file in a folder of its own.
pub struct Desk {
    pub folder: TempDir,
    pub source: Source,
    is_checked: bool,
}

/// A file that has been built.
pub struct Program<'a> {
    pub built: Built,
    source: &'a Source,
    site: TempDir,
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    /// Standard error, after [`Built::explain`].
    pub stderr: String,
    pub missing: Option<String>,
}

impl Desk {
    pub fn new(name: &str, text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let source = source(folder.path().join(name), text);
        Self { folder, source, is_checked: false }.beside(name, text)
    }

    /// Adds another file to the folder.
    pub fn beside(self, name: &str, text: &str) -> Self {
        fs::write(self.folder.path().join(name), text).unwrap();
        self
    }

    /// Asks for builds that catch faults.
    pub fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }

    pub fn outline(&self) -> Outline {
        self.source.outline(&site(TempDir::new().unwrap().path(), false)).unwrap()
    }

    pub fn build(&self, entry: EntryPoint) -> Result<Program<'_>, Unbuilt> {
        let folder = TempDir::new().unwrap();
        let built = self.source.build(entry, &site(folder.path(), self.is_checked))?;
        Ok(Program { built, source: &self.source, site: folder })
    }

    /// The file as the program that it is.
    #[track_caller]
    pub fn main(&self) -> Program<'_> {
        self.build(EntryPoint::Main).unwrap()
    }

    /// The file with a driver for these functions.
    #[track_caller]
    pub fn functions(&self, names: &[&str]) -> Program<'_> {
        let names: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
        self.build(EntryPoint::Functions(&names)).unwrap()
    }

    /// What is said of a file that must not compile.
    #[track_caller]
    pub fn compile_error(&self, entry: EntryPoint) -> String {
        match self.build(entry).map(|program| program.built) {
            Err(Unbuilt::Failed(Error::Failed(Failure::Compile, message))) => message,
            other => panic!("wanted a compile error, got {other:?}"),
        }
    }
}

impl Program<'_> {
    /// Runs it to its end, away from the user's files.
    pub fn run(&self, arguments: &[&str], input: &str) -> Run {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(input.as_bytes()).unwrap();
        drop(writer);
        let mut command = copy(&self.built.command);
        let output = command.args(arguments).current_dir(&self.site).stdin(reader).output().unwrap();
        let explained = (self.built.explain)(&String::from_utf8_lossy(&output.stderr), self.source);
        Run {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: explained.errors,
            missing: explained.missing,
        }
    }
}

impl Run {
    /// The lines of the driver without their marks, and without the times.
    pub fn replies(&self) -> Vec<&str> {
        let marked = self.stdout.lines().filter_map(|line| Some(line.split_once(MARK)?.1));
        marked.filter(|line| !line.starts_with("time ")).collect()
    }
}

pub fn site(folder: &Path, is_checked: bool) -> BuildSite<'_> {
    BuildSite { folder, is_checked, memory: 2 << 30, run: &run_tool }
}

fn run_tool(tool: &Command) -> Result<(String, bool), Error> {
    let output = copy(tool).stdin(Stdio::null()).output().map_err(|error| {
        Error::Failed(Failure::MissingToolchain, format!("cannot start {:?}: {error}", tool.get_program()))
    })?;
    let printed = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    Ok((printed.into_owned(), output.status.success()))
}

/// The interpreter behind `python3`, if there is one. A version manager's shim takes longer to start than it does.
static PYTHON: LazyLock<Option<String>> = LazyLock::new(|| {
    let asked = Command::new("python3").args(["-S", "-c", "import sys; print(sys.executable)"]).output();
    let path = String::from_utf8(asked.ok()?.stdout).ok()?;
    Some(path.trim_end().to_owned()).filter(|path| !path.is_empty())
});

/// The same command, but quicker to start. No program here needs Python's site packages, or the certificates that
/// Node would read first.
fn copy(command: &Command) -> Command {
    let mut copy = Command::new(command.get_program());
    if command.get_program() == "python3"
        && let Some(python) = &*PYTHON
    {
        copy = Command::new(python);
        copy.arg("-S");
    }
    copy.args(command.get_args()).env_remove("NODE_EXTRA_CA_CERTS");
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => copy.env(name, value),
            None => copy.env_remove(name),
        };
    }
    if let Some(folder) = command.get_current_dir() {
        copy.current_dir(folder);
    }
    copy
}
