//! Finds where a program states its number of solutions, from its answers to problems that we know.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_oracle::{Fault, known_count, published};

use super::chatter::ends;
use super::count::{Figure, Key, figures};
use super::select::{Boards, Tally};
use super::{Sample, words};

/// Where a program states how many solutions there are, beside its boards.
pub(super) struct Total {
    pub(super) key: Key,
    /// Whether it is surely meant as the number of all, and not just of those that are shown.
    pub(super) is_of_all: bool,
    /// Whether it is not the count, but follows it.
    pub(super) is_tracking: bool,
}

impl Total {
    /// `right` is where the right count stands, if it stands anywhere.
    pub(super) fn beside(
        samples: &[Sample],
        boards: &Boards,
        tallies: &[Tally],
        right: Option<Key>,
    ) -> Option<Self> {
        let is_whole =
            samples.iter().zip(tallies).all(|(sample, tally)| Some(tally.valid) == sample.expected());
        let is_alone = samples.len() == 1 && tallies[0].valid <= 1;
        let without_boards = |sample: &Sample| {
            let text = ends(sample.text);
            let board_lines = boards.lines(&text, sample.problem.size());
            let may_hold_it = |&(number, line): &(usize, &str)| {
                // Beside every solution, a number that is said to be up to symmetry claims nothing else.
                let is_of_classes = is_whole && words::tells_of_symmetry(line);
                // Beside one board of one size, a statistic may be near the count by chance.
                let may_be_chance = is_alone && !words::is_bare_number(line) && !words::names_a_result(line);
                !board_lines.contains(&number) && !is_of_classes && !may_be_chance
            };
            text.lines().enumerate().filter(may_hold_it).flat_map(|(_, line)| [line, "\n"]).collect()
        };
        let texts: Vec<String> = samples.iter().map(without_boards).collect();
        let rest: Vec<Sample> =
            samples.iter().zip(&texts).map(|(&sample, text)| Sample { text, ..sample }).collect();
        let is_once = |key: &Key| samples.iter().all(|sample| occurrences(key, sample) == 1);
        if let Some(key) = tracking_total(&rest, right.is_some()).filter(is_once) {
            return Some(Self { key, is_of_all: true, is_tracking: true });
        }
        let called = || called_total(samples, false).map(|(key, line)| (key, words::claims_all(&line)));
        let (key, is_of_all) = right.map(|key| (key, true)).or_else(called)?;
        Some(Self { key, is_of_all, is_tracking: false })
    }
}

/// The key of a number that follows the count and misses it, whatever it is called. If the program also
/// `has_right_total`, only a number that it calls its total does.
pub(super) fn tracking_total(samples: &[Sample], has_right_total: bool) -> Option<Key> {
    let texts: Vec<_> = samples.iter().map(|sample| ends(sample.text)).collect();
    let is_tracking = |figure: &Figure| {
        let value = |(sample, text): (&Sample, &str)| {
            let mut all = figure.key.all(text);
            let value = all.next().filter(|_| all.next().is_none())?;
            Some((sample.problem.size(), value, known_count(sample.problem)?))
        };
        let values =
            samples.iter().zip(texts.iter().map(|text| &**text)).map(value).collect::<Option<Vec<_>>>();
        values.is_some_and(|values| tracks(&values))
    };
    let may_be_total = |figure: &Figure| {
        let may_be_chance = samples.len() == 1 && words::is_a_measure(figure.line);
        !figure.is_expected() && !may_be_chance && (!has_right_total || figure.is_called_total())
    };
    let candidates: Vec<Figure> = figures(texts.first()?).filter(may_be_total).collect();
    // A total stands at one end of an output.
    let at_ends =
        candidates.iter().rev().take(MOST_CANDIDATES).chain(candidates.iter().take(MOST_CANDIDATES));
    at_ends.into_iter().find(|figure| is_tracking(figure)).map(|figure| figure.key.clone())
}

const MOST_CANDIDATES: usize = 12;

