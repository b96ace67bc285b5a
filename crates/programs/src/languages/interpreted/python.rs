//! Python 3, and as much of Python 2 as its drivers can stand in for.

use std::path::Path;
use std::process::Command;

use queens_core::Error;

use super::{Prepared, absolute, missing_module};
use crate::languages::workshop::drivers;
use crate::languages::{Built, Definition, Entry, Explained, Source, Unbuilt, Workshop, pattern, tool};

pub(crate) static PYTHON: Definition = Definition {
    extensions: &["py", "py3"],
    not_code: r#"(?s)#[^\n]*|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    sample: "def twice(n): return 2 * n\nprint(twice(21))",
    tool: &tool::PYTHON,
    outline: |source, workshop| Prepared::of(source, workshop, prepare).map(Prepared::outline),
    build,
    flags: |_| String::new(),
};

fn python(script: &Path, workshop: &Workshop) -> Result<Command, Error> {
    let mut python = tool::PYTHON.find(workshop)?.command();
    // -B leaves no __pycache__ among the user's files.
    python.args(["-B", "-X", "utf8"]).arg(script);
    Ok(python)
}

fn prepare(source: &Source, workshop: &Workshop) -> Result<String, Error> {
    let files = drivers!("python": "queens_compile.py", "queens_driver.py", "queens_load.py", "queens_python2.py", "queens_watch.py");
    workshop.write_all("", files)?;
    let copy = workshop.write("source", &source.text)?;
    let mut compile = python(&workshop.folder.join("queens_compile.py"), workshop)?;
    match (workshop.run)(compile.arg(&source.path).arg(absolute(source)))? {
        (facts, true) => Ok(facts),
        (said, false) => {
            Err(workshop.rejection(&tool::PYTHON.find(workshop)?.name, said.trim_end(), &copy, source))
        }
    }
}

fn build(source: &Source, entry: Entry, workshop: &Workshop) -> Result<Built, Unbuilt> {
    let prepared = Prepared::of(source, workshop, prepare)?;
    let script = if matches!(entry, Entry::Main) { "queens_load.py" } else { "queens_driver.py" };
    prepared.finish(entry, Built::new(python(&prepared.folder.join(script), workshop)?, explain))
}

fn explain(errors: &str, _: &Source) -> Explained {
    let last = errors.lines().last().unwrap_or_default();
    let module = pattern!(r"^ModuleNotFoundError: No module named '(.+?)'").captures(last);
    let mut errors = errors.to_owned();
    if pattern!(r#"^(?:Type|Attribute)Error: .*['"](?:range|map|filter|zip)['"]"#).is_match(last) {
        errors += "It looks like Python 2. If it is, make its first line #!/usr/bin/env python2\n";
    }
    Explained { errors, missing: module.map(|module| missing_module(&module[1])) }
}
