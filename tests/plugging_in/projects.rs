//! Work as people hand it in: folders, zips, notebooks and scripts.

use rstest::rstest;

use super::{SOLUTIONS_PY, TOTAL_PY, UserFolder, zipped};
use crate::support::has;

type Files = &'static [(&'static str, &'static str)];

const WAYS_C: &str = "#include \"ways.h\"
long ways(int all, int c, int l, int r) {
    long sum = c == all;
    for (int open = all & ~(c | l | r); open; open &= open - 1) {
        int bit = open & -open;
        sum += ways(all, c | bit, (l | bit) << 1, (r | bit) >> 1);
    }
    return sum;
}";
const MAIN_C: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include \"ways.h\"
int main(int count, char** words) { printf(\"%ld\\n\", ways((1 << atoi(words[1])) - 1, 0, 0, 0)); }";
const WAYS_H: &str = "long ways(int all, int c, int l, int r);";

const C: Files = &[
    ("p/src/main.c", MAIN_C),
    ("p/src/search.c", WAYS_C),
    ("p/src/unused.c", "does not compile"),
    ("p/include/Ways.h", WAYS_H),
    ("p/test/test_ways.c", "int main() {}"),
    ("p/build.sh", "#!/bin/sh\nexit 1"),
];
const JAVA: Files = &[
    (
        "p/src/main/java/demo/Main.java",
        "package demo; import demo.search.*;
        public class Main {
            public static void main(String[] args) { System.out.println(Ways.from((1 << Integer.parseInt(args[0])) - 1, 0, 0, 0)); }
        }",
    ),
    (
        "p/src/main/java/demo/search/Ways.java",
        "package demo.search;
        public class Ways {
            public static int from(int all, int c, int l, int r) {
                int sum = c == all ? 1 : 0;
                for (int open = all & ~(c | l | r); open != 0; open &= open - 1) {
                    int bit = Bits.lowest(open);
                    sum += from(all, c | bit, (l | bit) << 1, (r | bit) >> 1);
                }
                return sum;
            }
        }",
    ),
    ("p/src/main/java/demo/search/Bits.java", "package demo.search; class Bits { static int lowest(int x) { return x & -x; } }"),
];
const STRAY_PACKAGE: Files = &[
    (
        "p/a.java",
        "package week.two; class A { public static void main(String[] args) { System.out.println(Ways.of(new int[Integer.parseInt(args[0])], 0)); } }",
    ),
    (
        "p/Ways.java",
        "class Ways {
            static int of(int[] q, int row) {
                int sum = row == q.length ? 1 : 0;
                columns: for (int c = 0; row < q.length && c < q.length; c++) {
                    for (int r = 0; r < row; r++) if (q[r] == c || Math.abs(q[r] - c) == row - r) continue columns;
                    q[row] = c;
                    sum += of(q, row + 1);
                }
                return sum;
            }
        }",
    ),
];
const CARGO: Files = &[
    ("p/src/main.rs", r#"fn main() { println!("{}", my_ways::of(std::env::args().nth(1).unwrap().parse().unwrap())) }
        use std::fmt::Write as Solution;"#),
    ("p/Cargo.toml", "[package]\nname = 'my-ways'\nversion = '0.1.0'\nedition = '2021'"),
    ("p/src/lib.rs", "#![feature(never_type)] mod search; pub fn of(n: usize) -> usize { search::ways(n, &[]) }"),
    (
        "p/src/search.rs",
        "pub fn ways(n: usize, q: &[usize]) -> usize {
            let is_free = |c: &usize| q.iter().enumerate().all(|(r, x)| ![0, q.len() - r].contains(&x.abs_diff(*c)));
            if q.len() == n { 1 } else { (0..n).filter(is_free).map(|c| ways(n, &[q, &[c]].concat())).sum() }
        }",
    ),
];
const GO: Files = &[
    (
        "p/cmd/count/main.go",
        "package main\nimport (\n\"fmt\"\n\"example.org/p/search\"\n)\nfunc main() { fmt.Println(search.Ways(1<<size()-1, 0, 0, 0)) }",
    ),
    ("p/search/start.go", "package search\nfunc init() { one = 1 }"),
    ("p/go.mod", "module example.org/p\ngo 1.18"),
    (
        "p/cmd/count/size.go",
        "package main\nimport (\n\"os\"\n\"strconv\"\n)\nfunc size() int { n, _ := strconv.Atoi(os.Args[1]); return n }",
    ),
    (
        "p/search/ways.go",
        "package search\nvar one int\nfunc Ways(all, c, l, r int) (sum int) {
            if c == all { return one }
            for open := all &^ (c | l | r); open != 0; open &= open - 1 {
                bit := open & -open
                sum += Ways(all, c|bit, (l|bit)<<1, (r|bit)>>1)
            }
            return
        }",
    ),
];
const PYTHON: Files = &[
    (
        "p/queens/cli.py",
        "import sys\nfrom .search import solutions\nfrom queens.show import show\nshow(solutions(int(sys.argv[1])))",
    ),
    ("p/queens/__init__.py", ""),
    ("p/queens/search.py", SOLUTIONS_PY),
    ("p/queens/show.py", "def show(boards): print(len(list(boards)))"),
    ("p/tests/test_search.py", "import pytest\nprint(1)"),
];
const PYTHON_2: Files = &[
    ("p/main.py", "import search\nprint search.total(int(raw_input()))"),
    ("p/search.py", "import boards\ndef total(n): return len(filter(None, boards.solutions(n))) * 2 / 2"),
    ("p/boards.py", SOLUTIONS_PY),
];
const WAYS_JS: &str = "export let found = 0;
export function walk(n, q) {
  if (q.length === n) found++;
  for (let c = 0; c < n; c++) if (q.every((x, r) => x !== c && Math.abs(x - c) !== q.length - r)) walk(n, [...q, c]);
}";
/// The main file reads a variable after the module has changed it.
const MODULES: Files = &[
    (
        "p/main.mjs",
        "import { found, walk } from './lib/walk';\nwalk(Number(process.argv[2]), []);\nconsole.log(found);",
    ),
    ("p/lib/walk.mjs", WAYS_JS),
];
const TYPESCRIPT: Files = &[
    (
        "p/main.ts",
        "import { Size, found, walk } from './walk';\nconst n: Size = +process.argv[2];\nwalk(n, []);\nconsole.log(found);",
    ),
    ("p/walk.ts", "export type Size = number;\nexport * from './plain.mjs';"),
    ("p/plain.mjs", WAYS_JS),
];

