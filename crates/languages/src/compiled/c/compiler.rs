//! The C or C++ compiler, and what it turns out to have.

use std::process::Command;

use queens_core::Error;

use crate::Workshop;
use crate::tool::{Found, Tool};

/// What sets C and C++ apart for a compiler.
pub(super) struct Family {
    /// Its name for `-x`.
    pub(super) name: &'static str,
    pub(super) tool: &'static Tool,
    /// The flags for its standards, the newest first.
    pub(super) standards: &'static [&'static str],
    /// The ways to compile a file, in the order in which they are tried.
    pub(super) dialects: &'static [Dialect],
}

pub(super) struct Dialect {
    /// The flags for an old standard, or `None` for the compiler's newest.
    pub(super) old: Option<&'static str>,
    /// Whether the file gets what a judge includes.
    pub(super) has_judge: bool,
    /// Whether the driver compiles in it.
    pub(super) has_driver: bool,
}

/// The sets of sanitizers, the best first.
const SANITIZERS: [&str; 3] = [
    "-fsanitize=address,bounds -fno-sanitize-recover=all",
    "-fsanitize=address",
    "-fsanitize=bounds -fno-sanitize-recover=all",
];

pub(super) struct Compiler<'a> {
    family: &'a Family,
    workshop: &'a Workshop<'a>,
    pub(super) found: &'a Found,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(family: &'a Family, workshop: &'a Workshop) -> Result<Self, Error> {
        Ok(Self { family, workshop, found: family.tool.find(workshop)? })
    }

    /// A command with these flags, which are split at spaces. Its messages are in English.
    pub(super) fn command(&self, flags: &str) -> Command {
        let mut command = self.found.command();
        command.args(flags.split_whitespace()).env("LC_ALL", "C");
        command.args(["-x", self.family.name]);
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

    /// The flags for the best sanitizers with which an empty program links and runs here, if any.
    pub(super) fn sanitizers(&self, prepare: impl Fn(&mut Command)) -> Result<&'static str, Error> {
        let probe = self.workshop.write("probe.txt", "int main(void) { return 0; }\n")?;
        let mut program = Command::new(self.workshop.executable("probe"));
        prepare(&mut program);
        let succeeds = |command: &Command| (self.workshop.run)(command).map(|(_, succeeded)| succeeded);
        for flags in SANITIZERS {
            if succeeds(self.command(flags).arg(&probe).arg("-o").arg(program.get_program()))?
                && succeeds(&program)?
            {
                return Ok(flags);
            }
        }
        Ok("")
    }
}
