//! Reads what the compiler and the sanitizers say about the user's file.

use std::cmp::Reverse;
use std::collections::HashSet;

use queens_sys::text::printable_path;
use regex::Regex;

use super::outline::functions;
use crate::languages::{Built, Explained, Language, Source, pattern};

/// The flags that ask for the warnings that matter.
pub(super) const WARNINGS: &str = "-Wuninitialized -Wreturn-type";

const MOST_WARNINGS: usize = 4;
const NO_RETURN: &str =
    "a function can end without returning a value, so the file is built without optimisation";
const UNREADABLE: &str = "what it returned is cut short or freed; a row may lack its '\\0'";
const OUTSIDE: &str = "an index is outside its array";
const OUTSIDE_CONTAINER: &str = "an index is outside its container";

/// What each word in a sanitizer's or the library's report means. The first that is found counts.
const FAULTS: [(&str, &str); 11] = [
    ("attempt to subscript container", OUTSIDE_CONTAINER),
    ("size()' failed", OUTSIDE_CONTAINER),
    ("size() failed", OUTSIDE_CONTAINER),
    ("container-overflow", OUTSIDE_CONTAINER),
    ("out of bounds for type", OUTSIDE),
    ("-buffer-", OUTSIDE),
    ("use-after-", "memory is used after its life has ended"),
    ("double-free", "memory is freed twice"),
    ("stack-overflow", "the stack is full: the recursion is too deep, or a local array too large"),
    ("SEGV", "a pointer or an index leads to no memory"),
    ("FPE", "a number is divided by zero"),
];

/// A pattern for a place in one of the user's files, followed by `rest`. Its first groups are the name of the file
/// and the line.
fn place(source: &Source, rest: &str) -> Regex {
    // A sanitizer may spell the folder in another way.
    let names: Vec<String> = source.files().map(|file| regex::escape(&file_name(file))).collect();
    Regex::new(&format!(r"(?m)(?:^|[\s/\\])({}):(\d+)(?::\d+)?{rest}", names.join("|")))
        .expect("a valid pattern")
}

fn file_name(file: &Source) -> String {
    file.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn file_called<'a>(name: &str, source: &'a Source) -> &'a Source {
    source.files().find(|file| file_name(file) == name).unwrap_or(source)
}

/// How far a compiler got: how many of the user's files it turned down, the fewer the better, and at which line it
/// stopped in the last. That is the greatest number if it got past them all.
pub(super) fn progress(messages: &str, source: &Source) -> (Reverse<usize>, usize) {
    let stop = place(source, r"[:,](?: (?:fatal )?error|\s+required|$)").captures_iter(messages).last();
    let line = stop.and_then(|found| found[2].parse().ok()).unwrap_or(usize::MAX);
    (Reverse(messages.matches("compilation terminated").count().max(1)), line)
}

pub(super) fn missing_header(messages: &str) -> Option<&str> {
    let found =
        pattern!(r"fatal error: '?([^\s']+?)(?:: No such file|' file not found)").captures(messages)?;
    Some(found.get(1)?.as_str())
}

/// What the linker says of the first name that is used but has no definition.
pub(super) fn undefined_name(messages: &str) -> Option<&str> {
    Some(pattern!(r"undefined (?:reference|symbol).*|Undefined symbols.*\n.*").find(messages)?.as_str())
}

pub(super) fn lacks_main(messages: &str) -> bool {
    pattern!(r#"undefined (reference to|symbol:) .?(Win)?[Mm]ain\b|"_main", referenced"#).is_match(messages)
}

pub(super) fn lacks_a_return(warnings: &str) -> bool {
    pattern!("control reaches end of non-void|no return statement in|does not return a value")
        .is_match(warnings)
}

/// Adds a sentence for each of the first faults that the compiler is sure of.
pub(super) fn add_warnings(messages: &str, source: &Source, built: &mut Built) {
    let unset = pattern!(r"'([A-Za-z_]\w*)[^']*' is (?:used )?uninitialized");
    let mut seen: HashSet<(bool, String)> = HashSet::new();
    for found in place(source, ": warning: (.*)").captures_iter(messages) {
        let (_, [name, line, warning]) = found.extract();
        let file = file_called(name, source);
        let (is_harmless, sentence) = match unset.captures(warning) {
            Some(name) => (false, format!("`{}` is used before it is given a value", &name[1])),
            None if lacks_a_return(warning) => (needs_no_value(source, file, line), NO_RETURN.to_owned()),
            None => continue,
        };
        let list = if is_harmless { &mut built.notes } else { &mut built.warnings };
        if list.len() < MOST_WARNINGS && seen.insert((is_harmless, sentence.clone())) {
            list.push(format!("{}:{line}: {sentence}", printable_path(&file.path)));
        }
    }
}

/// Whether the function that ends on this `line` of `file` may return nothing. C allows that if no caller uses the
/// value.
fn needs_no_value(source: &Source, file: &Source, line: &str) -> bool {
    let uses = pattern!(r"(?:[-=(,!&|+?<]|[^h]>|\breturn)\s*(?:[!(]\s*)*(\w+)");
    let is_used = |name: &str| {
        source.files().flat_map(|it| uses.captures_iter(&it.code)).any(|found| &found[1] == name)
    };
    let ends_there = |end: usize| line.parse() == Ok(file.code[..end].split('\n').count());
    source.language == Language::C
        && functions(file).iter().any(|function| ends_there(function.body.end) && !is_used(&function.name))
}

/// Boils a sanitizer's report down to the fault and its line. Other text stays as it is.
pub(super) fn explain(errors: &str, source: &Source) -> Explained {
    let summary = pattern!(r"\d: runtime error: (.*)|SUMMARY: AddressSanitizer: (\S+)");
    // The library, an assertion or an exception says why before it aborts, in lines that may be wrapped.
    let reason = pattern!(
        r"Error: (attempt .*?)\. |([Aa]ssertion .*? failed)|(terminate called .*?) AddressSanitizer"
    );
    let unwrapped = errors.split_whitespace().collect::<Vec<&str>>().join(" ");
    let Some(kind) = summary.captures(errors) else { return errors.to_owned().into() };
    let (_, [detail]) = reason.captures(&unwrapped).unwrap_or(kind).extract();

    let found = place(source, "").captures(errors);
    let file = found.as_ref().map_or(source, |found| file_called(&found[1], source));
    let line = found.map(|found| format!(":{}", &found[2]));
    let fault = FAULTS.iter().find(|(word, _)| detail.contains(word));
    let fault = match fault {
        _ if pattern!(r"(?m)^#0 .*/driver/(driver\.c|calls\.h)").is_match(errors) => UNREADABLE,
        Some((_, meaning)) => meaning,
        None => "the program was stopped",
    };
    format!("{}{}: {fault} ({detail})", printable_path(&file.path), line.unwrap_or_default()).into()
}
