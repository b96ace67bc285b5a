//! What the text of a program suggests about its input. Hints decide what is tried; only runs decide what is so.

use std::collections::BTreeSet;

use crate::languages::Source;
use crate::{Takes, pattern};

/// The sizes that a program may have fixed in its code.
const FIXED_SIZES: std::ops::RangeInclusive<u32> = 4..=200;

pub(super) struct Hints {
    reads_arguments: bool,
    pub(super) reads_input: bool,
    /// Whether it keeps what it reads, and does not just wait for a key.
    pub(super) keeps_input: bool,
    pub(super) is_random: bool,
    /// The files that it may read in place of standard input, such as `input.txt`.
    pub(super) input_files: Vec<String>,
    has_test_cases: bool,
    /// Whether it compares something with a square of a grid.
    pub(super) reads_squares: bool,
    /// The numbers that it gives to something like n, and all its numbers that might be a size.
    pub(super) named_sizes: Vec<u32>,
    pub(super) literals: Vec<u32>,
}

impl Hints {
    pub(super) fn of(source: &Source) -> Self {
        let arguments =
            pattern!(r"\bargv\b|\bargs\s*(\[\s*\w|\.length|\()|\bos\.Args|argparse|\bflag\.(Int|Arg)");
        let input = pattern!(
            r"(?i)scanf|\bcin\b|input\s*\(|stdin|System\.(in\b|console)|read_?line|readln|\bprompt\s*\(|\.f?scan(ln)?\(|\bf?gets\s*\(|\bgetline|\b(open|readFileSync)\s*\("
        );
        let named = pattern!(
            r"(?ix) \b(?: n | size | dim\w* | order | \w*queens?\w* | (?:board|grid|table|chess)_?\w* )
              (?: \s*:\s*\w+\s*= | \s*:?= | [\ \t] ) \s* (\d+) \b
            | \b\w*(?:queen|solve|solution|board)\w* (?:::\w*)? \s*[(<]\s* (\d+) \s*[,)>]"
        );
        let file =
            pattern!(r#"(?i)["'](?:\./)?(\w*in(?:put)?\d*\.txt|[\w-]+\.inp?|input|test\.txt|data\.txt)["']"#);
        let input_files: Vec<String> =
            file.captures_iter(&source.text).map(|found| found[1].to_owned()).take(8).collect();
        let code = &source.code;
        // The last parameter of `main` may have any name.
        let parameter =
            pattern!(r"\bmain\s*\([^()]*?(\w+)[\s\[\]]*\)").captures(code).map(|found| found.extract().1);
        let words = || code.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
        let is_used = |[name]: [&str; 1]| name != "void" && words().filter(|&word| word == name).count() > 1;
        let kept = pattern!(
            r"scanf(_s)?\s*\(\s*,|\bcin\s*>>|\bgetline\s*\(\s*(std::)?cin|[=(\[]\s*(raw_)?input\s*\(|\bstdin\.read|\.next(Int)?\(\)|\bfmt\.F?[Ss]can"
        );
        Self {
            reads_arguments: arguments.is_match(code) || parameter.is_some_and(is_used),
            keeps_input: input.is_match(code) && kept.is_match(code),
            is_random: pattern!(r"(?i)rand|shuffle|mt19937").is_match(code),
            reads_input: input.is_match(code) || !input_files.is_empty(),
            input_files,
            has_test_cases: pattern!(
                r"(?i)while\s*\(\s*\w+\s*--|\b(tc|test_?cases?|tests)\b|range\(int\(input"
            )
            .is_match(code),
            reads_squares: pattern!(r#"[=!]=\s*b?['"][*.]['"]|['"][*.]['"]\s*[=!]=|equals\("[*.]""#)
                .is_match(&source.text),
            named_sizes: sizes(named.captures_iter(code).filter_map(|found| found.get(1).or(found.get(2)))),
            literals: sizes(pattern!(r"\b\d+\b").find_iter(code)),
        }
    }

    /// The ways in which it might take n, the likeliest first.
    pub(super) fn ways(&self) -> Vec<Takes> {
        let mut ways: Vec<Takes> = Vec::new();
        if self.reads_arguments {
            ways.push(Takes::Argument);
        }
        if self.reads_input && self.has_test_cases {
            ways.extend([Takes::Cases, Takes::Stdin, Takes::Series]);
        } else if self.reads_input {
            ways.extend([Takes::Stdin, Takes::Cases, Takes::Series]);
        }
        ways
    }
}

/// Those of the `numbers` that may be a fixed size, in order and each once.
fn sizes<'a>(numbers: impl Iterator<Item = regex::Match<'a>>) -> Vec<u32> {
    let numbers = numbers.filter_map(|digits| digits.as_str().parse().ok());
    let sizes: BTreeSet<u32> = numbers.filter(|size| FIXED_SIZES.contains(size)).collect();
    sizes.into_iter().collect()
}

/// Whether a function of this name may well be the solver.
pub(super) fn is_telling(name: &str) -> bool {
    pattern!(r"(?i)queen|solv|solution|count|total").is_match(name)
}

/// Whether a function of this name may mean to give only some of the solutions.
pub(super) fn may_be_partial(name: &str) -> bool {
    pattern!(r"(?i)half|uniq|distinct|fundamental|symm|canon|partial|some|helper|util|first|from|row|col")
        .is_match(name)
}
