//! Runs every `console` block in the README and the docs, and compares its output.

#[test]
fn the_examples_in_the_docs_print_what_they_show() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
