//! What the end-to-end tests share.

pub mod browser;

use std::io::Write;
use std::process::{Command, Stdio};

/// The path of the binary under test.
pub const QUEENS: &str = env!("CARGO_BIN_EXE_queens");

/// `queens` with these arguments, split as a shell would.
pub fn queens(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(QUEENS);
    command.args(shlex::split(arguments).unwrap());
    command
}

/// The standard output of a command that must succeed.
pub fn output(arguments: &str) -> String {
    String::from_utf8(queens(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

/// Whether `program` is installed. If not, the test is skipped with a visible note, or fails in CI.
pub fn has(program: &str) -> bool {
    let probe = Command::new(program).arg("--version").stdin(Stdio::null()).output();
    if probe.is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must install {program}");
        skip(&format!("{program} is not installed"));
    }
    probe.is_ok()
}

/// Says that the running test is skipped. It writes past the test runner's capture.
#[allow(clippy::explicit_write, reason = "`eprintln!` would be captured")]
pub fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or("test").to_owned();
    writeln!(std::io::stderr(), "SKIPPED {test}: {reason}").unwrap();
}

/// The nodes of the row-by-row search tree (OEIS A319283), here up to n = 16. They include the root, so
/// such a search places one queen fewer.
pub fn tree_nodes(n: u32) -> Option<u64> {
    #[rustfmt::skip]
    const NODES: [u64; 17] = [
        1, 2, 3, 6, 17, 54, 153, 552, 2_057, 8_394, 35_539, 166_926, 856_189, 4_674_890, 27_358_553,
        171_129_072, 1_141_190_303,
    ];
    NODES.get(n as usize).copied()
}
