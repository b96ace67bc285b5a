//! A LeetCode-style file, built into a plug-in together with the driver for its language.

mod java;
mod language;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use queens_core::{Context, Error, Failure};
use queens_formats::read_text;
use strum::VariantNames;
use tempfile::TempDir;

pub use self::language::Language;
use crate::command::CommandLine;
use crate::process::Process;
use crate::scratch::{Scratch, unwritable};
use crate::spec::Limits;
use crate::text::{clip, head};

const MAX_SOURCE_BYTES: u64 = 16 << 20;
const COMPILE_TIME: Duration = Duration::from_secs(120);

pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) language: Language,
}

impl Source {
    /// Compiles the file, if its language needs that, and gives the command that starts it.
    pub(crate) fn build(
        &self,
        scratch: &Scratch,
        limits: Limits,
        context: &Context,
    ) -> Result<CommandLine, Error> {
        let source = self.read()?;
        let folder = TempDir::new_in(scratch.path()?).map_err(|error| unwritable(&error))?.keep();
        let write = |name: &str, text: &str| -> Result<PathBuf, Error> {
            let file = folder.join(name);
            fs::write(&file, text).map_err(|error| unwritable(&error))?;
            Ok(file)
        };
        let (tool, flags) = (CommandLine::new(self.language.tool()), self.language.flags(limits.memory));
        match self.language {
            Language::Python => {
                let driver = write("driver.py", include_str!("../../drivers/driver.py"))?;
                // -B leaves no __pycache__ among the user's files.
                Ok(tool.with(["-B"]).with([&driver, &write("source.txt", &source)?, &self.path]))
            }
            Language::JavaScript => {
                let driver = write("driver.cjs", include_str!("../../drivers/driver.cjs"))?;
                Ok(tool.with(flags).with([&driver, &write("source.txt", &source)?, &self.path]))
            }
            Language::Cpp => {
                let driver = write("driver.cpp", include_str!("../../drivers/driver.cpp"))?;
                let (copy, program) = (write("solution.cpp", &source)?, folder.join("solution"));
                let beside = self.path.with_file_name(".");
                let compiler = tool.with(flags).with(["-w", "-pthread", "-iquote"]).with([&beside, &driver]);
                self.compile(&compiler.with(["-o"]).with([&program]), &copy, limits, context)?;
                Ok(CommandLine::new(program))
            }
            Language::Java => {
                let driver = write("QueensDriver.java", include_str!("../../drivers/QueensDriver.java"))?;
                let unit = java::unit(&source);
                let copy = write(&unit.file_name, &unit.text)?;
                let compiler =
                    tool.with(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-cp"]);
                self.compile(&compiler.with([&folder, &copy, &driver]), &copy, limits, context)?;
                // The JVM's own warnings would go to standard output, which the protocol needs.
                let quiet = ["-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-XX:-UsePerfData", "-cp"];
                let java = CommandLine::new("java").with(flags).with(quiet);
                Ok(java.with([&folder]).with(["QueensDriver"]).with([&folder]))
            }
        }
    }

    /// For example, `mine.cpp, with g++ (GCC) 12.2.0 -std=c++20 -O2`.
    pub(crate) fn describe(&self, limits: Limits, context: &Context) -> String {
        static VERSIONS: [OnceLock<String>; Language::VARIANTS.len()] = [const { OnceLock::new() }; _];
        let tool = self.language.tool();
        let version = VERSIONS[self.language as usize].get_or_init(|| {
            let command = CommandLine::new(tool).with(["--version"]);
            let output = run_tool(&command, limits, context).map(|(output, _)| output).unwrap_or_default();
            let version = clip(output.lines().next().unwrap_or_default());
            // Node gives its number alone, and a tool that is missing gives nothing.
            if version.contains(' ') { version } else { format!("{tool} {version}").trim().to_owned() }
        });
        let flags = self.language.flags(limits.memory).join(" ");
        format!("{}, with {version} {flags}", self.name()).trim_end().to_owned()
    }

    /// The error for a file that loads, but has neither function.
    pub(crate) fn nothing_to_call() -> Error {
        failure(
            "it has no solveNQueens(n) or totalNQueens(n) to call, as a public method of a class Solution \
             or as a function; use --exec for a whole program"
                .to_owned(),
        )
    }

    fn name(&self) -> String {
        clip(&self.path.to_string_lossy())
    }

    fn read(&self) -> Result<String, Error> {
        let text = File::open(&self.path).and_then(|file| read_text(file, MAX_SOURCE_BYTES));
        text.map_err(|error| failure(format!("cannot read {}: {error}", self.name())))
    }

    /// Runs `compiler`, and turns what it says about the `copy` into words about the user's file.
    fn compile(
        &self,
        compiler: &CommandLine,
        copy: &Path,
        limits: Limits,
        context: &Context,
    ) -> Result<(), Error> {
        let (messages, succeeded) = run_tool(compiler, limits, context).map_err(|error| match error {
            Error::TimedOut => failure(format!("the compiler did not finish in {COMPILE_TIME:?}")),
            other => other,
        })?;
        if succeeded {
            return Ok(());
        }
        let messages = messages
            .replace(&*copy.to_string_lossy(), &self.name())
            .replace(&*copy.with_file_name("").to_string_lossy(), "")
            .replace(java::IMPORTS, "")
            .replace(&" ".repeat(java::IMPORTS.len()), "");
        let theirs: Vec<&str> =
            messages.lines().filter(|line| !line.starts_with("In file included from driver.cpp")).collect();
        Err(failure(format!("{} says:\n{}", self.language.tool(), head(&theirs.join("\n")))))
    }
}

/// What a compiler or interpreter printed on either stream, and whether it succeeded.
fn run_tool(tool: &CommandLine, limits: Limits, context: &Context) -> Result<(String, bool), Error> {
    // A low limit is meant for the user's program, not for its compiler.
    let usual = Limits::default();
    let mut process = Process::spawn(tool, limits.memory.max(usual.memory))?;
    let (output, exit) = process.finish(usual.output, &context.with_timeout(COMPILE_TIME))?;
    let printed = String::from_utf8_lossy(&output) + String::from_utf8_lossy(&exit.first_errors);
    Ok((printed.into_owned(), exit.status.success()))
}

fn failure(details: String) -> Error {
    Error::Failed(Failure::Compile, details)
}
