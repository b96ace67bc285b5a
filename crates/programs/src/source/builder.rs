//! Builds one source file, under supervision.

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use queens_core::{Error, Failure};
use queens_oracle::Fault;
use queens_sys::decode::text_of;
use queens_sys::files::unwritable;
use strum::VariantNames;

use super::hints::Hints;
use crate::child::Child;
use crate::command::CommandLine;
use crate::languages::{
    BuildSite, Built, EntryPoint, Explained, Outline, SEED, Source, Unbuilt, copy_into, dirty_heap,
};
use crate::text::clip;
use crate::{Host, Language, Settings, Submission, pattern, sandbox, starved};

const COMPILE_TIME: Duration = Duration::from_secs(120);

const RESEEDED: &str = "It seeds itself from the clock, so runs within a second would be alike. \
                        It was given the seed of each run instead.";

pub(super) struct SourceFile {
    pub(super) name: String,
    pub(super) language: Language,
    pub(super) settings: Settings,
    pub(super) host: Arc<Host>,
}

/// The functions of a build, or none for the main, and whether it has sanitizers.
type Recipe = (Option<Vec<String>>, bool);

pub(super) struct Builder<'a> {
    pub(super) file: &'a SourceFile,
    pub(super) source: Arc<Source>,
    pub(super) outline: Outline,
    pub(super) hints: Hints,
    /// The files of its own that each run finds in its folder.
    pub(super) data: Vec<PathBuf>,
    /// Whether it is not the main file of its submission, so that only its functions count.
    pub(super) is_a_module: bool,
    /// Whether the source takes our seed in place of the clock's.
    is_reseeded: bool,
    /// Nothing is built twice.
    built: RefCell<Vec<(Recipe, Build)>>,
}

/// A command that runs the file, and what the user should know of its build.
#[derive(Clone)]
pub(super) struct Build {
    pub(super) command: CommandLine,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
}

impl SourceFile {
    /// Makes a private copy of `submission`, and a sandbox around that.
    pub(super) fn open(
        name: String,
        submission: &Submission,
        settings: Settings,
        host: &Arc<Host>,
    ) -> Result<(Self, Source), Fault> {
        let host = host.for_one()?;
        let source = submission.open(&settings, &host.scratch.folder()?.keep())?;
        let file = Self { name, language: source.language, settings, host };
        if !file.settings.no_sandbox {
            let tools = file.at_site(false, |site| file.language.tool_folders(site))?;
            let sandbox =
                sandbox::sandbox(&source, file.host.scratch.path()?, tools, &submission.surroundings());
            file.host.sandbox.get_or_init(|| sandbox);
        }
        Ok((file, source))
    }

    /// The tool for its language, with the version and the flags.
    pub(super) fn toolchain(&self) -> String {
        static USUAL: [OnceLock<String>; Language::VARIANTS.len()] = [const { OnceLock::new() }; _];
        let ask = || self.at_site(false, |site| self.language.toolchain(site)).unwrap_or_default();
        // The flags depend on the limit.
        if self.settings.memory.is_none() {
            USUAL[self.language as usize].get_or_init(ask).clone()
        } else {
            ask()
        }
    }

    /// Says what fails if a right program is built and run as this file is.
    pub(super) fn check_setup(&self) -> Result<(), Fault> {
        Ok(self.at_site(false, |site| self.language.check_setup(site))??)
    }

    fn at_site<T>(&self, is_checked: bool, work: impl FnOnce(&BuildSite) -> T) -> Result<T, Error> {
        at_site(&self.host, &self.settings, is_checked, work)
    }
}

impl<'a> Builder<'a> {
    pub(super) fn of(file: &'a SourceFile, mut source: Source) -> Result<Self, Fault> {
        let mut is_reseeded = false;
        if file.settings.incomplete
            && let Some(reseeded) = source.reseeded()
        {
            source = reseeded;
            is_reseeded = true;
        }
        source.store()?;
        let outline = file.at_site(false, |site| source.outline(site))??;
        let hints = Hints::of(&source, &outline, &file.settings);
        Ok(Self {
            file,
            outline,
            hints,
            data: source.data(),
            source: Arc::new(source),
            is_a_module: false,
            is_reseeded,
            built: RefCell::default(),
        })
    }

