//! Finds the count in what a program prints.

use queens_oracle::Fault;
use regex::{Regex, RegexBuilder};

use super::words;
use crate::pattern;
use queens_sys::text::{clip, tail};

/// A regular expression that picks out the count. `{n}` in it stands for the size.
#[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
#[serde(try_from = "String")]
pub struct CountPattern(String);

impl TryFrom<String> for CountPattern {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        Self::new(&pattern)
    }
}

impl CountPattern {
    /// Checks `pattern`. The count is its first group, or else all that it matches.
    pub fn new(pattern: &str) -> Result<Self, String> {
        let pattern = Self(pattern.to_owned());
        match pattern.for_size(8) {
            Ok(_) => Ok(pattern),
            Err(error) => {
                Err(format!("the count pattern is not a regular expression:\n{}", tail(&error.to_string())))
            }
        }
    }

    /// The pattern as it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn for_size(&self, size: u32) -> Result<Regex, regex::Error> {
        RegexBuilder::new(&self.0.replace("{n}", &size.to_string())).multi_line(true).build()
    }
}

/// The words around a number, by which it is found again at another size. `#` stands for any number,
/// and an empty word for the end of the line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    words: [String; 3],
    /// Whether commas on its line stand between thousands, and not between numbers.
    has_thousands: bool,
    /// Whether the first of several such numbers is meant, and not the last.
    pub(super) is_first: bool,
}

/// A whole number in a text.
pub(super) struct Figure<'a> {
    pub(super) key: Key,
    pub(super) value: u128,
    pub(super) line: &'a str,
}

/// The whole numbers of `text` that are not negative.
///
/// A comma between digits may be either, so such a line is read both ways, first as `9,352,0.4` must be.
pub(super) fn figures(text: &str) -> impl Iterator<Item = Figure<'_>> {
    text.lines().flat_map(|line| {
        let has_comma = pattern!(r"[0-9],[0-9]").is_match(line);
        let ways = [false, true].into_iter().filter(move |&has_thousands| has_thousands || has_comma);
        ways.flat_map(move |has_thousands| figures_of(line, has_thousands))
    })
}

fn figures_of(text: &str, has_thousands: bool) -> impl Iterator<Item = Figure<'_>> {
    let token = match has_thousands {
        true => pattern!(r"(?:\B-)?[0-9]+(?:[,'’_\u{a0}\u{202f}][0-9]{3}\b)*(?:\.[0-9]+)?|[^\W\d_]+"),
        false => pattern!(r"(?:\B-)?[0-9]+(?:\.[0-9]+)?|[^\W\d_]+"),
    };
    text.lines().filter(|line| line.bytes().any(|byte| byte.is_ascii_digit())).flat_map(move |line| {
        let tokens: Vec<&str> = token.find_iter(line).map(|found| found.as_str()).collect();
        let word = |index: usize| match tokens.get(index) {
            Some(word) if word.starts_with(char::is_alphabetic) => {
                word.to_lowercase().trim_end_matches('s').to_owned()
            }
            Some(_) => "#".to_owned(),
            None => String::new(),
        };
        let figure = |(index, token): (usize, &&str)| {
            let value = token
                .trim_end_matches(".0")
                .replace(|it: char| ",'’_\u{a0}\u{202f}".contains(it), "")
                .parse()
                .ok()?;
            Some(Figure {
                key: Key {
                    words: [index.wrapping_sub(2), index.wrapping_sub(1), index + 1].map(word),
                    has_thousands,
                    is_first: false,
                },
                value,
                line,
            })
        };
        tokens.iter().enumerate().filter_map(figure).collect::<Vec<Figure>>()
    })
}

impl Key {
    /// The numbers in `text` that have these words around them.
    pub(super) fn all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = u128> {
        figures_of(text, self.has_thousands)
            .filter(|figure| figure.key.words == self.words)
            .map(|figure| figure.value)
    }

    pub(super) fn find(&self, text: &str) -> Option<u128> {
        if self.is_first { self.all(text).next() } else { self.all(text).last() }
    }
}

