//! `queens report`, with its page in a real browser.

use std::fs;

use crate::support::browser::Browser;
use crate::support::queens;
use predicates::str::contains;
use rstest::rstest;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Runs `queens report` in a new folder that holds the sample as `run.json`.
fn report(arguments: &str) -> (TempDir, assert_cmd::assert::Assert) {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/samples/bench-v1.json", folder.path().join("run.json")).unwrap();
    let run = queens(&format!("report {arguments}")).current_dir(&folder).assert();
    (folder, run)
}

/// What the page shows, and what is wrong with its layout.
const INSPECT: &str = r"
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const box = element => element.getBoundingClientRect();
    const light = colour => colour.match(/\d+/g).slice(0, 3).reduce((sum, part) => sum + +part, 0) > 382;
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
    const misplaced = svg => all('text', svg).filter((text, index, texts) =>
        box(text).left < box(svg).left || box(text).right > box(svg).right || box(text).bottom > box(svg).bottom ||
        texts.slice(0, index).some(other => overlap(box(text), box(other))));
    const markers = all('#run-1-time .marker').map(marker => marker.getAttribute('d').split(/m(.*)/)[1]);
    return {
        first: document.querySelector('.fault, h1').textContent,
        finding: document.querySelector('h1').textContent,
        charts: all('figure').map(figure => figure.id),
        markerShapes: new Set(markers).size,
        errorBars: all('#run-1-time .error').length,
        fetched: performance.getEntriesByType('resource').length,
        injected: all('img, main script').length,
        scrollsSideways: all('main *').some(element => !element.closest('.scroll') && box(element).right > box(document.body).right),
        misplaced: all('svg').flatMap(misplaced).map(text => text.textContent),
        legible: all('svg').every(svg => 13 * box(svg).width / svg.viewBox.baseVal.width >= 10),
        lightPage: light(getComputedStyle(document.body).backgroundColor),
        lightChart: light(getComputedStyle(document.querySelector('svg rect')).fill),
        lightText: light(getComputedStyle(document.querySelector('svg text')).fill),
    };";

fn expected(light: bool) -> serde_json::Value {
    json!({
        "first": "Failed, and not ranked: <img src=x onerror=alert(1)> & a very long name that goes on.py on n = 9: \
                  wrong answer: it found 351 solutions, and the published answer is 352 solutions",
        "finding": "On n = 8, join is 2.00× as fast on 2 threads as on 1 (efficiency 100%).",
        "charts": ["run-1-threads", "run-1-efficiency", "run-1-time", "run-1-work", "run-1-speedup", "run-1-memory"],
        "markerShapes": 2, "errorBars": 4, "fetched": 0, "injected": 0,
        "scrollsSideways": false, "misplaced": [], "legible": true,
        "lightPage": light, "lightChart": light, "lightText": !light,
    })
}

#[test]
fn the_page_reads_well_in_light_on_a_desktop() {
    let Some(browser) = Browser::find() else { return };
    let (folder, run) = report("run.json -o report.html");
    run.success();
    let page = browser.open(&folder.path().join("report.html"), INSPECT);
    assert_eq!((page.result, page.errors), (expected(true), vec![]));
    assert!(page.dom.contains("it found 351 solutions") && page.dom.contains("A made-up CPU"));
}

#[test]
fn the_page_reads_well_in_dark_on_a_phone() {
    let Some(browser) = Browser::find() else { return };
    let (folder, run) = report("run.json -o report.html");
    run.success();
    let page = browser.dark().with_size(375, 667).open(&folder.path().join("report.html"), INSPECT);
    assert_eq!((page.result, page.errors), (expected(false), vec![]));
}

#[test]
fn each_chart_is_an_image_that_stands_alone() {
    let Some(browser) = Browser::find() else { return };
    let (folder, run) = report("run.json --charts charts");
    run.success();
    let names = ["time", "work", "speedup", "memory", "threads", "efficiency"];
    let images =
        names.map(|name| format!("<img src='file://{}/charts/{name}.svg'>", folder.path().display()));
    let path = folder.path().join("slides.html");
    fs::write(&path, images.concat()).unwrap();
    let page = browser.open(&path, "return [...document.images].map(image => image.naturalWidth)");
    assert_eq!(page.result, json!([660, 660, 660, 660, 660, 660]));
}

