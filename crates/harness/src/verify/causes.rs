//! The likely causes of faults, where the answers show them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::Fault;
use super::leeway::is_tiny;
use super::report::ranges;
use queens_oracle::published;

/// The likely cause when every board of a listing is the same.
pub const SAME_BOARDS: &str = "Every board is the same, so they probably share one list. \
                               Copy the board when you add it to the results.";
const ONE_SHORT: &str = "It is always one solution short, so it probably drops the first or the last.";
const UP_TO_SYMMETRY: &str = "Its numbers are those of the solutions up to symmetry. \
                              Each rotation and reflection of a board counts as a solution too.";

/// How one check ended on the free board of each size that was tried.
#[derive(Default)]
pub(crate) struct Survey(pub(crate) BTreeMap<u32, Result<(), Fault>>);

impl Survey {
    /// What the sizes together say about `shown`, the fault at one of them.
    pub(crate) fn notes(&self, shown: &Fault) -> Vec<String> {
        let pattern = self.sameness(shown).or_else(|| self.failing_sizes(shown));
        let cause = self.cause().filter(|cause| !shown.message.contains(cause));
        pattern.into_iter().chain(cause.map(str::to_owned)).collect()
    }

    fn sizes(&self, is_wanted: impl Fn(Option<&Fault>) -> bool) -> BTreeSet<u32> {
        self.0.iter().filter(|(_, result)| is_wanted(result.as_ref().err())).map(|(&n, _)| n).collect()
    }

    fn sameness(&self, shown: &Fault) -> Option<String> {
        let same = self.sizes(|fault| fault.is_some_and(|fault| fault.message == shown.message));
        (same.len() > 1 && same.len() == self.0.len())
            .then(|| format!("It does the same at every size tried, n = {}.", ranges(&same)))
    }

    fn failing_sizes(&self, shown: &Fault) -> Option<String> {
        // Next to a wrong answer, right boards in the wrong shape count as right.
        let matters = |fault: &Fault| shown.is_of_shape() || !fault.is_of_shape();
        let failing = self.sizes(|fault| fault.is_some_and(matters));
        let passing = self.sizes(|fault| !fault.is_some_and(matters));
        let only = |parity: u32| {
            let others = passing.iter().filter(|&&n| !is_tiny(n) && n % 2 != parity);
            failing.len() > 1 && failing.iter().all(|n| n % 2 == parity) && others.count() > 1
        };
        let pattern = [(1, ": only odd sizes fail"), (0, ": only even sizes fail")];
        let pattern = pattern.into_iter().find(|&(parity, _)| only(parity)).map_or("", |(_, text)| text);
        (!passing.is_empty()).then(|| {
            format!("It fails at n = {} and is right at n = {}{pattern}.", ranges(&failing), ranges(&passing))
        })
    }

    fn cause(&self) -> Option<&'static str> {
        let mut faults = self.0.values().filter_map(|result| result.as_ref().err());
        if faults.any(|fault| fault.message.contains(SAME_BOARDS)) {
            return Some(SAME_BOARDS);
        }
        let telling = || self.0.iter().filter(|&(&n, _)| !is_tiny(n));
        let always_gives = |number: fn(u32) -> Option<u128>| {
            telling().all(|(&n, result)| {
                let counts = result.as_ref().err().and_then(|fault| fault.counts);
                counts.is_some_and(|(given, _)| Some(given) == number(n))
            })
        };
        // A small number or two match by chance.
        let has_several = telling().count() >= 3;
        if has_several && always_gives(|n| Some(published::total(n)? - 1)) {
            Some(ONE_SHORT)
        } else if (has_several || telling().any(|(&n, _)| n > 6)) && always_gives(published::unique) {
            Some(UP_TO_SYMMETRY)
        } else {
            None
        }
    }
}

/// The time that a program reported for its first whole search of each free board. A later call may
/// rightly come from a cache.
#[derive(Default)]
pub(crate) struct Times(pub(crate) BTreeMap<u32, Duration>);

impl Times {
    /// A size, and a time that no search of it beats. The bound is doubled for each further row,
    /// which makes a search at least four times as long.
    const UNBEATEN: (u32, Duration) = (9, Duration::from_micros(5));
    /// This many more rows make a search over a hundred times as long.
    const ROWS: u32 = 4;

    /// Says that the answers come from a table, if the time for the largest board is both too short
    /// for a search and hardly longer than that for a much smaller one.
    pub(crate) fn note(&self) -> Option<String> {
        let (&n, &time) = self.0.last_key_value()?;
        let (size, unbeaten) = Self::UNBEATEN;
        let bound = unbeaten.saturating_mul(2_u32.saturating_pow(n.checked_sub(size)?));
        let least = self.0.range(..=n - Self::ROWS).map(|(_, &time)| time).min()?;
        // A time of zero comes from a coarse clock.
        (!time.is_zero() && time < bound && time <= 3 * least).then(|| {
            format!(
                "Its time does not grow with n, and n = {n} takes {time:.1?}, which is too short for a search. \
                 It probably reads its answers from a table."
            )
        })
    }
}
