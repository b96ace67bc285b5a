//! JavaScript, and TypeScript, which runs as JavaScript once its types are gone. They are never checked.

use std::process::Command;

use queens_core::{Error, Failure};
use regex::NoExpand;

use super::{Prepared, absolute, heap, missing_module};
use crate::languages::site::drivers;
use crate::languages::tool::NODE;
use crate::languages::{
    BuildSite, Built, Definition, EntryPoint, Explained, Language, MARK, Source, Unbuilt, pattern,
};

pub(crate) static JAVASCRIPT: Definition = Definition {
    extensions: &["js", "cjs", "mjs"],
    not_code: r#"(?s)\A#![^\n]*|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"#,
    sample: "const twice = (n) => 2 * n; console.log(twice(21));",
    tool: &NODE,
    outline: |source, site| Prepared::of(source, site, prepare).map(Prepared::outline),
    build,
    flags: heap_flag,
};

pub(crate) static TYPESCRIPT: Definition = Definition { extensions: &["ts", "mts", "cts"], ..JAVASCRIPT };

fn heap_flag(site: &BuildSite) -> String {
    format!("--max-old-space-size={}", heap(site))
}

fn prepare(source: &Source, site: &BuildSite) -> Result<String, Error> {
    site.write_all("", drivers!("javascript": "prepare.cjs", "load.cjs", "driver.cjs", "tsconfig.json"))?;
    let copy = if source.language == Language::TypeScript {
        let text = pattern!(r"(?m)^import( +\w+ *= *require\b)").replace_all(&source.text, "const $1");
        site.write("queens-source.ts", &text)?
    } else {
        site.write("queens-source.js", &source.text)?
    };
    let mut node = NODE.find(site)?.command();
    node.args(["--expose-internals", "--no-warnings"]).arg(site.folder.join("prepare.cjs")).arg(&copy);
    let mut outcome = (site.run)(&node)?;
    if outcome.0.starts_with(&format!("{MARK}types")) {
        let said = run_tsc(site)?;
        if !copy.with_extension("js").exists() || said.contains("queens-source.ts(") {
            let said = pattern!(r"(?m)^.*queens-source\.ts")
                .replace_all(&said, NoExpand(&copy.to_string_lossy()))
                .into_owned();
            return Err(site.rejection("tsc", &said, &copy, source));
        }
        outcome = (site.run)(&node)?;
    }
    match outcome {
        (facts, true) => Ok(facts),
        (said, false) => Err(site.rejection("node", &said, &copy, source)),
    }
}

fn run_tsc(site: &BuildSite) -> Result<String, Error> {
    // npm installs it as a batch file there.
    let mut tsc = Command::new(if cfg!(windows) { "tsc.cmd" } else { "tsc" });
    match (site.run)(tsc.arg("--project").arg(site.folder)) {
        Err(Error::Failed(kind @ Failure::MissingToolchain, _)) => {
            let advice = "with this Node, it needs `tsc` on the PATH: npm install --global typescript";
            Err(Error::Failed(kind, advice.to_owned()))
        }
        other => Ok(other?.0),
    }
}

fn build(source: &Source, entry: EntryPoint, site: &BuildSite) -> Result<Built, Unbuilt> {
    let prepared = Prepared::of(source, site, prepare)?;
    let mut node = NODE.find(site)?.command();
    node.arg(heap_flag(site)).args(prepared.all("flag"));
    node.arg(prepared.folder.join(if matches!(entry, EntryPoint::Main) { "load.cjs" } else { "driver.cjs" }));
    node.arg(&source.path).arg(absolute(source));
    prepared.finish(entry, Built::new(node, explain))
}

fn explain(errors: &str, _: &Source) -> Explained {
    let module = pattern!(r"(?m)^Error.*: Cannot find (?:module|package) '(.+?)'").captures(errors);
    Explained { errors: errors.to_owned(), missing: module.map(|module| missing_module(&module[1])) }
}
