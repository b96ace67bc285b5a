//! The likely causes of faults, where the answers show them.

use std::collections::BTreeMap;

use queens_oracle::{Fault, Verdict, published};

use super::Note;
use super::schedule::limits::is_tiny;

/// How one check ended on the free board of each size that was tried.
#[derive(Default)]
pub(crate) struct BySize(pub(crate) BTreeMap<u32, Result<(), Fault>>);

pub(crate) fn is_of_shape(fault: &Fault) -> bool {
    fault.verdict() == Verdict::WrongShape
}

impl BySize {
    /// What the sizes together say about `shown`, the fault at one of them.
    pub(crate) fn notes(&self, shown: &Fault) -> Vec<Note> {
        let pattern = self.sameness(shown).or_else(|| self.failing_sizes(shown));
        pattern.into_iter().chain(self.cause(shown)).collect()
    }

    fn sizes(&self, is_wanted: impl Fn(Option<&Fault>) -> bool) -> Vec<u32> {
        self.0.iter().filter(|(_, result)| is_wanted(result.as_ref().err())).map(|(&n, _)| n).collect()
    }

    fn sameness(&self, shown: &Fault) -> Option<Note> {
        let is_alike = |fault: &Fault| match (fault, shown) {
            (Fault::NoList { value, .. }, Fault::NoList { value: other, .. }) => value == other,
            _ => fault == shown,
        };
        let same = self.sizes(|fault| fault.is_some_and(is_alike));
        (same.len() > 1 && same.len() == self.0.len()).then_some(Note::SameEverywhere(same))
    }

    fn failing_sizes(&self, shown: &Fault) -> Option<Note> {
        // Next to a wrong answer, right boards in the wrong shape count as right.
        let matters = |fault: &Fault| is_of_shape(shown) || !is_of_shape(fault);
        let failing = self.sizes(|fault| fault.is_some_and(matters));
        let passing = self.sizes(|fault| !fault.is_some_and(matters));
        (!passing.is_empty()).then_some(Note::Sizes { failing, passing })
    }

    fn cause(&self, shown: &Fault) -> Option<Note> {
        if self.0.values().any(|result| result.as_ref().is_err_and(Fault::are_all_alike)) {
            return (!shown.are_all_alike()).then_some(Note::SameBoards);
        }
        let telling = || self.0.iter().filter(|&(&n, _)| !is_tiny(n));
        let always_gives = |number: fn(u32) -> Option<u128>| {
            telling().all(|(&n, result)| {
                let counts = result.as_ref().err().and_then(Fault::counts);
                counts.is_some_and(|(given, _)| Some(given) == number(n))
            })
        };
        // A small number or two match by chance.
        let has_several = telling().count() >= 3;
        if has_several && always_gives(|n| Some(published::total(n)? - 1)) {
            Some(Note::OneShort)
        } else if (has_several || telling().any(|(&n, _)| n > 6)) && always_gives(published::unique) {
            Some(Note::UpToSymmetry)
        } else {
            None
        }
    }
}
