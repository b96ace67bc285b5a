//! Chooses the reading that makes most sense of a program's answers to problems that we know.

use std::borrow::Cow;
use std::cmp::Reverse;

use queens_core::{Problem, Task};
use queens_formats::text::has_word;
use queens_oracle::{Fault, known_count};

use super::candidates::candidates;
use super::chatter::{Chatter, ends};
use super::count::{self, Key};
use super::select::{Boards, Keep, Tally};
use super::totals::{Total, called_total, likely_total, right_total, tracking_total};
use super::{CountPattern, Reading, words};
use crate::forms::{Family, Form, commonest};
use crate::pattern;

const SHOWS_STEPS: &str =
    "It prints other boards besides its solutions. They were taken for steps, and not checked.";
const SHOWS_A_FEW: &str = "It shows the first few solutions, so it was checked as a program that finds one.";
const SHOWS_MORE: &str = "Only its count was checked: the rest of its output was not understood as boards.";

/// What a program printed for one problem.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub problem: &'a Problem,
    pub text: &'a str,
}

/// What the user has said, which is not chosen.
#[derive(Clone, Debug, Default)]
pub struct Given {
    pub task: Option<Task>,
    pub family: Option<Family>,
    pub base: Option<u8>,
    pub pattern: Option<CountPattern>,
    pub is_incomplete: bool,
    /// Whether its code draws random numbers.
    pub is_random: bool,
}

impl Sample<'_> {
    pub(super) fn expected(&self) -> Option<usize> {
        known_count(self.problem).and_then(|count| usize::try_from(count).ok())
    }

    /// Whether it might hold an answer other than "none".
    fn has_content(&self) -> bool {
        let says_none = self.text.lines().count() <= 3 && words::says_no_solution(self.text);
        !says_none && !self.text.trim().is_empty()
    }
}

impl Reading {
    /// The reading of the only output that there is to go by. A count in it need not be right to be the count.
    pub fn of_one_output(samples: &[Sample], given: &Given) -> Self {
        Self::choose(if given.task == Some(Task::Count) { &[] } else { samples }, given)
    }

    pub fn choose(samples: &[Sample], given: &Given) -> Self {
        let task = given.task.or(given.pattern.as_ref().map(|_| Task::Count));
        let total = if given.pattern.is_none() { right_total(samples) } else { None };
        let found =
            if task == Some(Task::Count) { None } else { best_form(samples, &candidates(samples), given) };
        let may_only_count = task.is_none() && total.is_some();
        let found =
            found.filter(|(boards, tallies)| !may_only_count || outweighs_a_count(samples, boards, tallies));
        let mut reading = match found {
            Some((boards, tallies)) => {
                let is_certain = given.family.is_some() || is_convincing(samples, &boards, &tallies);
                Self::of_boards(samples, (task, given.is_random), total, (boards, tallies), is_certain)
            }
            None => Self::of_count(samples, task, total, given.pattern.as_ref()),
        };
        reading.may_give_up = given.is_incomplete && reading.task == Task::Any;
        let is_settled = reading.is_settled();
        for sample in
            samples.iter().filter(|sample| is_settled && reading.right_at.contains(&sample.problem.size()))
        {
            let text = ends(sample.text);
            let board_lines =
                reading.boards.as_ref().map(|boards| boards.lines(&text, sample.problem.size()));
            reading.chatter.learn(&text, &board_lines.unwrap_or_default());
        }
        reading
    }

