//! Python 3, and as much of Python 2 as its drivers can stand in for.

use queens_core::Error;

use super::definitions::{Definition, callable, outermost};
use super::{absolute, command, with_missing_module};
use crate::{Built, Entry, Outline, Row, Source, Workshop, pattern, tool};

pub(crate) static PYTHON: Row = Row {
    extensions: &["py", "py3"],
    not_code: r#"(?s)#[^\n]*|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    outline,
    build,
    toolchain: |workshop| tool::PYTHON.version(workshop).to_owned(),
};

const DRIVERS: [(&str, &str); 5] = [
    ("queens_compile.py", include_str!("../../drivers/python/queens_compile.py")),
    ("queens_driver.py", include_str!("../../drivers/python/queens_driver.py")),
    ("queens_load.py", include_str!("../../drivers/python/queens_load.py")),
    ("queens_python2.py", include_str!("../../drivers/python/queens_python2.py")),
    ("queens_watch.py", include_str!("../../drivers/python/queens_watch.py")),
];

fn outline(source: &Source) -> Outline {
    let code = outermost(&source.code);
    let mut definitions = Vec::new();
    // The indentation of each definition that is open, with its name if it is a class.
    let mut open: Vec<(usize, Option<&str>)> = Vec::new();
    let mut has_main = false;
    let lines = pattern!(
        r"(?mx)^(?<indentation>[\ \t]*) (?:
            class \s+ (?<class>\w+)
          | def \s+ (?<function>\w+) \s* \( (?<parameters>\ *) \)
          | (?<lambda>\w+) \s* = \s* lambda \b (?<arguments>[^:]*)
          | (?: import | from ) \b | @
          | (?<statement>\S)
        )"
    );
    for line in lines.captures_iter(&code) {
        let part = |name: &str| line.name(name).map(|found| &source.code[found.range()]);
        let indentation = line["indentation"].len();
        open.retain(|&(outer, _)| outer < indentation);
        has_main |= open.is_empty() && part("statement").is_some();
        if let Some((name, parameters)) =
            part("function").or(part("lambda")).zip(part("parameters").or(part("arguments")))
        {
            let parameters =
                pattern!(r"^\s*(?:self|cls)\b[^,]*,?").splitn(parameters, 2).last().unwrap_or_default();
            match open[..] {
                [] => definitions.push(Definition { name, class: None, parameters }),
                [(_, class @ Some(_))] if name == "__init__" || !name.starts_with("__") => {
                    definitions.push(Definition { name, class, parameters });
                }
                _ => {}
            }
        }
        if part("class").or(part("function")).is_some() {
            open.push((indentation, part("class")));
        }
    }
    let functions = callable(&definitions, pattern!(r"^\w+\s*(?::\s*(?:int\b[^=]*)?)?(?:=|$)"));
    Outline { functions, has_main, has_stray_status: false }
}

/// Whether it has a print statement, uses a name that only Python 2 defines, or says so on its first line.
fn is_python_2(source: &Source) -> bool {
    let mut prints = pattern!(r"(?m)(?:^|[:;])[ \t]*print\b").find_iter(&source.code);
    let has_old_name = pattern!(r"\b(?:xrange|raw_input)\b").is_match(&source.code);
    let defines_old_name =
        pattern!(r"\b(?:xrange|raw_input)\s*=|\b(?:def|as|import)\s+(?:xrange|raw_input)\b");
    prints.any(|print| pattern!(r#"^[ \t]*[\w"'`]"#).is_match(&source.text[print.end()..]))
        || has_old_name && !defines_old_name.is_match(&source.code)
        || pattern!(r"^#!.*python2").is_match(&source.text)
}

fn build(source: &Source, entry: Entry, workshop: &Workshop) -> Result<Built, Error> {
    for (name, text) in DRIVERS {
        workshop.write(name, text)?;
    }
    let copy = workshop.write("source", &source.text)?;
    let interpreter = tool::PYTHON.find(workshop)?;
    let python = |script: &str| {
        // -B leaves no __pycache__ among the user's files.
        let mut python = command(interpreter, ["-B", "-X", "utf8"]);
        python.arg(workshop.folder.join(script)).arg(&source.path);
        python
    };

    let is_old = is_python_2(source);
    let (mut messages, compiles) =
        (workshop.run)(python("queens_compile.py").arg(if is_old { "2" } else { "3" }))?;
    if !compiles {
        if is_old {
            messages =
                format!("{}\nIt looks like Python 2, not all of which can be run.", messages.trim_end());
        }
        return Err(workshop.rejection(&interpreter.name, messages.trim_end(), &copy, source));
    }

    let mut command =
        python(if matches!(entry, Entry::Main) { "queens_load.py" } else { "queens_driver.py" });
    command.arg(absolute(source));
    let note =
        "it looks like Python 2, so it was run in Python 3 with the old print, division and built-in names";
    Ok(Built { command, notes: Vec::from_iter(is_old.then(|| note.to_owned())), explain })
}

fn explain(errors: &str, _: &Source) -> String {
    let last = errors.lines().last().unwrap_or_default();
    if let Some(missing) = pattern!(r"^ModuleNotFoundError: No module named '(.+?)'").captures(last) {
        with_missing_module(errors, &missing[1])
    } else if pattern!(r#"^(?:Type|Attribute)Error: .*['"](?:range|map|filter|zip)['"]"#).is_match(last) {
        format!("{errors}It looks like Python 2. If it is, make its first line #!/usr/bin/env python2\n")
    } else {
        errors.to_owned()
    }
}
