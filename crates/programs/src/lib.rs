//! Prepares other people's programs, in the ways that `docs/plugging-in.md` describes.
//!
//! A [`Spec`] says what the user named, and [`Host::prepare`] makes a [`Program`] of it, with its contract
//! settled. A command (`exec`) is run once for each problem, and `queens-reading` finds the answer in its output. A
//! plug-in (`plugin`) stays running and speaks a line protocol. A `submission` is copied, and its
//! `source` is built by `languages` in a `sandbox`. Each part of it that answers becomes one or the other. Each runs
//! as a `child`. A [`function`] is handed over by a program that has us as its library, and runs there.
//!
//! This crate is internal to `queens`: its interface may change in any release.

#![allow(missing_docs, reason = "an internal crate, where some names say all there is to say")]

mod child;
mod command;
mod exec;
mod feed;
pub mod function;
mod judges;
pub mod languages;
mod lines;
mod list;
mod names;
mod plugin;
pub mod replay;
mod sandbox;
mod settings;
mod source;
mod spec;
mod starved;
mod submission;
mod temporary;
mod text;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use queens_core::{Context, Error};
use queens_harness::program::{Contract, Program, Routine};
use queens_reading::pattern;
pub use queens_reading::{CountPattern, Family};
use queens_sys::paths::note_typed;
use queens_sys::process::Sandbox;
#[cfg(not(target_family = "wasm"))]
pub use queens_sys::process::serve_as_keeper;
use queens_sys::scratch::Scratch;
use queens_sys::text::printable;

use crate::command::CommandLine;
pub use crate::languages::Language;
pub use crate::list::{parse_list, read_list};
pub use crate::names::Names;
use crate::plugin::{Plugin, PluginKind, Pool};
pub use crate::sandbox::sandbox_gaps;
pub use crate::settings::{Answer, Settings, Takes, TaskName, named};
pub use crate::spec::{Flag, Kind, Spec};
pub use crate::submission::{Submission, is_program, students};

/// Something wrong with what the user said about a program. What is wrong with the program itself is a fault.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

/// What the programs are prepared for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Only the part that will answer is built, and a remark says how it is run.
    Answers,
    /// Every other part that answers is built too, so that it can be screened.
    Timings,
    /// They are also built with sanitizers, and the report says how each is run.
    Verdicts,
}

/// What the user has said about running in general.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// The limit on each problem. It bounds each greeting and each run.
    pub timeout: Option<Duration>,
    /// Whether they gave a number of threads, which a command is then told.
    pub has_threads: bool,
}

/// What the programs of one run share.
pub struct Host {
    pool: Arc<Pool>,
    scratch: Scratch,
    /// For the host of one submission: what its programs may touch, and the host whose scratch folder holds its own.
    sandbox: OnceLock<Sandbox>,
    _parent: Option<Arc<Self>>,
    /// Whether a program has run out of time while it was not always on a processor.
    was_held_up: Arc<AtomicBool>,
    /// Preparing a program belongs to no one call, so it stops only when this does.
    root: Context,
    purpose: Purpose,
    remark: fn(&str),
    terms: Terms,
}

impl Host {
    /// The cancellation of `context` interrupts all preparing. `remark` shows the user advice that a fault has no room for.
    pub fn new(purpose: Purpose, terms: Terms, context: &Context, remark: fn(&str)) -> Arc<Self> {
        Arc::new(Self {
            pool: Arc::default(),
            scratch: Scratch::default(),
            sandbox: OnceLock::new(),
            _parent: None,
            was_held_up: Arc::default(),
            root: context.clone(),
            purpose,
            remark,
            terms,
        })
    }

    /// One for a single submission, with a scratch folder that goes when the submission does.
    fn for_one(self: &Arc<Self>) -> Result<Arc<Self>, Error> {
        Ok(Arc::new(Self {
            pool: Arc::clone(&self.pool),
            scratch: self.scratch.part()?,
            sandbox: OnceLock::new(),
            _parent: Some(Arc::clone(self)),
            was_held_up: Arc::clone(&self.was_held_up),
            root: self.root.clone(),
            ..**self
        }))
    }

    /// Whether a program has run out of time that it might have had on an idle machine.
    pub fn was_held_up(&self) -> bool {
        self.was_held_up.load(Ordering::Relaxed)
    }

    /// Builds a program and settles its contract. One that cannot be run is still returned, with the reason.
    pub fn prepare(self: &Arc<Self>, spec: Spec) -> Result<Program, LoadError> {
        spec.check()?;
        let Spec { name, kind, settings } = spec;
        match &kind {
            Kind::Exec(_, command) | Kind::Plugin(command) => note_typed(command),
            Kind::Source(submission) => note_typed(&submission.path.to_string_lossy()),
        }
        let parse = |command: &str| CommandLine::parse(command, settings.folder.as_deref());
        let mut program = match kind {
            Kind::Exec(task, command) => exec::prepare(name, task, parse(&command)?, settings, self)?,
            Kind::Plugin(command) => {
                let command = parse(&command)?;
                let description = format!("the plug-in `{command}`");
                let plugin = Plugin::greet(&name, command, PluginKind::Standalone, settings, self);
                Program { description, ..Program::new(name, plugin.map(shared)) }
            }
            Kind::Source(submission) => source::prepare(name, &submission, settings, self)?,
        };
        // A run that was interrupted has shown nothing.
        if let Err(error) = self.root.check() {
            program.routine = Err(error.into());
        }
        if self.purpose != Purpose::Verdicts
            && let Some(Contract { is_source: true, method: Some(method), options: Some(options), .. }) =
                program.contract()
        {
            (self.remark)(&printable(&format!("{}: {method} ({options})", program.name)));
        }
        Ok(program)
    }

    /// The same for the `text` of a source file that was pasted into a page.
    #[cfg(target_family = "wasm")]
    pub fn prepare_text(
        self: &Arc<Self>,
        name: String,
        language: Language,
        text: String,
        settings: Settings,
    ) -> Result<Program, Error> {
        source::prepare_text(name, language, text, settings, self)
    }

    /// The textbook search in the language of `program`, if there is one and that is a whole search.
    pub fn textbook(self: &Arc<Self>, program: &Program) -> Option<Program> {
        if program.contract()?.capabilities.is_incomplete() {
            return None;
        }
        source::textbook(program.language?, self)
    }

    /// How long a program may take over any one run. No default limit shortens
    /// that, and starting a runtime may take a second however short the user's limit is.
    fn patience(&self) -> Option<Duration> {
        self.terms.timeout.map(|timeout| timeout.max(Duration::from_secs(1)))
    }
}

fn shared(routine: impl Routine + 'static) -> Arc<dyn Routine> {
    Arc::new(routine)
}
