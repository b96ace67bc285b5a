//! What a function keeps from call to call. In a file that shows against a fresh process, and here there is none.

use std::time::Duration;

use queens_core::{Context, Problem};
use queens_harness::lookup::Times;
use queens_oracle::known_count;

use super::Function;
use super::answer::{Returned, gather};
use crate::Purpose;

/// A size that it has been asked for already, and the least at which its time tells a search from a table.
const SMALL: u32 = 4;
const TELLING: u32 = 9;
/// One that takes more seconds than this on the small board is searching.
const SEARCHING: f64 = 1e-4;
/// Shorter times differ by chance, with what the processor has kept while the function's thread was waiting.
pub(super) const NOISE: Duration = Duration::from_micros(5);

/// How much the `first` answer and the next two hold, if that grows by the same amount with each call.
pub(super) fn growth(
    function: &dyn Function,
    first: &Returned,
    size: u32,
    context: &Context,
) -> Option<[u128; 3]> {
    let next = || gather(function, size, context).ok()?.amount();
    let [first, second, third] = [first.amount()?, next()?, next()?];
    (first < second && third.checked_sub(second) == Some(second - first)).then_some([first, second, third])
}

/// Whether it has its answers in a table, where being asked for the `wanted` sizes would not show that.
pub(super) fn looks_up(function: &dyn Function, wanted: &[u32], purpose: Purpose, context: &Context) -> bool {
    let seconds = |size: u32| {
        let call = context.child();
        let is_right = gather(function, size, &call).ok()?.amount() == known_count(&Problem::new(size));
        Some((size, call.reported_time().filter(|_| is_right)?.max(NOISE).as_secs_f64()))
    };
    let calls = match purpose {
        // To be timed it is asked again and again, so a table that it fills as it goes counts too.
        Purpose::Timings => 3,
        _ if wanted.iter().max().is_some_and(|&largest| largest < TELLING) => 1,
        _ => return false,
    };
    let Some(small) = seconds(SMALL).filter(|&(_, time)| time < SEARCHING) else { return false };
    (0..calls).map_while(|_| seconds(TELLING)).any(|large| Times([small, large].into()).show_a_table())
}
