//! Cross-checks N-queens solvers. It sees `dyn Solver`, and names no strategy.

#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod published;
#[doc(hidden)]
pub mod validate;
