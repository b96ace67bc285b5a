//! Other people's programs as solvers, in the ways that `docs/plugging-in.md` describes.
//!
//! A [`Spec`] says what to run, and [`load`] makes it a [`Solver`]. A command (`exec`) is run once for
//! each problem, and `reading` finds the answer in its output. A plug-in (`plugin`) stays running and
//! speaks a line protocol. A source file (`source`) becomes one or the other, once it has been worked out
//! how to run it. `process` supervises them all.
//!
//! This crate is internal to `queens`: its interface may change in any release.

#![allow(missing_docs, reason = "an internal crate, where some names say all there is to say")]

mod command;
mod exec;
mod folder;
mod list;
mod plugin;
mod process;
mod reading;
pub mod replay;
mod scratch;
mod source;
mod spec;
mod text;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use queens_core::internal::printable_path;
use queens_core::{Context, Solver};
pub use queens_languages::Language;
use queens_languages::pattern;
use strum::VariantNames;

use crate::command::CommandLine;
use crate::exec::Exec;
pub use crate::folder::{Submissions, submissions};
pub use crate::list::{parse_list, read_list};
use crate::plugin::{Plugin, Pool, Speaker};
pub use crate::process::serve_as_keeper;
pub use crate::process::starved::is_memory_capped;
pub use crate::reading::{CountPattern, Family, denies_solutions};
use crate::scratch::Scratch;
pub use crate::source::SourceFile;
pub use crate::spec::{Answer, Limits, Program, ProgramOption, Settings, Spec, Takes, TaskName, parse_size};

/// Something wrong with what the user said about a program. What is wrong with the program itself
/// comes from its solver.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

/// What the programs are loaded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// They are built for speed, and a remark says how each is run.
    Answers,
    /// They are built to show their faults, and the report says how each is run.
    Verdicts,
}

/// What the solvers of one run share.
struct Host {
    pool: Pool,
    scratch: Scratch,
    /// Preparing a program belongs to no one call, so it stops only when this does.
    root: Context,
    purpose: Purpose,
    remark: fn(&str),
    /// The limit that the user set on each problem.
    timeout: Option<Duration>,
}

impl Host {
    /// How long a program may take over its greeting, or over any one run. No default limit shortens
    /// that, and starting a runtime may take a second however short the user's limit is.
    fn patience(&self) -> Option<Duration> {
        self.timeout.map(|timeout| timeout.max(Duration::from_secs(1)))
    }
}

/// Programs as solvers, with those that are source files once more as such.
pub struct Loaded {
    pub solvers: Vec<Arc<dyn Solver>>,
    pub sources: Vec<Arc<SourceFile>>,
}

/// A solver for each of `specs`. Nothing runs yet: a solver compiles and starts its program when it
/// is first asked for its capabilities, which the cancellation of `context` interrupts. The
/// user's `timeout` bounds each greeting and each run. `remark` shows the user advice that an error has no room for.
pub fn load(
    specs: Vec<Spec>,
    purpose: Purpose,
    timeout: Option<Duration>,
    context: &Context,
    remark: fn(&str),
) -> Result<Loaded, LoadError> {
    let host = Arc::new(Host {
        pool: Pool::default(),
        scratch: Scratch::default(),
        root: context.clone(),
        purpose,
        remark,
        timeout,
    });
    let mut sources: Vec<Arc<SourceFile>> = Vec::new();
    let load_one = |Spec { name, program, settings }| -> Result<Arc<dyn Solver>, LoadError> {
        settings.check().map_err(LoadError)?;
        let (host, parse) =
            (Arc::clone(&host), |command: &str| CommandLine::parse(command, settings.folder.as_deref()));
        Ok(match program {
            Program::Exec(task, command) => {
                Arc::new(Exec::of_command(name, task, parse(&command)?, settings, host)?)
            }
            Program::Plugin(command) => {
                Arc::new(Plugin::new(name, parse(&command)?, Speaker::Program, settings, host))
            }
            Program::Source(path) => {
                let language = language_of(&path, settings.language)?;
                let source = Arc::new(SourceFile::new(name, path, language, settings, host));
                sources.push(Arc::clone(&source));
                source
            }
        })
    };
    let solvers = specs.into_iter().map(load_one).collect::<Result<_, _>>()?;
    Ok(Loaded { solvers, sources })
}

fn language_of(path: &Path, given: Option<Language>) -> Result<Language, LoadError> {
    if !path.exists() {
        return Err(LoadError(format!("there is no file {}", printable_path(path))));
    } else if path.is_dir() {
        return Err(LoadError(format!("{} is a folder; give it with --source-dir", printable_path(path))));
    }
    given.or_else(|| Language::of(path)).ok_or_else(|| {
        LoadError(format!(
            "cannot tell the language of {} from its extension: give --language ({}), \
             or run any other program with --exec",
            printable_path(path),
            Language::VARIANTS.join(", ")
        ))
    })
}