#[rstest]
#[case::c("gcc", C)]
#[ignore = "slow: javac takes seconds"]
#[case::java("javac", JAVA)]
#[ignore = "slow: javac takes seconds"]
#[case::java_with_a_stray_package("javac", STRAY_PACKAGE)]
#[case::cargo("cargo", CARGO)]
#[case::go("go", GO)]
#[case::python("python3", PYTHON)]
#[case::python_2("python3", PYTHON_2)]
#[case::modules("node", MODULES)]
#[ignore = "slow: tsc takes seconds"]
#[case::typescript("tsc", TYPESCRIPT)]
fn a_project_is_built_whole_from_its_folder_or_its_main_file(#[case] tool: &str, #[case] files: Files) {
    if has(tool) {
        let work = UserFolder::with(files);
        work.run("count 7 p").prints("40\n");
        work.run(&format!("count 7 {}", files[0].0)).prints("40\n");
        assert_eq!(
            walkdir::WalkDir::new(&work.0).into_iter().flatten().filter(|it| it.path().is_file()).count(),
            files.len()
        );
    }
}

#[test]
#[ignore = "slow: it builds C and Java several times"]
fn a_copy_that_was_left_behind_is_not_built_in_place_of_the_real_file() {
    if has("gcc") {
        let wrong = WAYS_C.replace("c == all", "(c == all) * FACTOR");
        let work = UserFolder::with(&[
            ("p/main.c", MAIN_C),
            ("p/old.c", WAYS_C),
            ("p/search.c", &wrong),
            ("p/ways.h", WAYS_H),
        ]);
        work.run("verify 4 p").says(3, &["several of its files define `ways`: old.c, search.c"]);
        work.write("p/Makefile", "a: main.o search.o\nCFLAGS = -DFACTOR=3\n");
        work.run("verify 4 p/main.c").says(1, &["it counted 6, not 2"]);
    }
    if has("javac") {
        let work = UserFolder::with(JAVA);
        let (path, text) = JAVA[1];
        work.write(&path.replace(".java", " - Copy.java"), text.replace("? 1", "? 2"));
        work.write("p/src/main/java/demo/brute/Ways.java", "package demo.brute; public class Ways {}");
        work.run("count 7 p").prints("40\n");
    }
}

#[test]
fn sanitizers_name_the_line_in_another_file() {
    if has("gcc") {
        let faulty =
            WAYS_C.replace("long sum = c == all;", "static int seen[4]; seen[all]++; long sum = c == all;");
        let work = UserFolder::with(&[("p/main.c", MAIN_C), ("p/ways.c", &faulty), ("p/ways.h", WAYS_H)]);
        work.run("verify 4 p").says(1, &["p/ways.c:3: an index is outside its array"]);
    }
}

