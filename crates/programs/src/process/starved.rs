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
pub(super) fn program(errors: &str) -> Option<Error> {
    let line = errors.lines().rfind(|line| ALLOCATION_FAILURES.iter().any(|words| line.contains(words)));
    line.map(|line| said(line, "--solver-memory")).or_else(|| under_cap(errors))
}

/// The same for a compiler and its `output`. One that dies of a signal under a cap is not blamed either.
pub(crate) fn tool(output: &str, was_killed: bool) -> Option<Error> {
    let killed = || Error::OutOfMemory("the compiler died under the cap of `ulimit -v`".to_owned());
    under_cap(output).or_else(|| (was_killed && is_memory_capped()).then(killed))
}

fn under_cap(output: &str) -> Option<Error> {
    let blames = |line: &&str| START_FAILURES.iter().any(|words| line.to_lowercase().contains(words));
    is_memory_capped().then(|| output.lines().find(blames))?.map(|line| said(line, "`ulimit -v`"))
}

fn said(line: &str, remedy: &str) -> Error {
    Error::OutOfMemory(format!("the program said `{}`; see {remedy}", text::clip(line.trim())))
}