    /// `right` is where the right count stands, if it stands anywhere.
    fn of_boards(
        samples: &[Sample],
        (given, is_random): (Option<Task>, bool),
        right: Option<Key>,
        found: (Boards, Vec<Tally>),
        is_certain: bool,
    ) -> Self {
        // A number that comes with every board numbers them, and is no total.
        let is_total = |key: &Key, sample: &Sample| {
            key.all(&ends(sample.text)).all(|it| Some(it) == known_count(sample.problem))
        };
        let right = right.filter(|key| samples.iter().all(|sample| is_total(key, sample)));
        let total = Total::beside(samples, &found.0, &found.1, right);
        let has_total = total.as_ref().is_some_and(|total| total.is_of_all);
        let fits = |tallies: &[Tally]| {
            let shown = task_shown(samples, tallies, has_total);
            shown.is_some_and(|shown| given.is_none_or(|task| task == shown || task == Task::Any))
        };
        // Only a whole listing may show a board again. Otherwise copies of one board would pass for one.
        let is_allowed = |(boards, tallies): &(Boards, Vec<Tally>)| {
            fits(tallies)
                && (boards.keep != Keep::FirstShowing
                    || task_shown(samples, tallies, has_total) == Some(Task::List))
        };
        let narrower = || without_steps(samples, &found.0, &found.1).find(is_allowed);
        let (boards, tallies) = (!fits(&found.1)).then(narrower).flatten().unwrap_or_else(|| found.clone());

        let is_single = tallies.iter().all(|tally| tally.items() - tally.blank.min(1) <= 1);
        // Each of a few random searches may show the board that it has found.
        let is_a_find = |tally: &Tally| tally.faults() == 0 && tally.items() <= 5;
        let is_single =
            is_single || is_random && samples.len() == 1 && total.is_none() && tallies.iter().all(is_a_find);
        let single = is_single.then_some(if has_total { Task::Count } else { Task::Any });
        let task = given.or(task_shown(samples, &tallies, has_total)).or(single).unwrap_or(Task::List);
        let total = total.filter(|_| task != Task::Any);
        let shows_a_few = task == Task::Any && tallies.iter().any(|tally| tally.valid > 1);
        let note = match boards.keep {
            Keep::All | Keep::FirstShowing => shows_a_few.then_some(SHOWS_A_FEW),
            _ => Some(SHOWS_STEPS),
        };
        let doubt = match boards.keep {
            _ if task != Task::List || total.is_some() => None,
            Keep::FirstShowing => Some(Fault::ShownAgain),
            _ => {
                samples.iter().all(|sample| ends_with_a_count(sample, &boards)).then_some(Fault::StrayNumber)
            }
        };
        // A search that keeps a population shows many boards, and offers few of them as solutions.
        let each = || samples.iter().zip(&tallies);
        let is_population = |(sample, tally): (&Sample, &Tally)| {
            tally.faults() > 0
                && tally.items() > 1
                && (is_random || words::tells_of_scores(&ends(sample.text)))
        };
        let is_right = |(sample, tally): &(&Sample, &Tally)| {
            let is_whole =
                task != Task::List || (Some(tally.valid) == sample.expected() && tally.repeats == 0);
            let is_counted = || {
                total.as_ref().and_then(|it| it.key.find(&ends(sample.text))) == known_count(sample.problem)
            };
            tally.valid > 0 && tally.faults() == 0 && is_whole && (task != Task::Count || is_counted())
        };
        let is_certain = is_certain && !each().any(is_population);
        Self {
            task,
            is_certain,
            right_at: each().filter(is_right).map(|(sample, _)| sample.problem.size()).collect(),
            answered: tallies.iter().filter(|tally| is_certain && tally.items() > 0).count(),
            has_a_solution: tallies.iter().any(|tally| tally.valid > 0),
            tracks_the_count: total.as_ref().is_some_and(|total| total.is_tracking),
            may_change: total.is_some()
                && (task == Task::List || total.as_ref().is_some_and(|it| it.is_tracking))
                || shows_a_few && given.is_none(),
            boards: Some(boards),
            total: total.map(|total| total.key),
            pattern: None,
            chatter: Chatter::default(),
            may_give_up: false,
            note,
            doubt,
        }
    }

    /// The reading of samples with no boards in them. If they hold no count either, it reads nothing.
    fn of_count(
        samples: &[Sample],
        given: Option<Task>,
        right: Option<Key>,
        pattern: Option<&CountPattern>,
    ) -> Self {
        let may_count = given.is_none_or(|task| task == Task::Count);
        let tracking = tracking_total(samples, right.is_some()).filter(|_| may_count && pattern.is_none());
        let likely = || likely_total(samples).or_else(|| called_total(samples, true).map(|(key, _)| key));
        let total = tracking
            .clone()
            .or(right)
            .or_else(|| likely().filter(|_| pattern.is_none()))
            .filter(|_| may_count);
        let count = |sample: &Sample| match &total {
            Some(key) => key.find(&ends(sample.text)),
            None => {
                count::find(&ends(sample.text), pattern, sample.problem.size()).ok().filter(|_| may_count)
            }
        };
        let counted: Vec<(&Sample, u128)> =
            samples.iter().filter_map(|sample| Some((sample, count(sample)?))).collect();
        let right = counted.iter().filter(|(sample, count)| Some(*count) == known_count(sample.problem));
        let right_at: Vec<u32> = right.map(|(sample, _)| sample.problem.size()).collect();
        let is_counter = counted.iter().any(|(sample, _)| sample.has_content());
        // A number under any other word may be a statistic.
        let is_the_count = total.is_some()
            || !right_at.is_empty()
            || samples
                .iter()
                .all(|sample| words::is_bare_number(&ends(sample.text)) || !sample.has_content());
        let says_more = given.is_none()
            && is_counter
            && samples.iter().any(|sample| sample.text.lines().count() > 8 || sample.text.contains("[["));
        Self {
            task: given.unwrap_or(if is_counter { Task::Count } else { Task::List }),
            boards: None,
            pattern: pattern.cloned(),
            is_certain: given == Some(Task::Count)
                || is_counter && counted.len() == samples.len() && is_the_count,
            answered: if tracking.is_some() { samples.len() } else { right_at.len() },
            right_at,
            total,
            chatter: Chatter::default(),
            may_give_up: false,
            has_a_solution: false,
            tracks_the_count: tracking.is_some(),
            may_change: tracking.is_some() && given.is_none(),
            note: says_more.then_some(SHOWS_MORE),
            doubt: None,
        }
    }
}