/// A made-up run on n = 8 and 9. Each contender is a name, its threads, and its milliseconds at n = 8.
fn made_up(contenders: &[(&str, u32, f64)]) -> Value {
    let mut run: Value = serde_json::from_str(include_str!("samples/bench-v1.json")).unwrap();
    let mut plain = run["contenders"][0].clone();
    run["contenders"] = Value::from_iter(contenders.iter().map(|&(name, threads, _)| {
        (plain["strategy"], plain["threads"]) = (name.into(), threads.into());
        plain.clone()
    }));
    let cell = |problem: usize, contender: usize| {
        let seconds = contenders[contender].2 * [0.001, 0.005][problem];
        let samples = Value::from_iter(
            (0..12).map(|at| json!({"seconds": seconds * (1.0 + at as f64 / 500.0), "runs": 1})),
        );
        json!({"contender": contender, "problem": problem, "status": "ok", "count": "92", "samples": samples})
    };
    run["cells"] =
        (0..2).flat_map(|problem| (0..contenders.len()).map(move |at| cell(problem, at))).collect();
    run
}

/// The page on these runs, each with its path.
fn page_of(runs: &[(&str, Value)]) -> (TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    for (path, run) in runs {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, run.to_string()).unwrap();
    }
    let paths = runs.iter().map(|(path, _)| path);
    queens("report -o page.html --charts charts").args(paths).current_dir(&folder).assert().success();
    let page = folder.path().join("page.html");
    (folder, page)
}

#[test]
fn two_runs_open_with_what_changed_and_a_strategy_keeps_its_looks() {
    let before = made_up(&[("a", 1, 1.0), ("b", 1, 2.0), ("c", 1, 30.0)]);
    let after = made_up(&[("c", 1, 30.0), ("b", 1, 10.0), ("a", 1, 1.0)]);
    let (folder, page) = page_of(&[("old/run.json", before), ("new/run.json", after)]);
    assert!(
        ["1-time", "2-time", "2-change", "2-both"]
            .iter()
            .all(|name| folder.path().join(format!("charts/{name}.svg")).exists())
    );
    let Some(browser) = Browser::find() else { return };
    let script = r"
        const markers = [...document.querySelectorAll('.marker:has(title)')].filter(it => /\bb, n/.test(it.textContent));
        const both = document.querySelector('#run-2-both');
        return [
            document.querySelector('.kicker').textContent, document.querySelector('h1').textContent,
            both.getBoundingClientRect().top < innerHeight / 2, both.querySelectorAll('.marker:has(title)').length,
            markers.length, new Set(markers.map(it => getComputedStyle(it).color + it.getAttribute('d').split(/m(.*)/)[1])).size,
        ];";
    let expected = json!([
        "♛ What changed · new/run.json against the baseline, old/run.json",
        "On n = 9, b takes 5.00× as long as in old/run.json. It has regressed on 1 other problem too.",
        true,
        4,
        8,
        1,
    ]);
    assert_eq!(browser.with_size(1280, 720).open(&page, script).result, expected);
}

#[rstest]
#[case("/settings/workload", json!("list"), "the baseline is count, and that of this run is list")]
#[case("/contenders/0/strategy", json!("b"), "no strategy in common")]
#[case("/problems", json!([{"name": "4", "size": 4}, {"name": "5", "size": 5}]), "no problem in common")]
fn runs_that_cannot_be_compared_say_why(#[case] field: &str, #[case] value: Value, #[case] why: &str) {
    let (before, mut after) = (made_up(&[("a", 1, 1.0)]), made_up(&[("a", 1, 1.0)]));
    *after.pointer_mut(field).unwrap() = value;
    let page = fs::read_to_string(page_of(&[("a.json", before), ("b.json", after)]).1).unwrap();
    assert!(page.contains("b.json cannot be compared with a.json.</h1>") && page.contains(why), "{page}");
}

#[test]
fn a_slowdown_that_the_machine_may_explain_is_still_called_one() {
    let (before, mut after) = (made_up(&[("a", 1, 1.0)]), made_up(&[("a", 1, 5.0)]));
    after["pace"] = json!([6e-6, 6e-6]);
    let page = fs::read_to_string(page_of(&[("a.json", before), ("b.json", after)]).1).unwrap();
    assert!(page.contains("5.00× as long as in a.json, but that is within the machine"), "{page}");
    assert!(
        page.contains("slower, but within the machine") && !page.contains(">no clear difference"),
        "{page}"
    );
}

