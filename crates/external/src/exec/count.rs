//! Finds the count in what a program prints.

use std::sync::LazyLock;

use queens_core::{Error, Failure};
use regex::{Regex, RegexBuilder};

use super::NO_SOLUTION;
use crate::LoadError;
use crate::text::{clip, tail};

/// A regular expression that picks out the count. `{n}` in it stands for the size.
#[derive(Clone, Debug)]
pub struct CountPattern(String);

impl CountPattern {
    /// Checks `pattern`. The count is its first group, or else all that it matches.
    pub fn new(pattern: &str) -> Result<Self, LoadError> {
        let pattern = Self(pattern.to_owned());
        match pattern.for_size(8) {
            Ok(_) => Ok(pattern),
            Err(error) => Err(LoadError(format!("the count pattern is not a regular expression: {error}"))),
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

/// The one count in `output`. It never guesses between two numbers.
pub(super) fn find(output: &[u8], pattern: Option<&CountPattern>, size: u32) -> Result<u128, Error> {
    // A word with digits in it, with any decimal part or groups of thousands: 92, 14,200, 0.5s, avx2.
    const NUMBER: &str = r"(?-u)(?:\B-)?\w*\d(?:,\d{3}\b|\.\d|\w)*";
    const COLOUR: &str = r"\x1b\[[0-9;?]*[A-Za-z]";
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [NUMBER, COLOUR, &format!(r"(?i-u)\b({NO_SOLUTION})\b")]
            .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let [number, colour, none] = &*PATTERNS;

    let text = queens_formats::read_text(output, queens_formats::limits::MAX_FILE_BYTES)
        .map_err(|error| Error::Failed(Failure::UnreadableOutput, error.to_string()))?;
    let output = &*colour.replace_all(&text, "");
    let unreadable = |why: String| {
        let shown = match output.trim_end() {
            "" => "; it printed nothing".to_owned(),
            output => format!("; its output ends with:\n{}", tail(output)),
        };
        Error::Failed(Failure::UnreadableOutput, why + &shown)
    };
    let regex = match pattern {
        Some(pattern) => &pattern.for_size(size).map_err(|error| unreadable(error.to_string()))?,
        None => number,
    };
    let mut numbers = regex
        .captures_iter(output)
        .filter_map(|found| found.iter().skip(1).flatten().next().or(found.get(0)))
        .filter_map(|found| found.as_str().trim().replace([',', '_'], "").parse::<i128>().ok());
    let Some(first) = numbers.next() else {
        if none.is_match(output) {
            return Ok(0);
        }
        return Err(unreadable(match pattern {
            Some(pattern) => format!("the pattern `{}` picks out no whole number", clip(pattern.as_str())),
            None => "there is no whole number that could be the count".to_owned(),
        }));
    };
    if let Some(other) = numbers.find(|&number| number != first) {
        let remedy = match pattern {
            Some(_) => "make --count-pattern narrower",
            None => r"pick it out with --count-pattern, such as 'Total: (\d+)'",
        };
        return Err(unreadable(format!(
            "several numbers could be the count, {first} and {other} among them; {remedy}"
        )));
    }
    u128::try_from(first).map_err(|_| {
        Error::Failed(Failure::WrongAnswer, format!("it printed {first}, which no count can be"))
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("92", 92)]
    #[case("\x1b[1;32m92\x1b[0m\r\n", 92)]
    #[case("Total: 92.\n", 92)]
    #[case("N-Queens (avx2) found 14,200 solutions in 0.25 s, 3ms of it idle", 14_200)]
    #[case("92\nTotal = 92\n", 92)]
    #[case("No solution exists.\n", 0)]
    #[case("There are no possible solutions", 0)]
    #[case("234907967154122528", 234_907_967_154_122_528)]
    fn a_count_may_sit_in_text(#[case] output: &str, #[case] expected: u128) {
        assert_eq!(find(output.as_bytes(), None, 8), Ok(expected));
    }

    #[rstest]
    #[case("8-queens: 92", "--count-pattern")]
    #[case("8,92", "8 and 92")]
    #[case("", "printed nothing")]
    #[case("None", "no whole number")]
    #[case("92.5", "no whole number")]
    #[case("Total: -12", "wrong answer: it printed -12")]
    fn doubt_is_an_error(#[case] output: &str, #[case] expected: &str) {
        let message = find(output.as_bytes(), None, 8).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }

    #[rstest]
    #[case(r"^ *{n}: +(\d+)", Some(92))]
    #[case(r"\d\d+$", Some(12))]
    #[case(r": +(\d+)", None)]
    #[case(r"Total (\d+)", None)]
    fn a_pattern_picks_one_number(#[case] pattern: &str, #[case] expected: Option<u128>) {
        let pattern = CountPattern::new(pattern).unwrap();
        assert_eq!(find(b" 7: 40 6\n 8: 92 12\n", Some(&pattern), 8).ok(), expected);
    }
}
