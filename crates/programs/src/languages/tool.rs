//! Finds a compiler or an interpreter. One counts as present only if it gives its version, since Windows and
//! macOS have stand-ins under these names that only offer to install it.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use queens_core::{Error, Failure};
use queens_sys::text::clip;

use crate::languages::{BuildSite, pattern};

pub(crate) struct Tool {
    /// The environment variable in which the user may give its command.
    pub(crate) variable: &'static str,
    /// The commands that are tried otherwise.
    usual: &'static [&'static str],
    /// The oldest version that the drivers work with.
    oldest: [u32; 2],
    /// The variables that would get in our way. `NAME=VALUE` sets one, and `NAME` removes it.
    environment: &'static str,
    /// The argument that asks for its version.
    version_argument: &'static str,
    /// The arguments with which it prints its own path, and then the folders that it reads.
    folder_arguments: &'static [&'static str],
    found: OnceLock<Installed>,
}

pub(crate) static PYTHON: Tool = Tool::new(
    "QUEENS_PYTHON",
    &["python3", "python", "py -3"],
    [3, 8],
    "PYTHONSAFEPATH PYTHONWARNINGS MPLBACKEND=Agg",
)
.placed_by(&["-c", "import sys; print(sys.executable, sys.prefix, sys.base_prefix, *sys.path, sep=chr(10))"]);
pub(crate) static NODE: Tool = Tool::new("QUEENS_NODE", &["node"], [14, 18], "FORCE_COLOR");
pub(crate) static JAVAC: Tool = Tool::new("QUEENS_JAVAC", &["javac"], [11, 0], JVM_OPTIONS);
pub(crate) static JAVA: Tool = Tool::new("QUEENS_JAVA", &["java"], [11, 0], JVM_OPTIONS);
pub(crate) static RUSTC: Tool = Tool::new("QUEENS_RUSTC", &["rustc"], [1, 66], "");
pub(crate) static CARGO: Tool = Tool::new("QUEENS_CARGO", &["cargo"], [1, 66], "");
pub(crate) static GO: Tool = Tool::new("QUEENS_GO", &["go"], [1, 18], GO_ALONE).asked_by("version");
// The versions of different compilers do not compare.
pub(crate) static CC: Tool = Tool::new("CC", &["gcc", "clang"], [0, 0], "LC_ALL=C");
pub(crate) static CXX: Tool = Tool::new("CXX", &["g++", "clang++"], [0, 0], "LC_ALL=C");

/// These could name a second collector, or another language for messages.
const JVM_OPTIONS: &str = "JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS";
/// Keeps Go from the network and from the user's projects. An empty `GOFLAGS` would yield to `go env -w`.
const GO_ALONE: &str =
    "GO111MODULE=on GOFLAGS=-buildvcs=false GOPROXY=off GOTOOLCHAIN=local GOWORK=off GOOS GOARCH";

/// A tool that has given its version.
#[derive(Default)]
pub(crate) struct Installed {
    /// The program, as messages name it.
    pub(crate) name: String,
    program: PathBuf,
    arguments: Vec<String>,
    environment: &'static str,
    /// Such as `Python 3.11.2`.
    pub(crate) version: String,
    pub(crate) number: [u32; 2],
    /// Those that it has named as its own.
    pub(crate) folders: Vec<PathBuf>,
}

impl Installed {
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        for word in self.environment.split_whitespace() {
            match word.split_once('=') {
                Some((name, value)) => command.env(name, value),
                None => command.env_remove(word),
            };
        }
        command
    }
}