    /// The command runs in a folder of its own, so that files which it writes do not land among the user's.
    pub(super) fn build(&self, entry: EntryPoint, is_checked: bool) -> Result<Build, Fault> {
        let recipe = match entry {
            EntryPoint::Main => (None, is_checked),
            EntryPoint::Functions(names) => (Some(names.to_vec()), is_checked),
        };
        if let Some((_, build)) = self.built.borrow().iter().find(|(known, _)| *known == recipe) {
            return Ok(build.clone());
        }
        let Built { mut command, mut notes, warnings, explain } =
            match self.file.at_site(is_checked, |site| self.source.build(entry, site))? {
                Ok(built) => built,
                Err(Unbuilt::NoMain) => return Err(Fault::NoMain),
                Err(Unbuilt::Failed(error)) => return Err(error.into()),
            };
        if self.is_reseeded {
            command.env(SEED, "{seed}");
            notes.push(RESEEDED.to_owned());
        }
        let folder = self.file.host.scratch.folder()?.keep();
        self.data.iter().try_for_each(|path| copy_into(path, &folder)).map_err(|error| unwritable(&error))?;
        let mut command = CommandLine::from(&*command.current_dir(folder));
        let source = Arc::clone(&self.source);
        command.explain = Some(Arc::new(move |errors| {
            let explained = explain(errors, &source);
            let mut errors = source.in_its_terms(&explained.errors);
            if source.project.is_one_file && pattern!(r"FileNotFound|ENOENT|NoSuchFile").is_match(&errors) {
                errors += "If that file lies beside it, name their folder, or give the file with --with.\n";
            }
            Explained { errors, ..explained }
        }));
        let clipped = |sentences: Vec<String>| sentences.iter().map(|sentence| clip(sentence)).collect();
        let build = Build { command, notes: clipped(notes), warnings: clipped(warnings) };
        self.built.borrow_mut().push((recipe, build.clone()));
        Ok(build)
    }
}

impl Build {
    /// It finds something other than zeros in heap memory that it has not set.
    pub(super) fn with_dirty_heap(mut self) -> Self {
        for (name, value) in dirty_heap() {
            self.command = self.command.with_variable(name, value);
        }
        self
    }
}

pub(super) fn at_site<T>(
    host: &Host,
    settings: &Settings,
    is_checked: bool,
    work: impl FnOnce(&BuildSite) -> T,
) -> Result<T, Error> {
    let memory = settings.memory();
    let usual = Settings::default();
    let failed = |why: String| Error::Failed(Failure::Compile, why);
    let run = |tool: &Command| -> Result<(String, bool), Error> {
        let mut tool = CommandLine::from(tool);
        tool.invocation.is_a_tool = true;
        // A low limit is meant for the user's program, not for its compiler.
        let child = Child::spawn(&tool, memory.max(usual.memory()), host)?;
        match child.finish(usual.output(), &host.root.with_timeout(COMPILE_TIME)) {
            Ok((output, Some(exit))) => {
                let output = text_of(&output) + &exit.errors;
                let succeeded = exit.status.success();
                if !succeeded && let Some(error) = starved::under_cap(&output, exit.status.code().is_none()) {
                    return Err(error);
                }
                Ok((output, succeeded))
            }
            Ok((_, None)) => Err(failed("the compiler printed without end".to_owned())),
            Err(Error::TimedOut) => Err(failed(format!("the compiler did not finish in {COMPILE_TIME:?}"))),
            Err(other) => Err(other),
        }
    };
    Ok(work(&BuildSite { folder: &host.scratch.folder()?.keep(), is_checked, memory, run: &run }))
}
