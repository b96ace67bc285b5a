//! The C or C++ compiler, and what it turns out to have.

use std::process::Command;

use queens_core::Error;

use crate::Workshop;
use crate::tool::{Found, Tool};

/// Only faults that can change an answer stop a run, fresh memory is dirty, and a report stays short.
pub(super) const SANITIZER_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    max_malloc_fill_size=67108864:handle_abort=1:quarantine_size_mb=16:malloc_context_size=0:print_legend=0:\
    stack_trace_format='#%n %S'";

/// What sets C and C++ apart for a compiler.
pub(super) struct Family {
    /// Its name for `-x`.
    pub(super) name: &'static str,
    pub(super) tool: &'static Tool,
    /// The flags for its standards, the newest first.
    pub(super) standards: &'static [&'static str],
    /// The ways to compile a file, in the order in which they are tried.
    pub(super) dialects: &'static [Dialect],
    /// The flags that an old standard gets too. Only GCC heeds `-fpermissive`.
    pub(super) lenient: &'static str,
}

pub(super) struct Dialect {
    /// The flags for an old standard, or `None` for the compiler's newest.
    pub(super) old: Option<&'static str>,
    /// Whether the file gets what a judge includes.
    pub(super) has_judge: bool,
}

pub(super) struct Compiler<'a> {
    pub(super) family: &'a Family,
    workshop: &'a Workshop<'a>,
    pub(super) found: &'a Found,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(family: &'a Family, workshop: &'a Workshop) -> Result<Self, Error> {
        Ok(Self { family, workshop, found: family.tool.find(workshop)? })
    }

    /// A command with these flags, which are split at spaces.
    pub(super) fn command(&self, flags: &str) -> Command {
        let mut command = self.found.command();
        command.args(flags.split_whitespace()).args(["-x", self.family.name]);
        command
    }

    /// The first of `flags` that it knows, or no flag.
    pub(super) fn first_known(&self, flags: &[&'static str]) -> Result<&'static str, Error> {
        for flag in flags {
            if self.accepts(flag, "")? {
                return Ok(flag);
            }
        }
        Ok("")
    }

    pub(super) fn accepts(&self, flags: &str, code: &str) -> Result<bool, Error> {
        let probe = self.workshop.write("probe.txt", code)?;
        Ok((self.workshop.run)(self.command(flags).arg("-fsyntax-only").arg(probe))?.1)
    }

    /// The first of `flags` with which a program links and runs here, or no flag.
    pub(super) fn first_working(&self, flags: &[&'static str]) -> Result<&'static str, Error> {
        let probe = self.workshop.write("probe.txt", "int main(void) {\n#pragma omp parallel\n{}\n}\n")?;
        let mut program = Command::new(self.workshop.executable("probe"));
        program.env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        let succeeds = |command: &Command| (self.workshop.run)(command).map(|(_, succeeded)| succeeded);
        for flag in flags {
            if succeeds(self.command(flag).arg(&probe).arg("-o").arg(program.get_program()))?
                && succeeds(&program)?
            {
                return Ok(flag);
            }
        }
        Ok("")
    }
}