impl Figure<'_> {
    /// Whether it is what the program expects to find, which proves nothing.
    pub(super) fn is_expected(&self) -> bool {
        self.key.words[..2]
            .iter()
            .any(|word| ["expected", "should", "known", "reference", "oei"].contains(&word.as_str()))
    }

    /// Whether it is said to be the number of queens, on a line that calls another number the total.
    pub(super) fn counts_queens(&self) -> bool {
        let is_total = |other: Figure| other.value != self.value && other.is_called_total();
        self.key.words[2] == "queen" && !self.is_called_total() && figures(self.line).any(is_total)
    }

    /// Whether its words say that it is the number of solutions, and nothing else.
    pub(super) fn is_called_total(&self) -> bool {
        let [first, before, after] = &self.key.words;
        let is_noun = |word: &String| ["solution", "way", "arrangement"].contains(&word.as_str());
        let is_named =
            is_noun(after) || (after.is_empty() && (before == "total" || is_noun(before) || is_noun(first)));
        let value = self.value.to_string();
        let before_noun = pattern!(r"(?i)\b(\d+) +(?:[^\W\d_]+ +){1,2}(?:solution|way|arrangement)s\b");
        let after_total = pattern!(
            r"(?i)\b(?:total|(?:number|no\.?) of)\W+(?:\w+\W+)?(?:solution|way|arrangement)s\b.*\b(\d+)\W*$"
        );
        let is_found = |pattern: &Regex| pattern.captures(self.line).is_some_and(|found| found[1] == value);
        let is_described = is_found(before_noun) && !after.starts_with("queen") || is_found(after_total);
        (is_named || is_described) && !self.is_expected() && !words::is_about_something_else(self.line)
    }
}

/// The one count in `output`, where no other run has shown where it stands. It never guesses between
/// two numbers.
pub(super) fn find(output: &str, given: Option<&CountPattern>, size: u32) -> Result<u128, Fault> {
    let unreadable = |why: String| {
        let shown = match output.trim_end() {
            "" => "; it printed nothing".to_owned(),
            output => format!("; its output ends with:\n{}", tail(output)),
        };
        Fault::Unreadable(why + &shown)
    };
    let regex = match given {
        Some(given) => &given.for_size(size).map_err(|error| unreadable(error.to_string()))?,
        // A word with digits in it, with any decimal part or groups of thousands: 92, 14,200, 0.5s, avx2.
        None => pattern!(r"(?-u)(?:\B-)?\w*\d(?:,\d{3}\b|\.\d|[eE][-+]\d|\w)*"),
    };
    let mut numbers = (regex.captures_iter(output))
        .filter_map(|found| found.iter().skip(1).flatten().next().or(found.get(0)))
        .filter_map(|found| {
            Some((found, found.as_str().trim().replace([',', '_'], "").parse::<i128>().ok()?))
        })
        .filter(|&(found, number)| {
            let (before, after) = (&output[..found.start()], &output[found.end()..]);
            let is_other = is_measure(before, after)
                || words::complains(last_words(before))
                || (number == size.into() && is_size(before, after));
            given.is_some() || !is_other
        })
        .map(|(_, number)| number);
    let Some(first) = numbers.next() else {
        if words::says_no_solution(output) && !pattern!(r"(?i)\b(file|directory|usage)\b").is_match(output) {
            return Ok(0);
        }
        return Err(unreadable(match given {
            Some(given) => format!("the pattern `{}` picks out no whole number", clip(given.as_str())),
            None => "there is no whole number that could be the count".to_owned(),
        }));
    };
    let remedy = match given {
        Some(_) => "make --count-pattern narrower",
        None => r"pick it out with --count-pattern, such as 'Total: (\d+)'",
    };
    if let Some(other) = numbers.find(|&number| number != first) {
        Err(unreadable(format!(
            "several numbers could be the count, {first} and {other} among them; {remedy}"
        )))
    } else if given.is_none() && first != 0 && words::says_no_solution(output) {
        Err(unreadable(format!("it says that there is no solution, and also prints {first}; {remedy}")))
    } else {
        u128::try_from(first).map_err(|_| Fault::wrong(format!("it printed {first}, which no count can be")))
    }
}

