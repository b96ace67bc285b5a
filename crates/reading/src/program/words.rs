//! What a program's own words mean.

use crate::pattern;

/// Whether `text` says in so many words that there is no solution.
pub(super) fn says_no_solution(text: &str) -> bool {
    let said = pattern!(
        r"(?ix) \b( no\ (\w+\ )?(solutions?|answers?|ways?|results?) | (not|n't)\ (be\ )?(exists?|possible|solvable|solved|placed)
        | solutions?\ not\ found | (not|n't)\ find | unsatisfiable | unsolvable | impossible )\b
        | \bunsat\ *($|[^\w:\ ]|\ \w)
        | doesn't\ exist | can't\ be
        | (não|no)\ (há|hay|existe|tem|tiene) | sin\ soluci | nessuna\ sol | keine\ lösung | (pas\ de|aucune)\ solution
        | нет\ решени | решени[йя]\ нет | [无無]解 | 没有解"
    );
    said.is_match(text)
}

/// Whether `text` is the verdict of a complete solver, which no search gives for want of luck.
pub(super) fn proves_none(text: &str) -> bool {
    text.contains("UNSATISFIABLE")
}

/// Whether `text`, which has no board in it, stands for "no solution".
pub(super) fn means_no_solution(text: &str) -> bool {
    let value = pattern!(r"(?im)\b(none|0 solutions)\b|^[\s\[]*(0|-1|no|false|null|nil|undefined)[\s\]]*$");
    says_no_solution(text) || value.is_match(text)
}

/// Whether `text`, which has no board in it, says that there is none, and shows no sign of a search that
/// crashed or was cut short.
pub fn denies_solutions(text: &str) -> bool {
    let count = pattern!(r"(?im)^\W*INCONSISTENT$|\b(total|count|solutions?|found)\W+0\W*$");
    let mishap = pattern!(
        r"(?x) Traceback | Exception | Error\b | ERROR | panicked | Segmentation | Killed | Aborted | Terminated | UNKNOWN
        | (?i: timed?\ ?out\b | \b(open|read|load|find|allocate)\ (\w+\ )?(file|module|class|memory)
        | not\ exist.*\bfile | file.*not\ exist )"
    );
    (means_no_solution(text) || count.is_match(text))
        && !mishap.is_match(text)
        && !gives_up(text)
        && !ran_out(text)
}

/// The line of `text` that flatly says that there is no solution, if there is one.
pub(super) fn denial(text: &str) -> Option<&str> {
    let is_hedged =
        pattern!(r"(?i)\b(more|other|further|if|when|or|unless|means|less|below|note|here)\b|[?<]|\b[23]\b");
    text.lines().map(str::trim).find(|line| says_no_solution(line) && !is_hedged.is_match(line))
}

pub(super) fn gives_up(text: &str) -> bool {
    pattern!(r"(?i)gave up|giving up|=UNKNOWN=").is_match(text)
}

/// Whether `text` says that a search which need not find a solution has not found one.
pub(super) fn ran_out(text: &str) -> bool {
    let limit = pattern!(
        r"(?ix) \bstuck\b | local\ (min|max|opt)im | \b(within|after|in)\ (\d+|the\ \w+)\ (step|iteration|generation|attempt|restart|tries)
        | max\w*[\ _](number\ of\ )?(step|iteration|generation|attempt|restart) | (step|iteration)\ limit"
    );
    limit.is_match(text)
}

/// Whether `text` says that a search has found nothing, for whatever reason.
pub(super) fn admits_failure(text: &str) -> bool {
    says_no_solution(text)
        || gives_up(text)
        || ran_out(text)
        || pattern!(r"(?i)\bfail(ed|ure)?\b").is_match(text)
}

/// Whether `text` rates its last board, and does not claim by that to have solved it.
pub(super) fn rates_it_unsolved(text: &str) -> bool {
    let conflicts = pattern!(
        r"(?i)(\d+) +(?:conflict|attack|collision)|\b(?:conflict|attack|collision|cost\b)[^\d\n]*(\d+)"
    );
    let last = conflicts.captures_iter(text).last().and_then(|found| found.get(1).or(found.get(2)));
    let is_only_best = pattern!(r"(?i)\bbest (fitness|score)").is_match(text)
        && !pattern!(r"(?i)\bsol(ution|ved)").is_match(text);
    last.map_or(is_only_best, |number| number.as_str() != "0")
}

/// Whether `line` is a complaint, so that nothing in it is an answer.
pub(super) fn complains(line: &str) -> bool {
    pattern!(r"(?i)\b(error|exception|usage|warning|file|must|at (most|least)|invalid)\b").is_match(line)
}

/// Whether `text` sets a bound on n.
pub(super) fn sets_a_bound(text: &str) -> bool {
    let bound = pattern!(
        r"(?ix) at\ (least|most) | (greater|less|larger|smaller|more|bigger)\ than | too\ (small|large|big|many|few)
        | \b(minimum|maximum|invalid|must|should|between|exceeds?|unsupported)\b
        | \bn\s*[<>≤≥]=?\s*\d | \bor\ (more|above|higher|greater|larger|less|fewer)\b"
    );
    bound.is_match(text)
}

/// The line of a `trace` with which a program refuses a small board on purpose, if it does.
pub fn raised_bound(trace: &str) -> Option<&str> {
    let is_accident =
        pattern!(r"Index|OutOfBounds|NullPointer|TypeError|Sanitizer|runtime error").is_match(trace);
    let is_bound = |line: &&str| sets_a_bound(line) && pattern!(r"(?i)\b([2-4]|three|four)\b").is_match(line);
    trace.lines().rfind(is_bound).filter(|_| !is_accident)
}

/// Whether `text` names a time, or a count of a search's steps.
pub(super) fn is_a_measure(text: &str) -> bool {
    let measure = pattern!(
        r"(?ix) \b( time | elapsed | took | [mnµμu]?s | (milli|micro|nano)?sec(ond)?s? | steps? | nodes? | calls? | iterations?
        | moves? | tries | attempts? | backtracks? | comparisons? | generations? | restarts? | checks? | states?
        | conflicts? | threads? | seed )\b"
    );
    measure.is_match(text)
}

