//! What the text of a program suggests about its input. Hints decide what is tried; only runs decide what is so.

use std::collections::BTreeSet;

use super::usage::Usage;
use crate::feed::Feed;
use crate::languages::{Language, Outline, Source};
use crate::{Settings, Takes, pattern};

/// The sizes that a program may have fixed in its code.
const FIXED_SIZES: std::ops::RangeInclusive<u32> = 4..=200;

const MOST_MENU_ITEMS: usize = 5;
const INPUT_FILE: &str = "input.txt";

pub(super) struct Hints {
    pub(super) reads_arguments: bool,
    /// The options that its strings and comments name.
    usage: Usage,
    /// Whether its usage asks for the name of a file that holds its input.
    takes_file_names: bool,
    has_threads: bool,
    /// Whether it seems to take their number as its second argument.
    takes_thread_argument: bool,
    /// Whether its threads come from a runtime that takes their number from the environment.
    pub(super) heeds_thread_variables: bool,
    /// The words in its strings that may choose what it does, such as `all`.
    modes: BTreeSet<String>,
    /// The numbers of the items in its menu, and a line with that of the item that ends it.
    menu: (Vec<String>, String),
    pub(super) reads_input: bool,
    /// Whether it keeps what it reads, and does not just wait for a key.
    pub(super) keeps_input: bool,
    pub(super) is_random: bool,
    pub(super) is_for_a_page: bool,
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
    pub(super) fn of(source: &Source, outline: &Outline, settings: &Settings) -> Self {
        let arguments = pattern!(
            r"\bargv\b|\bargs\s*(\[\s*\w|\.length|\()|\bos\.Args|argparse|optparse|\bflag\.(U?[Ii]nt|Arg)|\b(click|typer|fire|docopt|clap|structopt|argh)\b|\b(yargs|program)\.|parseArgs"
        );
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
        let joined = |part: fn(&Source) -> &str| source.files().map(part).collect::<Vec<&str>>().join("\n");
        let (text, code) = (&joined(|file| &file.text), &joined(|file| &file.code));
        // Nothing can be told of a language that we do not know.
        let is_unknown = source.language == Language::Command;
        let mut input_files: Vec<String> = settings.input_file.iter().cloned().collect();
        input_files.extend(file.captures_iter(text).map(|found| found[1].to_owned()).take(8));
        // Contest code builds the name from that of the task, as in `NAME ".in"`.
        for ending in pattern!(r#"(?i)["'](\.inp?)["']"#).captures_iter(text).take(1) {
            let stems = pattern!(r#"["'](\w+)["']"#).captures_iter(text).take(8);
            input_files.extend(stems.map(|stem| format!("{}{}", &stem[1], &ending[1])));
        }
        let prose = prose(text, code);
        let takes_file_names =
            pattern!(r"(?i)usage.*\b(in(put)?[ _-]?file|input\.txt|file_?name)").is_match(&prose);
        input_files.extend(takes_file_names.then(|| INPUT_FILE.to_owned()));
        let modes = pattern!(r#"["'](all|count|list|find|first|one|solve|backtrack(?:ing)?)["']"#);
        let second_argument = pattern!(
            r"(?i)(thread|worker|proc|core|cpu|job).*\b(argv\s*\[\s*[23]\s*\]|args\s*\[\s*[12]\s*\]|nth\(2\))"
        );
        let usage_line = pattern!(r"(?i)\b(n|\w*size|\w*queens)[>\]]? +[<\[]*[\w #-]{0,12}(thread|worker)");
        // The last parameter of `main` may have any name.
        let parameter =
            pattern!(r"\bmain\s*\([^()]*?(\w+)[\s\[\]]*\)").captures(code).map(|found| found.extract().1);
        let words = || code.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
        let is_used = |[name]: [&str; 1]| name != "void" && words().filter(|&word| word == name).count() > 1;
        let kept = pattern!(
            r"scanf(_s)?\s*\(\s*,|\bcin\s*>>|\bgetline\s*\(\s*(std::)?cin|[=(\[]\s*(raw_)?input\s*\(|\bstdin\.read|\.next(Int)?\(\)|\bfmt\.F?[Ss]can"
        );
        Self {
            reads_arguments: is_unknown || arguments.is_match(code) || parameter.is_some_and(is_used),
            takes_file_names,
            usage: Usage::of(&prose),
            has_threads: outline.has_threads,
            takes_thread_argument: second_argument.is_match(code)
                || prose
                    .lines()
                    .any(|line| line.to_lowercase().contains("usage") && usage_line.is_match(line)),
            heeds_thread_variables: pattern!(
                r"\bpragma\s+omp\b|\b(rayon|prange|availableProcessors)\b|\.parallel(Stream)?\(\)"
            )
            .is_match(code)
                || outline.has_threads && source.language == Language::Go,
            modes: modes.captures_iter(&prose).map(|found| found[1].to_owned()).collect(),
            menu: menu(&prose),
            keeps_input: input.is_match(code) && kept.is_match(code),
            is_for_a_page: source.language.is_akin_to(Language::JavaScript)
                && pattern!(r"\b(window|document)\.(addEventListener|onload|get|query|create|body)")
                    .is_match(code),
            is_random: pattern!(r"(?i)rand|shuffle|mt19937").is_match(code),
            reads_input: is_unknown || input.is_match(code) || !input_files.is_empty(),
            input_files,
            has_test_cases: pattern!(
                r"(?i)while\s*\(\s*\w+\s*--|\b(tc|test_?cases?|tests)\b|range\(int\(input"
            )
            .is_match(code),
            reads_squares: pattern!(r#"[=!]=\s*b?['"][*.]['"]|['"][*.]['"]\s*[=!]=|equals\("[*.]""#)
                .is_match(text),
            named_sizes: sizes(named.captures_iter(code).filter_map(|found| found.get(1).or(found.get(2)))),
            literals: sizes(pattern!(r"\b\d+\b").find_iter(code)),
        }
    }

    /// The ways in which it might take n, the likeliest first.
    pub(super) fn ways(&self) -> Vec<Feed> {
        let mut ways: Vec<Feed> = Vec::new();
        if self.reads_arguments {
            ways.extend(self.flag_ways(&self.usage));
            let with_threads = Feed::of_arguments("{n} {threads}");
            if self.has_threads && self.takes_thread_argument {
                ways.push(with_threads.clone());
            }
            ways.extend(self.thread_flag(&self.usage).map(|flag| Feed::from(Takes::Argument).then(flag)));
            ways.push(Takes::Argument.into());
            if self.has_threads {
                ways.extend([with_threads, Feed::of_arguments("{threads} {n}")]);
            }
        }
        if self.takes_file_names {
            let with_size = |names: &str| Feed::of_arguments(names).then(&Takes::Stdin.into());
            ways.extend([with_size(&format!("{INPUT_FILE} output.txt")), with_size(INPUT_FILE)]);
        }
        if self.reads_input && self.has_test_cases {
            ways.extend([Takes::Cases, Takes::Stdin, Takes::Series].map(Feed::from));
        } else if self.reads_input {
            ways.extend([Takes::Stdin, Takes::Cases, Takes::Series].map(Feed::from));
        }
        if self.reads_input && self.has_threads {
            ways.push(Feed::of_input("{n}\n{threads}\n"));
        }
        ways
    }

    /// The ways in which a program with this `usage` might take n by an option.
    pub(super) fn flag_ways(&self, usage: &Usage) -> Vec<Feed> {
        let threaded = self.thread_flag(usage).into_iter();
        let threaded = threaded.flat_map(|flag| usage.sizes.iter().map(|size| size.clone().then(flag)));
        threaded.chain(usage.sizes.iter().cloned()).collect()
    }

    fn thread_flag<'a>(&self, usage: &'a Usage) -> Option<&'a Feed> {
        usage.threads.as_ref().filter(|_| self.has_threads)
    }

    /// The ways in which it might take n beside a word that chooses what it does. Each list has one for each word.
    pub(super) fn mode_ways(&self) -> Vec<Vec<Feed>> {
        let size = self.usage.sizes.first().cloned().unwrap_or(Takes::Argument.into());
        let modes = self.modes.iter().filter(|_| self.reads_arguments);
        let modes =
            modes.map(|word| self.usage.mode.clone().unwrap_or_default().then(&Feed::of_arguments(word)));
        vec![
            modes.clone().map(|mode| mode.then(&size)).collect(),
            modes.map(|mode| size.clone().then(&mode)).collect(),
        ]
    }

    pub(super) fn has_a_menu(&self) -> bool {
        self.keeps_input && !self.menu.0.is_empty()
    }

    /// The ways through its menu, each with an item in place of `ITEM` in these `lines`.
    pub(super) fn menu_ways(&self, lines: &str) -> Vec<Feed> {
        let (items, end) = &self.menu;
        let items = items.iter().filter(|_| self.has_a_menu());
        items.map(|item| Feed::of_input(&(lines.replace("ITEM", item) + end))).collect()
    }
}

/// The strings and comments of a `text` with this `code`, each line of them on its own line.
fn prose(text: &str, code: &str) -> String {
    let is_prose = |at: usize| code.as_bytes()[at].is_ascii_whitespace();
    let kept = text.char_indices().map(|(at, symbol)| if is_prose(at) { symbol } else { ' ' });
    pattern!(" +").replace_all(&kept.collect::<String>(), " ").replace(r"\n", "\n")
}

/// The numbers in what looks like a menu in this `prose`, and a line with the one that ends the program.
fn menu(prose: &str) -> (Vec<String>, String) {
    let item = pattern!(r#"(?:^|[\s"'\[(])(\d) ?[-.):\]] *([^\W\d_]+)"#);
    let (mut items, mut end) = (BTreeSet::<String>::new(), String::new());
    // The steps of a method are numbered too, in comments.
    let shown = pattern!(r#"(?m)^\s*(//|#|/?\*).*|\s(//|#)[^"'\n]*$"#).replace_all(prose, "");
    for (_, [number, word]) in item.captures_iter(&shown).map(|found| found.extract()) {
        if pattern!(r"(?i)\A(quit\w*|exit|end|salir|sair|beenden)\z").is_match(word) {
            end = format!("{number}\n");
        } else {
            items.insert(number.to_owned());
        }
    }
    let is_menu = items.len() + usize::from(!end.is_empty()) >= 2;
    (items.into_iter().filter(|_| is_menu).take(MOST_MENU_ITEMS).collect(), end)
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
