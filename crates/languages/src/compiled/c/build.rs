//! Compiles a C or C++ file in the first dialect that takes it.

use std::path::{self, PathBuf};
use std::process::Command;

use queens_core::internal::{excerpt, printable_path};
use queens_core::{Error, Failure};

use super::compiler::{Compiler, Dialect, Family};
use super::messages::{self, WARNINGS};
use super::unit::{has_this_parameter, unit};
use crate::workshop::{misfit, missing};
use crate::{Built, Entry, Source, Workshop, pattern};

const OPTIMISED: &str = "-O2";

/// A MinGW program would otherwise look for its compiler's libraries as it starts, and have a stack of 2 MiB.
const SYSTEM: &str = if cfg!(windows) { "-static -Wl,--stack,67108864" } else { "-pthread" };

/// The flags that keep a compiler from putting a trap where a function lacks its `return`.
const NO_TRAP: [&str; 2] = ["-fno-unreachable-traps", "-fno-strict-return"];

/// Only faults that can change an answer stop a run, and a report stays short.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    handle_abort=1:quarantine_size_mb=16:malloc_context_size=0:print_legend=0:stack_trace_format='#%n %S'";

const FILES: [(&str, &str); 13] = [
    ("driver/driver.c", include_str!("../../../drivers/c/driver.c")),
    ("driver/driver.h", include_str!("../../../drivers/c/driver.h")),
    ("driver/calls.h", include_str!("../../../drivers/c/calls.h")),
    ("driver/calls.hpp", include_str!("../../../drivers/c/calls.hpp")),
    ("driver/dispatch.h", include_str!("../../../drivers/c/dispatch.h")),
    ("driver/judge.h", include_str!("../../../drivers/c/judge.h")),
    ("stand-ins/bits/stdc++.h", include_str!("../../../drivers/c/stand-ins/bits/stdc++.h")),
    // MinGW has its own, which waits for the keyboard.
    ("overrides/conio.h", include_str!("../../../drivers/c/stand-ins/conio.h")),
    ("stand-ins/iostream.h", include_str!("../../../drivers/c/stand-ins/iostream.h")),
    ("stand-ins/iomanip.h", "#include <iostream.h>\n"),
    ("stand-ins/pch.h", ""),
    ("stand-ins/stdafx.h", ""),
    ("stand-ins/process.h", "#include <stdlib.h>\n"),
];

pub(super) fn toolchain(family: &Family, workshop: &Workshop) -> String {
    let Ok(compiler) = Compiler::new(family, workshop) else { return String::new() };
    let standard = compiler.first_known(family.standards).unwrap_or_default();
    format!("{} {standard} {OPTIMISED}", compiler.found.version)
}

pub(super) fn build(
    family: &Family,
    source: &Source,
    entry: Entry,
    workshop: &Workshop,
) -> Result<Built, Error> {
    let job = Job::new(family, source, workshop)?;
    let mut failures = Vec::new();
    for dialect in family.dialects {
        if !dialect.has_driver && matches!(entry, Entry::Functions(_)) {
            if job.compile(dialect, Entry::Main, "-Wfatal-errors -fsyntax-only")?.1 {
                return Err(misfit(source, "its standard is too old for that"));
            }
            continue;
        }
        let (messages, succeeded) = job.compile(dialect, entry, "-Wfatal-errors")?;
        if succeeded {
            return job.finish(dialect, entry, &messages);
        }
        failures.push((dialect, messages));
    }
    // The first of the dialects that got furthest is likeliest to be the one that the author meant.
    let best = failures.iter().rev().max_by_key(|(_, messages)| messages::progress(messages, source));
    let (dialect, messages) = best.expect("every family has a dialect");
    Err(job.why_not(family, dialect, messages)?)
}

struct Job<'a> {
    source: &'a Source,
    workshop: &'a Workshop<'a>,
    compiler: Compiler<'a>,
    newest: &'a str,
    /// Whether the file has a `this` parameter, and the compiler does not know them.
    lacks_this: bool,
    /// The flags for speed, or for checks.
    mode: String,
}

