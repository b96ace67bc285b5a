//! Keeps the manual true: runs its `console` blocks, compares its code with the files that are run, and
//! follows its links.

use std::fs;
use std::path::{Path, PathBuf};

const PAGES_THAT_RUN_PYTHON: [&str; 3] =
    ["docs/guides/marking-a-class.md", "docs/guides/your-solution.md", "docs/plugging-in.md"];

#[test]
fn the_examples_print_what_they_show() {
    let pages = trycmd::TestCases::new();
    pages.case("README.md").case("docs/*.md").case("docs/guides/*.md");
    for page in PAGES_THAT_RUN_PYTHON {
        pages.skip(page);
    }
}

#[test]
fn the_examples_that_run_python_print_what_they_show() {
    if crate::support::has("python3") {
        let pages = trycmd::TestCases::new();
        for (name, value) in crate::support::quick_starts() {
            pages.env(name, value);
        }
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

#[test]
fn the_students_guide_shows_files_that_pass() {
    let page = read("docs/guides/your-solution.md");
    let files = ["scan", "arrays", "bits"].map(|name| format!("docs/guides/your-solution.in/{name}.py"));
    for file in &files {
        assert!(page.contains(&format!("```python\n{}```", read(file))), "the guide differs from {file}");
    }
    if crate::support::has("python3") {
        let verdicts = crate::support::output(&format!("verify 1..6 {}", files.join(" ")));
        assert!(verdicts.contains("PASS: 3 passed"), "{verdicts}");
    }
}

#[test]
fn the_rust_guide_shows_the_example() {
    let example = read("examples/my_strategy.rs");
    let (_introduction, code) = example.split_once("\n\n").unwrap();
    assert!(read("docs/guides/rust-strategy.md").contains(&format!("```rust\n{code}```")));
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in relative_links(&page) {
            let (path, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            if !target.exists() || !(anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "broken links: {broken:#?}");
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn pages() -> Vec<PathBuf> {
    let entries = [".", "docs", "docs/guides"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// The text of a page outside its blocks of code.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

fn relative_links(page: &Path) -> Vec<String> {
    let text = prose(page);
    let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    links.filter(|link| !link.contains("://")).map(str::to_owned).collect()
}

/// The anchors that GitHub gives to the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.chars().filter(|&letter| letter.is_alphanumeric() || matches!(letter, '-' | '_')).collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}
