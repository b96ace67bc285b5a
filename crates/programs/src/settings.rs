//! What the user says about an outside program, on the command line or in a list of solvers.

use std::path::PathBuf;
use std::str::FromStr;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens_core::{Capabilities, Constraint, Task};
use queens_formats::ExportFormat;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::{CountPattern, Family, Language};
use queens_reading::Given;

/// The settings of a program. Each field is an option of the command line and a key in a list of solvers, and
/// its comment is its help. Each kind of program ignores those of the others.
#[derive(Clone, Debug, Default, clap::Args, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The language of source files, whatever their extension
    #[arg(long, ignore_case = true, value_parser = named::<Language>(), hide_short_help = true)]
    #[serde(with = "by_name")]
    pub language: Option<Language>,
    /// The file with which the program in a folder or a zip starts [default: its only program]
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub main: Option<String>,
    /// A file or a folder of your own that is put among the files of each submission; repeatable
    #[arg(long, value_name = "PATH", hide_short_help = true)]
    pub with: Vec<String>,
    /// Let source files and their builds touch all that you can
    #[arg(long, hide_short_help = true)]
    pub no_sandbox: bool,
    /// The function to call with n in those files [default: worked out]
    #[arg(long = "function", value_name = "NAME", value_delimiter = ',', hide_short_help = true)]
    #[serde(rename = "function", deserialize_with = "split_at_commas")]
    pub functions: Vec<String>,
    /// Whether that function returns its answer or prints it [default: worked out]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = named::<Answer>(), hide_short_help = true)]
    #[serde(with = "by_name")]
    pub answer: Option<Answer>,
    /// The field of its object in which that function, a method, leaves its answer [default: worked out]
    #[arg(long, value_name = "NAME", conflicts_with = "answer", hide_short_help = true)]
    pub field: Option<String>,
    /// Whether those files list every solution, count them, or find any one [default: worked out]
    #[arg(long, ignore_case = true, value_parser = named::<TaskName>(), hide_short_help = true)]
    #[serde(with = "by_name")]
    pub task: Option<TaskName>,
    /// Do not count it as wrong if a search for one solution finds none, as a local search may
    #[arg(long, hide_short_help = true)]
    pub incomplete: bool,
    /// How a program gets n: as an `argument`, on `stdin`, there after a number of test `cases` or in a `series`
    /// that ends with 0, as a bare `grid`, before a grid as on `uva`, as a `file`, or from `nothing`, since its
    /// code fixes n [default: worked out]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = named::<Takes>(), hide_short_help = true)]
    #[serde(with = "by_name")]
    pub takes: Option<Takes>,
    // clap turns an n between braces into a line break, so the help spells that placeholder out.
    /// The arguments of a program. An n between braces stands for the size, {threads} for the number of threads,
    /// {seed} for the seed and {file} for the problem as a file [default: worked out]
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, hide_short_help = true)]
    pub args: Option<String>,
    /// Its standard input, with \n for a line end. It takes the same placeholders, and {grid} for the board
    /// [default: worked out]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, hide_short_help = true)]
    pub stdin: Option<String>,
    /// A file that a source file reads in place of its standard input [default: worked out]
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub input_file: Option<String>,
    /// The one size that a program solves [default: worked out, or 8 for a bare grid]
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub size: Option<u32>,
    /// The format of the problem in {file} [default: json]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named::<ExportFormat>(), hide_short_help = true)]
    #[serde(with = "by_name")]
    pub file_format: Option<ExportFormat>,
    /// The form of the boards that a program prints [default: worked out]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named::<Family>(), hide_short_help = true)]
    #[serde(with = "by_name")]
    pub board_format: Option<Family>,
    /// The number of the first column in those boards [default: worked out]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1), hide_short_help = true)]
    pub base: Option<u8>,
    /// Exit statuses of a program that are as normal as 0
    #[arg(long, value_name = "STATUS", value_delimiter = ',', hide_short_help = true)]
    pub ok_status: Vec<u8>,
    /// A regular expression whose first group is the count, such as 'Total: (\d+)'
    #[arg(long, value_name = "REGEX", value_parser = CountPattern::new, hide_short_help = true)]
    pub count_pattern: Option<CountPattern>,
    /// Memory that a program and its children may hold [default: 2GiB]
    #[arg(id = "solver_memory", long = "solver-memory", value_name = "SIZE", hide_short_help = true)]
    pub memory: Option<Bytes>,
    /// Output that a program may print for one problem [default: 256MiB]
    #[arg(id = "solver_output", long = "solver-output", value_name = "SIZE", hide_short_help = true)]
    pub output: Option<Bytes>,
    /// The largest n that it is given. Only a list of solvers has this.
    #[arg(skip)]
    pub max_size: Option<u32>,
    /// The only kinds of constraint that it is given. Only a list of solvers has this.
    #[arg(skip)]
    pub constraints: Option<Vec<ConstraintName>>,
    /// The folder that a command runs in, which is that of its list.
    #[arg(skip)]
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

