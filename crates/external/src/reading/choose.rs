//! Chooses the reading that makes most sense of a program's answers to problems that we know.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_core::{Problem, Task};
use queens_harness::oracle::known_count;

use super::count::{self, Figure, Key, figures};
use super::form::{Family, Form, commonest};
use super::select::{Boards, Keep, Tally};
use super::{CountPattern, Reading, ends, letters, words};

/// What a program printed for one problem.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) text: &'a str,
}

/// What the user has said, which is not chosen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Given {
    pub(crate) task: Option<Task>,
    pub(crate) family: Option<Family>,
    pub(crate) base: Option<u8>,
    pub(crate) pattern: Option<CountPattern>,
}

impl Sample<'_> {
    fn expected(&self) -> Option<usize> {
        known_count(self.problem).and_then(|count| usize::try_from(count).ok())
    }

    /// Whether it might hold an answer other than "none".
    fn has_content(&self) -> bool {
        !self.text.trim().is_empty()
            && !(self.text.lines().count() <= 3 && words::says_no_solution(self.text))
    }
}

impl Reading {
    pub(crate) fn choose(samples: &[Sample], given: &Given) -> Self {
        let mut task = given.task.or(given.pattern.as_ref().map(|_| Task::Count));
        let right_total = if given.pattern.is_none() { right_total(samples) } else { None };
        let mut found = if task == Some(Task::Count) { None } else { best_form(samples, given) };
        found.take_if(|(boards, tallies)| {
            // Numbers that only look like boards do not outweigh a right count, or fill a table of counts.
            let is_one_each =
                samples.iter().zip(&*tallies).all(|(sample, tally)| Some(tally.items()) == sample.expected());
            let is_unlike =
                tallies.iter().all(|tally| tally.valid == 0) && boards.form.family() != Family::Grid;
            task.is_none()
                && right_total.is_some()
                && !is_one_each
                && (is_unlike || !is_convincing(samples, boards, tallies))
        });

        let (mut boards, mut total, mut caveat) = (None, right_total.clone(), None);
        let (is_certain, right_at, answered): (bool, Vec<u32>, usize);
        if let Some((mut form, mut tallies)) = found {
            let fits = |tallies: &[Tally]| {
                task_shown(samples, tallies, total.is_some())
                    .filter(|&shown| task.is_none_or(|task| task == shown || task == Task::Any))
            };
            is_certain = given.family.is_some() || is_convincing(samples, &form, &tallies);
            let narrower =
                || without_steps(samples, &form, &tallies).find(|(_, tallies)| fits(tallies).is_some());
            if let Some(narrower) = fits(&tallies).is_none().then(narrower).flatten() {
                (form, tallies) = narrower;
                caveat = Some(
                    "It prints other boards besides its solutions. They were taken for steps, and not checked.",
                );
            }
            total = total.filter(|key| samples.iter().all(|sample| occurrences(key, sample) == 1));
            let called = if total.is_none() { called_total(samples) } else { None };
            let claims_all = called.as_ref().is_some_and(|(_, line)| words::claims_all(line));
            let is_single = tallies.iter().all(|tally| tally.items() - tally.blank.min(1) <= 1);
            let shown = task_shown(samples, &tallies, total.is_some()).or(is_single.then_some(Task::Any));
            let task = *task.get_or_insert(
                shown.filter(|&shown| shown != Task::Any || !claims_all).unwrap_or(Task::List),
            );
            total = total.or(called.map(|(key, _)| key)).filter(|_| task != Task::Any);
            let is_right = |(sample, tally): &(&Sample, &Tally)| {
                let is_whole =
                    task != Task::List || (Some(tally.valid) == sample.expected() && tally.repeats == 0);
                tally.valid > 0 && tally.faults() == 0 && is_whole
            };
            right_at = samples
                .iter()
                .zip(&tallies)
                .filter(is_right)
                .map(|(sample, _)| sample.problem.size())
                .collect();
            answered = tallies.iter().filter(|tally| is_certain && tally.items() > 0).count();
            if samples
                .iter()
                .zip(&tallies)
                .any(|(sample, tally)| tally.valid > 0 && words::says_no_solution(&ends(sample.text)))
            {
                caveat = caveat.or(Some("Beside a solution, it also says that there is none."));
            }
            boards = Some(form);
        } else {
            let counts = task.is_none_or(|task| task == Task::Count);
            total = total
                .or_else(|| likely_total(samples).filter(|_| given.pattern.is_none()))
                .filter(|_| counts);
            let count = |sample: &Sample| match &total {
                Some(key) => key.find(&ends(sample.text)),
                None => count::find(&ends(sample.text), given.pattern.as_ref(), sample.problem.size())
                    .ok()
                    .filter(|_| counts),
            };
            let is_right =
                |sample: &&Sample| count(sample).is_some() && count(sample) == known_count(sample.problem);
            right_at = samples.iter().filter(is_right).map(|sample| sample.problem.size()).collect();
            answered = right_at.len();
            is_certain = !samples.is_empty() && samples.iter().all(|sample| count(sample).is_some());
            let is_counter = samples.iter().any(|sample| sample.has_content() && count(sample).is_some());
            if task.is_none() && is_counter && samples.iter().any(|sample| sample.text.lines().count() > 8) {
                caveat =
                    Some("Only its count was checked: the rest of its output was not understood as boards.");
            }
            task.get_or_insert(if is_counter { Task::Count } else { Task::List });
        }

        let solved: Vec<Cow<str>> = (samples.iter())
            .filter(|sample| {
                (boards.is_some() || total.is_some()) && right_at.contains(&sample.problem.size())
            })
            .map(|sample| ends(sample.text))
            .collect();
        Self {
            task: task.unwrap_or(Task::List),
            pattern: given.pattern.clone(),
            opening: solved.first().map_or_else(String::new, |text| text.chars().take(1000).collect()),
            usual: solved
                .iter()
                .flat_map(|text| text.lines())
                .map(letters)
                .filter(|line| !line.is_empty())
                .collect(),
            boards,
            total,
            is_certain,
            right_at,
            answered,
            caveat,
        }
    }
}

