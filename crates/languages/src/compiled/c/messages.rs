//! Reads what the compiler and the sanitizers say about the user's file.

use regex::Regex;

use queens_core::internal::printable_path;

use crate::{Source, pattern};

/// The flags that ask for the warnings that matter.
pub(super) const WARNINGS: &str = "-Wuninitialized -Wmaybe-uninitialized -Wreturn-type -Warray-bounds";

const MOST_NOTES: usize = 4;
const NO_RETURN: &str =
    "a function can end without returning a value, so the file is built without optimisation";
const UNREADABLE: &str = "what it returned is cut short or freed; a row may lack its '\\0'";
const OUTSIDE: &str = "an index is outside its array";

/// What each word in a sanitizer's or the library's report means. The first that is found counts.
const FAULTS: [(&str, &str); 13] = [
    ("attempt to subscript container", "an index is outside its container"),
    ("size()' failed", "an index is outside its container"),
    ("container-overflow", "an index is outside its container"),
    ("out of bounds for type", OUTSIDE),
    ("heap-buffer-overflow", OUTSIDE),
    ("stack-buffer-overflow", OUTSIDE),
    ("stack-buffer-underflow", OUTSIDE),
    ("global-buffer-overflow", OUTSIDE),
    ("use-after-", "memory is used after its life has ended"),
    ("double-free", "memory is freed twice"),
    ("stack-overflow", "the stack is full: the recursion is too deep, or a local array too large"),
    ("SEGV", "a pointer or an index leads to no memory"),
    ("FPE", "a number is divided by zero"),
];

/// A pattern for a place in the user's file, followed by `rest`. Its first group is the line.
fn place(source: &Source, rest: &str) -> Regex {
    // A sanitizer may spell the folder in another way.
    let name = source.path.file_name().unwrap_or_default().to_string_lossy();
    Regex::new(&format!(r"(?m)(?:^|[\s/\\]){}:(\d+)(?::\d+)?{rest}", regex::escape(&name)))
        .expect("a valid pattern")
}

/// The line of the user's file at which a compiler stopped, or the greatest number if it got past them all.
pub(super) fn progress(messages: &str, source: &Source) -> usize {
    let stop = place(source, r"[:,](?: (?:fatal )?error|\s+required|$)").captures_iter(messages).last();
    stop.and_then(|found| found[1].parse().ok()).unwrap_or(usize::MAX)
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

pub(super) fn lacks_a_return(warnings: &str) -> bool {
    pattern!("control reaches end of non-void|no return statement in|does not return a value")
        .is_match(warnings)
}

/// A sentence for each of the first warnings that matter.
pub(super) fn notes(messages: &str, source: &Source) -> Vec<String> {
    let unset = pattern!(r"'([A-Za-z_]\w*)[^']*' (is|may be) (?:used )?uninitialized");
    let mut notes = Vec::new();
    for found in place(source, ": warning: (.*)").captures_iter(messages) {
        let warning = &found[2];
        let sentence = match unset.captures(warning) {
            Some(variable) => format!("`{}` {} used before it is given a value", &variable[1], &variable[2]),
            None if lacks_a_return(warning) => NO_RETURN.to_owned(),
            None if warning.contains("[-Warray-bounds") => "an index may be outside its array".to_owned(),
            None => continue,
        };
        if !notes.iter().any(|note: &String| note.ends_with(&sentence)) {
            notes.push(format!("{}:{}: {sentence}", printable_path(&source.path), &found[1]));
        }
    }
    notes.truncate(MOST_NOTES);
    notes
}

/// Boils a sanitizer's report down to the fault and its line. Other text stays as it is.
pub(super) fn explain(errors: &str, source: &Source) -> String {
    let summary = pattern!(r"\d: runtime error: (.*)|SUMMARY: AddressSanitizer: (\S+)");
    // The library, an assertion or an exception says why before it aborts, in lines that may be wrapped.
    let reason =
        pattern!(r"Error: (attempt .*?)\. |(Assertion .*? failed)|(terminate called .*?) AddressSanitizer");
    let unwrapped = errors.split_whitespace().collect::<Vec<&str>>().join(" ");
    let Some(kind) = summary.captures(errors) else { return errors.to_owned() };
    let (_, [detail]) = reason.captures(&unwrapped).unwrap_or(kind).extract();

    let line = place(source, "").captures(errors).map(|found| format!(":{}", &found[1]));
    let fault = FAULTS.iter().find(|(word, _)| detail.contains(word));
    let fault = match fault {
        _ if pattern!(r"(?m)^#0 .*/driver/(driver\.c|calls\.h)").is_match(errors) => UNREADABLE,
        Some((_, meaning)) => meaning,
        None => "the program was stopped",
    };
    format!("{}{}: {fault} ({detail})", printable_path(&source.path), line.unwrap_or_default())
}
