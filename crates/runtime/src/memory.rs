//! Tells a refusal of memory that its caller can handle from one that ends the program.

use std::cell::Cell;
use std::collections::TryReserveError;

thread_local! {
    static IS_HANDLED: Cell<bool> = const { Cell::new(false) };
}

/// Makes a call of `try_reserve`. The allocator of the command line ends the program on any other refusal.
pub fn fallibly(reserve: impl FnOnce() -> Result<(), TryReserveError>) -> Result<(), TryReserveError> {
    IS_HANDLED.set(true);
    let reserved = reserve();
    IS_HANDLED.set(false);
    reserved
}

/// Whether this thread is inside [`fallibly`]. It allocates nothing.
pub fn is_refusal_handled() -> bool {
    IS_HANDLED.get()
}
