//! Finds the functions that a C or C++ file defines.

use std::ops::Range;

use crate::languages::code::{Block, blank, blocks};
use crate::languages::{Language, Outline, Source, pattern};

pub(super) struct Function {
    pub(super) name: String,
    /// The namespaces and classes around it, each followed by `::`.
    pub(super) scope: String,
    pub(super) is_method: bool,
    /// Where its return type is, with any other words before its name.
    pub(super) returns: Range<usize>,
    pub(super) body: Range<usize>,
    /// How to call it, if n is all that it needs.
    pub(super) signature: Option<Signature>,
}

/// Each has a macro of its name in `calls.h`. C++ tells the first two apart by itself, and has no others.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub(super) enum Signature {
    Void,
    Number,
    /// It returns boards, and has the judge's `returnSize`.
    Counted,
    /// It has `returnColumnSizes` too.
    Sized,
}

pub(super) fn outline(source: &Source) -> Outline {
    let threads =
        pattern!(r"\bpragma\s+omp\b|\b(pthread_create|thrd_create|async)\s*\(|\bj?thread\b|::par(_unseq)?\b");
    let mut outline = Outline {
        has_threads: source.has(threads),
        has_judge_class: pattern!(r"\b(class|struct)\s+Solution\b").is_match(&source.code),
        ..Outline::default()
    };
    for function in functions(source) {
        if function.is_main() {
            outline.has_main = true;
            let returns = &source.code[function.returns];
            outline.has_stray_status = pattern!(r"\bvoid\s*\z").is_match(returns)
                || source.language == Language::C
                    && !pattern!(r"\b(int|signed|int32_t)\s*\z").is_match(returns);
        } else if function.signature.is_some() {
            outline.functions.push(function.name);
        }
    }
    // The head of a `main` may be one that is not read here, such as `main(argc, argv) int argc; ... {`.
    outline.has_main |= pattern!(r"(?m)^(int\s+)?main\s*\(").is_match(&source.code);
    outline
}

impl Function {
    pub(super) fn is_main(&self) -> bool {
        self.name == "main" && self.scope.is_empty()
    }
}

/// Every function outside another, in the order of the file.
pub(super) fn functions(source: &Source) -> Vec<Function> {
    let directive = pattern!(r"(?m)^[ \t]*#(?:\\\r?\n|.)*");
    let code = directive.replace_all(&source.code, blank);
    within(&code, 0..code.len(), "", false, source.language)
}

fn within(code: &str, part: Range<usize>, scope: &str, is_class: bool, language: Language) -> Vec<Function> {
    let opens_scope = pattern!(r"\b(namespace|extern|class|struct)\b\s*((?:\w|::)*)[^()=]*\z");
    let in_block = |block: Block| match opens_scope.captures(&code[block.head.clone()]) {
        // A class template cannot be made without its arguments.
        Some(_) if pattern!(r"\btemplate\b").is_match(&code[block.head.clone()]) => Vec::new(),
        Some(found) => {
            let inner =
                if found[2].is_empty() { scope.to_owned() } else { format!("{scope}{}::", &found[2]) };
            within(code, block.body, &inner, matches!(&found[1], "class" | "struct"), language)
        }
        None => function(code, block, scope, is_class, language).into_iter().collect(),
    };
    blocks(code, part).into_iter().flat_map(in_block).collect()
}

fn function(code: &str, block: Block, scope: &str, is_class: bool, language: Language) -> Option<Function> {
    let head = pattern!(r"(?s)((?:\w+\s*::\s*)*)(\w+)\s*\(((?:[^()]|\([^()]*\))*)\)[\w\s&]*(?:->.*)?\z");
    let found = head.captures(&code[block.head.clone()])?;
    let class = found[1].replace(char::is_whitespace, "");
    let name = &found[2];
    let parameters = &found[3];
    let returns = block.head.start..block.head.start + found.get_match().start();
    let scope = format!("{scope}{class}");
    let is_constructor =
        scope.rsplit("::").nth(1) == Some(name) || pattern!(r"\)\s*:").is_match(&code[returns.clone()]);
    let signature =
        if is_constructor { None } else { signature(&code[returns.clone()], parameters, language) };
    let is_method = is_class || !class.is_empty();
    Some(Function { name: name.to_owned(), scope, is_method, returns, body: block.body, signature })
}

fn signature(returns: &str, parameters: &str, language: Language) -> Option<Signature> {
    let parameters = pattern!(r"<[^=]*>|\([^()]*\)|\{[^{}]*\}").replace_all(parameters, "<>");
    let mut parameters = parameters.split(',');
    let first = parameters.next()?;
    let is_integer = pattern!(r"\A[\w\s:&]*\w\s*(=|\z)").is_match(first)
        && !pattern!(r"\b(void|bool|char|string|float|double|struct|ostream)\b|\b[A-Z][a-z]\w*[\s&]+\w")
            .is_match(first);
    if !is_integer {
        return None;
    }
    if language == Language::Cpp {
        return parameters.all(|other| other.contains('=')).then_some(Signature::Number);
    }
    let stars = |text: &str| text.matches('*').count();
    let has_boards = pattern!(r"\bchar(\s*\*){3}\s*\z|\bint(\s*\*){2}\s*\z").is_match(returns);
    match parameters.map(stars).collect::<Vec<usize>>()[..] {
        [] if pattern!(r"\*|\bstruct\b").is_match(returns) => None,
        [] if pattern!(r"\bvoid\b").is_match(returns) => Some(Signature::Void),
        [] => Some(Signature::Number),
        [1] if has_boards => Some(Signature::Counted),
        [1, 2] if has_boards => Some(Signature::Sized),
        _ => None,
    }
}
