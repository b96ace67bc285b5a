//! A whole class: a row for each student, marks at each size, and feedback.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{TOTAL_PY, UserFolder, zipped};
use crate::support::has;

/// It is wrong at n = 5 alone.
fn wrong_at_5() -> String {
    TOTAL_PY.replace("return ways([])", "return ways([]) + (n == 5)")
}

/// The verdict of each student.
fn verdicts(work: &UserFolder, arguments: &str) -> BTreeMap<String, String> {
    let run = work.run(&format!("verify 4 {arguments} --format json"));
    let json: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    json["solvers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| (text(&row["name"]), text(&row["verdict"])))
        .collect()
}

#[test]
fn each_student_has_one_row_in_a_folder_or_in_a_zip_of_it() {
    if !has("python3") {
        return;
    }
    let (total, zip) = (TOTAL_PY.as_bytes(), zipped(&[("hw/a.py", TOTAL_PY.as_bytes())]));
    let other = zipped(&[("hw/a.py", wrong_at_5().as_bytes())]);
    let bo = zipped(&[("main.py", b"from search import totalNQueens"), ("search.py", total)]);
    let files: &[(&str, &[u8])] = &[
        ("export/amy.py", total),
        ("export/amy.pdf", b"%PDF"),
        ("export/bo/main.py", b"from search import totalNQueens"),
        ("export/bo/search.py", total),
        ("export/cy.zip", &zip),
        ("export/dee_501_7001_main-1.py", b"from search import totalNQueens"),
        ("export/dee_501_7002_search.py", total),
        ("export/Eli Ng, Jr_88_assignsubmission_file/hw3.zip", &zip),
        ("export/Fay Wu_89_assignsubmission_file_report.pdf", b"%PDF"),
        ("export/flo_90_7003_v1.zip", &other),
        ("export/flo_90_7004_v2.zip", &zip),
        ("export/bo.zip", &bo),
        ("export/gus.rb", b""),
        ("export/hal.zip", b"not a zip"),
        ("export/ida/a.py", total),
        ("export/ida/b.py", &[total, b"#"].concat()),
        ("export/jo.py", b"from amy import totalNQueens"),
        ("export/.DS_Store", b""),
    ];
    let work = UserFolder::with(&[]);
    files.iter().for_each(|(name, bytes)| work.write(name, bytes));
    work.write("export.zip", zipped(files));
    let expected = "Eli Ng, Jr: pass, Fay Wu: no_program, amy.py: pass, bo: pass, cy.zip: pass, dee: pass, \
                    flo: not_checked, gus.rb: not_checked, hal.zip: no_program, ida: not_checked, jo.py: crash";
    for class in ["export", "export.zip"] {
        let rows = verdicts(&work, &format!("--source-dir {class}"));
        assert_eq!(
            Vec::from_iter(rows.iter().map(|(name, it)| format!("{name}: {it}"))).join(", "),
            expected
        );
    }
    work.run("verify 4 --source-dir export -s 'Fay Wu'").says(1, &["no program, only report.pdf"]);
    work.run("verify 4 --source-dir export -s 'Eli Ng, Jr'").says(0, &["1 passed"]);
    work.run("count 6 --source-dir export -s ida --main b.py").prints("4\n");
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_no_utf_8_stay_apart() {
    use std::os::unix::ffi::OsStrExt;

    let work = UserFolder::with(&[]);
    for name in [b"M\xf6ller.pdf", b"M\xfcller.pdf"] {
        std::fs::write(work.0.path().join(std::ffi::OsStr::from_bytes(name)), "").unwrap();
    }
    assert_eq!(
        Vec::from_iter(verdicts(&work, "--source-dir .").keys()),
        [r"M\xf6ller.pdf", r"M\xfcller.pdf"]
    );
}

#[test]
fn the_lecturers_files_go_to_everyone_and_earn_nobody_a_pass() {
    if has("python3") {
        let work = UserFolder::with(&[
            ("class/given.py", TOTAL_PY),
            ("class/amy.py", "import given\ndef solve(n): return given.totalNQueens(n)"),
            ("class/bo/a.py", "import given\ndef solve(n): return given.totalNQueens(n)"),
            ("class/bo/given.py", "1 / 0"),
            ("class/cy.py", "import given\nprint('To do')"),
            ("class/dee.pdf", ""),
        ]);
        let rows = verdicts(&work, "--source-dir class --with class/given.py");
        assert_eq!(Vec::from_iter(rows.values()), ["pass", "pass", "unreadable_output", "no_program"]);
    }
}

#[test]
fn the_result_at_each_size_is_data() {
    if !has("python3") {
        return;
    }
    let hangs = TOTAL_PY.replace("return ways([])", "while n == 5: pass\n    return ways([])");
    let work = UserFolder::with(&[("c/a<b.py", &wrong_at_5()), ("c/b.py", "def"), ("c/c.py", &hangs)]);
    let run =
        |format: &str| work.run(&format!("verify 4..6 --source-dir c --timeout 1s --format {format}")).stdout;
    let csv = run("csv");
    for ending in [
        "sizes_passed,n4,n5,n6",
        "2,pass,wrong answer,pass",
        "0,compile error,compile error,compile error",
        "1,pass,timeout,skipped",
    ] {
        assert!(csv.lines().any(|line| line.ends_with(ending)), "{csv}");
    }
    let json: Value = serde_json::from_str(&run("json -s 'a<b.py'")).unwrap();
    let at_5 = serde_json::json!({ "n": 5, "verdict": "wrong_answer", "message": "it counted 11, not 10" });
    assert_eq!(json["solvers"][0]["sizes"][1], at_5);

    work.write("marks.xml", run("junit -s 'a<b.py,b.py'"));
    let script = "import xml.etree.ElementTree as x
for suite in x.parse('marks.xml').getroot(): print(suite.get('name'), suite.get('failures'), [len(case) for case in suite])";
    let parsed =
        std::process::Command::new("python3").args(["-c", script]).current_dir(&work.0).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&parsed.stdout), "a<b.py 1 [0, 1, 0]\nb.py 3 [1, 1, 1]\n");
}

