//! Reads the answer of a SAT solver.

use queens_core::{Outcome, Problem, Visitor};
use queens_formats::{SatAnswer, read_sat_answer};
use queens_harness::gate::Reply;
use queens_oracle::Fault;

use crate::text::clip;

/// Visits the board in `output`, unless that proves that there is none. `None` if it has no verdict.
pub(super) fn read(output: &str, problem: &Problem, visit: &mut Visitor) -> Option<Result<Reply, Fault>> {
    let in_output = |error: &queens_formats::Fault| format!("in its output, {}", clip(&error.to_string()));
    Some(match read_sat_answer(output, problem)? {
        Ok(SatAnswer::Board(columns)) => {
            let _ = visit(&columns);
            Ok(Outcome::Exhausted.into())
        }
        Ok(SatAnswer::Unsatisfiable) => Ok(Outcome::Exhausted.into()),
        Ok(SatAnswer::Unknown) => Err(Fault::GaveUp),
        Err(error @ queens_formats::Fault::Unreadable(_)) => Err(Fault::Unreadable(in_output(&error))),
        Err(error) => {
            Err(Fault::Misdrawn { details: in_output(&error), has_every_row: true, are_all_alike: false })
        }
    })
}
