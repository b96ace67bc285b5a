//! N-queens by depth-first search on many boards at once.

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solver, Visitor};

/// The strategy `simd`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SimdSearch;

impl Solver for SimdSearch {
    fn name(&self) -> &str {
        "simd"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_tasks(&[])
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("simd is not built yet".to_owned()))
    }
}
