//! What a fault means for the verdict.
//!
//! Few programs are written for every n. So unless the user names sizes, an outside program has a range: it
//! must answer the [`ESSENTIAL`] sizes, and beyond them a refusal or slowness only ends that range.

use queens_core::Task;
use queens_oracle::{Fault, Verdict};

use super::limits::{ESSENTIAL, LARGEST_TRIED, is_tiny};
use super::{Duty, Schedule};
use crate::program::Contract;
use crate::verify::Standing;
use crate::verify::case::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Consequence {
    /// A search that may give up has done so.
    BadLuck,
    /// It gave up where there is no solution, which is all that it can do there.
    Harmless,
    /// It had no answer where none is required.
    Skipped,
    /// No larger board is tried, and that is all.
    EndsRange,
    /// No larger board is tried, and the verdict is at best partial.
    Suspect,
    /// It had no answer where one is required.
    Lacking,
    Fails,
}

impl Schedule {
    /// `is_solvable` is what is known of the problem.
    pub(crate) fn consequence(&self, case: &Case, fault: &Fault, is_solvable: Option<bool>) -> Consequence {
        let verdict = fault.verdict();
        if verdict == Verdict::GaveUp && self.capabilities.is_incomplete() {
            return Consequence::BadLuck;
        }
        let may_give_up = verdict == Verdict::GaveUp && !self.capabilities.does(Task::Count);
        if may_give_up && is_solvable == Some(false) {
            return Consequence::Harmless;
        }
        // A constrained board without an answer may just be hard.
        let is_telling = case.problem().is_free() || !verdict.is_no_answer();
        let in_range = self.ranged().filter(|_| is_telling);
        if let Some(consequence) =
            in_range.and_then(|it| self.consequence_in_range(it, case.problem().size(), fault))
        {
            return consequence;
        }
        let is_asked_for = case.is_target() && self.standing != Standing::Included;
        if !verdict.is_no_answer() {
            Consequence::Fails
        } else if self.duty(case) == Duty::Tried || may_give_up && !case.problem().is_free() && !is_asked_for
        {
            Consequence::Skipped
        } else {
            Consequence::Lacking
        }
    }

    /// Whether a program need not finish the boards of size `n`.
    pub(super) fn may_be_slow_at(&self, n: u32) -> bool {
        let timeout = Fault::TimedOut { limit: None, is_stuck: false };
        // Sanitizers slow a program down, and its optimised build is held to the same boards.
        self.contract.as_ref().is_some_and(|contract| contract.is_sanitized)
            || self
                .ranged()
                .is_some_and(|contract| self.consequence_in_range(contract, n, &timeout).is_some())
    }

    /// The contract, if this is a program that has a range.
    fn ranged(&self) -> Option<&Contract> {
        self.contract.as_ref().filter(|contract| !self.scope.has_targets && contract.only_size.is_none())
    }

