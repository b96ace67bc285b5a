//! Finds an answer that a method leaves in its object.

use super::builder::{Build, Builder};
use super::trial::{Grade, Trial};
use crate::pattern;

/// The most fields of one method's object that are tried.
const MOST_FIELDS: usize = 5;

/// A trial of each field in which the method `name` seems to leave its answer. A search keeps much else in its
/// object, so a field is held to a wrong answer only if its name says that it is the answer.
pub(super) fn try_fields(builder: &Builder, built: (&Build, &[String]), name: &str) -> Vec<Trial> {
    let is_the_answer =
        |field: &str| pattern!(r"(?i)solution|\bsols?\b|found|total|result|answer").is_match(field);
    let mut fields = Trial::changed_fields(builder, built.0, name);
    fields.sort_by_key(|field| !is_the_answer(field));
    let mut meant: Vec<Trial> = Vec::new();
    let mut others: Vec<Trial> = Vec::new();
    for field in fields.iter().take(MOST_FIELDS) {
        let trial = Trial::of_field(builder, built, name, field);
        let is_a_tally = pattern!(r"(?i)count|num|\bans|\bres").is_match(field);
        if is_the_answer(field) && trial.grade() >= Grade::Varies
            || is_a_tally && trial.reading().tracks_the_count
        {
            meant.push(trial);
        } else if trial.grade() == Grade::Right {
            others.push(trial);
        }
    }
    // The last board that it has left must not stand in for a wrong count.
    let is_whole = |trial: &Trial| trial.reading().task != queens_core::Task::Any;
    if !meant.is_empty() {
        others.retain(is_whole);
    }
    meant.extend(others);
    meant
}