/// The end of the last line of `text`.
fn last_words(text: &str) -> &str {
    let start = text.char_indices().rev().take_while(|&(_, symbol)| symbol != '\n').take(40).last();
    &text[start.map_or(text.len(), |(at, _)| at)..]
}

/// Whether the text `before` and `after` a number makes it the size of the board.
fn is_size(before: &str, after: &str) -> bool {
    pattern!(
        r"(?i)(\b(n|size|for|board|order|x|by|with|of|of queens|queens?\s*\(|q\s*\()|[×*])(\s+is)?[\s=:(]*$"
    )
    .is_match(last_words(before))
        || pattern!(r"(?i)\A[ -]*(queens?\b|x\b|by\b|[×*])").is_match(after)
}

/// Whether that text makes it a time, or a count of something other than solutions.
fn is_measure(before: &str, after: &str) -> bool {
    let label = last_words(before).rsplit([',', ';', '.', '(']).next().unwrap_or_default();
    let label = label.rsplit(|symbol: char| symbol.is_ascii_digit()).next().unwrap_or_default();
    let unit = pattern!(r"\A *[^\W\d_]+").find(after).map_or("", |unit| unit.as_str());
    words::is_a_measure(unit)
        || (words::is_a_measure(label) && !label.to_lowercase().contains("solution") && unit.is_empty())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("92", 92)]
    #[case("Total: 92.\n", 92)]
    #[case("N-Queens (avx2) found 14,200 solutions in 0.25 s, 3ms of it idle", 14_200)]
    #[case("92\nTotal = 92\n", 92)]
    #[case("8-queens: 92", 92)]
    #[case("Q(8) = 92, in 3 ms", 92)]
    #[case("92 on a board of 8 x 8\nNodes: 2057", 92)]
    #[case("No solution exists.\n", 0)]
    #[case("No solution for n = 8", 0)]
    #[case("No solution\nTime: 3", 0)]
    #[case("There are no possible solutions", 0)]
    #[case("234907967154122528", 234_907_967_154_122_528)]
    fn a_count_may_sit_in_text(#[case] output: &str, #[case] expected: u128) {
        assert_eq!(find(output, None, 8), Ok(expected));
    }

    #[rstest]
    #[case("8,92", "8 and 92")]
    #[case("", "printed nothing")]
    #[case("None", "no whole number")]
    #[case("The value of N is 8", "no whole number")]
    #[case("Enter the number of queens: 8", "no whole number")]
    #[case("Size must be at most 7", "no whole number")]
    #[case("Error 404", "no whole number")]
    #[case("config file does not exist", "no whole number")]
    #[case("N=8", "no whole number")]
    #[case("Solving 8 queens", "no whole number")]
    #[case("Finished in 12 seconds", "no whole number")]
    #[case("No solution (code 7)", "also prints 7")]
    #[case("92.5", "no whole number")]
    #[case("6.2e-06", "no whole number")]
    #[case("Total: -12", "it printed -12")]
    fn doubt_is_an_error(#[case] output: &str, #[case] expected: &str) {
        let message = format!("{:?}", find(output, None, 8).unwrap_err());
        assert!(message.contains(expected), "{message}");
    }

    #[rstest]
    #[case(r"^ *{n}: +(\d+)", Some(92))]
    #[case(r"\d\d+$", Some(12))]
    #[case(r": +(\d+)", None)]
    #[case(r"Total (\d+)", None)]
    fn a_pattern_picks_one_number(#[case] pattern: &str, #[case] expected: Option<u128>) {
        let pattern = CountPattern::new(pattern).unwrap();
        assert_eq!(find(" 7: 40 6\n 8: 92 12\n", Some(&pattern), 8).ok(), expected);
    }
}
