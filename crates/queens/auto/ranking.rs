//! Which strategies suit which request.

use std::sync::Arc;

use queens_core::{Diagonal, Error, Order, Problem, Registry, Solver, Task};

use crate::builtin::{Bitcover, Bitmask, Colour, Formula, Join, Repair, SimdSearch};

/// Those that are tried first if none of the fastest takes a request.
const STAND_INS: &[&dyn Solver] = &[&SimdSearch, &Bitcover, &Bitmask];
/// Past this size a free board is never counted, nor listed in order, in a lifetime.
const MAX_FREE_SIZE: u32 = 32;
/// The highest limit that is counted up to on a larger free board, one solution at a time.
const MAX_FREE_LIMIT: u128 = 1_000_000_000;
/// Past this size, a strategy that is not among the fastest for a request would never finish.
const MAX_STAND_IN_SIZE: u32 = 128;
/// Up to this size, any search takes a few milliseconds at most.
pub(super) const MAX_QUICK_SIZE: u32 = 12;

/// What the strategy is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    /// Every solution. A free board is listed in lexicographic order.
    List,
    /// Every solution, for lexicographic order on any board. Where finding them all and sorting is
    /// far quicker, the strategy has another order, and the caller sorts.
    ListSorted,
    /// The count, or the unique count.
    Count,
    /// The count, up to a limit above 1.
    CountUpTo(u128),
    /// One solution, or the proof that there is none.
    Any,
}

impl Request {
    /// A count, up to `limit` if there is one.
    pub(crate) fn counting(limit: Option<u128>) -> Self {
        limit.map_or(Self::Count, |limit| if limit <= 1 { Self::Any } else { Self::CountUpTo(limit) })
    }

    pub(crate) fn task(self) -> Task {
        match self {
            Self::List | Self::ListSorted => Task::List,
            Self::Count | Self::CountUpTo(_) => Task::Count,
            Self::Any => Task::Any,
        }
    }
}

/// The strategies of `registry` that take `request` on `problem`, fastest first. One may come twice.
pub(super) fn able<'a>(
    registry: &'a Registry,
    request: Request,
    problem: &'a Problem,
) -> impl Iterator<Item = &'a Arc<dyn Solver>> {
    let ordered = request == Request::ListSorted || (request == Request::List && problem.is_free());
    let named = |strategy: &&dyn Solver| registry.original(strategy.name()).ok();
    let stand_ins = STAND_INS.iter().filter_map(named).chain(registry.iter());
    let stand_ins = stand_ins.filter(move |solver| {
        problem.size() <= MAX_STAND_IN_SIZE
            && (!ordered || solver.capabilities().order() == Order::Lexicographic)
    });
    let ranked = fastest(request, problem).iter().filter_map(named).chain(stand_ins);
    ranked.filter(move |solver| solver.supports(request.task(), problem).is_ok())
}

/// The strategies that suit `request` on `problem`, fastest first. The thresholds are where the measured
/// times cross.
fn fastest(request: Request, problem: &Problem) -> &'static [&'static dyn Solver] {
    let (n, fixed) = (problem.size() as usize, problem.queens().len());
    let (free_rows, open) = (n.saturating_sub(fixed), open_share(problem));
    // Filling the tightest line first pays once most squares are closed.
    let sparse = open < 0.5;
    let nearly_free = open >= 0.8 && fixed <= 1;
    // Local search needs room to move.
    let roomy = free_rows > 40 && (!sparse || open * free_rows as f64 >= 100.0);
    // A free board has about (0.143 n)^n solutions, and some thirty times that at the sizes that are
    // counted. Listing this many takes about as long as counting them all.
    let worth_counting_all = (0.143 * open * n as f64).powf(n as f64);
    // Multiplying pays once there are many half solutions, and each fixed queen leaves fewer.
    let by_colour = open >= 0.8 && fixed <= 5 && n >= (13 + 2 * fixed).max(17);
    let is_whole_count = match request {
        Request::CountUpTo(limit) => limit as f64 >= worth_counting_all,
        other => other == Request::Count,
    };

    match request {
        Request::Any if problem.is_free() => &[&Formula, &Repair],
        Request::Any if roomy => &[&Repair, &Bitcover],
        Request::Any => &[&Bitcover, &Repair],
        _ if is_whole_count && by_colour && nearly_free => &[&Colour, &Join, &SimdSearch, &Bitcover],
        _ if is_whole_count && by_colour => &[&Colour, &SimdSearch, &Bitcover],
        _ if is_whole_count && nearly_free => &[&Join, &SimdSearch, &Bitcover],
        Request::CountUpTo(..=10_000) => &[&Bitcover],
        Request::List if problem.is_free() => &[&SimdSearch],
        Request::ListSorted if sparse || (free_rows <= 32 && fixed > 0) => &[&SimdSearch, &Bitcover],
        Request::ListSorted => &[&SimdSearch],
        _ if sparse => &[&Bitcover],
        _ => &[&SimdSearch, &Bitcover],
    }
}

/// Roughly the share of the squares that are neither blocked nor on an excluded diagonal.
fn open_share(problem: &Problem) -> f64 {
    let n = f64::from(problem.size().max(1));
    let (mut on_sums, mut on_differences): (f64, f64) = (0.0, 0.0);
    for diagonal in problem.excluded_diagonals() {
        let closed = if matches!(diagonal, Diagonal::Sum(_)) { &mut on_sums } else { &mut on_differences };
        *closed += n - (diagonal.index() as f64 - (n - 1.0)).abs();
    }
    [problem.blocked().len() as f64, on_sums, on_differences]
        .iter()
        .map(|closed| 1.0 - closed / (n * n))
        .product()
}

pub(super) fn refuse_endless(request: Request, problem: &Problem) -> Result<(), Error> {
    let n = problem.size();
    let what = match request {
        _ if n <= MAX_FREE_SIZE || !problem.is_free() => return Ok(()),
        Request::Any | Request::CountUpTo(..=MAX_FREE_LIMIT) => return Ok(()),
        Request::CountUpTo(_) => format!("counting more than {MAX_FREE_LIMIT} solutions of a free board"),
        Request::Count => "counting a free board".to_owned(),
        Request::List | Request::ListSorted => "listing a free board in order".to_owned(),
    };
    Err(Error::Unsupported(format!("{what} is out of reach past n = {MAX_FREE_SIZE}")))
}
