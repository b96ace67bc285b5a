//! Turns a JavaScript file, be it CommonJS or an ES module, into one script with every line where it was.

use std::collections::BTreeSet;

use super::definitions::outermost;
use crate::{Source, blank, pattern};

/// Whether it has a statement that only an ES module may have.
pub(super) fn is_module(source: &Source) -> bool {
    keywords(&outermost(&source.code)).next().is_some()
}

/// The place of each `import` and `export`.
fn keywords(top_level: &str) -> impl Iterator<Item = usize> {
    let keyword = pattern!(r"(?:^|[^.\w$])(import|export)\b");
    keyword.captures_iter(top_level).filter_map(|found| Some(found.get(1)?.start()))
}

/// The body of a CommonJS module. It returns a function that runs the file and gives its top-level names.
pub(super) fn script(source: &Source) -> String {
    let top_level = outermost(&source.code);
    let mut text = source.text.clone();
    for start in keywords(&top_level).collect::<Vec<usize>>().into_iter().rev() {
        if let Some((length, replacement)) = replacement(&source.text[start..], &source.code[start..]) {
            let part = start..start + length;
            text.replace_range(part.clone(), &(replacement + &blank(&source.text[part])));
        }
    }
    let text = pattern!(r"\A#!").replace(&text, "//").replace("import.meta", "module.meta");
    format!("return async () => {{ {text}\n;return {{ {} }}; }};", top_level_names(&top_level))
}

/// For the `import` or `export` that starts `text` and `code`: how many bytes go, and what takes their place.
fn replacement(text: &str, code: &str) -> Option<(usize, String)> {
    let imports = pattern!(r#"^import((?:[\w$\s,*{}]|//.*|(?s:/\*.*?\*/))*?)(?:\bfrom)?\s*(["'].*?["'])"#);
    let lists = pattern!(r#"^export\s*(?:\*[\w\s]*?|\{[^}]*\})\s*from\s*["'].*?["']|^export\s*\{[^}]*\}"#);
    let declares = pattern!(r"^(export\s+default\s+)(?:async\s+)?(?:function\b[\s*]*|class\s+)([\w$]+)");
    if let Some(found) = imports.captures(text) {
        Some((found[0].len(), import(&code[found.get(1)?.range()], &found[2])))
    } else if let Some(list) = lists.find(text) {
        Some((list.len(), String::new()))
    } else if let Some(found) = declares.captures(code).filter(|found| &found[2] != "extends") {
        Some((found[1].len(), String::new()))
    } else if let Some(default) = pattern!(r"^export\s+default\b").find(code) {
        Some((default.len(), "exports.default =".to_owned()))
    } else {
        code.starts_with("export").then(|| ("export".len(), String::new()))
    }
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