    /// `None` if the range makes no difference to a fault at size `n`.
    fn consequence_in_range(&self, contract: &Contract, n: u32, fault: &Fault) -> Option<Consequence> {
        let only_finds_one = !self.capabilities.does(Task::Count);
        let is_beyond_its_own = contract.meant_up_to.is_some_and(|last| n > last);
        let is_optional = n > *ESSENTIAL.end() || is_beyond_its_own;
        Some(match (fault, fault.verdict()) {
            _ if only_finds_one && n > LARGEST_TRIED && !fault.is_wrong_board() => Consequence::EndsRange,
            (_, Verdict::Unsupported) if is_tiny(n) => Consequence::EndsRange,
            // A search that restarts until it finds a solution never ends where there is none.
            (_, Verdict::Timeout) if only_finds_one && matches!(n, 2 | 3) => Consequence::EndsRange,
            (Fault::Illegible(_), _)
            | (_, Verdict::Unsupported | Verdict::Timeout | Verdict::OutOfMemory)
                if is_optional =>
            {
                Consequence::EndsRange
            }
            (_, Verdict::Crash | Verdict::UnreadableOutput) if is_beyond_its_own => Consequence::EndsRange,
            // It was only asked because it is quick, and has not claimed so large a board.
            _ if !only_finds_one && n > LARGEST_TRIED => Consequence::Suspect,
            // Its main never asks it for such a board.
            _ if contract.is_helper && (is_tiny(n) || is_beyond_its_own) => Consequence::Suspect,
            (_, Verdict::Crash | Verdict::UnreadableOutput) if contract.meant_up_to.is_some() => return None,
            (_, Verdict::Crash | Verdict::UnreadableOutput | Verdict::GaveUp) if is_optional => {
                Consequence::Suspect
            }
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use queens_core::{Capabilities, Problem};
    use rstest::rstest;

    use super::Consequence::*;
    use super::*;
    use crate::verify::case::Origin;
    use crate::verify::schedule::Scope;

    fn consequence(kind: &str, n: u32, fault: &Fault) -> Consequence {
        let tasks = if kind == "finder" { &[Task::Any] } else { Task::ALL };
        let capabilities = Capabilities::new().with_tasks(tasks).with_own_process();
        let contract = Contract {
            meant_up_to: [("judge", 9), ("helper", 6)].iter().find(|it| it.0 == kind).map(|it| it.1),
            is_helper: kind == "helper",
            ..Contract::default()
        };
        let scope = Scope { has_targets: kind == "target", ..Scope::default() };
        let origin = match n {
            _ if scope.has_targets => Origin::Target(Some(0)),
            ..=10 => Origin::Core,
            11 | 12 => Origin::Further,
            _ => Origin::Bonus,
        };
        let schedule = Schedule::new(Standing::PluggedIn, capabilities, Some(contract), &scope);
        schedule.consequence(&Case::new(Problem::new(n), origin), fault, Some(!matches!(n, 2 | 3)))
    }

    /// The weights are those of a refusal, a timeout, a crash, a "no solution" and an invalid board.
    #[rstest]
    #[case("lister", 2, [EndsRange, Lacking, Fails, Fails, Fails])]
    #[case("finder", 2, [EndsRange, EndsRange, Fails, Fails, Fails])]
    #[case("lister", 8, [Lacking, Lacking, Fails, Fails, Fails])]
    #[case("lister", 9, [EndsRange, EndsRange, Suspect, Fails, Fails])]
    #[case("target", 9, [Lacking, Lacking, Fails, Fails, Fails])]
    #[case("judge", 9, [EndsRange, EndsRange, Fails, Fails, Fails])]
    #[case("judge", 10, [EndsRange, EndsRange, EndsRange, Fails, Fails])]
    #[case("finder", 12, [EndsRange, EndsRange, Suspect, Fails, Fails])]
    #[case("finder", 13, [EndsRange, EndsRange, EndsRange, EndsRange, Fails])]
    #[case("lister", 13, [EndsRange, EndsRange, Suspect, Suspect, Suspect])]
    #[case("helper", 1, [EndsRange, Suspect, Suspect, Suspect, Suspect])]
    #[case("helper", 5, [Lacking, Lacking, Fails, Fails, Fails])]
    #[case("helper", 7, [EndsRange, EndsRange, EndsRange, Suspect, Suspect])]
    fn what_a_fault_weighs(#[case] kind: &str, #[case] n: u32, #[case] expected: [Consequence; 5]) {
        let faults = [
            Fault::Refused { words: "no".to_owned() },
            Fault::TimedOut { limit: None, is_stuck: false },
            Fault::Crash("IndexError".to_owned()),
            Fault::Missing { solution: None },
            Fault::Invalid { columns: vec![0; n as usize], are_all_alike: false },
        ];
        assert_eq!(faults.map(|fault| consequence(kind, n, &fault)), expected);
    }
}
