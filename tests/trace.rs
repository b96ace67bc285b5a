//! `queens trace`, as text and in a real browser.

use std::fs;
use std::path::PathBuf;

use crate::support::browser::{Browser, Tab};
use crate::support::{output, queens};
use predicates::str::contains;
use queens::{Context, Error, Event, Observer, Outcome, Problem, Solver, Square, Task, Visitor};
use rstest::rstest;
use serde_json::{Value, json};
use tempfile::TempDir;

fn page(arguments: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.html");
    queens(arguments).arg("-o").arg(&path).assert().success().stdout("");
    (folder, path)
}

/// What a page shows by default. The tests that look at each strategy name them, so that a new one changes nothing.
const SEARCHES: &str = "naive,marking,bitmask,dlx,forward";

/// For the scripts below.
const HELPERS: &str = "
    const all = (selector) => [...document.querySelectorAll(selector)];
    const texts = (selector) => all(selector).map((element) => element.textContent);
    const boards = () => all('.board').map((board) => board.getAttribute('aria-label'));
    const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    const choose = (id, value) => {
        document.getElementById(id).value = value;
        document.getElementById(id).dispatchEvent(new Event('change'));
    };
";

#[test]
fn the_text_has_every_step_of_the_published_tree() {
    let text = output("trace 8");
    let lines = |word: &str| text.lines().filter(|line| line.split_whitespace().nth(1) == Some(word)).count();
    let counts = ["try", "reject", "place", "backtrack", "solution"].map(lines);
    assert_eq!(counts, [15_720, 15_720 - 2056, 2056, 2056, 92]);
    assert_eq!(text.matches(" as the queen at ").count(), 15_720 - 2056);
    assert!(text.contains("solution 1: 0 4 7 5 2 6 1 3\n"));
}

#[test]
fn only_a_trace_that_was_cut_short_says_so() {
    queens("trace 4 -s bitmask --max-steps 34").assert().stdout(contains("The whole search")).stderr("");
    let cut = queens("trace 4 -s bitmask --max-steps 33").assert().success();
    cut.stdout(contains("Cut short after 33 steps")).stderr(contains("raise --max-steps"));
    assert_eq!(output("trace 64 -s dlx --max-steps 10").lines().count(), 12);
}

#[rstest]
#[case("trace 8 -s join", "choose from naive, marking, bitmask, dlx")]
#[case("trace 8 -s nobody", "no strategy called `nobody`")]
#[case("trace 65", "up to n = 64")]
#[case("trace 4..6", "one problem")]
#[case("trace 4 --max-steps 0", "--max-steps")]
#[case("trace 4 -o no/such/folder/trace.html", "cannot write")]
fn bad_usage_is_refused(#[case] arguments: &str, #[case] message: &str) {
    queens(arguments).assert().code(2).stdout("").stderr(contains(message));
}

