//! Makes the text that the compiler gets: the user's own, mended where it must be, inside the driver.

use super::outline::{Function, functions};
use crate::languages::code::{Edit, edited, end_of_block};
use crate::languages::{EntryPoint, Language, Source, pattern};

/// The translation unit. With `lacks_this`, it is for a compiler that has no `this` parameters.
pub(super) fn unit(source: &Source, entry: EntryPoint, lacks_this: bool) -> String {
    let mut functions = functions(source);
    let mut edits: Vec<Edit> = functions
        .iter()
        .filter(|function| function.is_main())
        .flat_map(|main| mend_main(source, main))
        .collect();
    if lacks_its_class(source) {
        functions.retain(|function| function.scope != "Solution::");
        let qualifiers = pattern!(r"\bSolution\s*::").find_iter(&source.code);
        edits.extend(qualifiers.map(|found| (found.range(), String::new())));
    }
    if lacks_this {
        edits.extend(pass_lambdas_to_themselves(&source.code));
    }
    let path = source.path.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
    // DOS ends a file with Control-Z.
    let text = format!("#line 1 \"{path}\"\n{}\n\n", edited(&source.text, edits).replace('\x1a', " "));
    let EntryPoint::Functions(names) = entry else { return text };

    let (header, calls): (&str, Vec<String>) = match source.language {
        Language::C => ("calls.h", names.iter().filter_map(|name| c_call(name, &functions)).collect()),
        _ => ("calls.hpp", names.iter().flat_map(|name| cpp_calls(name, &functions, source)).collect()),
    };
    // The class may be in a header. If it is not, this declaration keeps the calls well formed.
    let solution = if has_own_header(source) { "struct Solution;" } else { "" };
    format!(
        "#include \"driver/{header}\"\n#define main queens_driver_users_main\n{text}#line 1 \"driver\"\n\
         {solution}\n#define QUEENS_DRIVER_CALLS {}\n#include \"driver/dispatch.h\"\n",
        calls.join(" ")
    )
}

/// Whether the file has a `this` parameter, which is C++23.
pub(super) fn has_this_parameter(source: &Source) -> bool {
    source.language == Language::Cpp && pattern!(r"\(\s*this\s+\w").is_match(&source.code)
}

fn c_call(name: &str, functions: &[Function]) -> Option<String> {
    let signature = functions.iter().find(|function| function.name == name)?.signature?;
    Some(format!("QUEENS_DRIVER_{signature}({name})"))
}

/// Each way that `name` might be called, the likeliest first. The compiler drops those that do not fit.
fn cpp_calls(name: &str, functions: &[Function], source: &Source) -> Vec<String> {
    let method = |class: &str| format!("QUEENS_DRIVER_METHOD({name}, struct ::{class})");
    let free = |scope: &str| format!("QUEENS_DRIVER_FUNCTION({name}, {scope}{name})");
    let mut calls = Vec::new();
    if has_own_header(source) || functions.iter().any(|it| it.is_method && it.scope == "Solution::") {
        calls.push(method("Solution"));
    }
    calls.push(free(""));
    for Function { scope, is_method, .. } in functions.iter().filter(|function| function.name == name) {
        let call = if *is_method { method(scope.trim_end_matches(':')) } else { free(scope) };
        if !calls.contains(&call) {
            calls.push(call);
        }
    }
    calls
}

fn has_own_header(source: &Source) -> bool {
    pattern!(r#"#\s*include\s*""#).is_match(&source.text)
}

/// InterviewBit declares `Solution` out of sight. Its methods do as well as free functions.
fn lacks_its_class(source: &Source) -> bool {
    !pattern!(r"\b(class|struct|namespace)\s+Solution\b").is_match(&source.code) && !has_own_header(source)
}

/// Makes `main` return 0 at its end, as it does in today's standards and under its own name. C++ refuses
/// `void main`, which C takes as it is.
fn mend_main(source: &Source, main: &Function) -> Vec<Edit> {
    let end = (main.body.end..main.body.end, "return 0;".to_owned());
    match pattern!(r"\bvoid\s*\z").find(&source.code[main.returns.clone()]) {
        _ if main.body.end == source.code.len() => Vec::new(),
        None => vec![end],
        Some(_) if source.language == Language::C => Vec::new(),
        Some(void) => vec![(main.returns.start + void.start()..main.returns.end, "int  ".to_owned()), end],
    }
}

/// Turns `f = [](this auto&& self, int n) { self(n); }; f(1)` into a lambda that takes itself as a plain
/// argument: `f = [](auto&& self, int n) { self(self, n); }; f(f, 1)`.
fn pass_lambdas_to_themselves(code: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let lambdas = pattern!(r"(\w+)\s*=\s*\[[^\]]*\]\s*\(\s*(this)\s[^,)]*?(\w+)\s*[,)]");
    for lambda in lambdas.captures_iter(code) {
        edits.extend(lambda.get(2).map(|this| (this.range(), String::new())));
        let start = lambda.get_match().end();
        let scope = &code[..end_of_block(code, start)];
        for call in pattern!(r"(\w+)\s*\((\s*\))?").captures_iter(scope) {
            let name = &call[1];
            let place = call.get_match().range();
            if place.start >= start && (*name == lambda[1] || *name == lambda[3]) {
                let rest = if call.get(2).is_some() { ")" } else { ", " };
                edits.push((place, format!("{name}({name}{rest}")));
            }
        }
    }
    edits
}
