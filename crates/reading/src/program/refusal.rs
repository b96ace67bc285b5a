//! Tells a program that turns a board down from one that answers it.

use queens_core::{Flow, Task};
use queens_formats::text::has_word;

use super::{Reading, count, words};
use crate::forms::Found;
use queens_sys::text::clip;

/// The most lines from one question of a program to the same again.
const LONGEST_QUESTION: usize = 20;

impl Reading {
    /// The words with which a program that printed `text` and `errors` turns a board down.
    pub fn refusal(&self, size: u32, text: &str, errors: &str, ended_well: bool) -> Option<String> {
        let said = format!("{}\n{}", self.chatter.news(text), errors);
        let said = said.trim();
        let is_proof = words::means_no_solution(said) && matches!(size, 2 | 3);
        let bound = said.lines().find(|line| words::sets_a_bound(line) && !words::ran_out(line));
        let is_bare = !words::means_no_solution(said) && !words::gives_up(said) && has_word(said);
        let other = said.lines().next().filter(|_| size < 4 && !ended_well && is_bare && self.is_settled());
        bound.or(other).filter(|_| !is_proof && !self.has_answer(text, size)).map(clip)
    }

    /// Likewise for a program that threw an exception with this `trace`, or asked for n again.
    pub fn raised_refusal(&self, text: &str, trace: &str, wants_more: bool) -> Option<String> {
        let said = self.chatter.news(text);
        let asked = said.lines().chain(text.lines()).find(|line| has_word(line)).filter(|_| wants_more);
        asked.or_else(|| words::raised_bound(trace)).map(clip)
    }

    /// Likewise for one that printed without end, and began with `text`. It may be asking for n over and over.
    pub fn endless_refusal(&self, text: &str) -> Option<String> {
        let goes_on_asking = text.lines().rev().take(LONGEST_QUESTION).any(has_word);
        self.raised_refusal(text, "", goes_on_asking)
    }

    /// Whether `text` has a count, or a board that is not of the kind that small numbers look like.
    pub fn has_answer(&self, text: &str, size: u32) -> bool {
        let mut is_board =
            |found: Found, _| if found.board.is_ok() { Flow::Break(()) } else { Flow::Continue(()) };
        let lines_alone: String = text
            .lines()
            .filter(|line| size >= 4 || !words::sets_a_bound(line))
            .flat_map(|line| [line, "\n"])
            .collect();
        self.stated_total(&lines_alone).is_some()
            || self
                .boards
                .as_ref()
                .is_some_and(|boards| boards.scan(&lines_alone, size, &mut is_board).is_break())
            || (self.task == Task::Count && count::find(&lines_alone, self.pattern.as_ref(), size).is_ok())
    }
}

/// The lines of a `trace` without the code that it quotes, which is indented.
fn messages(trace: &str) -> impl Iterator<Item = &str> {
    trace.lines().filter(|line| !line.starts_with(char::is_whitespace))
}

/// Whether the exception with this `trace` says that there is no solution.
pub fn raises_no_solution(trace: &str) -> bool {
    messages(trace).any(words::says_no_solution)
}

/// Whether the exception with this `trace` says that a search has found nothing.
pub fn raises_failure(trace: &str) -> bool {
    let is_accident = |line: &str| {
        crate::pattern!("(?i)(Name|Attribute|Type|Reference)Error|assert|Sanitizer").is_match(line)
    };
    messages(trace).any(|line| words::admits_failure(line) && !is_accident(line))
}
