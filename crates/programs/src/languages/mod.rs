//! Makes a source file runnable: as the program that it is, or with a driver that calls its functions.
//!
//! A language is a `Definition` of the table below, and a driver in `drivers/`.
//!
//! # Drivers
//!
//! A driver takes two arguments: the function that answers `list` and the one that answers `count`, each
//! a name from [`EntryPoint::Functions`] or `-` for none. It speaks the plug-in protocol, and ends with status 0
//! when its input does. The user's code shares standard output with it, so each line of the protocol
//! starts with [`MARK`], after all that the code has printed. With `>` for the mark:
//!
//! ```text
//! driver: >queens-plugin 1
//! driver: >tasks list count       those of the two functions that exist
//! driver: >ready
//! queens: size 4
//! queens: list
//! driver: >time 1200              the nanoseconds of the call alone
//! driver: >rows [1, 3, 0, 2]      each element, in JSON, if `list` was asked and a list was returned
//! driver: >returned null          or else the value in JSON, which is null for none
//! driver: >done
//! ```
//!
//! # Watching
//!
//! A file in a language that [can be watched](Language::can_be_watched) adds marked lines of its own if
//! [`WATCH`] is set, whether it runs as a program or in a driver.
//!
//! ```text
//! calls:   >begin                 what is printed from here on belongs to the search
//!          >call place(row=0)     a function of the file is called
//!          >resume place          or a generator goes on
//!          >leave returns True    and ends or yields, with these words unless its value is None
//!          >end
//! values:  >begin, the lines of a [`Log`](queens_harness::trace::Log), >end
//! profile: >profile [{…}, …]      at the end, a `Function` of the benchmark results for each, in JSON
//! ```

mod code;
mod command;
mod compiled;
mod interpreted;
mod links;
mod project;
mod setup;
mod site;
mod textbook;
mod tool;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use queens_core::Error;
use regex::Regex;

pub(crate) use crate::languages::compiled::cargo_package;
pub(crate) use crate::languages::links::Links;
pub(crate) use crate::languages::project::{Project, copy_into, recipes_above};
pub use crate::languages::site::BuildSite;
pub use crate::languages::textbook::Textbook;
pub(crate) use crate::languages::tool::{tool_commands, words};
use crate::pattern;

/// The character that starts each line of a driver's own.
pub const MARK: char = '\x1e';

/// The environment variable that asks a run for its `calls`, its `values` or its `profile`.
pub const WATCH: &str = "QUEENS_WATCH";

/// The environment variable that has a driver return a field of a method's object, in place of what the method
/// returns. With `*`, it returns the names of the fields that the call has changed, separated by spaces.
pub const FIELD: &str = "QUEENS_FIELD";

/// The environment variable that carries the seed of a [reseeded](Source::reseeded) file. Every run needs it.
pub const SEED: &str = "QUEENS_DRIVER_SEED";

/// The environment in which an optimised C or C++ program finds fresh heap memory dirty, and not all zeros.
pub fn dirty_heap() -> &'static [(&'static str, &'static str)] {
    &[("MALLOC_PERTURB_", "165"), ("MallocPreScribble", "1"), ("MallocScribble", "1")]
}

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
pub enum Language {
    #[strum(to_string = "python", serialize = "python3", serialize = "py")]
    Python,
    #[strum(to_string = "javascript", serialize = "js")]
    JavaScript,
    #[strum(to_string = "typescript", serialize = "ts")]
    TypeScript,
    C,
    #[strum(to_string = "cpp", serialize = "c++")]
    Cpp,
    Java,
    #[strum(to_string = "rust", serialize = "rs")]
    Rust,
    #[strum(to_string = "go", serialize = "golang")]
    Go,
    /// A script with `#!`, or an executable.
    Command,
}

/// All that is particular to one language.
struct Definition {
    /// Its extensions, in lower case.
    extensions: &'static [&'static str],
    /// The extensions of files that are only ever part of a program, such as headers.
    parts: &'static [&'static str],
    /// A pattern for its comments and its strings.
    not_code: &'static str,
    /// A right program that prints 42, and has a function `twice`.
    sample: &'static str,
    tool: Option<&'static tool::Tool>,
    outline: fn(&Source, &BuildSite) -> Result<Outline, Error>,
    build: fn(&Source, EntryPoint, &BuildSite) -> Result<Built, Unbuilt>,
    /// The flags that bear on speed.
    flags: fn(&BuildSite) -> String,
}

