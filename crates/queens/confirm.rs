//! Holds the count of a free board against what is published.

use queens_core::{Error, Failure, Problem};
use queens_harness::oracle::published;

/// The check that a count has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Confirmed {
    /// It is the published count.
    Published,
    /// No count is published, and it leaves the remainder that symmetry requires on division by this.
    Remainder(u128),
}

/// Checks the `total` of `problem`, if there is anything to hold it against.
pub(crate) fn total(problem: &Problem, total: u128) -> Option<Result<Confirmed, Error>> {
    let n = problem.is_free().then(|| problem.size())?;
    if let Some(right) = published::total(n) {
        return Some(compare("count", n, total, right));
    }
    // Solutions with no symmetry come in eights, and those with only a half turn in fours. Those with a
    // quarter turn come in fours too from n = 6, since each ring of four queens can be mirrored by itself.
    let (symmetric, divisor) = published::half_turn(n).map_or((0, 4), |symmetric| (symmetric, 8));
    let remainder = symmetric % divisor;
    Some(match total % divisor == remainder && total > symmetric {
        true => Ok(Confirmed::Remainder(divisor)),
        false => Err(wrong(format!(
            "{total} cannot be the count for n = {n}: by symmetry, that is above {symmetric} and leaves \
             {remainder} when divided by {divisor}"
        ))),
    })
}

/// Checks the number of `unique` solutions of the free board of size `n`, if it is published.
pub(crate) fn unique(n: u32, unique: u128) -> Option<Result<Confirmed, Error>> {
    published::unique(n).map(|right| compare("unique count", n, unique, right))
}

fn compare(what: &str, n: u32, given: u128, right: u128) -> Result<Confirmed, Error> {
    if given == right {
        return Ok(Confirmed::Published);
    }
    Err(wrong(format!("the published {what} for n = {n} is {right}, not {given}")))
}

fn wrong(reason: String) -> Error {
    Error::Failed(Failure::WrongAnswer, reason)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_published_counts_a_total_must_leave_the_right_remainder() {
        let passing = |n: u32| -> Vec<u128> {
            (0..8).filter(|rest| total(&Problem::new(n), (1 << 70) + rest).unwrap().is_ok()).collect()
        };
        assert_eq!([28, 33].map(passing), [vec![0], vec![0, 4]]);
        assert!(total(&Problem::new(28), 0).unwrap().is_err());
    }
}
