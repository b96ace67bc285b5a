//! Runs JavaScript in Node.

use std::path::Path;

use queens_core::Error;

use super::script::{is_module, script};
use super::{absolute, command, heap, with_missing_module};
use crate::tool::NODE;
use crate::workshop::misfit;
use crate::{Built, Entry, Source, Workshop, pattern};

fn heap_flag(workshop: &Workshop) -> String {
    format!("--max-old-space-size={}", heap(workshop))
}

pub(super) fn toolchain(workshop: &Workshop) -> String {
    format!("{} {}", NODE.version(workshop), heap_flag(workshop))
}

pub(super) fn build(source: &Source, entry: Entry, workshop: &Workshop) -> Result<Built, Error> {
    check_syntax(&workshop.write("code.cjs", &script(source))?, source, workshop)?;
    let load = workshop.write("load.cjs", include_str!("../../drivers/javascript/load.cjs"))?;
    let driver = workshop.write("driver.cjs", include_str!("../../drivers/javascript/driver.cjs"))?;
    let mut command = command(NODE.find(workshop)?, [heap_flag(workshop)]);
    if source.text.contains("//# sourceMappingURL=data:") {
        command.arg("--enable-source-maps");
    }
    command
        .arg(if matches!(entry, Entry::Main) { load } else { driver })
        .arg(&source.path)
        .arg(absolute(source));
    Ok(Built { command, notes: Vec::new(), explain })
}

fn check_syntax(script: &Path, source: &Source, workshop: &Workshop) -> Result<(), Error> {
    let check = |file: &Path| (workshop.run)(command(NODE.find(workshop)?, ["--check"]).arg(file));
    let (messages, false) = check(script)? else { return Ok(()) };
    // The file as it was written tells whose fault it is, and gives the clearer message.
    let copy = workshop.write(if is_module(source) { "copy.mjs" } else { "copy.cjs" }, &source.text)?;
    Err(match check(&copy)? {
        (_, true) => misfit(source, without_frames(&messages)),
        (own, false) => workshop.rejection("node", without_frames(&own), &copy, source),
    })
}

/// A syntax error without the trace of Node's own functions that follows it.
pub(super) fn without_frames(messages: &str) -> &str {
    messages.split_once("\n    at ").map_or(messages, |(error, _)| error)
}

fn explain(errors: &str, _: &Source) -> String {
    match pattern!(r"(?m)^Error.*: Cannot find (?:module|package) '(.+?)'").captures(errors) {
        Some(missing) => with_missing_module(errors, &missing[1]),
        None => errors.to_owned(),
    }
}
