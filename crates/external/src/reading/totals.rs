//! Finds where a program states its number of solutions, from its answers to problems that we know.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_oracle::{known_count, published};

use super::count::{Figure, Key, figures};
use super::text::ends;
use super::{Sample, words};

pub(super) fn occurrences(key: &Key, sample: &Sample) -> usize {
    key.all(&ends(sample.text)).count()
}

/// For each key, the number of samples in which its number is the right count; the best first.
fn matches(samples: &[Sample]) -> Vec<(Key, usize)> {
    let mut all: BTreeMap<Key, (usize, usize)> = Default::default();
    for sample in samples {
        let text = ends(sample.text);
        let mut picked: BTreeMap<Key, (bool, usize)> = Default::default();
        for figure in figures(&text).filter(|figure| !figure.is_expected()) {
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
    let mostly_right =
        matches(samples).into_iter().find(|(key, right)| *right >= 2 && is_rare(key)).map(|(key, _)| key);
    mostly_right.or_else(|| Some(called_total(samples)?.0))
}

/// The key of the one number in each sample that the program calls its total, and a line that has it.
pub(super) fn called_total(samples: &[Sample]) -> Option<(Key, String)> {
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
    let called: Vec<Figure> = figures(&first).filter(Figure::is_called_total).collect();
    called.into_iter().rev().take(4).find(is_total).map(|figure| (figure.key, figure.line.to_owned()))
}
