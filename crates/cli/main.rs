//! The `queens` command.

use queens_sys::memory::Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    queens::run(queens::registry())
}
