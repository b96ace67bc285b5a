//! JavaScript, and the outline that it shares with TypeScript.

use super::definitions::{Definition, callable, outermost};
use super::node;
use crate::{Outline, Row, Source, pattern};

pub(crate) static JAVASCRIPT: Row = Row {
    extensions: &["js", "cjs", "mjs"],
    not_code: r#"(?s)\A#![^\n]*|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"#,
    outline,
    build: node::build,
    toolchain: node::toolchain,
};

pub(super) fn outline(source: &Source) -> Outline {
    let integer = pattern!(r"^(?:\w+\s+)*[\w$]+\??\s*(?::\s*(?:number|any)\s*)?(?:=|$)");
    // Whatever else has parentheses at the top level is a call, a loop or a test.
    let inert = pattern!(r"\b(?:function\b[^(]*|require\s*)\(|\( *\)[^(;\n]*=>.*");
    let has_main = inert.replace_all(&outermost(&source.code), "").contains('(');
    Outline {
        functions: callable(&definitions(&source.code, None), integer),
        has_main,
        has_stray_status: false,
    }
}

/// What is defined at the top level of a file, or in the body of an `owner`: a class, or "" for an object.
fn definitions<'a>(code: &'a str, owner: Option<&'a str>) -> Vec<Definition<'a>> {
    let heads = pattern!(
        r"(?x)
          (?: \b class \s+ (?<class>[\w$]+) [^{]* | (?: = | \b default ) \s* (?: class \s* )? ) \{ (?<body>\ *) \}
        | (?: (?<prototype>[\w$]+) \.prototype\. )? (?<variable>[\w$]+) \s* (?: :[^=;,\n]+= | [:=] ) \s* (?: async \b \s* )?
          (?: function \b [^(]* \( (?<listed>\ *) \) | \( (?<arrow>\ *) \) \s* (?: :[^=;]+ )? => | (?<single>[\w$]+) \s* => )
        | \b export \s+ (?<default>default) \s* (?: function \s* \*? \s* )? \( (?<anonymous>\ *) \)
        | (?: \b (?<keyword> function | get | set ) \b \s* \*? \s* )? (?<name>[\w$]+) \s* (?: <[^(]*> )?
          \( (?<parameters>\ *) \) \s* (?: :[^{;]* )? \{"
    );
    let mut found = Vec::new();
    for head in heads.captures_iter(&outermost(code)) {
        let part =
            |names: &[&str]| names.iter().find_map(|name| head.name(name)).map(|part| &code[part.range()]);
        if let Some(body) = part(&["body"]) {
            if owner.is_none() {
                found.extend(definitions(body, part(&["class"]).or(Some(""))));
            }
        } else if head.name("name").is_none() || part(&["keyword"]) == owner.is_none().then_some("function") {
            let name = part(&["variable", "default", "name"]).unwrap_or_default();
            let parameters =
                part(&["listed", "arrow", "single", "anonymous", "parameters"]).unwrap_or_default();
            let constructed = code.contains(&format!("{name}.prototype")).then_some(name);
            found.push(Definition {
                name,
                class: owner.or(part(&["prototype"])).or(constructed),
                parameters,
            });
        }
    }
    found
}