#[rstest]
#[case::header(
    "gcc",
    "a.c",
    "#include \"board.h\"\nint main() {}",
    1,
    "board.h, which is not among its files"
)]
#[case::library("gcc", "a.c", "#include <no/such.h>\nint main() {}", 2, "missing toolchain")]
#[ignore = "slow: javac takes seconds"]
#[case::package(
    "javac",
    "A.java",
    "package demo; import demo.search.B; class A {}",
    1,
    "demo.search, which is not among"
)]
#[case::module("rustc", "a.rs", "mod board; fn main() {}", 1, "`board`, which is not among")]
#[case::file("node", "a.js", "console.log(require('./board'))", 1, "Cannot find module './board'")]
fn a_file_of_its_own_that_is_left_out_is_no_missing_toolchain(
    #[case] tool: &str,
    #[case] name: &str,
    #[case] code: &str,
    #[case] status: i32,
    #[case] said: &str,
) {
    if has(tool) {
        UserFolder::with(&[(name, code)]).run(&format!("verify 4 {name}")).says(status, &[said]);
    }
}

#[test]
fn several_programs_are_listed_and_one_can_be_named() {
    let work = UserFolder::with(&[("p/a.py", TOTAL_PY), ("p/old/b.py", "print(3)"), ("none/notes.txt", "")]);
    work.run("verify p").says(2, &["2 programs: a.py, old/b.py", "--main a.py"]);
    work.run("verify p --main c.py").says(2, &["has no file c.py"]);
    work.run("verify none").says(2, &["no program, only notes.txt"]);
    if has("python3") {
        work.run("count 6 p --main a.py").prints("4\n");
    }
}

#[rstest]
#[case::a_window("import pygame.absent\npygame.run()", "p", 0, "main.py was not checked")]
#[case::a_module_left_out("import left_out\nleft_out.run()", "p", 2, "missing toolchain")]
#[case::a_constant(
    "input()\nprint('Solutions: 1')",
    "p",
    3,
    "its main file gives what looks like a wrong answer"
)]
#[ignore = "slow: two files are tried in every way"]
#[case::named_alone("print('Hello')", "p/main.py", 1, "unreadable output")]
#[ignore = "slow: two files are tried in every way"]
#[case::a_wrong_main("print(len(list(solutions(int(input())))) + 1)", "p", 1, "wrong answer")]
#[ignore = "slow: two files are tried in every way"]
#[case::a_wrong_function("def solve(n): return len(list(solutions(n))) + 1", "p", 1, "wrong answer")]
#[ignore = "slow: two files are tried in every way"]
#[case::a_fixed_size("N = 6\nprint('Solutions:', len(list(solutions(N))))", "p", 0, "lists all, n = 4..6")]
#[ignore = "slow: two files are tried in every way"]
#[case::wrong_at_that(
    "N = 6\nprint('Solutions:', len(list(solutions(N))) + 1)",
    "p",
    1,
    "wrong answer at n = 6"
)]
fn another_file_answers_only_if_the_main_file_does_not(
    #[case] main: &str,
    #[case] target: &str,
    #[case] status: i32,
    #[case] said: &str,
) {
    if has("python3") {
        let main = format!("from search import solutions\n{main}");
        let work = UserFolder::with(&[("p/search.py", SOLUTIONS_PY), ("p/main.py", &main)]);
        work.run(&format!("verify 4..6 {target}")).says(status, &[said]);
    }
}

#[test]
fn a_table_of_answers_is_found_in_another_file() {
    if has("python3") {
        let work = UserFolder::with(&[
            ("p/main.py", "from known import COUNTS\nprint(COUNTS[int(input())])"),
            ("p/known.py", "COUNTS = [1, 1, 0, 0, 2, 10, 4, 40, 92]"),
        ]);
        work.run("verify 4..8 p").says(3, &["looks its answers up"]);
    }
}

#[test]
fn a_program_finds_the_data_of_its_project() {
    if has("python3") {
        let main = format!(
            "{TOTAL_PY}\nSCALE = int(open('scale.cfg').read())\nprint(SCALE * totalNQueens(int(input())))"
        );
        UserFolder::with(&[("p/a.py", &main), ("p/scale.cfg", "1")])
            .run("count 6 p --takes stdin")
            .prints("4\n");
    }
}

fn notebook(cells: &[&str]) -> String {
    let code = cells.iter().map(|code| serde_json::json!({ "cell_type": "code", "source": [code] }));
    let title = serde_json::json!({ "cell_type": "markdown", "source": "# Queens" });
    serde_json::json!({ "cells": Vec::from_iter([title].into_iter().chain(code)), "nbformat": 4 }).to_string()
}

