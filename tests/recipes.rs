//! The general solvers in `recipes/`, run for real. `.ci/run recipes` installs them.

use std::env;
use std::process::Command;

use rstest::rstest;

use crate::support::{output, queens, skip};

/// Whether `command` works. If not, the test is skipped with a visible note, unless the tools are required.
fn works(command: &[&str]) -> bool {
    let works = Command::new(command[0]).args(&command[1..]).output().is_ok_and(|run| run.status.success());
    if !works {
        assert!(env::var_os("QUEENS_NEEDS_RECIPES").is_none(), "{command:?} must work");
        skip(&format!("{command:?} fails"));
    }
    works
}

#[rstest]
#[case::minizinc("minizinc", &["minizinc", "--version"])]
#[case::ortools("ortools", &["python3", "-c", "import ortools"])]
#[case::z3("z3", &["python3", "-c", "import z3"])]
fn a_recipe_agrees_with_bitcover(#[case] solver: &str, #[case] needs: &[&str]) {
    if !works(needs) {
        return;
    }
    // In each of the first four, one kind of constraint leaves no solution.
    let instances = [
        "6 a1",
        "4 --block 0,1 --block 0,2",
        "4 --exclude-diagonal sum:1",
        "4 --exclude-diagonal difference:1",
        "8 b4 d5 --block 0,0 --exclude-diagonal sum:14 --exclude-diagonal difference:0",
        "20 a1 b2",
    ];
    let instances = instances.map(|instance| output(&format!("convert {instance} --to json"))).concat();
    let count = |arguments: &str| {
        let mut count = queens(&format!("count - {arguments}"));
        let run = count.current_dir(env!("CARGO_MANIFEST_DIR")).write_stdin(instances.as_str()).assert();
        String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
    };
    let limit = if solver == "minizinc" { "--limit 1" } else { "" };
    assert_eq!(
        count(&format!("{limit} --solvers recipes/solvers.toml --strategy {solver}")),
        count(&format!("{limit} --strategy bitcover"))
    );
}
