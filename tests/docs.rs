//! Runs every `console` block in the README and the docs, and compares its output.

const PAGES_THAT_RUN_PYTHON: [&str; 3] = ["docs/plugging-in.md", "docs/tracing.md", "docs/verifying.md"];

#[test]
fn the_examples_print_what_they_show() {
    let pages = trycmd::TestCases::new();
    pages.case("README.md").case("docs/*.md");
    for page in PAGES_THAT_RUN_PYTHON {
        pages.skip(page);
    }
}

#[test]
fn the_examples_that_run_python_print_what_they_show() {
    if crate::support::has("python3") {
        let pages = trycmd::TestCases::new();
        for page in PAGES_THAT_RUN_PYTHON {
            pages.case(page);
        }
    }
}

#[test]
fn the_short_help_is_short_and_the_long_help_is_whole() {
    let options = |arguments: &str| {
        let help = crate::support::output(arguments);
        help.lines().filter(|line| line.starts_with("      --") || line.starts_with("  -")).count()
    };
    for command in ["solve", "count", "verify", "bench"] {
        let (short, long) = (options(&format!("{command} -h")), options(&format!("{command} --help")));
        assert!((8..=17).contains(&short) && long >= 28, "{command}: {short} and {long}");
    }
}
