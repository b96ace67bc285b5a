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
    const all = (selector, root = document) => [...root.querySelectorAll(selector)].filter(it => it.checkVisibility());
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
        const markers = [...document.querySelectorAll('.marker:has(title)')].filter(it => it.checkVisibility() && /\bb, n/.test(it.textContent));
        const both = document.querySelector('#run-2-both');
        return [
            document.querySelector('.kicker').textContent, document.querySelector('h1').textContent,
            both.getBoundingClientRect().top < innerHeight / 2, both.querySelectorAll('.marker:has(title)').length,
            markers.length, new Set(markers.map(it => it.classList[1] + it.getAttribute('d').split(/m(.*)/)[1])).size,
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
        "more threads than the 4 cores, so expect no gain",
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
    let script = "return [...document.querySelectorAll('.whole tbody tr')]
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
        const all = selector => [...document.querySelectorAll(selector)].filter(it => it.checkVisibility());
        const lines = all('#run-1-time .leader + .line').slice(-2).map(line => getComputedStyle(line));
        return [all('#run-1-time .leader').length, new Set(all('#run-1-time .name').map(it => it.textContent)).size,
                lines[0].stroke === lines[1].stroke, lines.map(line => line.strokeDasharray === 'none'),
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
fn a_renderer_that_is_no_browser_draws_each_chart_in_colour_on_white() {
    if !crate::support::has("rsvg-convert") {
        return;
    }
    let (folder, run) = report("run.json --charts charts");
    run.success();
    for chart in fs::read_dir(folder.path().join("charts")).unwrap().map(|entry| entry.unwrap().path()) {
        let svg = fs::read_to_string(&chart).unwrap();
        assert!(
            ["<style", "var(", "currentColor", "%\""].iter().all(|css| !svg.replace("%<", "").contains(css)),
            "{svg}"
        );
        assert!(svg.contains("Job: count the solutions") && svg.contains("A made-up CPU"), "{svg}");
        assert!(svg.contains("95%") || !svg.contains(r#"class="error"#) && !svg.contains("whisker"), "{svg}");
        // It writes out what it would paint, with every colour worked out.
        let painted =
            std::process::Command::new("rsvg-convert").args(["-f", "svg"]).arg(&chart).output().unwrap();
        let painted = String::from_utf8(painted.stdout).unwrap().replace(' ', "");
        let colours =
            Vec::from_iter(painted.split("rgb(").skip(1).map(|rest| rest.split(')').next().unwrap()));
        assert_eq!(colours[0], "100%,100%,100%", "{chart:?}");
        let is_vivid = |colour: &&str| colour.starts_with("0%,44.7") || colour.starts_with("83.5");
        assert!(!colours.contains(&"0%,0%,0%") && colours.iter().any(is_vivid), "{chart:?}: {colours:?}");
    }
}

#[test]
fn a_printed_page_is_light_and_has_its_tables_whole() {
    let Some(browser) = Browser::find() else { return };
    let names = Vec::from_iter((0..30).map(|number| format!("a/folder/with_a_rather_long_name_{number}.py")));
    let mut run = made_up(&Vec::from_iter(names.iter().map(|name| (&**name, 1, 2.0))));
    run["cells"][59]["status"] = "skipped".into();
    run["cells"][59]["detail"] = "it ran out of time on a smaller board, and so was not tried here".into();
    let (_folder, page) = page_of(&[("run.json", run)]);
    let mut tab = browser.tab(&page);
    tab.print(700);
    let script = "
        const cells = [...document.querySelectorAll('td, .notes li')];
        const isWhole = it => it.checkVisibility() && it.getBoundingClientRect().right <= innerWidth;
        return [document.querySelectorAll('tbody tr').length, cells.every(isWhole),
                [...document.querySelectorAll('.scroll')].every(it => it.scrollHeight <= it.clientHeight + 1),
                getComputedStyle(document.querySelector('svg rect')).fill, getComputedStyle(document.body).color];";
    assert_eq!(tab.run(script), json!([60, true, true, "rgb(255, 255, 255)", "rgb(28, 33, 40)"]));
}

#[test]
fn on_a_phone_a_row_that_timed_out_says_so_without_scrolling() {
    let Some(browser) = Browser::find() else { return };
    let mut run = made_up(&[("quick", 1, 1.0), ("a rather slow one", 1, 2.0)]);
    run["cells"][3]["status"] = "timeout".into();
    let (_folder, page) = page_of(&[("run.json", run)]);
    let script = "return [...document.querySelectorAll('.alert')].map(it => {
        it.scrollIntoView();
        const { x, y, width, height } = it.getBoundingClientRect();
        return [it.parentElement.textContent, document.elementFromPoint(x + width - 2, y + height / 2) === it];
    });";
    assert_eq!(
        browser.with_size(320, 568).open(&page, script).result,
        json!([["a rather slow one timeout", true]])
    );
}

#[test]
fn many_curves_get_the_width_of_the_page_and_one_can_be_picked_out() {
    let Some(browser) = Browser::find() else { return };
    let names = ["a name of some length", "b"];
    let all =
        names.iter().flat_map(|&name| (1..=7).map(move |threads| (name, threads, 9.0 / f64::from(threads))));
    let (_folder, page) = page_of(&[("run.json", made_up(&Vec::from_iter(all)))]);
    let script = "
        const all = selector => [...document.querySelectorAll('#run-1-time ' + selector)].filter(it => it.checkVisibility());
        const looks = all('.leader + .line').map(it => getComputedStyle(it)).map(it => it.stroke + it.strokeDasharray);
        all('.series')[3].focus();
        return [all('svg')[0].getBoundingClientRect().width > 1000, new Set(looks).size,
                all('.name').some(it => it.textContent.includes('…')),
                all('.series').filter(it => getComputedStyle(it).opacity === '1').map(it => it.ariaLabel)];";
    let picked = "a name of some length (4 threads)";
    assert_eq!(browser.with_size(1280, 720).open(&page, script).result, json!([true, 14, false, [picked]]));
}

/// A made-up run of one strategy on a set, with these milliseconds. Zero is a timeout.
fn set_with(times: &[f64]) -> Value {
    let mut run = made_up(&[("a", 1, 1.0)]);
    let problem = |at: usize| json!({"name": format!("i{at}"), "size": 9, "given_as_size": false, "constraints": format!("{at}"), "check": "manifest"});
    let cell = |(at, &time): (usize, &f64)| {
        let (status, samples) = if time > 0.0 {
            ("ok", json!([{"seconds": time / 1e3, "runs": 1}]))
        } else {
            ("timeout", json!([]))
        };
        json!({"contender": 0, "problem": at, "status": status, "count": "1", "samples": samples})
    };
    run["problems"] = (0..times.len()).map(problem).collect();
    run["cells"] = times.iter().enumerate().map(cell).collect();
    run
}

#[rstest]
#[case([0.97, 0.97, 5.93, 0.9, 1.05, 0.95, 1.02], "a takes 0.97× as long as in a.json (the median of 7 instances, 95% interval 0.90–5.93), which is no clear", "0.97×, 7 instances")]
#[case([3.0, 3.1, 2.9, 3.0, 3.2, 2.8, 3.0], "a takes 3.00× as long as in a.json (the median of 7 instances, 95% interval 2.80–3.20).<", "3.00×, 7 instances")]
#[case([1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0], "a no longer answers 1 instance, and takes 1.00×", "1.00×, 6 instances")]
fn the_change_of_a_set_is_that_of_the_whole_set(
    #[case] times: [f64; 7],
    #[case] said: &str,
    #[case] drawn: &str,
) {
    let (folder, page) = page_of(&[("a.json", set_with(&[1.0; 7])), ("b.json", set_with(&times))]);
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains(&format!("<h1 class=\"finding\">Over the set, {said}")), "{page}");
    assert_eq!(page.contains(">REGRESSION<"), !said.contains("no clear"));
    assert!(fs::read_to_string(folder.path().join("charts/2-change.svg")).unwrap().contains(drawn));
}

#[test]
fn a_program_that_now_only_times_out_or_was_renamed_is_named() {
    let before = made_up(&[("a", 1, 1.0), ("old.py", 1, 2.0), ("stuck.py", 1, 3.0)]);
    let mut after = made_up(&[("a", 1, 1.0), ("new.py", 1, 10.0), ("stuck.py", 1, 3.0)]);
    after["settings"]["timeout_seconds"] = 0.002.into();
    (after["cells"][2]["status"], after["cells"][5]["status"]) = ("timeout".into(), "skipped".into());
    let (folder, page) = page_of(&[("a.json", before), ("b.json", after)]);
    let page = fs::read_to_string(page).unwrap();
    for said in [
        "stuck.py now has no time at all. On n = 8 it took 3.03 ms in a.json, and now: timeout (2 ms).</h1>",
        "Not compared: old.py, only in a.json, and new.py, only in this run. If that is one program renamed, on n = 9 \
         it takes 5.00× as long as before.",
    ] {
        assert!(page.contains(said), "{said} in {page}");
    }
    assert!(fs::read_to_string(folder.path().join("charts/2-change.svg")).unwrap().contains("now timeout"));
}

#[test]
fn the_page_has_each_warning_of_the_terminal_once() {
    let folder = tempfile::tempdir().unwrap();
    let bench =
        "bench 8 missing.json -s climb --seed 1 --workload first --threads 2 --rounds 1 --save run.json";
    let said = String::from_utf8(queens(bench).current_dir(&folder).output().unwrap().stderr).unwrap();
    queens("report run.json -o page.html").current_dir(&folder).assert().success();
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap().replace("&#39;", "'");
    let lines = Vec::from_iter(said.lines().filter(|line| !line.contains("missing.json")));
    assert!(
        lines.iter().any(|line| line.contains("--threads has no effect")) && said.contains("error: climb"),
        "{said}"
    );
    for line in
        lines.iter().map(|line| line.split_once(": ").unwrap().1).chain(["some targets could not be read"])
    {
        assert_eq!(page.matches(line).count(), 1, "{line} in {page}");
    }
}

#[test]
fn a_fault_and_a_doubt_about_the_baseline_are_each_told_once() {
    let before = made_up(&[("a", 1, 1.0), ("b", 1, 1.0)]);
    let mut after = before.clone();
    after["machine"]["cpu"] = "Another CPU".into();
    (after["cells"][3]["status"], after["cells"][3]["detail"]) = ("wrong".into(), "it counted 351".into());
    let page = fs::read_to_string(page_of(&[("a.json", before), ("b.json", after)]).1).unwrap();
    for once in ["it counted 351", "from another machine", "<th>verdict</th>"] {
        assert_eq!(page.matches(once).count(), 1, "{once} in {page}");
    }
}

#[test]
fn a_sweep_marks_where_half_are_solvable_and_says_what_it_counts() {
    let folder = tempfile::tempdir().unwrap();
    let bench =
        queens("bench docs/comparing.in/sweep.json -s dlx --rounds 1 --format json").output().unwrap();
    fs::write(folder.path().join("run.json"), bench.stdout).unwrap();
    queens("report run.json --charts .").current_dir(&folder).assert().success();
    for (chart, axis) in
        [("solvable", "share of instances with a solution"), ("sweep-work", "median link updates")]
    {
        let svg = fs::read_to_string(folder.path().join(format!("{chart}.svg"))).unwrap();
        // From 75% with two queens to 37.5% with three.
        assert!(
            ["half solvable near 2.67", "number of fixed queens", axis].iter().all(|it| svg.contains(it)),
            "{svg}"
        );
    }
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
