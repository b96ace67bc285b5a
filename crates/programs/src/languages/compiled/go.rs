//! Go.

use std::fs;
use std::path::Path;
use std::process::Command;

use queens_core::Error;

use crate::languages::code::{Edit, edited};
use crate::languages::site::{TREE, left_out, misfit, missing};
use crate::languages::{
    BuildSite, Built, Definition, EntryPoint, Explained, Outline, Source, Unbuilt, pattern, tool,
};

pub(crate) static GO: Definition = Definition {
    extensions: &["go"],
    parts: &[],
    not_code: r#"(?s)//[^\n]*|/\*.*?\*/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.\w*|[^'\\\n])'"#,
    sample: "func twice(n int) int { return 2 * n }\nfunc main() { fmt.Println(twice(21)) }",
    tool: Some(&tool::GO),
    outline: |source, _| Ok(outline(source)),
    build,
    flags: |_| String::new(),
};

/// The name of the copy of the user's file.
const COPY: &str = "queens_source.go";

/// The packages that the judge imports for a file that uses them.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list errors fmt maps math math/big math/bits \
    math/rand os runtime slices sort strconv strings sync sync/atomic time unicode";

/// The name of each function that takes n alone, and the type that it is a method of, if any.
fn functions(code: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let function = pattern!(
        r"(?m)^[ \t]*func\s*(?:\((?:\s*\w+\b)??[\s*]*(\w+)\s*\)|\s)\s*(\w+)\s*\(\s*\w+\s+(?:u?int\d*|byte)\s*,?\s*\)"
    );
    let parts = function.captures_iter(code);
    parts.filter_map(|found| Some((found.get(2)?.as_str(), found.get(1).map(|owner| owner.as_str()))))
}

fn outline(source: &Source) -> Outline {
    let code = &source.code;
    Outline {
        functions: functions(&source.code).map(|(name, _)| name.to_owned()).collect(),
        has_main: pattern!(r"\bfunc\s+main\s*\(").is_match(code),
        has_threads: source.has(pattern!(r"\bgo\s|\.Go\(")),
        ..Outline::default()
    }
}

/// The files of the package with which the program starts.
fn package(source: &Source) -> impl Iterator<Item = &Source> {
    source.files().filter(|file| file.file.parent() == source.file.parent())
}