impl Tool {
    const fn new(
        variable: &'static str,
        usual: &'static [&'static str],
        oldest: [u32; 2],
        environment: &'static str,
    ) -> Self {
        Self {
            variable,
            usual,
            oldest,
            environment,
            version_argument: "--version",
            folder_arguments: &[],
            found: OnceLock::new(),
        }
    }

    const fn asked_by(mut self, version_argument: &'static str) -> Self {
        self.version_argument = version_argument;
        self
    }

    const fn placed_by(mut self, folder_arguments: &'static [&'static str]) -> Self {
        self.folder_arguments = folder_arguments;
        self
    }

    /// The commands that are tried for it.
    fn commands(&self) -> Vec<String> {
        let given = env::var(self.variable).ok().filter(|line| !line.trim().is_empty());
        given.map_or_else(|| self.usual.iter().map(|&line| line.to_owned()).collect(), |line| vec![line])
    }

    /// The first of its commands that works.
    pub(crate) fn find(&self, site: &BuildSite) -> Result<&Installed, Error> {
        if let Some(found) = self.found.get() {
            return Ok(found);
        }
        let mut reasons: Vec<String> = Vec::new();
        for line in &self.commands() {
            match self.ask(line, site) {
                Err(Error::Failed(Failure::MissingToolchain, why)) => reasons.push(why),
                found => return found.map(|found| self.found.get_or_init(|| found)),
            }
        }
        let details = format!("{}; install it, or give its command in {}", reasons.join("; "), self.variable);
        Err(Error::Failed(Failure::MissingToolchain, details))
    }

    fn ask(&self, line: &str, site: &BuildSite) -> Result<Installed, Error> {
        let missing = |why: &str| Error::Failed(Failure::MissingToolchain, format!("`{}` {why}", clip(line)));
        let words = command_words(line);
        let Some((name, arguments)) = words.as_deref().and_then(<[String]>::split_first) else {
            return Err(missing("is not a command"));
        };
        // It is run from other folders.
        let program = match path::absolute(name) {
            Ok(absolute) if name.contains(path::is_separator) => absolute,
            _ => name.into(),
        };
        let mut found = Installed {
            name: clip(name),
            program,
            arguments: arguments.into(),
            environment: self.environment,
            ..Installed::default()
        };

        let (said, succeeded) = (site.run)(found.command().arg(self.version_argument))?;
        let first = said.lines().next().unwrap_or_default().trim();
        let version =
            pattern!(r"(\d+)\.(\d+)").captures(first).or_else(|| pattern!(r" (\d+)\b()").captures(first));
        let (Some(version), true) = (version, succeeded) else {
            return Err(missing("does not give its version"));
        };
        found.number = version.extract().1.map(|number| number.parse().unwrap_or(0));
        if found.number < self.oldest {
            let [major, minor] = self.oldest;
            return Err(missing(&format!("is {}, and {major}.{minor} or later is needed", clip(first))));
        }
        // Node gives a number alone.
        found.version = if first.contains(' ') { clip(first) } else { format!("{} {first}", found.name) };
        if !self.folder_arguments.is_empty() {
            let (said, _) = (site.run)(found.command().args(self.folder_arguments))?;
            found.folders = said.lines().map(PathBuf::from).filter(|path| path.is_absolute()).collect();
            // A version manager's shim takes longer to start than a small board takes to solve.
            let is_a_shim =
                which::which(&found.program).is_ok_and(|path| path.with_file_name("").ends_with("shims"));
            if is_a_shim && let Some(real) = found.folders.first().filter(|path| path.is_file()) {
                found.program.clone_from(real);
            }
        }
        Ok(found)
    }
}

/// The words of every command that a build may start.
pub(crate) fn tool_commands() -> Vec<Vec<String>> {
    let tools = [&PYTHON, &NODE, &JAVAC, &JAVA, &RUSTC, &CARGO, &GO, &CC, &CXX];
    let lines = tools.iter().flat_map(|tool| tool.commands()).chain(["tsc", "cc"].map(str::to_owned));
    lines.filter_map(|line| command_words(&line)).collect()
}

/// A path with spaces needs no quotation marks if it stands alone.
fn command_words(line: &str) -> Option<Vec<String>> {
    if Path::new(line).is_absolute() && Path::new(line).is_file() {
        Some(vec![line.to_owned()])
    } else {
        words(line)
    }
}

/// The words of a command `line`, unless a quotation mark is left open. They are split as a POSIX shell splits
/// them, except that on Windows a backslash is part of a path and escapes nothing.
pub fn words(line: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(line);
    }
    // No argument can hold a zero byte, so it stands in.
    Some(shlex::split(&line.replace('\\', "\0"))?.iter().map(|word| word.replace('\0', "\\")).collect())
}
