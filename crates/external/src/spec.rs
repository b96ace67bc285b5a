//! What the user says about an outside program, on the command line or in a list of solvers.

use std::path::PathBuf;

use bytesize::ByteSize;
use queens_core::{Capabilities, Constraint, Task};
use queens_formats::{BoardFormat, ExportFormat};

use crate::{CountPattern, Language};

/// A program to plug in.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The name that `--strategy` takes.
    pub name: String,
    pub program: Program,
    pub settings: Settings,
}

#[derive(Clone, Debug)]
pub enum Program {
    /// A LeetCode-style file.
    Source(PathBuf),
    /// A command that is run once for each problem, and prints the answer to this task.
    Exec(Task, String),
    /// A command that speaks the plug-in protocol.
    Plugin(String),
}

/// The options of a program. Each kind of program ignores those of the others.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The language of a source file, whatever its extension.
    pub language: Option<Language>,
    /// The format of the file that `{file}` names, if not JSON.
    pub file_format: Option<ExportFormat>,
    /// Exit statuses that are as normal as 0.
    pub ok_statuses: Vec<u8>,
    /// Where the count is in the output.
    pub count_pattern: Option<CountPattern>,
    /// The form of the boards in the output, if it is not to be detected.
    pub board_format: Option<BoardFormat>,
    /// The number of the first column in the output, if it is not to be detected.
    pub base: Option<u8>,
    /// The folder that a command runs in, if not the current one.
    pub folder: Option<PathBuf>,
    /// The largest n that it is given.
    pub max_size: Option<u32>,
    /// The only kinds of constraint that it is given.
    pub constraints: Option<Vec<Constraint>>,
    pub limits: Limits,
}

/// A setting that only some kinds of program have.
pub struct ProgramOption {
    /// Its key in a list of solvers, which is also its flag.
    pub name: &'static str,
    /// Its value, as the command line takes it.
    pub value: String,
    /// The kinds of program that have it, in words.
    pub needs: &'static str,
    test: fn(&Program) -> bool,
}

impl ProgramOption {
    /// Whether it makes any difference to `program`.
    pub fn applies_to(&self, program: &Program) -> bool {
        (self.test)(program)
    }
}

impl Settings {
    /// Those that are set, of the settings that only some kinds of program have.
    pub fn options(&self) -> Vec<ProgramOption> {
        type Kind = (&'static str, fn(&Program) -> bool);
        let source: Kind = ("source", |program| matches!(program, Program::Source(_)));
        let exec: Kind = ("exec, exec-count and exec-any", |program| matches!(program, Program::Exec(..)));
        let file: Kind = (
            "a command with {file}",
            |program| matches!(program, Program::Exec(_, command) if command.contains("{file}")),
        );
        let count: Kind = ("exec-count", |program| matches!(program, Program::Exec(Task::Count, _)));
        let boards: Kind =
            ("exec and exec-any", |program| matches!(program, Program::Exec(Task::List | Task::Any, _)));
        let statuses: Vec<String> = self.ok_statuses.iter().map(u8::to_string).collect();
        [
            ("language", source, self.language.map(|language| language.to_string())),
            ("file-format", file, self.file_format.map(|format| format.to_string())),
            ("ok-status", exec, (!statuses.is_empty()).then(|| statuses.join(","))),
            ("count-pattern", count, self.count_pattern.as_ref().map(|pattern| pattern.as_str().to_owned())),
            ("board-format", boards, self.board_format.map(|format| format.to_string())),
            ("base", boards, self.base.map(|base| base.to_string())),
        ]
        .into_iter()
        .filter_map(|(name, (needs, test), value)| Some(ProgramOption { name, value: value?, needs, test }))
        .collect()
    }

    /// What a program can do, less what these settings rule out.
    pub(crate) fn narrow(&self, able: Capabilities) -> Capabilities {
        let mut kinds = self.constraints.clone().unwrap_or_else(|| Constraint::ALL.to_vec());
        kinds.retain(|&kind| able.honours(kind));
        let max_size = able.max_size().min(self.max_size.unwrap_or(u32::MAX));
        able.with_constraints(&kinds).with_max_size(max_size)
    }
}

/// What a program may use before it is killed.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Resident bytes, of it and its children together.
    pub memory: u64,
    /// Bytes of output from one run, or in one line of the plug-in protocol.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory: 2 << 30, output: 256 << 20 }
    }
}

/// Parses a limit in bytes. A bare number is refused, since `512` is seldom meant as bytes.
pub fn parse_size(text: &str) -> Result<u64, String> {
    match text.parse::<ByteSize>() {
        Ok(ByteSize(bytes @ 1..)) if text.contains(char::is_alphabetic) => Ok(bytes),
        _ => Err("give a size above zero with its unit, such as 512MiB or 8GiB".to_owned()),
    }
}

/// A kind of constraint, as the protocol and a list of solvers spell it.
#[derive(Clone, Copy, Debug, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ConstraintName {
    Queens,
    Blocked,
    Diagonals,
}

impl From<ConstraintName> for Constraint {
    fn from(name: ConstraintName) -> Self {
        match name {
            ConstraintName::Queens => Self::FixedQueens,
            ConstraintName::Blocked => Self::BlockedSquares,
            ConstraintName::Diagonals => Self::ExcludedDiagonals,
        }
    }
}
