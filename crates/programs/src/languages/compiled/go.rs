//! Go.

use std::process::Command;

use crate::languages::code::{Edit, edited};
use crate::languages::site::{misfit, missing};
use crate::languages::{
    BuildSite, Built, Definition, EntryPoint, Explained, Outline, Source, Unbuilt, pattern, tool,
};

pub(crate) static GO: Definition = Definition {
    extensions: &["go"],
    not_code: r#"(?s)//[^\n]*|/\*.*?\*/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.\w*|[^'\\\n])'"#,
    sample: "func twice(n int) int { return 2 * n }\nfunc main() { fmt.Println(twice(21)) }",
    tool: &tool::GO,
    outline: |source, _| Ok(outline(&source.code)),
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

fn outline(code: &str) -> Outline {
    Outline {
        functions: functions(code).map(|(name, _)| name.to_owned()).collect(),
        has_main: pattern!(r"\bfunc\s+main\s*\(").is_match(code),
        has_threads: pattern!(r"\bgo\s|\.Go\(").is_match(code),
        ..Outline::default()
    }
}

fn build(source: &Source, entry: EntryPoint, site: &BuildSite) -> Result<Built, Unbuilt> {
    let tool = tool::GO.find(site)?;
    let go = |arguments: &[&str]| (site.run)(tool.command().args(arguments).current_dir(site.folder));
    // The module's version turns on all of the language that the tool has.
    site.write("go.mod", &format!("module program\ngo {}.{}\n", tool.number[0], tool.number[1]))?;
    let output = format!("program{}", std::env::consts::EXE_SUFFIX);
    let mut arguments = vec!["build", "-gcflags=-e", "-o", &output, COPY];
    if let EntryPoint::Functions(names) = entry {
        site.write("driver/driver.go", include_str!("../../../drivers/driver.go"))?;
        site.write("queens_driver.go", &main_file(source, names))?;
        arguments.push("queens_driver.go");
    }
    let compile = |imports: &str| {
        site.write(COPY, &unit(source, entry, imports))?;
        go(&arguments)
    };
    let (mut messages, mut succeeded) = compile("")?;
    let imports = lacking_imports(&messages);
    if !imports.is_empty() {
        (messages, succeeded) = compile(&imports)?;
    }

    let absent = pattern!(r"provides package ([^\s;:]+)|package (\S+) is not in (?:std|GOROOT)");
    if succeeded {
        return Ok(Built::new(Command::new(site.folder.join(output)), explain));
    } else if messages.contains("function main is undeclared") {
        return Err(Unbuilt::NoMain);
    }
    Err(Unbuilt::Failed(if let Some(found) = absent.captures(&messages) {
        let (_, [package]) = found.extract();
        missing(source, &format!("the package {package}"))
    } else if messages.contains("queens_driver.go") && !messages.contains(COPY) {
        misfit(source, &messages)
    } else {
        let own = pattern!(r"(?m)^(# |.*queens_driver\.go).*\n").replace_all(&messages, "");
        site.rejection("go", &explain(&own, source).errors, &site.folder.join(COPY), source)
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
fn main_file(source: &Source, names: &[String]) -> String {
    let offer = |(name, owner): (&str, Option<&str>)| {
        let object = owner.map(|owner| format!("new({owner}).")).unwrap_or_default();
        format!("queensDriver.Offer({name:?}, func() interface{{}} {{ return {object}{name} }});")
    };
    let wanted = functions(&source.code).filter(|(name, _)| names.iter().any(|wanted| wanted == name));
    let offers: String = wanted.map(offer).collect();
    format!(
        "package main; import queensDriver \"program/driver\"; func main() {{ {offers} queensDriver.Serve() }}"
    )
}

/// Names the user's file in place of its copy, and leaves out the driver's part of a stack trace.
fn explain(errors: &str, source: &Source) -> Explained {
    let own = pattern!(r"(?s)\nreflect\.Value\.call\(.*").replace(errors, "");
    let path = source.path.to_string_lossy();
    pattern!(r"[^\t\n]*queens_source\.go").replace_all(&own, regex::NoExpand(&path)).into_owned().into()
}
