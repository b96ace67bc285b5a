//! Tells a program that ran out of memory from one that is at fault.

use queens_core::Error;
use queens_sys::memory::is_memory_capped;

use crate::text;

/// What Python, C++, Java, Node, Rust and Go print when an allocation fails.
const ALLOCATION_FAILURES: [&str; 5] =
    ["MemoryError", "std::bad_alloc", "heap out of memory", "memory allocation of", "runtime: out of memory"];

/// What loaders, compilers and runtimes print when they cannot have the addresses that they start with,
/// in lower case. Without a cap these words prove nothing.
const START_FAILURES: [&str; 11] = [
    "out of memory",
    "memory allocation",
    "memory exhausted",
    "insufficient memory",
    "cannot allocate",
    "could not allocate",
    "could not reserve",
    "failed to reserve",
    "failed to map",
    "initialization of vm",
    "only metadata stub found",
];

/// The error for a program that failed with these `errors`, if they blame memory.
pub(crate) fn program(errors: &str) -> Option<Error> {
    match errors.lines().rfind(|line| ALLOCATION_FAILURES.iter().any(|words| line.contains(words))) {
        Some(line) => Some(said(line, "--solver-memory")),
        None => under_cap(errors, false),
    }
}

/// The error for a program or a compiler that failed with this `output` because of `ulimit -v`. A compiler
/// that `was_killed` by a signal is not blamed either.
pub(crate) fn under_cap(output: &str, was_killed: bool) -> Option<Error> {
    if !is_memory_capped() {
        return None;
    }
    let blames = |line: &&str| START_FAILURES.iter().any(|words| line.to_lowercase().contains(words));
    match output.lines().find(blames) {
        Some(line) => Some(said(line, "`ulimit -v`")),
        None if was_killed => {
            Some(Error::OutOfMemory("the compiler died under the cap of `ulimit -v`".to_owned()))
        }
        None => None,
    }
}

fn said(line: &str, remedy: &str) -> Error {
    Error::OutOfMemory(format!("the program said `{}`; see {remedy}", text::clip(line.trim())))
}
