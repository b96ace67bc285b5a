//! What a whole program is given: its arguments and its standard input, with placeholders for the problem.
//! `--args` and `--stdin` spell one out, and each way of `--takes` names one.

use queens_sys::shell::shell_word;
use strum::VariantArray;

use crate::languages::words;
use crate::text::clip;
use crate::{Settings, Takes};

/// The placeholders through which a problem gets to a program.
const PROBLEM: [&str; 3] = ["{n}", "{grid}", "{file}"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Feed {
    pub(crate) arguments: Vec<String>,
    /// Each of its lines has a line end.
    pub(crate) input: String,
}

impl From<Takes> for Feed {
    fn from(takes: Takes) -> Self {
        match takes {
            Takes::Argument => Self::of_arguments("{n}"),
            Takes::File => Self::of_arguments("{file}"),
            Takes::Stdin => Self::of_input("{n}\n"),
            Takes::Cases => Self::of_input("1\n{n}\n"),
            Takes::Series => Self::of_input("{n}\n0\n"),
            Takes::Grid => Self::of_input("{grid}\n"),
            Takes::Uva => Self::of_input("{n}\n{grid}\n0\n"),
            Takes::Nothing => Self::default(),
        }
    }
}

impl Feed {
    /// `words` are separated by spaces, and have no quotation marks.
    pub(crate) fn of_arguments(words: &str) -> Self {
        Self { arguments: words.split_whitespace().map(str::to_owned).collect(), input: String::new() }
    }

    pub(crate) fn of_input(lines: &str) -> Self {
        Self { arguments: Vec::new(), input: lines.to_owned() }
    }

    /// This, and after it `other`.
    pub(crate) fn then(mut self, other: &Self) -> Self {
        self.arguments.extend_from_slice(&other.arguments);
        self.input += &other.input;
        self
    }

    pub(crate) fn mentions(&self, placeholder: &str) -> bool {
        self.arguments.iter().chain([&self.input]).any(|text| text.contains(placeholder))
    }

    /// Whether it is the same for every problem.
    pub(crate) fn is_fixed(&self) -> bool {
        !PROBLEM.iter().any(|placeholder| self.mentions(placeholder))
    }

    /// Whether the size is the value of an option.
    pub(crate) fn has_size_flag(&self) -> bool {
        let mut words = self.arguments.iter().map(String::as_str);
        self.arguments.iter().any(|word| word.contains("{n}"))
            && words.next().is_some_and(|it| it.starts_with('-'))
    }

    /// Its name as a way of `--takes`, if it has one.
    pub(crate) fn name(&self) -> Option<Takes> {
        Takes::VARIANTS.iter().copied().find(|&takes| *self == takes.into())
    }

    /// The options that ask for it.
    pub(crate) fn options(&self) -> Vec<String> {
        if let Some(takes) = self.name() {
            return vec!["--takes".to_owned(), takes.to_string()];
        }
        let mut options: Vec<String> = Vec::new();
        if self.is_fixed() {
            options.extend(Self::default().options());
        }
        if !self.arguments.is_empty() {
            options.extend(["--args".to_owned(), self.argument_line()]);
        }
        if !self.input.is_empty() {
            options.extend(["--stdin".to_owned(), self.input_line()]);
        }
        options
    }

    /// How the problem gets to a program, in a few words. `size` is `n`, or the one size that it takes.
    pub(crate) fn in_words(&self, size: &str) -> String {
        let arguments = format!("the arguments `{}`", clip(&self.argument_line()));
        let input = format!("`{}` on standard input", clip(&self.input_line()));
        match self.name() {
            Some(Takes::Argument) => format!("{size} as an argument"),
            Some(Takes::Stdin) => format!("{size} on standard input"),
            Some(Takes::Cases) => format!("{size} after a number of test cases"),
            Some(Takes::Series) => format!("{size} on standard input until a 0"),
            Some(Takes::Grid) => format!("a grid for {size} on standard input"),
            Some(Takes::Uva) => format!("{size} and a grid on standard input"),
            Some(Takes::File) => "a file with the problem".to_owned(),
            _ if self.is_fixed() => format!("{size} fixed in its code"),
            _ if self.input.is_empty() => arguments,
            _ if self.arguments.is_empty() => input,
            _ => format!("{arguments} and {input}"),
        }
    }

    fn argument_line(&self) -> String {
        let word = |word: &String| {
            let is_bare = !word.is_empty() && !word.contains([' ', '\t', '\n', '\'', '"', '\\', '#']);
            if is_bare { word.clone() } else { shlex::try_quote(word).unwrap_or_default().into_owned() }
        };
        self.arguments.iter().map(word).collect::<Vec<String>>().join(" ")
    }

    fn input_line(&self) -> String {
        self.input.replace('\\', r"\\").replace('\n', r"\n").replace('\t', r"\t")
    }
}

/// `options` as one would type them.
pub(crate) fn typed(options: &[String]) -> String {
    let words = options.iter().map(|word| shell_word(word.as_bytes()).unwrap_or_else(|| clip(word)));
    words.collect::<Vec<String>>().join(" ")
}

impl Settings {
    /// What `--args` and `--stdin` give, unless a quotation mark is left open.
    pub(crate) fn spelt_feed(&self) -> Option<Feed> {
        let text = self.stdin.as_deref().unwrap_or_default();
        let pieces = text.split(r"\\").map(|piece| piece.replace(r"\n", "\n").replace(r"\t", "\t"));
        let mut input = pieces.collect::<Vec<String>>().join("\\");
        if !input.is_empty() && !input.ends_with('\n') {
            input.push('\n');
        }
        Some(Feed { arguments: words(self.args.as_deref().unwrap_or_default())?, input })
    }

    /// What a program gets if it takes its problem in this `way`: that, and then whatever the user spelt out.
    pub(crate) fn feed(&self, way: impl Into<Feed>) -> Feed {
        way.into().then(&self.spelt_feed().unwrap_or_default())
    }

    /// What a program gets, if these settings say how its problem gets to it.
    pub(crate) fn pinned_feed(&self) -> Option<Feed> {
        match self.takes {
            Some(takes) => Some(self.feed(takes)),
            None => self.spelt_feed().filter(|feed| !feed.is_fixed()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pinned(args: Option<&str>, stdin: Option<&str>) -> Option<Feed> {
        let (args, stdin) = (args.map(str::to_owned), stdin.map(str::to_owned));
        Settings { args, stdin, ..Settings::default() }.pinned_feed()
    }

    #[test]
    fn what_is_spelt_out_is_the_same_as_the_way_of_that_name() {
        assert_eq!(pinned(None, Some(r"1\n{n}")).unwrap().name(), Some(Takes::Cases));
        assert_eq!(pinned(Some("{n}"), None).unwrap().options(), ["--takes", "argument"]);
        assert_eq!(pinned(Some("--all"), Some("y")), None);
    }

    #[test]
    fn the_options_of_a_feed_give_it_again() {
        let feed = pinned(Some("--size={n} 'two words' ''"), Some(r"a\tb\\n\n")).unwrap();
        assert_eq!((&*feed.arguments[1], &*feed.input), ("two words", "a\tb\\n\n"));
        let options = feed.options();
        assert_eq!(pinned(Some(&options[1]), Some(&options[3])), Some(feed));
    }
}