impl Language {
    fn definition(self) -> &'static Definition {
        match self {
            Self::Python => &interpreted::PYTHON,
            Self::JavaScript => &interpreted::JAVASCRIPT,
            // A browser has no other toolchain, and should not download what would drive one.
            _ if cfg!(target_family = "wasm") => &command::COMMAND,
            Self::TypeScript => &interpreted::TYPESCRIPT,
            Self::Java => &interpreted::JAVA,
            Self::C => &compiled::C,
            Self::Cpp => &compiled::CPP,
            Self::Rust => &compiled::RUST,
            Self::Go => &compiled::GO,
            Self::Command => &command::COMMAND,
        }
    }

    /// The language that the extension of `path` stands for.
    pub fn of(path: &Path) -> Option<Self> {
        Self::by_extension(path, |definition| definition.extensions)
    }

    /// The same, for a file that may be only a part of a program.
    pub(crate) fn of_part(path: &Path) -> Option<Self> {
        Self::of(path).or_else(|| Self::by_extension(path, |definition| definition.parts))
    }

    fn by_extension(path: &Path, list: fn(&Definition) -> &[&str]) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        let mut all = <Self as strum::VariantArray>::VARIANTS.iter().copied();
        all.find(|language| list(language.definition()).contains(&&*extension))
    }

    /// Whether one program may have files in both languages.
    pub(crate) fn is_akin_to(self, other: Self) -> bool {
        let family = |language: Self| match language {
            Self::C => Self::Cpp,
            Self::TypeScript => Self::JavaScript,
            other => other,
        };
        family(self) == family(other)
    }

    /// `text` with spaces for its comments and strings. Every byte keeps its place.
    pub(crate) fn code_of(self, text: &str) -> String {
        static NOT_CODE: [OnceLock<Regex>; <Language as strum::VariantArray>::VARIANTS.len()] =
            [const { OnceLock::new() }; _];
        let compile = || Regex::new(self.definition().not_code).expect("a valid pattern");
        NOT_CODE[self as usize].get_or_init(compile).replace_all(text, code::blank).into_owned()
    }

    /// The folders that its tool has named as its own. It must be asked outside the sandbox.
    pub(crate) fn tool_folders(self, site: &BuildSite) -> &'static [PathBuf] {
        self.definition().tool.and_then(|tool| tool.find(site).ok()).map_or(&[], |found| &found.folders)
    }

    /// Whether its runs heed [`WATCH`].
    pub fn can_be_watched(self) -> bool {
        self == Self::Python
    }

    /// Whether it runs in an interpreter or a virtual machine. It then has no unset memory, and its driver heeds
    /// [`FIELD`].
    pub(crate) fn is_interpreted(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript | Self::TypeScript | Self::Java)
    }

    /// Its tool, with the version and the flags that bear on speed.
    pub fn toolchain(self, site: &BuildSite) -> String {
        let version =
            self.definition().tool.and_then(|tool| tool.find(site).ok()).map_or("", |found| &found.version);
        format!("{version} {}", (self.definition().flags)(site)).trim().to_owned()
    }
}

/// A user's file.
#[derive(Clone)]
pub struct Source {
    /// Its path as the user gave it, by which messages name it.
    pub path: PathBuf,
    /// Where it is, from any folder.
    pub(crate) file: PathBuf,
    pub language: Language,
    pub text: String,
    /// The text with spaces for its comments and strings. Every byte keeps its place.
    pub code: String,
    pub(crate) project: Project,
    /// For a notebook: the number of each code cell, and of the lines before it.
    pub(crate) cells: Vec<(usize, usize)>,
    prepared: OnceLock<interpreted::Prepared>,
}

/// What can be told of a file without running it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// The functions that a driver can call with n alone, in the order of the file.
    pub functions: Vec<String>,
    /// Whether it can run as a program. A script cannot if its top level only defines things.
    pub has_main: bool,
    /// Whether its exit status is left to chance, as after `void main` in C.
    pub has_stray_status: bool,
    /// Whether it may share its work among threads or processes.
    pub has_threads: bool,
    /// Whether it has the class `Solution` that judges ask for.
    pub has_judge_class: bool,
}

/// Where a run starts.
#[derive(Clone, Copy, Debug)]
pub enum EntryPoint<'a> {
    /// As the program that the file is. Further arguments are the program's own.
    Main,
    /// In a driver that can call these functions.
    Functions(&'a [String]),
}

/// A file that is ready to run, in any folder.
#[derive(Debug)]
pub struct Built {
    pub command: Command,
    /// Harmless facts, such as that it needs older rules.
    pub notes: Vec<String>,
    /// Sentences about what looks like a fault in the code.
    pub warnings: Vec<String>,
    /// Rewrites what a run left on standard error in terms of the user's file.
    pub explain: fn(errors: &str, source: &Source) -> Explained,
}

impl Built {
    fn new(command: Command, explain: fn(&str, &Source) -> Explained) -> Self {
        Self { command, notes: Vec::new(), warnings: Vec::new(), explain }
    }
}

/// Why a file was not built.
#[derive(Clone, Debug)]
pub enum Unbuilt {
    /// [`EntryPoint::Main`] was asked for, and it has none.
    NoMain,
    Failed(Error),
}

impl From<Error> for Unbuilt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// What a run left on standard error.
#[derive(Clone, Debug, Default)]
pub struct Explained {
    pub errors: String,
    /// A sentence, if the run failed for want of something that is not installed.
    pub missing: Option<String>,
}

impl From<String> for Explained {
    fn from(errors: String) -> Self {
        Self { errors, missing: None }
    }
}

impl Source {
    pub fn new(path: PathBuf, language: Language, text: String) -> Self {
        let file = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
        Self {
            project: Project {
                root: file.with_file_name(""),
                shown: path.with_file_name(""),
                ..Project::default()
            },
            code: language.code_of(&text),
            path,
            file,
            language,
            text,
            cells: Vec::new(),
            prepared: OnceLock::new(),
        }
    }

    /// None of its code runs. A script or a Java file is compiled for this, so the error may be a compile error.
    /// Its builds then run from the folder of this `site`, if that is still there.
    pub fn outline(&self, site: &BuildSite) -> Result<Outline, Error> {
        let mut outline = (self.language.definition().outline)(self, site)?;
        let mut seen = HashSet::new();
        outline.functions.retain(|name| seen.insert(name.clone()));
        Ok(outline)
    }

    /// Whether [`BuildSite::is_checked`] makes any difference to its build.
    pub fn can_be_checked(&self) -> bool {
        matches!(self.language, Language::C | Language::Cpp)
    }

    /// Compiles it, or checks its syntax. None of its code runs.
    pub fn build(&self, entry: EntryPoint, site: &BuildSite) -> Result<Built, Unbuilt> {
        (self.language.definition().build)(self, entry, site)
    }
}
