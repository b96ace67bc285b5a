//! `count --audit`.

use std::io::{self, Write};

use anyhow::ensure;
use queens_core::{Context, Solver};
use queens_harness::Instance;
use queens_sys::text::{counted, printable};
use queens_vector::Path;

use crate::builtin::Colour;
use crate::cli::advice::remark_on;
use crate::cli::progress::{Advice, ProgressOption};
use crate::cli::status::Status;
use crate::divided::Divided;
use crate::selection::Selection;

/// Enough for about half a minute on the largest boards.
fn units_per_thread(n: u32) -> u64 {
    64 >> (2 * n.saturating_sub(28))
}

pub(super) fn run(
    selection: &Selection,
    Instance { name, problem, .. }: Instance,
    scheme: Option<&str>,
    progress: &ProgressOption,
    context: &Context,
) -> anyhow::Result<Status> {
    let is_colour = selection
        .pointed_at()
        .iter()
        .all(|solver| solver.name() == Colour.name() && selection.registry.is_built_in(solver));
    ensure!(is_colour, "--audit checks only the built-in colour; `queens verify` checks any strategy");
    let Divided { plan, room } = Divided::new(&Colour, &problem, scheme, context)?;
    remark_on(room);
    let context = context.clone().with_threads(room.threads);
    let audit = progress.watch(&format!("auditing {name}"), Advice::default(), &context, || {
        queens_colour::audit(
            &problem,
            scheme,
            units_per_thread(problem.size()) * room.threads as u64,
            &context,
        )
    })?;
    ensure!(
        audit.entries > 0,
        "the sample of {name} has nothing to check, since its units have no solutions"
    );
    writeln!(
        io::stdout(),
        "{}\taudit passed: {} counts of one colour, with {} placements in all, agree with a plain search\n  \
         checked {} with --simd {} on {}",
        printable(&name),
        audit.entries,
        audit.placements,
        plan.scheme(),
        Path::select(context.simd())?.simd(),
        counted(room.threads, "thread"),
    )?;
    Ok(Status::Answered)
}
