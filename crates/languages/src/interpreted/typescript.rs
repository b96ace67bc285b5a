//! TypeScript, which runs as JavaScript once its types are gone. They are never checked.

use std::fs;
use std::process::Command;

use queens_core::{Error, Failure};
use regex::NoExpand;

use super::{JAVASCRIPT, command, javascript, node};
use crate::tool::NODE;
use crate::{Built, Entry, Language, Row, Source, Workshop, pattern};

pub(crate) static TYPESCRIPT: Row = Row {
    extensions: &["ts", "mts", "cts"],
    not_code: JAVASCRIPT.not_code,
    outline: javascript::outline,
    build,
    toolchain: node::toolchain,
};

const WHAT_TO_INSTALL: &str = "TypeScript needs `tsc` on the PATH (npm install --global typescript), \
    or Node 22.13 or later if the file has no enums or parameter properties";

fn build(source: &Source, entry: Entry, workshop: &Workshop) -> Result<Built, Error> {
    let text = without_types(source, workshop)?;
    node::build(&Source::new(source.path.clone(), Language::JavaScript, text), entry, workshop)
}

/// Node does it if it can, and else `tsc`.
fn without_types(source: &Source, workshop: &Workshop) -> Result<String, Error> {
    let text = pattern!(r"(?m)^import( +\w+ *= *require\b)").replace_all(&source.text, "const $1");
    let copy = workshop.write("queens-source.ts", &text)?;
    let output = copy.with_extension("js");
    let rejection = |tool: &str, messages: &str| {
        let messages = pattern!(r"(?m)^.*queens-source\.ts")
            .replace_all(messages, NoExpand(&copy.to_string_lossy()))
            .into_owned();
        workshop.rejection(tool, &messages, &copy, source)
    };

    let strip = workshop.write("strip.cjs", include_str!("../../drivers/typescript/strip.cjs"))?;
    let (complaint, is_stripped) =
        (workshop.run)(command(NODE.find(workshop)?, ["--no-warnings"]).args([&strip, &copy, &output]))?;
    if !is_stripped {
        let project =
            workshop.write("tsconfig.json", include_str!("../../drivers/typescript/tsconfig.json"))?;
        // npm installs it as a batch file there.
        let mut tsc = Command::new(if cfg!(windows) { "tsc.cmd" } else { "tsc" });
        match (workshop.run)(tsc.arg("--project").arg(project)) {
            Ok((said, _)) if said.contains("queens-source.ts(") => return Err(rejection("tsc", &said)),
            Err(Error::Failed(Failure::MissingToolchain, _)) if complaint.contains("SyntaxError") => {
                return Err(rejection("node", node::without_frames(&complaint)));
            }
            Ok(_) | Err(Error::Failed(Failure::MissingToolchain, _)) => {}
            Err(error) => return Err(error),
        }
    }
    fs::read_to_string(output)
        .map_err(|_| Error::Failed(Failure::MissingToolchain, WHAT_TO_INSTALL.to_owned()))
}
