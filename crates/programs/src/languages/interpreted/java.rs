//! Java 11 or later.

use std::path::{Path, PathBuf};
use std::process::Command;

use queens_core::{Error, Failure};
use queens_sys::text::excerpt;

use super::{Prepared, heap, missing_module};
use crate::languages::code::{Edit, blocks, edited};
use crate::languages::site::{TREE, drivers, left_out};
use crate::languages::{BuildSite, Built, Definition, EntryPoint, Explained, Source, Unbuilt, pattern, tool};

pub(crate) static JAVA: Definition = Definition {
    extensions: &["java"],
    parts: &[],
    not_code: r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    sample: "int twice(int n) { return 2 * n; } void main() { System.out.println(twice(21)); }",
    tool: Some(&tool::JAVA),
    outline: |source, site| Prepared::of(source, site, prepare).map(Prepared::outline),
    build,
    flags: |site| flags(site).join(" "),
};

/// What the judge imports.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; import java.io.*; ";

/// The JVM's warnings stay off standard output, its traces are short, and text is UTF-8 in every locale.
const SETTINGS: [&str; 5] = [
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-XX:MaxJavaStackTraceDepth=10",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
];

fn flags(site: &BuildSite) -> [String; 3] {
    [format!("-Xmx{}m", heap(site)), "-Xss64m".to_owned(), "-XX:+UseSerialGC".to_owned()]
}

/// The name that `javac` wants for the file, or none if it has methods outside any class.
fn file_name(code: &str) -> Option<String> {
    let mut name: Option<&str> = None;
    for block in blocks(code, 0..code.len()) {
        let head = &code[block.head];
        let class = pattern!(r"\b(?:class|interface|enum|record)\s+([\w$]+)").captures(head)?.get(1)?;
        if pattern!(r"\bpublic\b").is_match(head) || name.is_none() {
            name = Some(class.as_str());
        }
    }
    Some(format!("{}.java", name.unwrap_or("Solution")))
}

/// The text with these `imports`, and with a class around bare methods. Every line stays where it was.
fn unit(source: &Source, keeps_package: bool, imports: &str, version: u32) -> String {
    let mut edits: Vec<Edit> = vec![match pattern!(r"\bpackage\s[^;]*;").find(&source.code) {
        Some(line) if keeps_package => (line.end()..line.end(), imports.to_owned()),
        Some(line) => (line.range(), imports.to_owned()),
        None => (0..0, imports.to_owned()),
    }];
    if file_name(&source.code).is_none() {
        let head =
            pattern!(r"\A(?:\s*(?:package|import)\s[^;]*;)*").find(&source.code).map_or(0, |head| head.end());
        // That is what such a file imports since Java has had them.
        let import = if version >= 25 { "import module java.base;" } else { "" };
        edits.push((head..head, format!("{import} class TopLevel {{ ")));
        edits.push((source.text.len()..source.text.len(), "\n}".to_owned()));
    }
    edited(&source.text, edits)
}

fn copy_name(source: &Source) -> String {
    file_name(&source.code).unwrap_or_else(|| "TopLevel.java".to_owned())
}

/// Where a `file` of the program is written to be compiled.
fn copy_of(file: &Source, source: &Source, site: &BuildSite) -> PathBuf {
    site.folder.join(TREE).join(source.within(file)).with_file_name(copy_name(file))
}

/// Compiles the program as the judge would, or else as `javac` would. If the files beside it do not compile, it
/// may yet do without them.
fn prepare(source: &Source, site: &BuildSite) -> Result<String, Error> {
    let compiler = tool::JAVAC.find(site)?;
    let compile = |files: &[&Source], imports: &str| {
        let mut javac = compiler.command();
        javac.args([
            "-J-XX:TieredStopAtLevel=1",
            "-J-Duser.language=en",
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-proc:none",
        ]);
        javac.arg("-cp").arg(site.folder).arg("-d").arg(site.folder);
        let keeps_packages = files[1..].iter().any(|file| !file.links().package.is_empty());
        for file in files {
            let unit = unit(file, keeps_packages, imports, compiler.number[0]);
            javac.arg(site.write(copy_of(file, source, site), &unit)?);
        }
        for (name, text) in drivers!("java": "Driver.java", "Launcher.java", "Outline.java") {
            javac.arg(site.write(format!("queensdriver/{name}"), text)?);
        }
        (site.run)(&javac)
    };
    let all: Vec<&Source> = source.files().collect();
    let copy = copy_of(source, source, site);
    if let (messages, false) = compile(&all, IMPORTS)?
        && !compile(&all, "")?.1
        && (all.len() == 1 || !compile(&[source], IMPORTS)?.1)
    {
        let absent = pattern!(r"error: package (\S+) does not exist\r?\n.*\bimport\s").captures(&messages);
        return Err(match absent {
            Some(package) if is_own(&package[1], source) => {
                left_out(source, &format!("the package {}", &package[1]))
            }
            Some(package) => Error::Failed(Failure::MissingToolchain, missing_module(&package[1])),
            None => {
                let messages = messages.replace(IMPORTS, "").replace(&" ".repeat(IMPORTS.len()), "");
                site.rejection("javac", &messages, &copy, source)
            }
        });
    }
    match (site.run)(java(site.folder, site)?.arg("queensdriver.Outline").arg(&copy))? {
        (facts, true) => Ok(facts),
        (said, false) => {
            let details = format!(
                "`java` cannot run what `javac` made; give one JDK's in QUEENS_JAVA and QUEENS_JAVAC:\n{}",
                excerpt(&said)
            );
            Err(Error::Failed(Failure::Setup, details))
        }
    }
}

/// Whether a `package` would be the program's own. Many begin with `com` or `org`, and those say little.
fn is_own(package: &str, source: &Source) -> bool {
    let start =
        |name: &str| pattern!(r"\A((com|org|net|edu|io)\.)?\w+").find(name).map(|it| it.as_str().to_owned());
    source.quoted(pattern!(r"\bpackage\s+([\w.]+)")).any(|own| start(own) == start(package))
}

fn java(classes: &Path, site: &BuildSite) -> Result<Command, Error> {
    let mut java = tool::JAVA.find(site)?.command();
    java.args(flags(site)).args(SETTINGS).arg("-cp").arg(classes);
    Ok(java)
}

fn build(source: &Source, entry: EntryPoint, site: &BuildSite) -> Result<Built, Unbuilt> {
    let prepared = Prepared::of(source, site, prepare)?;
    let mut java = java(&prepared.folder, site)?;
    match entry {
        EntryPoint::Main => java.args(prepared.all("main").concat().split(' ')),
        EntryPoint::Functions(_) => java.arg("queensdriver.Driver"),
    };
    prepared.finish(entry, Built::new(java, explain))
}

/// Puts the user's path in a trace, and takes out the frames that led to the user's code.
fn explain(errors: &str, source: &Source) -> Explained {
    let own = pattern!(r"(?m)^\tat (?:.*\.reflect\.|queensdriver\.).*\n").replace_all(errors, "");
    own.replace(&format!("({}:", copy_name(source)), &format!("({}:", source.path.display())).into()
}