#[test]
fn feedback_is_about_one_student_and_its_command_works_at_home() {
    if !has("python3") {
        return;
    }
    let wrong = "def solveNQueens(n): return [['.' * c + 'Q' + '.' * (n - c - 1) for c in range(n)]]";
    let work = UserFolder::with(&[
        ("export/amy_1_100_mine.py", wrong),
        ("export/zed.py", "raise Exception('<script>')"),
        ("queens.py", TOTAL_PY),
        ("mine.py", wrong),
    ]);
    // The second time, the pages are replaced, and their folder is no student.
    for _ in 0..2 {
        work.run("verify 4 --source-dir export --feedback export/sheets --threads 1")
            .says(1, &["2 did not pass"]);
    }
    let (amy, zed) = (work.read("export/sheets/amy.html"), work.read("export/sheets/zed.py.html"));
    assert!(amy.contains("wrong answer at n = 4") && amy.matches("translate(").count() == 4, "{amy}");
    assert!(amy.contains(r#"viewBox="0 0 4 4""#) && amy.contains("M0 0h1v1h-1zM1 1h1v1h-1z"), "{amy}");
    assert!(amy.contains("<code>queens verify 4 --source mine.py --threads 1</code>"), "{amy}");
    work.run("verify 4 --source mine.py").says(1, &["wrong answer at n = 4"]);
    assert!(
        !amy.contains("zed") && !amy.contains("export") && !zed.contains("amy") && !zed.contains("<script>")
    );

    work.write("export/sheets/amy.html", "my notes");
    work.run("verify 4 --source-dir export --feedback export/sheets").says(2, &["cannot write"]);
    assert_eq!(work.read("export/sheets/amy.html"), "my notes");
}

#[cfg(unix)]
#[test]
fn a_finished_row_does_not_wait_for_a_slow_one_and_an_interrupt_loses_none() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    if !has("python3") {
        return;
    }
    let hangs = "import time\ndef totalNQueens(n): time.sleep(999)";
    // With one core, students are taken in order.
    let is_parallel = std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    let slow = if is_parallel { "c/a.py" } else { "c/c.py" };
    let work = UserFolder::with(&[(slow, hangs), ("c/b.py", TOTAL_PY)]);
    let start = |format: &str| {
        let arguments = "verify 4 --source-dir c --timeout 900s --feedback sheets --format".split(' ');
        let mut command = Command::new(crate::support::QUEENS);
        command.args(arguments).arg(format).envs(crate::support::quick_starts()).current_dir(&work.0);
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    };
    let mut child = start("csv");
    let row = BufReader::new(child.stdout.take().unwrap()).lines().nth(1).unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(row.starts_with("b.py,pass,"), "{row}");

    let page = work.0.path().join("sheets/b.py.html");
    let _ = std::fs::remove_file(&page);
    let child = start("json");
    while !page.exists() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &json["solvers"][0]["name"]), (Some(130), &"b.py".into()));
    assert_eq!((&json["passed"], &json["interrupted"]), (&false.into(), &true.into()));
}