#[test]
fn a_notebook_is_its_code_cells_and_an_error_names_one() {
    if !has("python3") {
        return;
    }
    let module = format!("%%writefile search.py\n{TOTAL_PY}");
    let work = UserFolder::with(&[
        (
            "a.ipynb",
            &notebook(&[
                "%matplotlib inline\n!pip install x",
                &module,
                "%%time\nfrom search import totalNQueens",
            ]),
        ),
        ("b.ipynb", &notebook(&["x = 1\n", "%%time\nprint(x)\nprint(x / 0)"])),
        ("c.ipynb", &notebook(&["x = 1", "y = 2\ndef f(:"])),
        ("d.ipynb", "{\"worksheets\": []}"),
    ]);
    work.write("e.ipynb", notebook(&[&module, "!python search.py"]));
    work.run("count 6 a.ipynb").prints("4\n");
    work.run("count 6 e.ipynb").prints("4\n");
    work.run("verify b.ipynb").says(1, &["crash", "\"b.ipynb\", cell 3, line 3"]);
    work.run("verify c.ipynb").says(1, &["compile error", "\"c.ipynb\", cell 3, line 2"]);
    work.run("verify d.ipynb").says(1, &["no notebook of version 4"]);
}

#[cfg(unix)]
#[test]
fn a_script_or_an_executable_is_run_and_another_language_is_explained() {
    let script = "#!/usr/bin/env sh\r\nread n\r\ncase $n in 4) echo 2;; 5) echo 10;; 6) echo 4;; esac\r\n";
    let work = UserFolder::with(&[
        ("count", script),
        ("my queens.rb", ""),
        ("main.c", MAIN_C),
        ("ways.c", WAYS_C),
        ("ways.h", WAYS_H),
    ]);
    work.run("count 5 count").prints("10\n");
    work.run("verify 'my queens.rb'").says(2, &["is Ruby", "--exec 'ruby ", "{n}'"]);
    if has("gcc") {
        let built =
            std::process::Command::new("gcc").args(["main.c", "ways.c"]).current_dir(&work.0).status();
        assert!(built.unwrap().success());
        work.run("count 7 a.out").prints("40\n");
    }
}

#[test]
fn a_script_for_a_web_page_runs_without_a_browser() {
    if has("node") {
        let page =
            "window.addEventListener('load', () => {});\nconst out = document.getElementById('out');\n";
        let search = format!(
            "{page}{}\nconst total = (n) => (found = 0, walk(n, []), found);",
            WAYS_JS.replace("export ", "")
        );
        let work = UserFolder::with(&[("a.js", &search), ("b.js", page)]);
        work.run("verify 4..6 a.js").says(0, &["a script for a web page"]);
        work.run("verify b.js").says(1, &["a script for a web page", "Give it a function"]);
    }
}

#[test]
fn a_zip_is_unpacked_and_nothing_lands_outside_it() {
    let work = UserFolder::with(&[("broken.zip", "PK")]);
    let total = TOTAL_PY.as_bytes();
    work.write(
        "hw.zip",
        zipped(&[("hw\\a.py", total), ("__MACOSX/hw/._a.py", b"\0"), ("hw/venv/b.py", b"print(1)")]),
    );
    work.write("slip.zip", zipped(&[("a.py", total), ("../../../../../../../../slipped.py", b"")]));
    let names: Vec<String> = (0..10_001).map(|index| format!("{index}.txt")).collect();
    work.write("many.zip", zipped(&Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])))));
    // Both of its headers claim a size, which is first too large and then too small.
    let honest = zipped(&[("a.py", &[b'#'; 0x4321])]);
    for (name, size) in [("large.zip", 300_u32 << 20), ("lying.zip", 5)] {
        let mut bytes = honest.clone();
        let places: Vec<usize> =
            (0..bytes.len()).filter(|&at| bytes[at..].starts_with(&[0x21, 0x43, 0, 0])).collect();
        places.iter().for_each(|&at| bytes[at..at + 4].copy_from_slice(&size.to_le_bytes()));
        work.write(name, bytes);
    }
    for (name, said) in
        [("slip", "outside"), ("many", "10000 files"), ("large", "256.0 MiB"), ("lying", ""), ("broken", "")]
    {
        work.run(&format!("verify {name}.zip")).says(2, &["cannot be read", said]);
    }
    if has("python3") {
        work.run("count 6 hw.zip").prints("4\n");
    }
}
