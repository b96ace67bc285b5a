//! Turns a LeetCode Java file into one that `javac` takes, with every line where it was.

use std::sync::LazyLock;

use regex::Regex;

/// What the judge imports.
pub(super) const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; import java.io.*; ";

pub(super) struct Unit {
    /// `javac` wants a public class in a file of the same name.
    pub(super) file_name: String,
    pub(super) text: String,
}

pub(super) fn unit(source: &str) -> Unit {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
            r"\bpackage\s+[\w.]+\s*;",
            r"\A(?:\s*import\s[^;]*;)*",
            r"\b(public\s+)?(?:(?:final|abstract)\s+)*(?:class|interface|enum|record)\s+(\w+)",
        ]
        .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let [not_code, package, imports, class] = &*PATTERNS;

    // The patterns are matched against the code alone, in which every byte keeps its place.
    let mut code = not_code.replace_all(source, |found: &regex::Captures| blank(&found[0])).into_owned();
    let mut text = source.to_owned();
    if let Some(line) = package.find(&code).map(|found| found.range()) {
        let blanked = blank(&text[line.clone()]);
        text.replace_range(line.clone(), &blanked);
        code.replace_range(line, &blanked);
    }

    let (mut depth, mut scanned): (isize, usize) = (0, 0);
    let mut top_level = class.captures_iter(&code).filter(|found| {
        let start = found.get_match().start();
        let between = &code[std::mem::replace(&mut scanned, start)..start];
        depth += between.matches('{').count() as isize - between.matches('}').count() as isize;
        depth == 0
    });
    let first = top_level.next();
    if first.is_none() {
        text.insert_str(imports.find(&code).map_or(0, |found| found.end()), "class Solution { ");
        text.push_str("\n}");
    }
    let public = first.into_iter().chain(top_level).find(|found| found.get(1).is_some());
    let name = public.as_ref().map_or("Solution", |found| &found[2]);
    Unit { file_name: format!("{name}.java"), text: format!("{IMPORTS}{text}") }
}

fn blank(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("class Solution {}", "Solution.java")]
    #[case("class Helper {}\npublic final class Queens {}", "Queens.java")]
    #[case("/* public class Old { */ class Solution { public class Inner {} }", "Solution.java")]
    #[case("class A { char c = '{'; } // é\npublic class B {}", "B.java")]
    fn the_file_is_named_after_the_public_class(#[case] source: &str, #[case] expected: &str) {
        assert_eq!(unit(source).file_name, expected);
    }

    #[test]
    fn a_bare_method_gets_a_class_and_keeps_its_line() {
        let text = unit("package a;\nimport b.C;\nint f() {}").text;
        assert_eq!(text, format!("{IMPORTS}          \nimport b.C;class Solution {{ \nint f() {{}}\n}}"));
    }
}
