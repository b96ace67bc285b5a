//! Runs JavaScript in Node.

use std::path::Path;

use queens_core::Error;

use super::script::{is_module, script};
use super::{absolute, command, heap, with_missing_module};
use crate::{Built, Entry, Source, Workshop, pattern};

fn heap_flag(workshop: &Workshop) -> String {
    format!("--max-old-space-size={}", heap(workshop))
}

pub(super) fn toolchain(workshop: &Workshop) -> String {
    format!("{} {}", workshop.version(&command("node", ["--version"])), heap_flag(workshop))
}

pub(super) fn build(source: &Source, entry: Entry, workshop: &Workshop) -> Result<Built, Error> {
    let code = workshop.write("code.cjs", &script(source))?;
    if let Err(error) = check(&code, source, workshop) {
        // The file as it was written gives the clearer message.
        let copy = workshop.write(if is_module(source) { "copy.mjs" } else { "copy.cjs" }, &source.text)?;
        return check(&copy, source, workshop).and(Err(error));
    }
    let load = workshop.write("load.cjs", include_str!("../../drivers/javascript/load.cjs"))?;
    let driver = workshop.write("driver.cjs", include_str!("../../drivers/javascript/driver.cjs"))?;
    let mut command = command("node", [heap_flag(workshop)]);
    if source.text.contains("//# sourceMappingURL=data:") {
        command.arg("--enable-source-maps");
    }
    command
        .arg(if matches!(entry, Entry::Main) { load } else { driver })
        .arg(&source.path)
        .arg(absolute(source));
    Ok(Built { command, notes: Vec::new(), explain })
}

fn check(copy: &Path, source: &Source, workshop: &Workshop) -> Result<(), Error> {
    match (workshop.run)(command("node", ["--check"]).arg(copy))? {
        (_, true) => Ok(()),
        (messages, false) => Err(workshop.rejection("node", without_frames(&messages), copy, source)),
    }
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