#[test]
fn a_saved_program_that_is_wrong_at_one_size_is_in_no_chart() {
    let (folder, run) = report("run.json --charts charts");
    run.success();
    for chart in fs::read_dir(folder.path().join("charts")).unwrap() {
        assert!(!fs::read_to_string(chart.unwrap().path()).unwrap().contains("onerror"));
    }
}

#[test]
fn a_file_that_is_given_twice_gets_two_labels() {
    let (folder, run) = report("run.json ./run.json -o report.html");
    run.success();
    let page = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(page.contains("Against run.json (1), 0 of 4 times regressed") && page.contains("run.json (2)"));
}

#[test]
fn the_headline_says_who_wins_elsewhere() {
    let mut run = made_up(&[("a", 1, 1.0), ("b", 1, 3.0)]);
    run["cells"][0]["samples"] = run["cells"][3]["samples"].clone();
    let page = fs::read_to_string(page_of(&[("run.json", run)]).1).unwrap();
    assert!(
        page.contains(">a counts the solutions of n = 9") && page.contains("But b is the fastest on n = 8.")
    );
}

#[test]
fn speed_up_and_efficiency_are_drawn_from_the_fewest_threads_beside_the_ideal() {
    let mut run = made_up(&[("a", 8, 3.0), ("a", 2, 6.0), ("a", 4, 4.0), ("b", 1, 9.0)]);
    run["machine"]["cores"] = 4.into();
    let (folder, page) = page_of(&[("run.json", run)]);
    let page = fs::read_to_string(page).unwrap();
    for said in [
        "On n = 9, a is 1.50× as fast on 4 threads as on 2, the fewest that were timed (efficiency 75%), and \
         2.00× on 8 (efficiency 50%).</h1>",
        "The machine has only 4 cores",
        "a (8 threads) counts the solutions of n = 9 in 15.2 ms, 3.00× as fast as b.",
    ] {
        assert!(page.contains(said), "{said} in {page}");
    }
    for (chart, point) in [("threads", "a (8 threads): 2.00×"), ("efficiency", "a (8 threads): 50%")] {
        let svg = fs::read_to_string(folder.path().join(format!("charts/{chart}.svg"))).unwrap();
        assert!(
            [point, "ideal, from 2 threads", r#"class="band""#].iter().all(|it| svg.contains(it)),
            "{svg}"
        );
    }
}

#[test]
fn a_class_is_ranked_by_the_largest_size_and_then_by_time() {
    let mut run = made_up(&[
        ("naive", 1, 0.1),
        ("stalls", 1, 0.5),
        ("slow", 1, 9.0),
        ("<b>close", 1, 2.001),
        ("threaded", 1, 3.0),
        ("threaded", 2, 2.0),
        ("racy", 1, 1.0),
        ("racy", 2, 0.5),
    ]);
    run["settings"]["is_class"] = true.into();
    (1..8).for_each(|program| run["contenders"][program]["outside"] = true.into());
    run["cells"][8 + 1]["status"] = "timeout".into();
    run["cells"][8 + 7]["status"] = "wrong".into();
    run["cells"][8 + 7]["detail"] = "wrong answer: it counted 351, not 352".into();
    let (_folder, page) = page_of(&[("run.json", run)]);
    let Some(browser) = Browser::find() else { return };
    let mut tab = browser.with_size(375, 667).tab(&page);
    let seen = tab.run(INSPECT);
    assert_eq!(
        seen["first"],
        "Of 5 submissions, 4 are ranked. threaded (2 threads) is first, with no clear difference from rank 2."
    );
    assert_eq!((&seen["misplaced"], &seen["scrollsSideways"]), (&json!([]), &json!(false)));
    let script = "return [...document.querySelectorAll('.whole[open] tbody tr')]
        .map(row => [...row.cells].map(cell => cell.textContent).join('|'));";
    let expected = json!([
        "1|threaded (2 threads)|9|10.1 ms|1.00×|",
        "2|<b>close|9|10.1 ms|1.00×|no clear difference from rank 1",
        "3|slow|9|45.5 ms|4.50×|",
        "4|stalls|8|506 µs||on n = 9, timeout (10 s)",
        "racy|racy (2 threads) on n = 9, wrong answer: it counted 351, not 352",
    ]);
    assert_eq!(tab.run(script), expected);
}

#[test]
fn many_lines_are_labelled_at_their_ends_and_long_titles_are_whole() {
    let Some(browser) = Browser::find() else { return };
    let names = Vec::from_iter((0..20).map(|number| format!("A FOLDER/WITH MANY WIDE WORDS/{number}.py")));
    let mut contenders = Vec::from_iter(names.iter().map(|name| (name.as_str(), 1, 2.0)));
    contenders.extend([("join", 1, 1.0), ("join", 2, 0.6)]);
    let mut run = made_up(&contenders);
    run["problems"][1]["name"] =
        "WWWWWWWW/MMMMMMMM/a/very/long/path/to/the/instances/of/the/year/hard.param".into();
    let (_folder, page) = page_of(&[("run.json", run)]);
    let mut tab = browser.with_size(375, 667).tab(&page);
    let seen = tab.run(INSPECT);
    assert_eq!((&seen["misplaced"], &seen["scrollsSideways"]), (&json!([]), &json!(false)));
    let script = "
        const all = selector => [...document.querySelectorAll(selector)];
        const lines = all('#run-1-time .line').slice(-2).map(line => getComputedStyle(line));
        return [all('#run-1-time .leader').length, new Set(all('#run-1-time .name').map(it => it.textContent)).size,
                lines[0].color === lines[1].color, lines.map(line => line.strokeDasharray === 'none'),
                all('#run-1-speedup .heading').map(it => it.textContent).join('').endsWith('hard.param')];";
    assert_eq!(tab.run(script), json!([22, 22, true, [true, false], true]));
}

#[test]
fn on_a_phone_a_table_keeps_its_header_and_its_first_columns_in_view() {
    let Some(browser) = Browser::find() else { return };
    let names = Vec::from_iter((0..30).map(|number| format!("a rather long name, number {number}")));
    let (_folder, page) =
        page_of(&[("run.json", made_up(&Vec::from_iter(names.iter().map(|name| (&**name, 1, 2.0)))))]);
    let script = "
        const frame = document.querySelector('.scroll');
        frame.parentElement.open = true;
        frame.scrollIntoView();
        frame.scrollTo(9999, 9999);
        const shows = cell => {
            const { x, y, width, height } = cell.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) === cell;
        };
        const [header, last] = [frame.querySelector('tr').cells, frame.querySelector('tbody').lastElementChild.cells];
        return [frame.scrollLeft > 100, frame.scrollTop > 100, [header[0], header[1], last[0], last[1], last[2]].map(shows),
                shows(header[header.length - 1])];";
    let expected = json!([true, true, [true, true, true, true, false], true]);
    assert_eq!(browser.with_size(375, 667).open(&page, script).result, expected);
}

