//! The lines that a reader passes over. One that says more than its instance does makes that an error.
//!
//! A line between two instances belongs to the one that it stands with, if a blank line sets it apart from the
//! other. Otherwise a constraint could belong to both, and a size belongs to the one below.

use std::iter;
use std::ops::RangeInclusive;

use queens_core::Problem;

use super::Instance;
use super::claim::{self, Claim};
use super::line::{Line, all_lines};
use crate::text::{ReadError, quoted, words};

/// An instance, with the numbers of its first line and its last.
pub(super) type Spanned = (RangeInclusive<u64>, Instance);

/// The span of an error that takes no line from the instance above it.
pub(super) const END: RangeInclusive<u64> = u64::MAX..=u64::MAX;

/// The `instances` of `text`, each held against the lines around it, and against the words `beside` its own.
pub(super) fn checked<'a>(
    text: &'a str,
    instances: impl Iterator<Item = Spanned> + 'a,
    beside: fn(&str) -> Option<String>,
) -> impl Iterator<Item = Instance> + 'a {
    let (mut instances, mut lines) = (instances.peekable(), all_lines(text).peekable());
    iter::from_fn(move || {
        let (span, instance) = instances.next()?;
        let next = instances.peek().map_or(u64::MAX, |(span, _)| *span.start());
        let has_previous = lines.peek().is_some_and(|line| line.number > 1);
        let above = lines.clone().take_while(|line| line.number < *span.start());
        let own = lines.clone().take_while(|line| line.number <= *span.end()).skip(above.clone().count());
        while lines.next_if(|line| line.number <= *span.end()).is_some() {}
        let below = lines.clone().take_while(|line| line.number < next);

        let first_above = blanks(above.clone()).next().filter(|_| has_previous).unwrap_or(0);
        let [last_size, last_constraint] = match (next, blanks(below.clone()).next()) {
            (u64::MAX, _) => [next, next],
            (_, None) => [0, next],
            (_, Some(first)) => [first, blanks(below.clone()).last().unwrap_or(first)],
        };
        Some(instance.and_then(|problem| {
            for line in above.filter(|line| line.number > first_above) {
                check(line, &problem)?;
            }
            for line in own {
                let claim = beside(line.text).and_then(|words| claim::beyond(&words, &problem));
                claim.map_or(Ok(()), |claim| Err(refusal(line, claim, &problem)))?;
            }
            for line in below.take_while(|line| line.number < last_constraint) {
                match claim_of(line, &problem) {
                    Some(Claim::Size(_)) if line.number > last_size => {}
                    Some(claim) => return Err(refusal(line, claim, &problem)),
                    None => {}
                }
            }
            Ok(problem)
        }))
    })
}

fn blanks<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = u64> {
    lines.filter(|line| line.is_void()).map(|line| line.number)
}

/// Whether `line` labels the columns of a grid: `a b c d` or `0 1 2 3`.
pub(super) fn is_heading(line: Line) -> bool {
    let from = |first: u32| words(line.text).zip(first..).all(|(word, label)| word.parse() == Ok(label));
    let letters = words(line.text).flat_map(str::chars).map(|letter| letter.to_ascii_lowercase());
    from(0) || from(1) || letters.zip('a'..).all(|(letter, label)| letter == label)
}

fn claim_of(line: Line, problem: &Problem) -> Option<Claim> {
    let labels_columns = is_heading(line) && words(line.text).count() >= problem.size() as usize;
    if labels_columns { None } else { claim::beyond(line.text, problem) }
}

/// Refuses `line` as a title of `problem`, if it says more than that does.
pub(super) fn check(line: Line, problem: &Problem) -> Result<(), ReadError> {
    claim_of(line, problem).map_or(Ok(()), |claim| Err(refusal(line, claim, problem)))
}

fn refusal(line: Line, claim: Claim, problem: &Problem) -> ReadError {
    let (text, actual) = (quoted(line.text.trim()), problem.size());
    line.place().error(match claim {
        Claim::Size(size) => {
            format!(
                "{text} gives the size {size}, but the board is {actual}×{actual}: correct one or the other"
            )
        }
        Claim::Constraint => format!(
            "{text} could be a constraint, which is not read from words: put it in the instance itself, \
             or reword it if it is only a title"
        ),
    })
}
