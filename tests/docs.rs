//! Runs every `console` block in the README and the docs, and compares its output.

mod support;

const PAGES_THAT_RUN_PYTHON: [&str; 2] = ["docs/plugging-in.md", "docs/verifying.md"];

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
    if support::has("python3") {
        let pages = trycmd::TestCases::new();
        for page in PAGES_THAT_RUN_PYTHON {
            pages.case(page);
        }
    }
}
