//! Every size, time and number of runs that the schedule rests on.

use std::ops::RangeInclusive;
use std::time::Duration;

/// The sizes that every outside program must answer. What it does below them says nothing about larger ones.
pub(crate) const ESSENTIAL: RangeInclusive<u32> = 4..=8;
/// Every other solver must pass the free boards up to this size.
pub(crate) const LARGEST_REQUIRED: u32 = 10;
pub(super) const LARGEST_TRIED: u32 = 12;
/// The quick verification before a benchmark stops here, unless the times look like those of a table.
pub(super) const LARGEST_SCREENED: u32 = 9;
/// A quick program that finds one solution is tried up to here.
pub(super) const LARGEST_FOUND: u32 = 100;
/// The first size whose total does not fit in 16 bits. A quick program that counts is asked for it.
pub(super) const FIRST_PAST_16_BITS: u32 = 13;
/// The first size whose total does not fit in 32 bits.
pub(crate) const FIRST_WIDE_TOTAL: u32 = 19;

/// The limit of a call.
pub(crate) const USUAL: Duration = Duration::from_secs(10);
/// For a strategy that was named, and for one whose answer the others are held against.
pub(crate) const LONG: Duration = Duration::from_secs(120);
/// For the one board of a program whose author has fixed a large size.
pub(super) const OF_A_FIXED_SIZE: Duration = Duration::from_secs(30);
/// For an optional problem on which the time cannot be predicted.
pub(super) const BRIEF: Duration = Duration::from_secs(2);
/// A strategy is given a bonus problem if it is predicted to need no more than this.
pub(super) const BONUS: Duration = Duration::from_millis(60);
/// A program is given a further bonus problem while the last took no longer than the first of these, and all
/// of them no longer than the second.
pub(super) const BONUS_OF_A_PROGRAM: (Duration, Duration) =
    (Duration::from_millis(700), Duration::from_secs(20));
/// How long an outside program is taken up and down the small sizes again.
pub(super) const REVISIT: Duration = Duration::from_secs(2);

/// The times for the checks that follow the first on a problem.
pub(super) mod further {
    use std::time::Duration;

    /// On a target, and where a program's threads may race.
    pub(in super::super) const AMPLE: Duration = Duration::from_millis(1500);
    pub(in super::super) const OF_A_PROGRAM: Duration = Duration::from_millis(300);
    pub(in super::super) const USUAL: Duration = Duration::from_millis(100);
    /// On each of many problems.
    pub(in super::super) const SCANT: Duration = Duration::from_millis(50);
}

/// One, the least that can race, one that divides no power of two, and more than a small board has work for.
pub(super) const THREAD_COUNTS: [usize; 4] = [1, 2, 3, 8];
/// How many further seeds a solver that finds one solution is given on a problem.
pub(super) const SEEDS: u64 = 24;
/// How many further runs any other solver is given, and how many a program that starts threads.
pub(super) const RERUNS: u64 = 4;
pub(super) const RERUNS_FOR_A_RACE: u64 = 60;
/// The one size at which a program gets further runs if they should all be alike. Each may start an interpreter.
pub(super) const RERUN_IF_STEADY: u32 = 6;

/// The runs of an incomplete search on a board that counts towards how often it gives up.
pub(super) const RUNS: u64 = 25;
/// The same for a built-in strategy that nobody named.
pub(super) const ROUTINE_RUNS: u64 = 4;
/// On a board that it ought to solve, it gets this many runs and this long to do so once.
pub(super) const LAST_CHANCE: (u64, Duration) = (200, Duration::from_secs(3));
/// So many failures and no success look like a fault.
pub(crate) const TOO_MANY_FAILURES: u64 = 30;

pub(crate) fn is_tiny(n: u32) -> bool {
    n < *ESSENTIAL.start()
}
