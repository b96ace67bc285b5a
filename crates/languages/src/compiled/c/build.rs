//! Compiles a C or C++ file in the first dialect that takes it.

use std::path::{self, PathBuf};
use std::process::Command;

use queens_core::internal::{excerpt, printable_path};
use queens_core::{Error, Failure};

use super::BEFORE_THE_DRIVER;
use super::compiler::{Compiler, Dialect, Family, SANITIZER_OPTIONS};
use super::messages::{self, WARNINGS};
use super::unit::{has_this_parameter, unit};
use crate::workshop::{misfit, missing};
use crate::{Built, Entry, Source, Unbuilt, Workshop, pattern};

const OPTIMISED: &str = "-O2";

/// A MinGW program would otherwise look for its compiler's libraries as it starts, and have a stack of 2 MiB.
const SYSTEM: &str = if cfg!(windows) { "-static -Wl,--stack,67108864" } else { "-pthread" };

/// The flags that keep a compiler from putting a trap where a function lacks its `return`.
const NO_TRAP: [&str; 2] = ["-fno-unreachable-traps", "-fno-strict-return"];

/// The sets of sanitizers, the best first.
const SANITIZERS: [&str; 3] = [
    "-fsanitize=address,bounds -fno-sanitize-recover=all",
    "-fsanitize=address",
    "-fsanitize=bounds -fno-sanitize-recover=all",
];
const CHECKED: &str = "-O1 -g1 -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";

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
) -> Result<Built, Unbuilt> {
    let job = Job::new(family, source, workshop)?;
    let mut failures = Vec::new();
    for dialect in family.dialects {
        if dialect.old == Some(BEFORE_THE_DRIVER) && matches!(entry, Entry::Functions(_)) {
            if job.compile(dialect, Entry::Main, "-Wfatal-errors -fsyntax-only")?.1 {
                return Err(misfit(source, "its standard is too old for that").into());
            }
            continue;
        }
        let (messages, succeeded) = job.compile(dialect, entry, "-Wfatal-errors")?;
        if succeeded {
            return Ok(job.finish(dialect, entry, &messages)?);
        } else if messages::lacks_main(&messages) {
            return Err(Unbuilt::NoMain);
        }
        failures.push((dialect, messages));
    }
    // The first of the dialects that got furthest is likeliest to be the one that the author meant.
    let best = failures.iter().rev().max_by_key(|(_, messages)| messages::progress(messages, source));
    let (dialect, messages) = best.expect("every family has a dialect");
    Err(job.why_not(dialect, messages)?.into())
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
    lacks_openmp: bool,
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
        let mut mode = OPTIMISED.to_owned();
        if workshop.is_checked {
            mode = format!("{CHECKED} {}", compiler.first_working(&SANITIZERS)?);
            // Only the debug mode of GCC's library checks a `vector<bool>`, and it is much slower.
            if pattern!(r"vector\s*<\s*bool").is_match(&source.code) {
                mode += " -D_GLIBCXX_DEBUG";
            }
        }
        let wants_openmp = pattern!(r"\bpragma\s+omp\b|<omp\.h>").is_match(&source.code);
        let lacks_openmp = wants_openmp && compiler.first_working(&["-fopenmp"])?.is_empty();
        if wants_openmp && !lacks_openmp {
            mode += " -fopenmp";
        }
        Ok(Self { source, workshop, compiler, newest, lacks_this, mode, lacks_openmp })
    }

    fn program(&self) -> PathBuf {
        self.workshop.executable("program")
    }

    /// Gives the compiler's messages, and whether it made the program.
    fn compile(&self, dialect: &Dialect, entry: Entry, flags: &str) -> Result<(String, bool), Error> {
        let judge = if dialect.has_judge { "#include \"driver/judge.h\"\n" } else { "" };
        let text = format!("{judge}{}", unit(self.source, entry, self.lacks_this));
        let folder = self.workshop.folder;
        let standard = dialect.old.unwrap_or(self.newest);
        let lenient = if dialect.old.is_some() { self.compiler.family.lenient } else { "" };
        let beside = self.source.path.with_file_name(".");

        let flags = format!("{standard} {} {WARNINGS} {lenient} -DONLINE_JUDGE {SYSTEM} {flags}", self.mode);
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
        let mut built = Built::new(Command::new(self.program()), messages::explain);
        built.command.env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        messages::add_warnings(warnings, self.source, &mut built);
        built.notes.extend(dialect.old.map(|flags| format!("it compiles only under older rules: {flags}")));
        if self.lacks_openmp {
            built.notes.push(format!("{} has no OpenMP, so it ran on one thread", self.compiler.found.name));
        }
        Ok(built)
    }

    /// The error for a file that failed in every dialect, and with these `messages` in its `best` one.
    fn why_not(&self, best: &Dialect, messages: &str) -> Result<Error, Error> {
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
                self.compiler.family.tool.variable,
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
