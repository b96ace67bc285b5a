//! Reads the options of a program in its usage text, or in the strings and comments of its source.

use crate::feed::Feed;
use crate::pattern;

/// The most options that are tried for the size.
const MOST_SIZE_FLAGS: usize = 3;

/// The options that may matter, each with its placeholder.
#[derive(Debug, Default)]
pub(super) struct Usage {
    /// Those that may give the size, the likeliest first.
    pub(super) sizes: Vec<Feed>,
    pub(super) threads: Option<Feed>,
    /// The one that chooses what the program does, without a value.
    pub(super) mode: Option<Feed>,
}

/// An option, and the words around it.
struct Flag<'a> {
    /// With its dashes.
    spelling: &'a str,
    /// Whether it is shown as `--size=N`.
    is_joined: bool,
    /// What follows it, up to an option that is not another name for it.
    help: &'a str,
}

impl Usage {
    pub(super) fn of(text: &str) -> Self {
        let flags = flags(text);
        let mut sized: Vec<(u8, &Flag)> =
            flags.iter().filter_map(|flag| Some((flag.rank_as_size()?, flag))).collect();
        sized.sort_by_key(|&(rank, _)| rank);
        let mut sizes: Vec<Feed> = Vec::new();
        for feed in sized.iter().map(|(_, flag)| flag.with("{n}")) {
            if !sizes.contains(&feed) && sizes.len() < MOST_SIZE_FLAGS {
                sizes.push(feed);
            }
        }
        let threads = flags.iter().find(|flag| flag.gives_threads()).map(|flag| flag.with("{threads}"));
        let chooses = pattern!(r"type\z|mode|\Aalg|method|solver|strategy");
        let mode = flags.iter().find(|flag| chooses.is_match(&flag.name()));
        Self { sizes, threads, mode: mode.map(|flag| Feed::of_arguments(flag.spelling)) }
    }
}

fn flags(text: &str) -> Vec<Flag<'_>> {
    let option = pattern!(r#"(?m)(?:^|[\s"'`\[(|,/])(--?[A-Za-z][\w-]*)(=?)"#);
    let found: Vec<regex::Captures> = option.captures_iter(text).take(500).collect();
    let mut flags: Vec<Flag> = Vec::new();
    let mut end = text.len();
    for (index, captures) in found.iter().enumerate().rev() {
        let after = captures.get_match().end();
        let next = found.get(index + 1).map_or(text.len(), |next| next.get_match().start() + 1).max(after);
        // In `-n N, --size N`, the two share what follows.
        if !pattern!(r#"\A["'`]?( <?\w+>?)?["'`]? *[,|/"'`] *["'`]?\z"#).is_match(&text[after..next]) {
            end = next;
        }
        let lines = text[after..end.max(after)].split_inclusive('\n').take(2);
        let (_, [spelling, sign]) = captures.extract();
        let help = &text[after..after + lines.map(str::len).sum::<usize>()];
        flags.push(Flag { spelling, is_joined: !sign.is_empty(), help });
    }
    flags.reverse();
    flags
}

impl Flag<'_> {
    fn name(&self) -> String {
        self.spelling.replace(['-', '_'], "").to_lowercase()
    }

    fn with(&self, placeholder: &str) -> Feed {
        let sign = if self.is_joined { '=' } else { ' ' };
        Feed::of_arguments(&format!("{}{sign}{placeholder}", self.spelling))
    }

    /// The lower, the likelier it is to give the size. A population has a size too.
    fn rank_as_size(&self) -> Option<u8> {
        let name = self.name();
        let named = pattern!(
            r"\A(?:(?:n|num|number|nb|no)(?:of)?)?(?:queens?|reinas|rainhas|reines|damen)(?:count|num|number)?\z|\A(?:board|grid|problem|n)?(?:size|dim|dimension)\z"
        );
        let told = pattern!(
            r"(?i)(number|amount|count) of queens|board.{0,3}size|size of the (chess ?)?board|dimension"
        );
        if named.is_match(&name) {
            Some(0)
        } else if told.is_match(self.help) && !matches!(&*name, "h" | "help") {
            Some(1)
        } else if name == "n" {
            Some(2)
        } else {
            let is_sized = pattern!(r#"(?i)\A\W*(n|size|queens)\b"#).is_match(self.help) && name.len() == 1;
            (is_sized || matches!(&*name, "num" | "number" | "board")).then_some(3)
        }
    }

    fn gives_threads(&self) -> bool {
        let name = self.name();
        pattern!(r"\A(n|num|max)?(threads?|workers?|jobs|procs|processes|cores|cpus)(count)?\z")
            .is_match(&name)
            || name.len() == 1 && pattern!(r"(?is)\A.{0,40}(thread|worker)").is_match(self.help)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(r#""-n", "--size" "#, "--size {n}; -n {n}", "")]
    #[case("usage: a.py [-h] --n N", "--n {n}", "")]
    #[case(
        "Usage of a:\n  -b int\n    \tboard size (default 8)\n  -w int\n    \tworkers",
        "-b {n}",
        "-w {threads}"
    )]
    #[case("  -s, --seed <SEED>\n  -p, --pop-size <P>  size of the population\n", "", "")]
    #[case("./a --queens=N --threads=T", "--queens={n}", "--threads={threads}")]
    #[case("usage: %s -s size -t threads", "-s {n}", "-t {threads}")]
    #[case("n-queens, a well-known puzzle", "", "")]
    fn the_size_and_the_threads_are_found(#[case] text: &str, #[case] sizes: &str, #[case] threads: &str) {
        let usage = Usage::of(text);
        let found: Vec<String> = usage.sizes.iter().map(|feed| feed.arguments.join(" ")).collect();
        assert_eq!(found.join("; "), sizes);
        assert_eq!(usage.threads.unwrap_or_default().arguments.join(" "), threads);
    }
}
