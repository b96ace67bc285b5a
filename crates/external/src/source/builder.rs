//! Builds one source file, under supervision.

use std::fs::File;
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use queens_core::{Error, Failure};
use queens_formats::read_text;
use queens_languages::{Built, Entry, Outline, SEED, Source, Unbuilt, Workshop};
use strum::VariantNames;

use super::SourceFile;
use crate::command::CommandLine;
use crate::process::{Process, starved, too_much_output};
use crate::text::clip;
use crate::{Language, Limits, Purpose};

const MAX_SOURCE_BYTES: u64 = 16 << 20;
const COMPILE_TIME: Duration = Duration::from_secs(120);

pub(super) struct Builder<'a> {
    pub(super) file: &'a SourceFile,
    pub(super) source: Arc<Source>,
    pub(super) outline: Outline,
    /// Whether the source takes our seed in place of the clock's.
    is_reseeded: bool,
}

/// A command that runs the file, and what the user should know of its build.
pub(super) struct Build {
    pub(super) command: CommandLine,
    pub(super) notes: Vec<String>,
}

impl<'a> Builder<'a> {
    pub(super) fn open(file: &'a SourceFile) -> Result<Self, Error> {
        let text = File::open(&file.path).and_then(|opened| read_text(opened, MAX_SOURCE_BYTES)).map_err(
            |error| {
                Error::Failed(
                    Failure::Compile,
                    clip(&format!("cannot read {}: {error}", file.path.display())),
                )
            },
        )?;
        let source = |text: String| Source::new(file.path.clone(), file.language, text);
        let original = source(text);
        let reseeded = file.settings.incomplete.then(|| original.reseeded()).flatten();
        let (is_reseeded, source) = (reseeded.is_some(), reseeded.unwrap_or(original));
        let outline = in_workshop(file, false, |workshop| source.outline(workshop))??;
        Ok(Self { file, outline, source: Arc::new(source), is_reseeded })
    }

    /// Whether the build that is judged has checks that the ordinary one lacks.
    pub(super) fn wants_checks(&self) -> bool {
        self.file.host.purpose == Purpose::Verdicts && self.source.can_be_checked()
    }

    /// The command runs in an empty folder, so that files which it writes do not land among the user's.
    pub(super) fn build(&self, entry: Entry, is_checked: bool) -> Result<Build, Error> {
        let Built { mut command, mut notes, warnings, explain } =
            in_workshop(self.file, is_checked, |workshop| self.source.build(entry, workshop))?.map_err(
                |unbuilt| match unbuilt {
                    Unbuilt::NoMain => super::doubts::no_main(self),
                    Unbuilt::Failed(error) => error,
                },
            )?;
        notes.extend(warnings);
        if self.is_reseeded {
            command.env(SEED, "{seed}");
            notes.push("It seeds itself from the clock, so runs within a second would be alike. It was given the seed of each run instead.".to_owned());
        }
        let (mut command, source) = (
            CommandLine::from(&*command.current_dir(self.file.host.scratch.folder()?.keep())),
            Arc::clone(&self.source),
        );
        command.explain = Some(Arc::new(move |errors| explain(errors, &source)));
        Ok(Build { command, notes: notes.iter().map(|note| clip(note)).collect() })
    }
}

/// The tool for the language of `file`, with its version and flags.
pub(super) fn toolchain(file: &SourceFile) -> String {
    static USUAL: [OnceLock<String>; Language::VARIANTS.len()] = [const { OnceLock::new() }; _];
    let ask = || in_workshop(file, false, |workshop| file.language.toolchain(workshop)).unwrap_or_default();
    // The flags depend on the limit.
    if file.settings.limits.memory == Limits::default().memory {
        USUAL[file.language as usize].get_or_init(ask).clone()
    } else {
        ask()
    }
}

pub(super) fn in_workshop<T>(
    file: &SourceFile,
    is_checked: bool,
    work: impl FnOnce(&Workshop) -> T,
) -> Result<T, Error> {
    let (memory, usual) = (file.settings.limits.memory, Limits::default());
    let run = |tool: &Command| -> Result<(String, bool), Error> {
        // A low limit is meant for the user's program, not for its compiler.
        let process = Process::spawn(&tool.into(), memory.max(usual.memory))?;
        match process.finish(usual.output, &file.host.root.with_timeout(COMPILE_TIME)) {
            Ok((output, Some(exit))) => {
                let output = String::from_utf8_lossy(&output).into_owned() + &exit.errors;
                match exit.status.code() {
                    Some(0) => Ok((output, true)),
                    code => starved::tool(&output, code.is_none()).map_or(Ok((output, false)), Err),
                }
            }
            Ok((_, None)) => Err(too_much_output(usual.output)),
            Err(Error::TimedOut) => Err(Error::Failed(
                Failure::Compile,
                format!("the compiler did not finish in {COMPILE_TIME:?}"),
            )),
            Err(other) => Err(other),
        }
    };
    Ok(work(&Workshop { folder: &file.host.scratch.folder()?.keep(), is_checked, memory, run: &run }))
}
