//! What the text of a program suggests about its input. Hints decide what is tried; only runs decide what is so.

use queens_languages::Source;

use crate::{Takes, pattern};

/// The sizes that a program may have fixed in its code.
const FIXED_SIZES: std::ops::RangeInclusive<u32> = 4..=200;

pub(super) struct Hints {
    pub(super) reads_arguments: bool,
    pub(super) reads_input: bool,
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
        let sizes = |found: &mut dyn Iterator<Item = &str>| {
            let mut sizes: Vec<u32> = found
                .filter_map(|digits| digits.parse().ok())
                .filter(|size| FIXED_SIZES.contains(size))
                .collect();
            sizes.sort_unstable();
            sizes.dedup();
            sizes
        };
        let file =
            pattern!(r#"(?i)["'](?:\./)?(\w*in(?:put)?\d*\.txt|[\w-]+\.inp?|input|test\.txt|data\.txt)["']"#);
        let input_files: Vec<String> =
            file.captures_iter(&source.text).map(|found| found[1].to_owned()).take(8).collect();
        let code = &source.code;
        Self {
            reads_arguments: arguments.is_match(code),
            reads_input: input.is_match(code) || !input_files.is_empty(),
            input_files,
            has_test_cases: pattern!(
                r"(?i)while\s*\(\s*\w+\s*--|\b(tc|test_?cases?|tests)\b|range\(int\(input"
            )
            .is_match(code),
            reads_squares: pattern!(r#"[=!]=\s*b?['"][*.]['"]|['"][*.]['"]\s*[=!]=|equals\("[*.]""#)
                .is_match(&source.text),
            named_sizes: sizes(
                &mut named
                    .captures_iter(code)
                    .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str())),
            ),
            literals: sizes(&mut pattern!(r"\b\d+\b").find_iter(code).map(|found| found.as_str())),
        }
    }

    /// The ways in which it might take n, the likeliest first.
    pub(super) fn ways(&self) -> impl Iterator<Item = Takes> {
        let mut on_input = [Takes::Stdin, Takes::Cases, Takes::Series];
        on_input.swap(0, usize::from(self.has_test_cases));
        self.reads_arguments
            .then_some(Takes::Argument)
            .into_iter()
            .chain(on_input.into_iter().filter(|_| self.reads_input))
    }
}
