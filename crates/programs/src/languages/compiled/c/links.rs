//! What a C or C++ file declares for another to define, and defines for others.

use std::collections::BTreeSet;

use super::outline::{functions, outline};
use crate::languages::code::edited;
use crate::languages::links::Links;
use crate::languages::{Language, Source, pattern};

pub(crate) fn links(source: &Source) -> Links {
    let functions = functions(source);
    let bodies = functions.iter().map(|function| (function.body.clone(), String::new()));
    let outside = edited(&source.code, bodies.collect());
    let outside = pattern!(r"(?m)^[ \t]*#(?:\\\n|.)*").replace_all(&outside, "");
    let names = |pattern: &regex::Regex| -> BTreeSet<String> {
        pattern.captures_iter(&outside).map(|found| found[1].to_owned()).collect()
    };
    let mut wants = names(pattern!(r"(\w+)\s*\((?:[^;{}()]|\([^;{}()]*\))*\)[\w\s]*;"));
    let external = names(pattern!(r"\bextern\b[^;(){}]*?(\w+)\s*[;\[,]"));
    let mut defines = &names(pattern!(r"(?m)^\w[^;(){}=\n]*?[\s*:](\w+)\s*[;\[,=]")) - &external;
    wants.extend(external);
    defines.extend(functions.into_iter().map(|function| function.name));

    // `board.cpp` belongs to `board.h`, even if it has only constructors and operators.
    let twin =
        format!("unit {}", source.file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase());
    let is_unit = Language::of(&source.file).is_some();
    if is_unit { &mut defines } else { &mut wants }.insert(twin);
    let has_main = outline(source).has_main;
    Links { wants, defines, can_be_a_part: is_unit && !has_main, is_a_program: has_main, ..Links::default() }
}

/// The companions of `source` that are compiled by themselves, since nothing includes them.
pub(super) fn units(source: &Source) -> Vec<&Source> {
    let included: BTreeSet<String> = source.files().flat_map(|file| file.links().names).collect();
    let is_included = |file: &Source| file.language.labels(&file.file).iter().any(|it| included.contains(it));
    source.project.companions.iter().filter(|file| !is_included(file)).collect()
}
