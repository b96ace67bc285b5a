//! A count as numbered units.

use queens_core::{Context, Error, Plan, Problem, Worker};
use queens_vector::{Isa, Kernel, Path};

use crate::memory::Budget;
use crate::part::Part;
use crate::scratch::Scratch;

/// The units of a free board, with all eight symmetries.
const SYMMETRIC: &str = "ranked-halves-1";
/// The units of any board, with none.
const PLAIN: &str = "plain-halves-1";

#[derive(Debug)]
pub(crate) struct JoinPlan {
    n: u32,
    scheme: &'static str,
    parts: Vec<Part>,
    path: Path,
    budget: Budget,
}

impl JoinPlan {
    pub(crate) fn new(problem: &Problem, scheme: Option<&str>, context: &Context) -> Result<Self, Error> {
        let n = problem.size();
        let path = Path::select(context.simd())?;
        let symmetric = problem.is_free() && n >= 2;
        let (scheme, mut parts) = match scheme {
            None | Some(SYMMETRIC) if symmetric => (SYMMETRIC, Part::of_free_board(n)),
            None | Some(PLAIN) => (PLAIN, vec![Part::of_any_board(problem)]),
            Some(other) => {
                return Err(Error::Unsupported(format!("join has no scheme `{other}` for {problem}")));
            }
        };
        let budget = Budget::new(n, scheme == SYMMETRIC, context)?;
        if budget.keeps_quarters() {
            parts.iter_mut().flat_map(Part::corners).for_each(|corner| corner.keep_quarters());
        }
        Ok(Self { n, scheme, parts, path, budget })
    }

    pub(crate) fn counter(&self) -> Counter<'_> {
        Counter { plan: self, scratch: Scratch::new(self.n, self.budget.slice) }
    }
}

impl Plan for JoinPlan {
    fn scheme(&self) -> &str {
        self.scheme
    }

    fn units(&self) -> u64 {
        self.parts.iter().map(Part::units).sum()
    }

    fn memory(&self, workers: usize) -> u64 {
        self.budget.bytes(workers)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self.counter())
    }
}

pub(crate) struct Counter<'a> {
    plan: &'a JoinPlan,
    scratch: Scratch,
}

impl Counter<'_> {
    pub(crate) fn probes(&self) -> u64 {
        self.scratch.pairs.probes
    }
}

impl Worker for Counter<'_> {
    fn count(&mut self, unit: u64, context: &Context) -> Result<u128, Error> {
        let mut number = unit;
        for part in &self.plan.parts {
            if number < part.units() {
                return self.plan.path.run(CountUnit { part, number, scratch: &mut self.scratch, context });
            }
            number -= part.units();
        }
        Err(Error::Unsupported(format!("this plan of join has no unit {unit}")))
    }
}

struct CountUnit<'a> {
    part: &'a Part,
    number: u64,
    scratch: &'a mut Scratch,
    context: &'a Context,
}

impl Kernel for CountUnit<'_> {
    type Output = Result<u128, Error>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        self.part.count(isa, self.number, self.scratch, self.context)
    }
}