/// The paths that `source` imports.
pub(crate) fn imports(source: &Source) -> Vec<&str> {
    let lists = source.quoted(pattern!(r#"\bimport\b\s*(\([^)]*|[^\n]*)"#));
    let quoted = lists.flat_map(|list| pattern!(r#""([^"\n]+)""#).captures_iter(list));
    quoted.map(|found| found.extract::<1>().1[0]).collect()
}

/// Writes the module around `source`, and gives its name.
fn write_module(source: &Source, version: [u32; 2], site: &BuildSite) -> Result<String, Error> {
    let own = |name: &str| fs::read_to_string(source.project.root.join(name)).ok();
    let write = |name: &Path, text: &str| site.write(Path::new(TREE).join(name), text);
    let imported: Vec<&str> = source.files().flat_map(imports).collect();
    let declared =
        own("go.mod").and_then(|text| Some(pattern!(r"(?m)^module\s+(\S+)").captures(&text)?[1].to_owned()));
    // Before modules, a project imported its own packages by where it was published.
    let implied = source.project.companions.iter().find_map(|file| {
        let folder = format!("/{}", source.within(file).parent()?.to_string_lossy().replace('\\', "/"));
        imported.iter().find_map(|path| Some(path.strip_suffix(&folder)?.to_owned()))
    });
    let module = declared.or(implied).unwrap_or_else(|| "program".to_owned());
    let is_foreign = |path: &&str| !path.starts_with(&module) && pattern!(r"\A[^/]*\.").is_match(path);
    // The module's version turns on all of the language that the tool has.
    let plain = format!("module {module}\ngo {}.{}\n", version[0], version[1]);
    write("go.mod".as_ref(), &own("go.mod").filter(|_| imported.iter().any(is_foreign)).unwrap_or(plain))?;
    write("go.sum".as_ref(), &own("go.sum").unwrap_or_default())?;
    for file in &source.project.companions {
        let is_beside = file.file.parent() == source.file.parent();
        write(
            source.within(file),
            &if is_beside { unit(file, EntryPoint::Main, "") } else { file.text.clone() },
        )?;
    }
    Ok(module)
}

fn build(source: &Source, entry: EntryPoint, site: &BuildSite) -> Result<Built, Unbuilt> {
    let tool = tool::GO.find(site)?;
    let module = write_module(source, tool.number, site)?;
    let copy = site.folder.join(TREE).join(source.within(source)).with_file_name(COPY);
    let program = site.executable("program");
    let mut go = tool.command();
    go.args(["build", "-gcflags=-e", "-o"]).arg(&program).arg(COPY).current_dir(copy.with_file_name(""));
    go.args(package(source).skip(1).filter_map(|file| file.file.file_name()));
    if let EntryPoint::Functions(names) = entry {
        site.write(format!("{TREE}/queensdriver/driver.go"), include_str!("../../../drivers/driver.go"))?;
        site.write(copy.with_file_name("queens_driver.go"), &main_file(source, &module, names))?;
        go.arg("queens_driver.go");
    }
    let compile = |imports: &str| {
        site.write(&copy, &unit(source, entry, imports))?;
        (site.run)(&go)
    };
    let (mut messages, mut succeeded) = compile("")?;
    let imports = lacking_imports(&messages);
    if !imports.is_empty() {
        (messages, succeeded) = compile(&imports)?;
    }

    let absent = pattern!(
        r"provides package ([^\s;:]+)|package (\S+) is not in (?:std|GOROOT)|(\S+): module lookup disabled"
    );
    if succeeded {
        return Ok(Built::new(Command::new(program), explain));
    } else if messages.contains("function main is undeclared") {
        return Err(Unbuilt::NoMain);
    }
    Err(Unbuilt::Failed(if let Some(found) = absent.captures(&messages) {
        let (_, [package]) = found.extract();
        let error = if package.starts_with(&format!("{module}/")) { left_out } else { missing };
        error(source, &format!("the package {package}"))
    } else if messages.contains("queens_driver.go") && !messages.contains(COPY) {
        misfit(source, &messages)
    } else {
        let own = pattern!(r"(?m)^(# |.*queens_driver\.go).*\n").replace_all(&messages, "");
        site.rejection("go", &explain(&own, source).errors, &copy, source)
    }))
}

/// The user's text in package `main`, with `imports` added on the line of its package clause.
fn unit(source: &Source, entry: EntryPoint, imports: &str) -> String {
    let clause = pattern!(r"\A\s*(package\s+\w+)").captures(&source.code).and_then(|found| found.get(1));
    let mut edits: Vec<Edit> = vec![match clause {
        Some(clause) => (clause.range(), format!("package main{imports}")),
        None => (0..0, format!("package main{imports};")),
    }];
    if let EntryPoint::Functions(_) = entry {
        let main = pattern!(r"\bfunc\s+main\b").find(&source.code);
        edits.extend(main.map(|main| (main.range(), "func queensDriverUsersMain".to_owned())));
    }
    edited(&source.text, edits)
}

/// An import for each of the judge's packages that the compiler's `messages` call undefined.
fn lacking_imports(messages: &str) -> String {
    let undefined: Vec<&str> =
        messages.lines().filter_map(|line| Some(line.split_once("undefined: ")?.1)).collect();
    let is_lacking = |path: &&str| path.rsplit('/').next().is_some_and(|name| undefined.contains(&name));
    PACKAGES.split(' ').filter(is_lacking).map(|path| format!("; import {path:?}")).collect()
}

/// The file that hands the functions of these `names` to the driver.
fn main_file(source: &Source, module: &str, names: &[String]) -> String {
    let offer = |(name, owner): (&str, Option<&str>)| {
        let object = owner.map(|owner| format!("new({owner}).")).unwrap_or_default();
        format!("queensDriver.Offer({name:?}, func() interface{{}} {{ return {object}{name} }});")
    };
    let wanted = functions(&source.code).filter(|(name, _)| names.iter().any(|wanted| wanted == name));
    let offers: String = wanted.map(offer).collect();
    format!(
        "package main; import queensDriver \"{module}/queensdriver\"; func main() {{ {offers} queensDriver.Serve() }}"
    )
}

/// Names the user's file in place of its copy, and leaves out the driver's part of a stack trace.
fn explain(errors: &str, source: &Source) -> Explained {
    let own = pattern!(r"(?s)\nreflect\.Value\.call\(.*").replace(errors, "");
    let path = source.path.to_string_lossy();
    pattern!(r"[^\t\n]*queens_source\.go").replace_all(&own, regex::NoExpand(&path)).into_owned().into()
}