/// Whether the last line of `sample` looks like a count, and is no part of its `boards`.
fn ends_with_a_count(sample: &Sample, boards: &Boards) -> bool {
    let text = ends(sample.text);
    text.trim_end().lines().enumerate().last().is_some_and(|(number, line)| {
        pattern!(r"(?i)^\s*((count|answer|result)\s*[:=]?\s*)?\d+$").is_match(line)
            && !boards.lines(&text, sample.problem.size()).contains(&number)
    })
}

/// Whether these are boards, in samples that also have the right count. Statistics can look like boards.
fn outweighs_a_count(samples: &[Sample], boards: &Boards, tallies: &[Tally]) -> bool {
    let is_one_each =
        samples.iter().zip(tallies).all(|(sample, tally)| Some(tally.items()) == sample.expected());
    let is_alike = tallies.iter().any(|tally| tally.valid > 0) || boards.form.family() == Family::Grid;
    is_one_each || (is_alike && is_convincing(samples, boards, tallies))
}

/// Of these `forms`, the one that finds the most solutions, and then the fewest faults, with what it finds in each sample.
pub(super) fn best_form(samples: &[Sample], forms: &[Form], given: &Given) -> Option<(Boards, Vec<Tally>)> {
    let texts: Vec<Cow<str>> = samples.iter().map(|sample| ends(sample.text)).collect();
    let short: Vec<Sample> =
        samples.iter().zip(&texts).map(|(&sample, text)| Sample { text, ..sample }).collect();
    let forms = forms.iter().filter(|form| form.is_wanted(given.family, given.base)).cloned();
    let rate = |form: Form| {
        let boards = Boards { form, keep: Keep::All };
        let tallies = tallies(&short, &boards);
        let sum = |part: fn(&Tally) -> usize| tallies.iter().map(part).sum::<usize>();
        let is_plausible = given.family.is_some() || is_convincing(&short, &boards, &tallies);
        let rank = (
            Reverse(sum(|tally| tally.valid)),
            !is_plausible,
            sum(|tally| tally.broken + if tally.valid == 0 { tally.blank } else { 0 }),
            sum(|tally| tally.invalid + tally.repeats),
        );
        (sum(Tally::items) > 0 && (is_plausible || sum(|tally| tally.valid) > 0)).then_some((rank, boards))
    };
    let (_, best) = forms.filter_map(rate).min_by_key(|&(rank, _)| rank)?;
    let tallies = tallies(samples, &best);
    Some((best, tallies))
}

fn tallies(samples: &[Sample], boards: &Boards) -> Vec<Tally> {
    samples.iter().map(|sample| boards.tally(sample.text, sample.problem)).collect()
}

