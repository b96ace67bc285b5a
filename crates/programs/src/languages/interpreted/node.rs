//! JavaScript, and TypeScript, which runs as JavaScript once its types are gone. They are never checked.

use std::path::{Path, PathBuf};
use std::process::Command;

use queens_core::{Error, Failure};
use regex::Captures;

use super::{Prepared, heap, missing_module};
use crate::languages::site::{drivers, missing};
use crate::languages::tool::NODE;
use crate::languages::{
    BuildSite, Built, Definition, EntryPoint, Explained, Language, MARK, Source, Unbuilt, pattern,
};

pub(crate) static JAVASCRIPT: Definition = Definition {
    extensions: &["js", "cjs", "mjs"],
    parts: &["json"],
    not_code: r#"(?s)\A#![^\n]*|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"#,
    sample: "const twice = (n) => 2 * n; console.log(twice(21));",
    tool: Some(&NODE),
    outline: |source, site| Prepared::of(source, site, prepare).map(Prepared::outline),
    build,
    flags: heap_flag,
};

pub(crate) static TYPESCRIPT: Definition = Definition { extensions: &["ts", "mts", "cts"], ..JAVASCRIPT };

fn heap_flag(site: &BuildSite) -> String {
    format!("--max-old-space-size={}", heap(site))
}

fn prepare(source: &Source, site: &BuildSite) -> Result<String, Error> {
    site.write_all("", drivers!("javascript": "prepare.cjs", "modules.cjs", "page.cjs", "load.cjs", "driver.cjs", "tsconfig.json"))?;
    #[cfg(unix)]
    for (packages, folder) in source.project.libraries.iter().zip(source.project.root.ancestors().take(3)) {
        // Node looks in each folder above a file. The link is there already if this is the second time.
        let _ = std::os::unix::fs::symlink(packages, folder.join("node_modules"));
    }
    let mut node = NODE.find(site)?.command();
    node.args(["--expose-internals", "--no-warnings"]).arg(site.folder.join("prepare.cjs"));
    let files = source.files().filter(|file| file.file.extension().is_none_or(|it| it != "json"));
    let mut copies: Vec<(PathBuf, &Source)> = Vec::new();
    for (index, file) in files.enumerate() {
        let copy = if file.language == Language::TypeScript {
            let text = pattern!(r"(?m)^import( +\w+ *= *require\b)").replace_all(&file.text, "const $1");
            site.write(format!("queens-source-{index}.ts"), &text)?
        } else {
            site.write(format!("queens-source-{index}.js"), &file.text)?
        };
        node.arg(&copy).arg(&file.file);
        copies.push((copy, file));
    }
    let rejection = |tool: &str, said: &str| {
        let users_path = |found: &Captures| {
            let file = found[1].parse().ok().and_then(|index: usize| copies.get(index));
            file.map_or(source, |(_, file)| file).path.to_string_lossy().into_owned()
        };
        let said = pattern!(r"(?m)^.*queens-source-(\d+)\.[jt]s").replace_all(said, users_path);
        site.rejection(tool, &said, &copies[0].0, source)
    };
    let mut outcome = (site.run)(&node)?;
    if outcome.0.contains(&format!("{MARK}types")) {
        let said = run_tsc(site)?;
        if copies.iter().any(|(copy, _)| !copy.with_extension("js").exists()) || said.contains(".ts(") {
            return Err(rejection("tsc", &said));
        }
        outcome = (site.run)(&node)?;
    }
    match outcome {
        (facts, true) => Ok(facts),
        (_, false)
            if source.files().any(|file| pattern!(r#"["'](react|vue)(-dom)?["'/]"#).is_match(&file.text)) =>
        {
            Err(missing(source, "a bundler and a browser"))
        }
        (said, false) => Err(rejection("node", &said)),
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
    node.arg(&source.path).arg(&source.file);
    prepared.finish(entry, Built::new(node, explain))
}

fn explain(errors: &str, _: &Source) -> Explained {
    let module = pattern!(r"(?m)^Error.*: Cannot find (?:module|package) '(.+?)'").captures(errors);
    // A path is that of a file of its own.
    let package = module.filter(|module| !module[1].starts_with('.') && !Path::new(&module[1]).is_absolute());
    Explained { errors: errors.to_owned(), missing: package.map(|package| missing_module(&package[1])) }
}