#[test]
fn a_page_replaces_an_earlier_page_but_no_other_file() {
    let (folder, run) = report("run.json -o run.json");
    run.code(2).stderr(contains("another kind of file"));
    for _ in 0..2 {
        queens("report run.json -o report.html --charts .").current_dir(&folder).assert().success();
    }
}

#[test]
fn charts_of_nothing_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    queens("bench 24 -s naive --timeout 10ms --save run.json").current_dir(&folder).assert().success();
    let run = queens("report run.json --charts charts").current_dir(&folder).assert();
    run.code(2).stderr(contains("nothing to chart"));
}

#[test]
fn seeds_and_sweeps_that_were_saved_are_charted() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    queens("report tests/samples/bench-seeds-v1.json -o").arg(&page).assert().success();
    let Some(browser) = Browser::find() else { return };
    let seen = browser.with_size(375, 667).open(&page, INSPECT).result;
    assert_eq!(
        seen["charts"],
        json!(["run-1-solvable", "run-1-sweep-work", "run-1-sweep-time", "run-1-solved"])
    );
    assert_eq!((&seen["misplaced"], &seen["scrollsSideways"]), (&json!([]), &json!(false)));
    assert!(
        seen["finding"]
            .as_str()
            .unwrap()
            .starts_with("The solvable share of completion (n = 8) goes from 100%")
    );
}
