//! Other people's programs as solvers, in the ways that `docs/plugging-in.md` describes.
//!
//! A [`Spec`] says what to run, and [`load`] makes it a [`Solver`]. A command (`exec`) is run once for
//! each problem. A plug-in (`plugin`) stays running and speaks a line protocol, and a source file
//! (`source`) becomes a plug-in with the help of a driver. `process` supervises them all.
//!
//! This crate is internal to `queens`: its interface may change in any release.

#![allow(missing_docs, reason = "an internal crate, where some names say all there is to say")]

mod command;
mod exec;
mod folder;
mod list;
mod plugin;
mod process;
mod scratch;
mod source;
mod spec;
mod text;

use std::sync::Arc;

use queens_core::{Context, Solver};
use strum::VariantNames;

use crate::command::CommandLine;
pub use crate::exec::CountPattern;
use crate::exec::Exec;
pub use crate::folder::{Submissions, submissions};
pub use crate::list::read_list;
use crate::plugin::{Origin, Plugin, Pool};
pub use crate::process::serve_as_keeper;
use crate::scratch::Scratch;
pub use crate::source::Language;
use crate::source::Source;
pub use crate::spec::{Limits, Program, ProgramOption, Settings, Spec, parse_size};

/// Something wrong with what the user said about a program. What is wrong with the program itself
/// comes from its solver.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

/// What the solvers of one run share.
struct Host {
    pool: Pool,
    scratch: Scratch,
    /// Preparing a program belongs to no one call, so it stops only when this does.
    root: Context,
    remark: fn(&str),
}

/// A solver for each of `specs`. Nothing runs yet: a solver compiles and starts its program when it
/// is first asked for its capabilities, which only the cancellation of `context` interrupts.
/// `remark` shows the user advice that an error has no room for.
pub fn load(
    specs: Vec<Spec>,
    context: &Context,
    remark: fn(&str),
) -> Result<Vec<Arc<dyn Solver>>, LoadError> {
    let host =
        Arc::new(Host { pool: Pool::default(), scratch: Scratch::default(), root: context.clone(), remark });
    let load_one = |(member, Spec { name, program, settings })| -> Result<Arc<dyn Solver>, LoadError> {
        let parse = |command: &str| CommandLine::parse(command, settings.folder.as_deref());
        let origin = match program {
            Program::Exec(task, command) => {
                return Ok(Arc::new(Exec::new(name, task, parse(&command)?, settings, Arc::clone(&host))));
            }
            Program::Plugin(command) => Origin::Command(parse(&command)?),
            Program::Source(path) if !path.exists() => {
                return Err(LoadError(format!("there is no file {}", path.display())));
            }
            Program::Source(path) if path.is_dir() => {
                return Err(LoadError(format!("{} is a folder; give it with --source-dir", path.display())));
            }
            Program::Source(path) => {
                let language = settings.language.or_else(|| Language::of(&path)).ok_or_else(|| {
                    LoadError(format!(
                        "cannot tell the language of {} from its extension: give --language ({}), \
                         or run any other program with --exec",
                        path.display(),
                        Language::VARIANTS.join(", ")
                    ))
                })?;
                Origin::Source(Source { path, language })
            }
        };
        Ok(Arc::new(Plugin::new(name, origin, settings, Arc::clone(&host), member)))
    };
    specs.into_iter().enumerate().map(load_one).collect()
}