/// Whether the samples can hardly be in another form. Solutions do not turn up by chance at two sizes.
/// Short of that, boards must make up much of every sample.
pub(super) fn is_convincing(samples: &[Sample], boards: &Boards, tallies: &[Tally]) -> bool {
    let full = || samples.iter().zip(tallies).filter(|(sample, _)| sample.has_content());
    let fills = |(sample, tally): (&Sample, &Tally)| {
        let lines =
            sample.text.lines().filter(|line| line.contains(char::is_alphanumeric) && !has_word(line));
        let (read, all) = (tally.lines[0] + tally.lines[1], lines.count());
        // The board before a search says nothing of the form of one that follows it.
        let may_hide_one = tally.blank == tally.items() && all >= read + sample.problem.size() as usize;
        tally.items() > 0 && 3 * read >= all && !may_hide_one
    };
    // Each row of a grid of numbers looks like a list of columns.
    let is_matrix = boards.form.family() == Family::Columns
        && full().all(|(sample, tally)| {
            tally.items().is_multiple_of(sample.problem.size() as usize) && tally.faults() > 0
        });
    // In a grid of many different numbers, such as how often each square is attacked, they are not all queens.
    let is_a_table = |(sample, tally): (&Sample, &Tally)| {
        let rows = sample.text.lines().filter(|line| !has_word(line));
        let has_many = |row: &str| {
            row.split_whitespace().filter(|cell| cell.parse::<u32>().is_ok_and(|it| it > 1)).count() > 2
        };
        boards.form.family() == Family::Grid
            && tally.broken > 0
            && rows.filter(|row| has_many(row)).count() > sample.problem.size() as usize / 2
    };
    let is_matrix = is_matrix || samples.len() == 1 && full().all(is_a_table);
    // Any one table of figures looks like pairs.
    let is_usual = boards.form.is_usual() && (samples.len() > 1 || boards.form.family() != Family::Pairs);
    let solved = tallies.iter().filter(|tally| tally.valid > 0).count();
    let is_whole = |(_, tally): (&Sample, &Tally)| tally.broken < tally.items() || boards.form.has_cells();
    solved >= samples.len().clamp(1, 2)
        || (full().next().is_some() && full().all(fills) && full().any(is_whole) && !is_matrix && is_usual)
}

/// The task that these `tallies` answer without a fault, if any. `has_total` says that the right total
/// is printed too.
fn task_shown(samples: &[Sample], tallies: &[Tally], has_total: bool) -> Option<Task> {
    let most = tallies.iter().map(|tally| tally.valid).max()?;
    let shows = |first: usize| {
        samples.iter().zip(tallies).all(|(sample, tally)| {
            // One solution may be shown twice, unless two are all that there should be.
            let is_shown_twice =
                first == 1 && tally.repeats == 1 && (samples.len() > 1 || sample.expected() != Some(2));
            let is_once = tally.repeats == 0 || is_shown_twice;
            tally.faults() == 0
                && is_once
                && Some(tally.valid)
                    == sample.expected().map(|all| all.min(first)).or((first == 1).then_some(1))
        })
    };
    let shows_a_few = most > 0 && shows(most) && (most <= 5 || most.is_multiple_of(10));
    let is_on_purpose = samples.len() > 1
        || samples.iter().all(|sample| pattern!(r"(?i)\bfirst\b").is_match(&ends(sample.text)));
    let shows_examples =
        samples.len() > 1 && tallies.iter().all(|tally| tally.faults() == 0 && tally.items() <= 3);
    if shows(usize::MAX) {
        Some(Task::List)
    } else if has_total && (shows_a_few || shows_examples) {
        Some(Task::Count)
    } else {
        (shows(1) || (shows_a_few && is_on_purpose)).then_some(Task::Any)
    }
}

/// The ways to pass over the steps of a search that the samples give a reason for.
fn without_steps<'a>(
    samples: &'a [Sample],
    boards: &'a Boards,
    all: &[Tally],
) -> impl Iterator<Item = (Boards, Vec<Tally>)> + 'a {
    // A program that solves several sizes prints boards that are too short for the largest.
    let has_steps = all.iter().all(|tally| tally.has_first_step || (samples.len() == 1 && tally.broken > 0));
    let converges = all.iter().all(|tally| tally.valid == 1)
        && samples.iter().all(|sample| words::tells_of_steps(&ends(sample.text)));
    // A prompt heads the first board alone, and must not excuse all that follow it.
    let ends_solved =
        tallies(samples, &Boards { keep: Keep::Last, ..boards.clone() }).iter().all(|last| last.valid == 1);
    let is_told_twice = |tally: &Tally| tally.valid > 1 && tally.repeats == tally.valid;
    let may_be_headed =
        ends_solved && all.iter().all(|tally| tally.faults() + tally.blank > 0 || is_told_twice(tally));
    let headings = samples
        .iter()
        .filter(|_| may_be_headed)
        .flat_map(|sample| boards.headings(sample.text, sample.problem));
    let keeps = (has_steps.then_some(Keep::Complete).into_iter())
        .chain(converges.then_some(Keep::Last))
        .chain(commonest(headings, 12).into_iter().map(Keep::Headed))
        .chain(all.iter().all(|tally| tally.repeats > 0).then_some(Keep::FirstShowing));
    let solutions = |tallies: &[Tally]| tallies.iter().map(|tally| tally.valid).sum::<usize>();
    let all = solutions(all);
    let narrowed = keeps.map(|keep| {
        let boards = Boards { keep, ..boards.clone() };
        let tallies = tallies(samples, &boards);
        (boards, tallies)
    });
    narrowed.filter(move |(_, tallies)| solutions(tallies) == all)
}
