//! What there is to say about the user's own code, beside its answers.

use std::sync::Arc;

use queens_core::Problem;
use queens_harness::program::Program;
use queens_oracle::Fault;
use queens_report::verdicts::gist;
use queens_sys::text::printable;

use crate::cli::status::remark;

/// A doubt about a whole program is put into words as if it were about this size, unless the program has its own.
const USUAL_SIZE: u32 = 8;

/// Prints the notes and the doubts on each of these `programs`.
pub(super) fn remark_on_programs<'a>(programs: impl IntoIterator<Item = &'a Arc<Program>>) {
    programs.into_iter().flat_map(|program| remarks_on(program)).for_each(|line| remark(&line));
}

pub(super) fn remarks_on(program: &Program) -> impl Iterator<Item = String> {
    let notes = program.notes.iter().map(|note| printable(&format!("note: {}: {note}", program.name)));
    let size = program.contract().and_then(|contract| contract.only_size).unwrap_or(USUAL_SIZE);
    notes.chain(
        program.doubts.iter().map(move |doubt| warning(&program.name, &doubt.fault, &Problem::new(size))),
    )
}

/// Warns of what looks like a fault in the solver called `name`.
pub(super) fn warn_of(name: &str, doubt: &Fault, problem: &Problem) {
    remark(&warning(name, doubt, problem));
}

fn warning(name: &str, doubt: &Fault, problem: &Problem) -> String {
    printable(&format!("warning: {name}: {}", gist(doubt, problem)))
}

/// Warns that nothing can confirm a `claim` of the solver called `name`.
pub(super) fn warn_unconfirmed(name: &str, claim: &str) {
    remark(&printable(&format!(
        "warning: unconfirmed: {name} says that {claim}, and the problem is too large to check that"
    )));
}
