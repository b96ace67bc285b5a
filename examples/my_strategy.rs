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

use queens::{
    Capabilities, Constraint, Context, Error, Flow, Outcome, Problem, Solver, Square, Task, Visitor,
};

/// Keeps the columns as a permutation, so that only the diagonals are left to test.
struct Swaps;

impl Solver for Swaps {
    fn name(&self) -> &str {
        "swaps"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_constraints(Constraint::ALL)
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.supports(Task::List, problem)?;
        let mut columns: Vec<u32> = (0..problem.size()).collect();
        context.conclude(fill(0, &mut columns, problem, context, visit))
    }
}

/// The rows above `row` are settled, and the rest of `columns` holds the columns that are still free.
fn fill(row: usize, columns: &mut [u32], problem: &Problem, context: &Context, visit: &mut Visitor) -> Flow {
    context.poll()?;
    if row == columns.len() {
        return visit(columns);
    }
    for other in row..columns.len() {
        columns.swap(row, other);
        let column = columns[row];
        if is_open(problem, Square::new(row as u32, column))
            && (0..row).all(|above| columns[above].abs_diff(column) as usize != row - above)
        {
            fill(row + 1, columns, problem, context, visit)?;
        }
        columns.swap(row, other);
    }
    Flow::Continue(())
}

/// Whether the constraints allow `square`, and no fixed queen in a later row attacks it.
fn is_open(problem: &Problem, square: Square) -> bool {
    let attacks = |queen: &Square| {
        let sideways = queen.column().abs_diff(square.column());
        queen.row() > square.row() && (sideways == 0 || sideways == queen.row() - square.row())
    };
    problem.allows(square) && !problem.queens().iter().any(attacks)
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
