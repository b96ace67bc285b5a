//! Turns a JavaScript file, be it CommonJS or an ES module, into one script with every line where it was.

use std::collections::BTreeSet;

use super::definitions::outermost;
use crate::{Source, blank, pattern};

/// Whether it has a statement that only an ES module may have.
pub(super) fn is_module(source: &Source) -> bool {
    pattern!(r"(?m)(?:^|[;}])\s*(?:import|export)\b").is_match(&outermost(&source.code))
}

/// The body of a CommonJS module that runs the file, and returns a promise of its top-level names.
pub(super) fn script(source: &Source) -> String {
    let top_level = outermost(&source.code);
    let statements = pattern!(
        r"(?mx) (?: ^ | [;}] ) \s* (?<statement>
              import \b (?: (?<clause>[\w$\s,*{}]+?) \b from \b | (?<bare>\ \ ) )
            | export \s+ default \b (?<declaration> \s+ (?: async \s+ )? (?: function \b [\s*]* | class \s+ ) [\w$] )?
            | export \b (?: \s* \{ \ * \} )?
        )"
    );
    let (mut text, mut copied) = (String::new(), 0);
    for found in statements.captures_iter(&top_level) {
        let Some(mut range) = found.name("statement").map(|statement| statement.range()) else { continue };
        let mut replacement = String::new();
        if found["statement"].starts_with("import") {
            let after = found.name("bare").map_or(range.end, |bare| bare.start());
            let Some(module) = pattern!(r#"^\s*(["'].*?["'])"#).captures(&source.text[after..]) else {
                continue;
            };
            let clause = found.name("clause").map_or("", |clause| &source.code[clause.range()]);
            replacement = import(clause, &module[1]);
            range.end = after + module[0].len();
        } else if let Some(declaration) = found.name("declaration") {
            range.end = declaration.start();
        } else if found["statement"].ends_with("default") {
            replacement.push_str("exports.default =");
        }
        text += &source.text[copied..range.start];
        text += &replacement;
        text += &blank(&source.text[range.clone()]);
        copied = range.end;
    }
    text += &source.text[copied..];
    let text = pattern!(r"\A#!").replace(&text, "//").replace("import.meta", "module.meta");
    format!("return (async () => {{ {text}\n;return {{ {} }}; }})();", top_level_names(&top_level))
}

/// A declaration that does what `import CLAUSE from MODULE` does.
fn import(clause: &str, module: &str) -> String {
    let value = format!("await import({module})");
    let clause = clause.replace(['\r', '\n'], " ");
    let bindings = pattern!(r"\{(?<names>.*)\}|\*\s*as\s+(?<all>[\w$]+)|(?<default>[\w$]+)");
    let declarations =
        bindings.captures_iter(&clause).map(|found| match (found.name("names"), found.name("all")) {
            (Some(names), _) => format!("const {{{}}} = {value};", names.as_str().replace(" as ", ": ")),
            (_, Some(all)) => format!("const {} = {value};", all.as_str()),
            _ => format!("const {} = ({value}).default;", &found["default"]),
        });
    format!("{value};") + &declarations.collect::<String>()
}

/// The properties of an object that holds each function, class and variable of the top level.
fn top_level_names(top_level: &str) -> String {
    let declared =
        pattern!(r"(?:\bfunction\b[\s*]*|\bclass\s+)([\w$]+)|(?:^|[^.\w$])([\p{L}_$][\w$]*)\s*=[^=>]");
    let names: BTreeSet<&str> =
        declared.captures_iter(top_level).map(|found| found.extract::<1>().1[0]).collect();
    let property = |name: &&str| format!("...(typeof {name} !== 'undefined' && {{ {name} }}), ");
    names.iter().filter(|&&name| name != "extends").map(property).collect()
}