impl Settings {
    /// The resident bytes at which it is killed, of it and its children together.
    pub(crate) fn memory(&self) -> u64 {
        self.memory.map_or(2 << 30, |Bytes(bytes)| bytes)
    }

    /// The most bytes of output from one run, or in one line of the plug-in protocol.
    pub(crate) fn output(&self) -> u64 {
        self.output.map_or(256 << 20, |Bytes(bytes)| bytes)
    }

    pub(crate) fn is_for_a_program(&self) -> bool {
        self.takes.is_some() || self.args.is_some() || self.stdin.is_some()
    }

    pub(crate) fn is_for_a_function(&self) -> bool {
        self.answer.is_some() || self.field.is_some() || !self.functions.is_empty()
    }

    /// What they say about the output of a program that does `task`.
    pub(crate) fn given(&self, task: Option<Task>) -> Given {
        let family = self.board_format;
        let pattern = self.count_pattern.clone();
        Given { task, family, base: self.base, pattern, is_incomplete: self.incomplete, is_random: false }
    }

    /// What a program can do, less what these settings rule out.
    pub(crate) fn narrow(&self, able: Capabilities) -> Capabilities {
        let mut kinds = match &self.constraints {
            Some(names) => names.iter().copied().map(Constraint::from).collect(),
            None => Constraint::ALL.to_vec(),
        };
        kinds.retain(|&kind| able.honours(kind));
        let max_size = able.max_size().min(self.max_size.unwrap_or(u32::MAX));
        let able =
            if self.incomplete && !able.does(Task::Count) { able.with_incomplete_search() } else { able };
        able.with_constraints(&kinds).with_max_size(max_size)
    }
}

/// The usual ways in which a program gets its problem. Each is short for some `--args` or `--stdin`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Takes {
    /// n as an argument.
    Argument,
    /// n on standard input.
    Stdin,
    /// A number of test cases on standard input, and then n.
    Cases,
    /// n on standard input, and then 0 for the end.
    Series,
    /// A grid of open and blocked squares on standard input, at one size.
    Grid,
    /// n on standard input, then such a grid, and then 0.
    Uva,
    /// The path of a file with the problem, as an argument.
    File,
    /// Nothing: n is fixed in its code.
    Nothing,
}

/// Where a function gives its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Answer {
    Returned,
    Printed,
}

/// A task, as the options spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum TaskName {
    List,
    Count,
    Any,
}

impl From<TaskName> for Task {
    fn from(name: TaskName) -> Self {
        match name {
            TaskName::List => Self::List,
            TaskName::Count => Self::Count,
            TaskName::Any => Self::Any,
        }
    }
}

/// How the options and the plug-in protocol spell `task`.
pub(crate) fn task_word(task: Task) -> &'static str {
    match task {
        Task::Count => "count",
        Task::Any => "any",
        _ => "list",
    }
}

/// What a program gives for `task`, as part of a sentence.
pub(crate) fn answer_to(task: Task) -> &'static str {
    match task {
        Task::Count => "the count",
        Task::Any => "one solution",
        _ => "every solution",
    }
}

/// A limit in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Bytes(pub u64);

/// A bare number is refused, since `512` is seldom meant as bytes.
impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<ByteSize>() {
            Ok(ByteSize(bytes @ 1..)) if text.contains(char::is_alphabetic) => Ok(Self(bytes)),
            _ => Err("give a size above zero with its unit, such as 512MiB or 8GiB".to_owned()),
        }
    }
}

impl TryFrom<String> for Bytes {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Bytes> for String {
    fn from(Bytes(bytes): Bytes) -> Self {
        format!("{bytes}B")
    }
}

/// A kind of constraint, as the protocol and a list of solvers spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ConstraintName {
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

/// Parses an enum by its `strum` names, and lists them in the help and in completions.
pub fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name: String| name.to_lowercase().parse::<T>())
}

fn split_at_commas<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(String::deserialize(deserializer)?.split(',').map(str::to_owned).collect())
}

/// An enum in a list of solvers, by the name that the command line has for it.
mod by_name {
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use strum::VariantNames;

    pub(super) fn serialize<S: Serializer>(
        value: &Option<impl ToString>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        value.as_ref().map(ToString::to_string).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: FromStr + VariantNames>(
        deserializer: D,
    ) -> Result<Option<T>, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map(Some).map_err(|_| de::Error::unknown_variant(&name, T::VARIANTS))
    }
}
