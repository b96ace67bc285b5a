//! A strategy of your own, with the whole `queens` command line around it.
//!
//! Copy this file to `src/main.rs` of a crate that depends on `queens`, or run it here:
//!
//! ```sh
//! cargo run --release --example my_strategy -- verify
//! cargo run --release --example my_strategy -- bench 8..12 --strategy swaps,marking
//! cargo test --example my_strategy
//! ```

use std::process::ExitCode;

use queens::{Context, Error, Flow, Outcome, Problem, Solver, Task, Visitor};

/// Keeps the columns as a permutation, so that only the diagonals are left to test.
struct Swaps;

impl Solver for Swaps {
    fn name(&self) -> &str {
        "swaps"
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        // This search ignores constraints, so it must refuse a problem that has any.
        self.supports(Task::List, problem)?;
        let mut columns: Vec<u32> = (0..problem.size()).collect();
        context.conclude(fill(0, &mut columns, context, visit))
    }
}

/// The rows above `row` are settled, and the rest of `columns` holds the columns that are still free.
fn fill(row: usize, columns: &mut [u32], context: &Context, visit: &mut Visitor) -> Flow {
    context.poll()?;
    if row == columns.len() {
        return visit(columns);
    }
    for other in row..columns.len() {
        columns.swap(row, other);
        if (0..row).all(|above| columns[above].abs_diff(columns[row]) as usize != row - above) {
            fill(row + 1, columns, context, visit)?;
        }
        columns.swap(row, other);
    }
    Flow::Continue(())
}

fn main() -> ExitCode {
    let mut registry = queens::registry();
    registry.add(Swaps).expect("nothing else that was added is called `swaps`");
    queens::run(registry)
}

#[test]
fn it_conforms() {
    queens::assert_conforms(Swaps);
}

#[test]
fn it_refuses_constraints() {
    let puzzle = Problem::new(8).with_queens([(0, 0)]).unwrap();
    let listed = Swaps.solve(&puzzle, &Context::new(), &mut |_| Flow::Continue(()));
    assert!(matches!(listed, Err(Error::Unsupported(_))));
}