/// The form that finds the most solutions, and then the fewest faults, with what it finds in each sample.
pub(super) fn best_form(samples: &[Sample], given: &Given) -> Option<(Boards, Vec<Tally>)> {
    let texts: Vec<Cow<str>> = samples.iter().map(|sample| ends(sample.text)).collect();
    let short: Vec<Sample> =
        samples.iter().zip(&texts).map(|(&sample, text)| Sample { text, ..sample }).collect();
    let mut forms = Form::candidates(
        &short.iter().map(|sample| (sample.text, sample.problem.size())).collect::<Vec<_>>(),
    );
    forms.retain(|form| {
        given.family.is_none_or(|family| form.is_in(family))
            && given.base.zip(form.base()).is_none_or(|(one, other)| one == other)
    });
    let rate = |form: Form| {
        let boards = Boards { form, keep: Keep::All };
        let tallies = tallies(&short, &boards);
        let sum = |part: fn(&Tally) -> usize| tallies.iter().map(part).sum::<usize>();
        let is_plausible = given.family.is_some() || is_convincing(&short, &boards, &tallies);
        let rank = (
            Reverse(sum(|tally| tally.valid)),
            !is_plausible,
            sum(|tally| tally.broken),
            sum(|tally| tally.invalid + tally.repeats),
        );
        (sum(Tally::items) > 0 && (is_plausible || sum(|tally| tally.valid) > 0)).then_some((rank, boards))
    };
    let (_, best) = forms.into_iter().filter_map(rate).min_by_key(|&(rank, _)| rank)?;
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
        let lines = sample
            .text
            .lines()
            .filter(|line| line.contains(char::is_alphanumeric) && !super::grid::has_word(line));
        tally.items() > 0 && 3 * (tally.lines[0] + tally.lines[1]) >= lines.count()
    };
    // Each row of a grid of numbers looks like a list of columns.
    let is_matrix = boards.form.family() == Family::Columns
        && full()
            .all(|(sample, tally)| tally.items() % sample.problem.size() as usize == 0 && tally.faults() > 0);
    let solved = tallies.iter().filter(|tally| tally.valid > 0).count();
    let is_whole = |(_, tally): (&Sample, &Tally)| tally.broken < tally.items() || boards.form.has_cells();
    solved >= samples.len().clamp(1, 2)
        || (full().next().is_some() && full().all(fills) && full().any(is_whole) && !is_matrix)
}

