//! Holds solvers' answers to one problem against each other.
//!
//! A valid board outweighs any number of claims that there is none. Any other claim needs two
//! solvers behind it, and more than there are against it.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

/// What a solver says about a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Claim {
    /// It has this many solutions. If they were listed, the digest is the sum of their hashes.
    Count { count: u128, digest: u64 },
    /// It has a solution, or it has none.
    Solvable(bool),
    /// Here is a solution, which has been validated.
    Board,
}

impl Claim {
    /// The number of solutions that it vouches for.
    pub fn count(self) -> u128 {
        match self {
            Self::Count { count, .. } => count,
            Self::Solvable(solvable) => solvable.into(),
            Self::Board => 1,
        }
    }

    /// Whether `other` says the same, or `None` if it says less and nothing against it.
    fn is_shared_by(self, other: Self) -> Option<bool> {
        match (self, other) {
            (Self::Count { .. }, Self::Count { .. }) => Some(self == other),
            (Self::Count { count: 1.., .. }, _) if other.count() > 0 => None,
            _ => Some((self.count() > 0) == (other.count() > 0)),
        }
    }
}

impl Default for Claim {
    fn default() -> Self {
        Self::Solvable(false)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Count { count: 1, .. } => f.write_str("1 solution"),
            Self::Count { count, .. } => write!(f, "{count} solutions"),
            Self::Solvable(true) => f.write_str("a solution"),
            Self::Solvable(false) => f.write_str("no solution"),
            Self::Board => f.write_str("a valid solution"),
        }
    }
}

/// Every claim on one problem, with the name of the solver that made it. A solver has one vote,
/// however often it was asked.
pub struct Panel<'a>(pub Vec<(&'a str, Claim)>);

impl Panel<'_> {
    /// The solvers that agree with `claim`, or those that disagree.
    pub fn voters(&self, claim: Claim, agreeing: bool) -> BTreeSet<&str> {
        let voters = self.0.iter().filter(|&&(_, other)| claim.is_shared_by(other) == Some(agreeing));
        voters.map(|&(name, _)| name).collect()
    }

    pub fn has_board(&self) -> bool {
        self.0.iter().any(|&(_, claim)| claim == Claim::Board)
    }

    /// Whether `claim` stands, or `None` if it is alone or tied.
    pub fn upholds(&self, claim: Claim) -> Option<bool> {
        let (with, against) = (self.voters(claim, true).len(), self.voters(claim, false).len());
        let by_vote = if against > with { Some(false) } else { (with > against.max(1)).then_some(true) };
        claim.is_shared_by(Claim::Board).filter(|_| self.has_board()).or(by_vote)
    }

    /// The position of a claim that contradicts `claim`: one that stands, if any does.
    pub fn rival(&self, claim: Claim) -> Option<usize> {
        let rivals = (0..self.0.len()).filter(|&index| claim.is_shared_by(self.0[index].1) == Some(false));
        rivals.min_by_key(|&index| self.upholds(self.0[index].1) != Some(true))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::Claim::{Board, Solvable};
    use super::*;

    fn count(count: u128) -> Claim {
        Claim::Count { count, digest: 0 }
    }

    /// Each letter of `names` is a solver. `+` stands, `-` falls and `?` is undecided.
    #[rstest]
    #[case("a", &[count(7)], "?")]
    #[case("aa", &[count(7), count(7)], "??")]
    #[case("ab", &[count(7), count(7)], "++")]
    #[case("ab", &[count(7), count(8)], "??")]
    #[case("abc", &[count(7), count(8), count(7)], "+-+")]
    #[case("abc", &[count(7), count(8), count(9)], "---")]
    #[case("aab", &[count(7), count(8), count(7)], "+-+")]
    #[case("ab", &[count(7), Claim::Count { count: 7, digest: 1 }], "??")]
    #[case("ab", &[count(7), Board], "?+")]
    #[case("abcd", &[Solvable(false), count(0), Solvable(true), Board], "--++")]
    fn a_claim_needs_a_board_or_a_majority(
        #[case] names: &str,
        #[case] claims: &[Claim],
        #[case] expected: &str,
    ) {
        let panel = Panel((0..).zip(claims).map(|(index, &claim)| (&names[index..=index], claim)).collect());
        let mark = |&claim| panel.upholds(claim).map_or('?', |stands| if stands { '+' } else { '-' });
        assert_eq!(claims.iter().map(mark).collect::<String>(), expected);
    }
}
