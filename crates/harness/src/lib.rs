//! Runs solvers that may be wrong, slow or broken. It sees `dyn Solver`, and names no strategy.
//! Internal to `queens`: it may change in any release.
//!
//! [`verify`] looks for faults, [`mod@bench`] takes times and [`trace`] records steps. They call a solver
//! through the [`supervisor`], and its answers pass through the [`gate`]. An outside solver is a
//! [`program`].

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "the crate is internal, so a name that says it all needs no comment")]

pub mod bench;
pub mod draw;
pub mod gate;
pub mod lookup;
pub mod program;
pub mod supervisor;
pub mod trace;
pub mod verify;

use queens_core::Problem;
use queens_formats::Label;

/// A problem that the user asked for.
#[derive(Clone, Debug)]
pub struct Instance {
    /// The name in its label. Otherwise `8` for a size, or the path for a file, with `#2` added for the
    /// second instance of several.
    pub name: String,
    /// Whether it was given as a size, and so is one of a series that grows with n.
    pub is_size: bool,
    pub label: Label,
    pub problem: Problem,
    /// Whether it is solvable, if a manifest says.
    pub expected: Option<bool>,
    /// The manifest that lists it.
    pub set: Option<String>,
    /// The arguments that select it again, if it has a file to itself.
    pub arguments: Vec<String>,
}

/// A free board is named by its size, and any other by its description.
impl From<Problem> for Instance {
    fn from(problem: Problem) -> Self {
        let is_size = problem.is_free();
        let name = if is_size { problem.size().to_string() } else { problem.to_string() };
        Self {
            name,
            is_size,
            label: Label::default(),
            problem,
            expected: None,
            set: None,
            arguments: Vec::new(),
        }
    }
}
