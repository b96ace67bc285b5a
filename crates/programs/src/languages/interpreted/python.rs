//! Python 3, and as much of Python 2 as its drivers can stand in for.

use std::path::Path;
use std::process::Command;

use queens_core::Error;

use super::{Prepared, missing_module};
use crate::languages::site::drivers;
use crate::languages::{BuildSite, Built, Definition, EntryPoint, Explained, Source, Unbuilt, pattern, tool};

pub(crate) static PYTHON: Definition = Definition {
    extensions: &["py", "py3"],
    parts: &[],
    not_code: r#"(?s)#[^\n]*|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    sample: "def twice(n): return 2 * n\nprint(twice(21))",
    tool: Some(&tool::PYTHON),
    outline: |source, site| Prepared::of(source, site, prepare).map(Prepared::outline),
    build,
    flags: |_| String::new(),
};

fn python(script: &Path, flags: &[String], site: &BuildSite) -> Result<Command, Error> {
    let mut python = tool::PYTHON.find(site)?.command();
    // -B leaves no __pycache__ among the user's files.
    python.args(["-B", "-X", "utf8"]).args(flags).arg(script);
    Ok(python)
}

fn prepare(source: &Source, site: &BuildSite) -> Result<String, Error> {
    let files = drivers!("python": "queens_compile.py", "queens_driver.py", "queens_json.py", "queens_load.py", "queens_project.py", "queens_python2.py", "queens_tell.py", "queens_values.py", "queens_watch.py");
    site.write_all("", files)?;
    let copy = site.write("source", &source.text)?;
    let mut compile = python(&site.folder.join("queens_compile.py"), &["-S".to_owned()], site)?;
    // The project's own folder may be a package, which is imported from the folder above.
    let root = &source.project.root;
    compile.arg(&source.path).arg(root.parent().unwrap_or(root)).args(source.files().map(|file| &file.file));
    match (site.run)(&compile)? {
        (facts, true) => Ok(facts),
        (said, false) => Err(site.rejection(&tool::PYTHON.find(site)?.name, said.trim_end(), &copy, source)),
    }
}

fn build(source: &Source, entry: EntryPoint, site: &BuildSite) -> Result<Built, Unbuilt> {
    let prepared = Prepared::of(source, site, prepare)?;
    let script = if matches!(entry, EntryPoint::Main) { "queens_load.py" } else { "queens_driver.py" };
    prepared.finish(
        entry,
        Built::new(python(&prepared.folder.join(script), &prepared.all("flag"), site)?, explain),
    )
}

fn explain(errors: &str, source: &Source) -> Explained {
    let last = errors.lines().last().unwrap_or_default();
    let module = pattern!(r"^ModuleNotFoundError: No module named '(.+?)'").captures(last);
    let mut errors = errors.to_owned();
    if pattern!(r#"^(?:Type|Attribute)Error: .*['"](?:range|map|filter|zip)['"]"#).is_match(last) {
        errors += "It looks like Python 2. If it is, make its first line #!/usr/bin/env python2\n";
    }
    let missing = module.filter(|module| !source.owns(&module[1])).map(|module| missing_module(&module[1]));
    let wants_threads = cfg!(target_family = "wasm")
        && pattern!(r"can't start new thread|_multiprocessing|_posixsubprocess|not support processes|Function not implemented")
            .is_match(&errors);
    let threads =
        wants_threads.then(|| "it starts threads or processes, which a browser's Python cannot".to_owned());
    Explained { errors, missing: threads.or(missing) }
}