/// Whether the `values` follow the count and miss it. Each comes between its size and the right count.
fn tracks(values: &[(u32, u128, u128)]) -> bool {
    let always =
        |rule: &dyn Fn(u32, u128) -> u128| values.iter().all(|&(n, value, right)| value == rule(n, right));
    let wrong = values.iter().filter(|(_, value, right)| value != right).count();
    let (n, value, right) = values[0];
    let is_familiar = always(&|_, right| 2 * right)
        || always(&|_, right| right / 2)
        || always(&|_, right| right + 1)
        || always(&|_, right| right.saturating_sub(1))
        || always(&|n, _| published::unique(n).unwrap_or(0));
    if values.len() == 1 {
        // Near a small count, any number is one of those.
        return is_familiar && right >= 10 && value != n.into();
    }
    let is_regular = always(&|_, other| (other + value).saturating_sub(right))
        || always(&|_, other| other * (value / right.max(1))) && value > 0
        || always(&|n, right| right * u128::from(n))
        || [-1, 1]
            .into_iter()
            .any(|by| always(&|n, _| published::total(n.saturating_add_signed(by)).unwrap_or(0)));
    wrong > 0 && (is_familiar || is_regular || wrong == 1 && values.len() >= 3)
}

/// The number that `text` gives for the solutions up to symmetry on the free board of `size`, if that is wrong.
pub(super) fn wrong_unique(text: &str, size: u32) -> Option<Fault> {
    let mut lines = text.lines().filter(|line| words::counts_unique_solutions(line));
    let line = lines.next().filter(|_| lines.next().is_none())?;
    let numbers: Vec<u128> =
        figures(line).map(|figure| figure.value).filter(|&it| it != size.into()).collect();
    let (&[given], right) = (&numbers[..], published::unique(size)?) else { return None };
    // Some programs mean by that word no more than "different".
    (given != right && Some(given) != published::total(size)).then_some(Fault::Unique { given, right })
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
        for figure in figures(&text).filter(|figure| !figure.is_expected() && !figure.counts_queens()) {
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

pub(super) fn right_total(samples: &[Sample]) -> Option<Key> {
    matches(samples).into_iter().find(|&(_, right)| right == samples.len()).map(|(key, _)| key)
}

/// The key of a count that is not right in every sample.
pub(super) fn likely_total(samples: &[Sample]) -> Option<Key> {
    // Among many numbers alike, such as the columns of boards, some are right by chance.
    let is_rare = |key: &Key| samples.iter().all(|sample| occurrences(key, sample) <= 2);
    matches(samples).into_iter().find(|(key, right)| *right >= 2 && is_rare(key)).map(|(key, _)| key)
}

/// The key of the one number in each sample that the program calls its total, and a line that has it. If it
/// `is_all_it_says`, a word such as `answer` will do.
pub(super) fn called_total(samples: &[Sample], is_all_it_says: bool) -> Option<(Key, String)> {
    let first = ends(samples.first()?.text);
    let is_total = |figure: &Figure| {
        let values =
            || samples.iter().map(|sample| (figure.key.find(&ends(sample.text)), sample.problem.size()));
        let is_size = values().all(|(value, size)| value == Some(size.into()));
        // A prompt gives `Solution 1:` words around it that `Solution 2:` lacks.
        let is_heading = values().all(|(value, _)| value == Some(1))
            && (words::numbers_a_board(figure.line) || !words::claims_all(figure.line));
        let names_its_size = |other: Figure| {
            u32::try_from(other.value).is_ok_and(|size| {
                size > 6 && size != samples[0].problem.size() && published::total(size) == Some(figure.value)
            })
        };
        !is_size
            && !is_heading
            && !figures(figure.line).any(names_its_size)
            && samples.iter().all(|sample| occurrences(&figure.key, sample) == 1)
    };
    let is_called = |figure: &Figure| {
        let is_result = || words::names_a_result(figure.line) && !words::is_about_something_else(figure.line);
        figure.is_called_total() || is_all_it_says && first.lines().count() <= 4 && is_result()
    };
    let called: Vec<Figure> = figures(&first).filter(is_called).collect();
    called.into_iter().rev().take(4).find(is_total).map(|figure| (figure.key, figure.line.to_owned()))
}