/// Whether a number on this `line` may well be something other than the number of all solutions.
pub(super) fn is_about_something_else(line: &str) -> bool {
    is_a_measure(line)
        || pattern!(r"(?i)unique|distinct|fundamental|symmetr|half|mirror|first|show|print").is_match(line)
}

/// Whether this `line` has a heading such as `Solution #1`.
pub(super) fn numbers_a_board(line: &str) -> bool {
    pattern!(r"(?i)\bsolution\s*(no\.?|number|#)?[\s:]*\d+\s*[:.)=-]|\bsolution\s*(no\.?|number|#)?\s*\d")
        .is_match(line)
}

/// Whether a total on this `line` is said to be of all the solutions that there are.
pub(super) fn claims_all(line: &str) -> bool {
    pattern!(r"(?i)\btotal\b|\b(number|no\.?) of\b|\bthere (is|are)\b|\b1 solutions\b").is_match(line)
}

/// Whether `text` tells of a search that improves on a board.
pub(super) fn tells_of_steps(text: &str) -> bool {
    pattern!(r"(?i)\b(step|initial|start|iteration|generation|attempt|move|conflict|fitness|current|cost)")
        .is_match(text)
}

/// Whether `text` rates the boards that it shows.
pub(super) fn tells_of_scores(text: &str) -> bool {
    pattern!(r"(?i)\b(score|fitness|population|generation|chromosome|individual)").is_match(text)
}

pub(super) fn counts_unique_solutions(line: &str) -> bool {
    pattern!(r"(?i)\b(unique|fundamental) solutions\b|\bup to (symmetry|rotations? and reflections?)\b")
        .is_match(line)
        && !is_a_measure(line)
}

pub(super) fn tells_of_symmetry(line: &str) -> bool {
    pattern!(r"(?i)symmetr|rotation|fundamental").is_match(line)
}

/// Whether a number on this `line` is said to be what the program was run for.
pub(super) fn names_a_result(line: &str) -> bool {
    pattern!(r"(?i)\b(ans(wer)?|res(ult)?|count|output|placements|configurations|possibilities|boards)\b")
        .is_match(line)
}

/// Whether `text` is a number, and at most a prompt before it.
pub(super) fn is_bare_number(text: &str) -> bool {
    pattern!(r"(?is)\A(.*\b(enter|input|size|n|queens?|case \d+)\b[^\n\w]*|.*\?)?\s*-?\d+\s*\z")
        .is_match(text)
}