/// The task that these `tallies` answer without a fault, if any. `has_total` says that the right total
/// is printed too.
fn task_shown(samples: &[Sample], tallies: &[Tally], has_total: bool) -> Option<Task> {
    let most = tallies.iter().map(|tally| tally.valid).max()?;
    let shows = |first: usize| {
        samples.iter().zip(tallies).all(|(sample, tally)| {
            let is_once = tally.repeats == 0 || first == 1;
            tally.faults() == 0
                && is_once
                && Some(tally.valid)
                    == sample.expected().map(|all| all.min(first)).or((first == 1).then_some(1))
        })
    };
    if shows(usize::MAX) {
        Some(Task::List)
    } else if has_total && most > 0 && shows(most) && (most <= 5 || most % 10 == 0) {
        Some(Task::Count)
    } else {
        shows(1).then_some(Task::Any)
    }
}

/// The ways to pass over the steps of a search that the samples give a reason for.
fn without_steps<'a>(
    samples: &'a [Sample],
    boards: &'a Boards,
    all: &[Tally],
) -> impl Iterator<Item = (Boards, Vec<Tally>)> + 'a {
    // A program that solves several sizes prints boards that are too short for the largest.
    let has_steps = samples.len() == 1 || all.iter().all(|tally| tally.has_first_step);
    let converges = all.iter().all(|tally| tally.valid == 1)
        && samples.iter().all(|sample| words::tells_of_steps(&ends(sample.text)));
    let headings = samples.iter().flat_map(|sample| boards.headings(sample.text, sample.problem));
    let keeps = (has_steps.then_some(Keep::Complete).into_iter())
        .chain(converges.then_some(Keep::Last))
        .chain(commonest(headings, 12).into_iter().map(Keep::Headed));
    keeps.map(|keep| {
        let boards = Boards { keep, ..boards.clone() };
        let tallies = tallies(samples, &boards);
        (boards, tallies)
    })
}

fn occurrences(key: &Key, sample: &Sample) -> usize {
    key.all(&ends(sample.text)).count()
}

/// For each key, the number of samples in which its number is the right count; the best first.
fn matches(samples: &[Sample]) -> Vec<(Key, usize)> {
    let mut all: BTreeMap<Key, (usize, usize)> = Default::default();
    for sample in samples {
        let text = ends(sample.text);
        let mut picked: BTreeMap<Key, (bool, usize)> = Default::default();
        for figure in figures(&text) {
            // In one sample alone, a small count also turns up by chance.
            let is_likely = samples.len() > 1
                || figure.value >= 40
                || figure.is_called_total()
                || figure.line.trim() == figure.value.to_string();
            let is_right = is_likely && Some(figure.value) == known_count(sample.problem);
            let mut first = figure.key.clone();
            first.is_first = true;
            picked.entry(first).or_insert((is_right, 0)).1 += 1;
            let entry = picked.entry(figure.key).or_default();
            *entry = (is_right, entry.1 + 1);
        }
        for (key, (_, times)) in picked.into_iter().filter(|(_, (is_right, _))| *is_right) {
            let entry = all.entry(key).or_default();
            *entry = (entry.0 + 1, entry.1 + times);
        }
    }
    let mut ranked: Vec<(Key, (usize, usize))> = all.into_iter().collect();
    ranked.sort_by_key(|&(_, (right, times))| (Reverse(right), times));
    ranked.into_iter().map(|(key, (right, _))| (key, right)).collect()
}

fn right_total(samples: &[Sample]) -> Option<Key> {
    matches(samples).into_iter().find(|&(_, right)| right == samples.len()).map(|(key, _)| key)
}

/// The key of a count that is not right in every sample.
fn likely_total(samples: &[Sample]) -> Option<Key> {
    let mostly_right = matches(samples).into_iter().find(|&(_, right)| right >= 2).map(|(key, _)| key);
    mostly_right.or_else(|| Some(called_total(samples)?.0))
}

/// The key of the one number in each sample that the program calls its total, and a line that has it.
fn called_total(samples: &[Sample]) -> Option<(Key, String)> {
    let first = ends(samples.first()?.text);
    let is_total = |figure: &Figure| {
        let values =
            || samples.iter().map(|sample| (figure.key.find(&ends(sample.text)), sample.problem.size()));
        let is_size = values().all(|(value, size)| value == Some(size.into()));
        // A prompt gives `Solution 1:` words around it that `Solution 2:` lacks.
        let is_heading = values().all(|(value, _)| value == Some(1))
            && (words::numbers_a_board(figure.line) || !words::claims_all(figure.line));
        !is_size && !is_heading && samples.iter().all(|sample| occurrences(&figure.key, sample) == 1)
    };
    let called: Vec<Figure> = figures(&first).filter(Figure::is_called_total).collect();
    called.into_iter().rev().take(4).find(is_total).map(|figure| (figure.key, figure.line.to_owned()))
}