#[test]
fn a_page_replaces_only_another_trace() {
    let (_folder, path) = page("trace 4");
    queens("trace 5 -o").arg(&path).assert().success();
    assert!(fs::read_to_string(&path).unwrap().contains("n = 5"));
    fs::write(&path, "<!doctype html>my notes").unwrap();
    queens("trace 4 -o").arg(&path).assert().code(2).stderr(contains("another kind of file"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "<!doctype html>my notes");
}

#[test]
fn the_page_shows_each_complete_search_by_default() {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page("trace 4");
    let shown = browser.open(&path, &format!("{HELPERS} return texts('h2');")).result;
    let shown: Vec<String> = serde_json::from_value(shown).unwrap();
    let registry = queens::registry();
    assert!(
        shown.iter().all(|name| !registry.get(name).unwrap().capabilities().is_incomplete()),
        "{shown:?}"
    );
    assert!(shown.join(",").starts_with(SEARCHES), "{shown:?}");
}

#[test]
fn the_page_steps_and_plays_each_strategy_with_its_own_state() {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page(&format!("trace 4 -s {SEARCHES}"));
    let script = "
        const seen = { names: texts('h2') };
        for (let step = 0; step < 5; step++) document.getElementById('forward').click();
        press('ArrowLeft');
        seen.fourth = texts('.sentence');
        seen.labels = texts('.state dt');
        seen.arrays = texts('section:nth-of-type(2) .state dd');
        seen.attack = document.querySelector('.attack').getAttribute('d');

        press('Home');
        choose('unit', 'queen');
        press('s');
        seen.inStep = [boards().slice(0, 3), texts('.sentence').slice(0, 3)];

        choose('unit', 'step');
        choose('speed', '1000');
        press(' ');
        seen.playing = texts('#play');
        while (texts('#play')[0] === 'Pause') await new Promise((resolve) => setTimeout(resolve, 20));
        seen.played = [texts('#play'), texts('.solutions'), texts('.placed').slice(0, 3), boards()[0]];
        return seen;
    ";
    let page = browser.open(&path, &format!("{HELPERS}{script}"));
    let attacked = "reject 1,0: same column as the queen at 0,0";
    let (board, solution) = ("Queens on 0,1; 1,3; 2,0; 3,2", "solution 1: 1 3 0 2");
    let expected = json!({
        "names": ["naive", "marking", "bitmask", "dlx", "forward"],
        "fourth": [attacked, attacked, "place 1,3", "place 1,3", "place 1,3"],
        "labels": [
            "placement", "scanned rows", "columns", "sums", "differences",
            "columns", "leftward", "rightward", "open", "rows left", "columns left", "domains",
        ],
        "arrays": ["x...", "x......", "...x..."],
        "attack": "M0.5 0.5L0.5 1.5",
        "inStep": [[board, board, board], [solution, solution, solution]],
        "playing": ["Pause"],
        "played": [["Play"], ["2", "2", "2", "2", "2"], ["16", "16", "16"], "Its first solutions"],
    });
    assert_eq!((page.result, page.errors), (expected, vec![]));
}

/// The position, and what the play button says.
fn player(tab: &mut Tab) -> Value {
    tab.run("return [document.getElementById('position').valueAsNumber, document.getElementById('play').textContent]")
}

#[test]
fn the_keys_work_whichever_control_was_used_last() {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page("trace 8 --max-steps 3000");
    let mut tab = browser.tab(&path);
    tab.click("start");
    tab.press(" ");
    assert_eq!(player(&mut tab)[1], "Pause");
    for id in ["speed", "follow", "unit", "position"] {
        tab.run(&format!("document.getElementById('{id}').focus()"));
        tab.press("ArrowDown");
        ["End", "Home", "ArrowRight", "ArrowRight", "ArrowLeft"].into_iter().for_each(|key| tab.press(key));
        assert_eq!(player(&mut tab), json!([1, "Play"]), "{id}");
        tab.press("s");
        assert!(
            tab.run("return document.getElementById('told').textContent")
                .as_str()
                .unwrap()
                .contains(": solution 1: ")
        );
        tab.press(" ");
        assert_eq!(player(&mut tab)[1], "Pause", "{id}");
    }
    // Whoever comes to a button by Tab presses it with Space.
    tab.click("start");
    ["Tab", "Tab", "Tab", " "].into_iter().for_each(|key| tab.press(key));
    assert_eq!((player(&mut tab), &tab.errors), (json!([1, "Play"]), &vec![]));
}

#[test]
fn the_controls_agree_with_the_player_after_back() {
    let Some(browser) = Browser::find() else { return };
    let ((_folder, path), (_other_folder, other)) = (page("trace 4"), page("trace 5"));
    let mut tab = browser.tab(&path);
    tab.run(&format!("{HELPERS} choose('unit', 'queen'); press('s');"));
    tab.visit(&other);
    tab.back();
    let seen = tab.run(
        "const value = (id) => document.getElementById(id).value;
        return [value('unit'), value('position'), document.getElementById('progress').textContent]",
    );
    assert!([json!(["step", "0", "0 of 138"]), json!(["queen", "8", "8 of 17"])].contains(&seen), "{seen}");
}

#[test]
fn solution_shows_the_followed_strategy_and_a_finished_one_shows_what_it_found() {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page("trace 6");
    let mut tab = browser.with_size(375, 667).tab(&path);
    tab.run(&format!("{HELPERS} choose('follow', 'marking'); scrollTo(0, 0);"));
    tab.click("solution");
    let script = "
        const board = all('.board')[1].getBoundingClientRect();
        return [texts('#told'), board.top > 0 && board.bottom <= innerHeight, texts('.sentence')[2],
                texts('section:nth-of-type(3) .found li'), all('section:nth-of-type(3) .gallery > g').length];";
    let expected = json!([
        ["marking: solution 1: 1 3 5 0 2 4"],
        true,
        "finished, with 4 solutions",
        ["1 3 5 0 2 4", "2 5 1 4 0 3", "3 0 4 1 5 2", "4 2 0 5 3 1"],
        4,
    ]);
    assert_eq!(tab.run(&format!("{HELPERS}{script}")), expected);
}

#[rstest]
fn the_sentence_and_the_keys_are_on_the_first_screen(
    #[values("trace 8 --max-steps 99", "trace 8 -s naive --queen b4")] arguments: &str,
    #[values((320, 568, 12.0), (1280, 720, 14.0), (1920, 1080, 18.0))] screen: (u32, u32, f64),
) {
    let Some(browser) = Browser::find() else { return };
    let ((_folder, path), (width, height, least_font)) = (page(arguments), screen);
    let script = "
        const box = (selector) => all(selector)[0].getBoundingClientRect();
        const tops = new Set();
        for (let step = 0; step < 40; step++) { press('ArrowRight'); tops.add(box('.board').top); }
        return [[document.documentElement.scrollWidth <= innerWidth, tops.size,
                 ['.sentence', '.keys'].every((selector) => box(selector).bottom <= innerHeight),
                 all('button').every((button) => button.getBoundingClientRect().right <= innerWidth),
                 texts('.notation').every((text) => text.length > 20)],
                parseFloat(getComputedStyle(all('.sentence')[0]).fontSize)];";
    let seen = browser.with_size(width, height).open(&path, &format!("{HELPERS}{script}")).result;
    assert_eq!(seen[0], json!([true, 1, true, true, true]));
    assert!(seen[1].as_f64().unwrap() >= least_font, "{seen}");
}

#[test]
fn a_fixed_queen_stays_white_and_its_board_is_not_empty() {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page("trace 4 --queen 0,1 -s bitmask");
    let script = "
        const start = texts('.sentence');
        press('s');
        return [start, texts('.sentence'), all('.queens use').map((piece) => piece.getAttribute('transform'))];";
    let black = ["translate(3 1)", "translate(0 2)", "translate(2 3)"];
    let expected = json!([["the board as given, with 1 fixed queen"], ["solution 1: 1 3 0 2"], black]);
    assert_eq!(browser.open(&path, &format!("{HELPERS}{script}")).result, expected);
}

#[test]
fn a_capped_page_fits_a_narrow_dark_window() {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page(&format!("trace 64 -s {SEARCHES} --queen b4 --block 0,0 --max-steps 300"));
    let script = "
        press('End');
        const [text, paper] = ['color', 'backgroundColor'].map(
            (name) => parseInt(getComputedStyle(document.body)[name].slice(4)));
        return [document.documentElement.scrollWidth <= innerWidth, text > 200 && paper < 50, texts('#progress')];
    ";
    let page = browser.dark().with_size(375, 667).open(&path, &format!("{HELPERS}{script}"));
    assert_eq!((page.result, page.errors), (json!([true, true, ["300 of 300"]]), vec![]));
    assert_eq!(page.dom.matches("Cut short after 300 steps").count(), 5);
}

#[test]
fn a_local_search_is_traced_to_its_end_even_if_it_gives_up() {
    let text = output("trace 8 -s climb:restarts=1 --seed 1");
    let conflicts = |line: &str| line.rsplit_once(": ")?.1.split(' ').next()?.parse::<u32>().ok();
    let steps = Vec::from_iter(text.lines().skip(1).take_while(|line| !line.starts_with("Gave up after")));
    let attempts = Vec::from_iter(steps.chunk_by(|_, next| !next.contains("restart at")));
    assert_eq!(attempts.len(), 2, "{text}");
    assert!(attempts.iter().all(|steps| steps.is_sorted_by(|a, b| conflicts(a) > conflicts(b))), "{text}");
    assert!(text.ends_with(&format!(" left, {} moves.\n", steps.len() - 2)), "{text}");
}

#[test]
fn the_page_shows_domains_shrinking_and_the_moves_with_their_curve() {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page("trace 8 -s forward,climb:sideways=3 --limit 1");
    let script = "
        const corners = (selector) => all(selector).at(-1).getAttribute('d').split(/[ML]/).length - 1;
        const seen = () => [texts('.sentence')[1], corners('.attack') / 2, corners('.past'), texts('.conflicts')[0]];
        press('ArrowRight');
        const first = [texts('.state div').slice(0, 2), seen()];
        press('ArrowRight');
        const second = [texts('.state mark').slice(0, 2), seen()];
        press('End');
        return [first, second, boards()[1], corners('.whole')];
    ";
    let page = browser.open(&path, &format!("{HELPERS}{script}"));
    let expected = json!([
        [["1:{2,3,4,5,6,7}", "2:{1,3,4,5,6,7}"], ["start at 4 0 4 1 3 7 1 4: 8 conflicts", 8, 1, "8"]],
        [["2:{4,5,6,7}", "3:{1,5,6,7}"], ["move 0,4 to 0,5: 5 conflicts", 5, 2, "5"]],
        "Queens on 0,5; 1,2; 2,6; 3,1; 4,3; 5,7; 6,0; 7,4",
        8,
    ]);
    assert_eq!((page.result, page.errors), (expected, vec![]));
}

#[rstest]
fn boards_and_their_state_are_on_the_first_screen_together(
    #[values("forward,bitmask", "dlx,anneal", "forward,climb,anneal,conflicts", SEARCHES)] strategies: &str,
) {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page(&format!("trace 8 -s {strategies} --max-steps 200"));
    let script = "
        const hidden = new Set();
        for (let step = 0; step < 30; step++) {
            press('ArrowRight');
            const isHidden = (it) => it.getBoundingClientRect().bottom > innerHeight || it.scrollHeight > it.clientHeight + 1;
            all('.board, .state, .curve, .words, .key').filter(isHidden).forEach((it) => hidden.add(it.getAttribute('class')));
        }
        return [[...hidden], all('.board').every((board) => board.getBoundingClientRect().height > 190)];";
    assert_eq!(
        browser.with_size(1280, 720).open(&path, &format!("{HELPERS}{script}")).result,
        json!([[], true])
    );
}

#[rstest]
#[case("4", "backtrack 1,2 ", "(row 2 has no column left)")]
#[case("4", "backtrack 0,0 ", "(row 1 has no untried column left)")]
#[case("4 -s bitmask", "backtrack 3,2 ", "(to look for the next solution)")]
#[case("4 -s forward", "place 1,2 ", "(removes 2,1 2,3 3,2, which leaves row 2 no column)")]
#[case("8 -s climb --seed 1", "move ", "(a local minimum, since no move removes a conflict)")]
#[case("30 -s climb:sideways=1", "move ", "(a plateau, and its sideways moves are used up, all 1)")]
#[case("20 -s anneal:moves=5", "conflicts ", "(its moves are used up, all 5)")]
#[case("20 -s genetic:generations=2", "conflicts ", "(its generations are used up, all 2)")]
fn a_turn_has_its_reason(#[case] arguments: &str, #[case] step: &str, #[case] reason: &str) {
    let text = output(&format!("trace {arguments}"));
    assert!(text.lines().any(|line| line.contains(step) && line.ends_with(reason)), "{text}");
}

#[rstest]
fn every_queen_that_is_taken_back_has_a_reason_and_none_is_fixed(
    #[values("naive", "marking", "bitmask", "dlx", "forward")] strategy: &str,
) {
    let text = output(&format!("trace 7 -s {strategy} --queen 3,1 --block 0,0"));
    assert!(["try 3,1", "place 3,1", "backtrack 3,1"].iter().all(|step| !text.contains(step)), "{text}");
    assert!(text.lines().filter(|line| line.contains("backtrack")).all(|line| line.ends_with(')')), "{text}");
    let solutions = output("solve 7 --queen 3,1 --block 0,0 --format columns");
    assert!(solutions.lines().count() > 1);
    assert!(solutions.lines().all(|columns| text.contains(&format!(": {columns}\n"))), "{text}");
}

#[test]
#[cfg(unix)]
fn solved_stuck_and_failed_look_different_and_an_invalid_board_shows_its_attack() {
    let Some(browser) = Browser::find() else { return };
    let folder = tempfile::tempdir().unwrap();
    let plugin =
        "printf 'queens-plugin 1\\ntasks list\\nsteps\\nready\\nboard 0 2 3 1\\ndone\\n'; cat >/dev/null";
    fs::write(folder.path().join("p"), plugin).unwrap();
    queens("trace 4 -s naive,anneal:moves=1 --plugin 'sh p' -o page.html")
        .current_dir(&folder)
        .assert()
        .code(1);
    let script = "
        const opening = [texts('.followed .sentence, .followed .reason'), all('.followed .attack')[0].getAttribute('d')];
        press('End');
        const looks = (style) => new Set(all('.outcome').map(style)).size;
        return [opening, texts('.outcome'), looks((it) => getComputedStyle(it).backgroundColor),
                looks((it) => getComputedStyle(it, '::before').content)];";
    let page = browser.open(&folder.path().join("page.html"), &format!("{HELPERS}{script}"));
    let opening =
        json!([["invalid board 0 2 3 1", "the queens at 1,2 and 2,3 share a diagonal"], "M3.5 2.5L2.5 1.5"]);
    assert_eq!((page.result, page.errors), (json!([opening, ["solved", "stuck", "failed"], 3, 3]), vec![]));
}

#[test]
fn curves_share_numbered_axes_and_every_mark_has_a_key() {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page("trace 6 -s naive,forward,climb,anneal --queen 0,1 --block 5,5");
    let script = "
        const look = (it) => ['stroke', 'fill', 'strokeDasharray'].map((name) => getComputedStyle(it)[name]).join();
        const [keyed, lacking] = [new Set(all('.key path').map(look)), new Set()];
        for (let step = 0; step < 150; step++) {
            press('ArrowRight');
            all('.live > path').filter((it) => it.getAttribute('d').length > 8 && !keyed.has(look(it)))
                .forEach((it) => lacking.add(it.getAttribute('class')));
        }
        const axes = all('.axes').map((it) => it.innerHTML);
        return [[...lacking], texts('.key li').filter((it) => /fixed|may stand|removed/.test(it)).length,
                axes.length, axes[0] === axes[1], texts('.curve .height')[0], texts('.axes text').length > 8];";
    assert_eq!(browser.open(&path, &format!("{HELPERS}{script}")).result, json!([[], 3, 2, true, "0", true]));
}

#[test]
fn keys_that_scroll_change_no_setting_unless_the_control_was_reached_by_tab() {
    let Some(browser) = Browser::find() else { return };
    let (_folder, path) = page("trace 6");
    let mut tab = browser.with_size(800, 500).tab(&path);
    let settings = "return [...document.querySelectorAll('select, input')].map((it) => it.value).join()";
    let before = tab.run(settings);
    for id in ["follow", "unit", "speed", "position"] {
        tab.run(&format!("document.getElementById('{id}').focus(); scrollTo(0, 0)"));
        ["ArrowDown", "PageDown", "ArrowUp"].into_iter().for_each(|key| tab.press(key));
        assert_eq!(
            (tab.run(settings), tab.run("return scrollY > 100")),
            (before.clone(), json!(true)),
            "{id}"
        );
    }
    tab.click("end");
    ["Tab", "ArrowDown", "ArrowDown"].into_iter().for_each(|key| tab.press(key));
    assert_eq!(tab.run("return document.getElementById('follow').value"), "bitmask");
}

const MARKUP: &str = "</script><!--<b>bold</b>";

/// A user's strategy, all of whose texts look like HTML.
struct Markup;

impl Solver for Markup {
    fn name(&self) -> &str {
        MARKUP
    }

    fn capabilities(&self) -> queens::Capabilities {
        queens::Capabilities::new().with_events()
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Ok(Outcome::Exhausted)
    }

    fn observe(&self, _: Task, _: &Problem, _: &Context, observer: &mut dyn Observer) -> Result<(), Error> {
        observer.event(Event::Try(Square::new(0, 0)), &|| vec![(MARKUP, MARKUP.to_owned())]);
        Ok(())
    }
}

#[test]
fn a_strategys_texts_stay_text_on_the_page() {
    let Some(browser) = Browser::find() else { return };
    let (problem, limits) = (Problem::new(2), queens_harness::trace::Limits { steps: 9, solutions: 9 });
    let trace =
        queens_harness::trace::Trace::record(std::sync::Arc::new(Markup), &problem, limits, &Context::new())
            .unwrap();
    let mut file = tempfile::NamedTempFile::with_suffix(".html").unwrap();
    queens_report::write_trace_page(&[trace], &problem, &mut file).unwrap();
    let page =
        browser.open(file.path(), &format!("{HELPERS} press('End'); return texts('h2, .state > *, b');"));
    assert_eq!((page.result, page.errors), (json!([MARKUP, MARKUP, MARKUP]), vec![]));
}

#[test]
fn the_browser_reports_a_pages_errors() {
    let Some(browser) = Browser::find() else { return };
    let file = tempfile::NamedTempFile::with_suffix(".html").unwrap();
    fs::write(&file, "<!doctype html><link rel=icon href=data:,><script>missing()</script>").unwrap();
    assert_eq!(browser.open(file.path(), "").errors, ["ReferenceError: missing is not defined"]);
}