impl<'a> Job<'a> {
    fn new(family: &'a Family, source: &'a Source, workshop: &'a Workshop) -> Result<Self, Error> {
        for (name, text) in FILES {
            workshop.write(name, text)?;
        }
        let compiler = Compiler::new(family, workshop)?;
        let newest = compiler.first_known(family.standards)?;
        let lacks_this =
            has_this_parameter(source) && !compiler.accepts(newest, "auto f = [](this auto&&) {};")?;
        let mut mode = if workshop.is_checked {
            // Only the library's debug mode checks a `vector<bool>`, and it is much slower.
            let has_bits = pattern!(r"vector\s*<\s*bool").is_match(&source.code);
            let library = if has_bits { "-D_GLIBCXX_DEBUG" } else { "-D_GLIBCXX_ASSERTIONS" };
            format!("-O1 -g1 {library} {}", compiler.sanitizers(|probe| set_options(probe, Entry::Main))?)
        } else {
            OPTIMISED.to_owned()
        };
        if source.code.contains("<omp.h>") {
            mode = format!("{mode} {}", compiler.first_known(&["-fopenmp"])?);
        }
        Ok(Self { source, workshop, compiler, newest, lacks_this, mode })
    }

    fn program(&self) -> PathBuf {
        self.workshop.executable("program")
    }

    /// Gives the compiler's messages, and whether it made the program.
    fn compile(&self, dialect: &Dialect, entry: Entry, flags: &str) -> Result<(String, bool), Error> {
        let judge = if dialect.has_judge { "#include \"driver/judge.h\"\n" } else { "" };
        let text = format!("{judge}{}", unit(self.source, entry, self.lacks_this));
        let (folder, standard) = (self.workshop.folder, dialect.old.unwrap_or(self.newest));
        let beside = self.source.path.with_file_name(".");

        let flags = format!("{standard} {} {WARNINGS} -DONLINE_JUDGE {SYSTEM} {flags}", self.mode);
        let mut command = self.compiler.command(&flags);
        command.arg("-iquote").arg(path::absolute(&beside).unwrap_or(beside));
        command.arg("-isystem").arg(folder.join("overrides"));
        command.arg("-idirafter").arg(folder.join("stand-ins"));
        if let Entry::Functions(_) = entry {
            command.arg(folder.join("driver/driver.c"));
        }
        command.arg(self.workshop.write("unit.txt", &text)?).args(["-lm", "-o"]).arg(self.program());
        (self.workshop.run)(&command)
    }

    /// Gives the program that `dialect` has just made with these `warnings`.
    fn finish(&self, dialect: &Dialect, entry: Entry, warnings: &str) -> Result<Built, Error> {
        if messages::lacks_a_return(warnings) {
            // An optimiser takes it that the end of such a function is never reached.
            let flags = format!("-O0 {}", self.compiler.first_known(&NO_TRAP)?);
            if let (messages, false) = self.compile(dialect, entry, &flags)? {
                return Err(self.rejection(&messages));
            }
        }
        let mut notes = messages::notes(warnings, self.source);
        notes.extend(dialect.old.map(|flags| format!("it compiles only under older rules: {flags}")));
        let mut command = Command::new(self.program());
        if self.workshop.is_checked {
            set_options(&mut command, entry);
        }
        Ok(Built { command, notes, explain: messages::explain })
    }

    /// The error for a file that failed in every dialect, and with these `messages` in its `best` one.
    fn why_not(&self, family: &Family, best: &Dialect, messages: &str) -> Result<Error, Error> {
        if let Some(header) = messages::missing_header(messages) {
            return Ok(missing(self.source, &format!("the header {header}")));
        }
        if let Some(complaint) = messages::undefined_name(messages) {
            return Ok(self.rejection(complaint));
        }
        // Without the driver, the messages are about the user's code alone.
        let (own_messages, compiles_alone) = self.compile(best, Entry::Main, "-w -fsyntax-only")?;
        Ok(if compiles_alone {
            misfit(self.source, messages)
        } else if self.lacks_this {
            let details = format!(
                "{} has a `this` parameter, which needs g++ 14 or clang++ 18; name one in {}. {} says:\n{}",
                printable_path(&self.source.path),
                family.tool.variable,
                self.compiler.found.name,
                excerpt(&own_messages)
            );
            Error::Failed(Failure::MissingToolchain, details)
        } else {
            self.rejection(&own_messages)
        })
    }

    fn rejection(&self, messages: &str) -> Error {
        let unit = self.workshop.folder.join("unit.txt");
        self.workshop.rejection(&self.compiler.found.name, messages, &unit, self.source)
    }
}

fn set_options(program: &mut Command, entry: Entry) {
    // A whole program finds fresh memory as zeros on its author's machine. A judge fills it with a pattern.
    let fill = if matches!(entry, Entry::Main) { ":max_malloc_fill_size=0" } else { "" };
    program.env("ASAN_OPTIONS", format!("{SANITIZER_OPTIONS}{fill}"));
}
