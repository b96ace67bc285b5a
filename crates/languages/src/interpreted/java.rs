//! Java 11 or later.

use queens_core::{Error, Failure};

use super::definitions::{Definition, callable, outermost};
use super::{absolute, command, heap, missing_module};
use crate::{Built, Entry, Outline, Row, Source, Workshop, blank, pattern, tool};

pub(crate) static JAVA: Row = Row {
    extensions: &["java"],
    not_code: r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    outline,
    build,
    toolchain: |workshop| format!("{} {}", tool::JAVAC.version(workshop), flags(workshop).join(" ")),
};

/// What the judge imports.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; import java.io.*; ";

/// The JVM's warnings stay off standard output, its traces are short, and text is UTF-8 in every locale.
const SETTINGS: [&str; 6] = [
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-XX:-UsePerfData",
    "-XX:MaxJavaStackTraceDepth=10",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
];

/// The flags that bear on its speed.
fn flags(workshop: &Workshop) -> [String; 3] {
    [format!("-Xmx{}m", heap(workshop)), "-Xss64m".to_owned(), "-XX:+UseSerialGC".to_owned()]
}

struct Method<'a> {
    definition: Definition<'a>,
    /// Its modifiers and its type.
    before: &'a str,
    /// The name by which the JVM knows its class, such as `Outer$Inner`.
    class: String,
}

impl Method<'_> {
    fn is_main(&self) -> bool {
        let arguments = pattern!(r"^\s*$|^[^,]*\bString\b[^,]*[\[.][^,]*$");
        self.definition.name == "main" && arguments.is_match(self.definition.parameters)
    }

    /// Whether every JVM can start this main method.
    fn is_usual_main(&self) -> bool {
        ["public", "static"].iter().all(|word| self.before.contains(word))
            && self.definition.parameters.contains("String")
    }
}

/// The methods in `code`, which is a file or the body of the innermost of `classes`.
fn methods<'a>(code: &'a str, classes: &[&'a str]) -> Vec<Method<'a>> {
    let heads = pattern!(
        r"(?x) (?<before>[^;{}]*?) \b (?:
              (?: class | interface | enum | record ) \s+ (?<class>\w+) [^{;]* \{ (?<body>\ *) \}
            | (?<name>\w+) \s* \( (?<parameters>\ *) \) [\s\[\]]* (?: throws [\w\s,.]+ )? \{
        )"
    );
    let mut found = Vec::new();
    for head in heads.captures_iter(&outermost(code)) {
        let part = |name: &str| head.name(name).map_or("", |part| &code[part.range()]);
        if head.name("class").is_some() {
            found.extend(methods(part("body"), &[classes, &[part("class")]].concat()));
        } else {
            let class = classes.last().copied().filter(|_| !part("before").contains("static"));
            let definition = Definition { name: part("name"), class, parameters: part("parameters") };
            found.push(Method { definition, before: part("before"), class: classes.join("$") });
        }
    }
    found
}

fn outline(source: &Source) -> Outline {
    let (mains, others): (Vec<Method>, Vec<Method>) =
        methods(&source.code, &[]).into_iter().partition(Method::is_main);
    let definitions: Vec<Definition> = others.into_iter().map(|method| method.definition).collect();
    let functions = callable(&definitions, pattern!(r"^(?:final\s+)?(?:int|long|Integer)\s+\w+$"));
    Outline { functions, has_main: !mains.is_empty(), has_stray_status: false }
}

/// The file as `javac` takes it, with every line where it was. It loses its package, gains a class if it has
/// bare methods, and is named after its public class.
fn unit(source: &Source) -> Source {
    let (mut text, mut code) = (source.text.clone(), source.code.clone());
    if let Some(line) = pattern!(r"\bpackage\s[^;]*;").find(&source.code) {
        text.replace_range(line.range(), &blank(line.as_str()));
        code.replace_range(line.range(), &blank(line.as_str()));
    }
    let mut name = "Solution";
    let top_level = outermost(&code);
    let public = pattern!(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)");
    if methods(&code, &[]).iter().any(|method| method.class.is_empty()) {
        let imports = pattern!(r"\A(?:\s*import\s[^;]*;)*").find(&code);
        text.insert_str(imports.map_or(0, |imports| imports.end()), "class Solution { ");
        text.push_str("\n}");
    } else if let Some(class) = public.captures(&top_level) {
        name = class.extract::<1>().1[0];
    }
    Source::new(format!("{name}.java").into(), source.language, text)
}

fn build(source: &Source, entry: Entry, workshop: &Workshop) -> Result<Built, Error> {
    let unit = unit(source);
    let methods = methods(&unit.code, &[]);
    let is_public = |method: &Method| unit.path.file_stem() == Some(method.class.as_ref());
    let mains = methods.iter().filter(|method| method.is_main());
    let main = mains.min_by_key(|main| (!main.is_usual_main(), !is_public(main)));
    let main_class = main.map_or("Solution", |main| &main.class);
    let (helper, start) = match entry {
        Entry::Main if main.is_none_or(Method::is_usual_main) => (None, vec![main_class]),
        Entry::Main => {
            (Some(include_str!("../../drivers/java/QueensLauncher.java")), vec!["QueensLauncher", main_class])
        }
        Entry::Functions(_) => {
            (Some(include_str!("../../drivers/java/QueensDriver.java")), vec!["QueensDriver"])
        }
    };
    compile(source, &unit, helper, workshop)?;
    let mut command = command(tool::JAVA.find(workshop)?, flags(workshop));
    command.args(SETTINGS).arg("-cp").arg(workshop.folder).args(start);
    Ok(Built { command, notes: Vec::new(), explain })
}

/// Compiles `unit` as the judge would, or else as `javac` would among the files beside `source`.
fn compile(source: &Source, unit: &Source, helper: Option<&str>, workshop: &Workshop) -> Result<(), Error> {
    let name = unit.path.to_string_lossy();
    let copy = workshop.write(&name, &format!("{IMPORTS}{}", unit.text))?;
    let mut javac = command(
        tool::JAVAC.find(workshop)?,
        ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-proc:none"],
    );
    javac.arg("-cp").arg(workshop.folder).arg("-d").arg(workshop.folder).arg(&copy);
    if let Some(helper) = helper {
        javac.arg(workshop.write("QueensHelper.java", helper)?);
    }
    let (messages, compiles) = (workshop.run)(&javac)?;
    if compiles {
        return Ok(());
    }
    workshop.write(&name, &unit.text)?;
    if (workshop.run)(javac.arg("-sourcepath").arg(absolute(source).with_file_name("")))?.1 {
        return Ok(());
    }
    if let Some(missing) =
        pattern!(r"error: package (\S+) does not exist\r?\n.*\bimport\s").captures(&messages)
    {
        return Err(Error::Failed(Failure::MissingToolchain, missing_module(&missing[1])));
    }
    let messages = messages.replace(IMPORTS, "").replace(&" ".repeat(IMPORTS.len()), "");
    Err(workshop.rejection("javac", &messages, &copy, source))
}

/// Puts the user's path in a trace, and takes out the frames that led to the user's code.
fn explain(errors: &str, source: &Source) -> String {
    let helpers = pattern!(r"(?m)^\tat (?:.*\.reflect\.|.*\(QueensHelper\.java:).*\n");
    let copy = format!("({}:", unit(source).path.display());
    helpers.replace_all(errors, "").replace(&copy, &format!("({}:", source.path.display()))
}
