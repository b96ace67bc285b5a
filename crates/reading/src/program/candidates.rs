//! The forms that a program's output might be in.

use queens_formats::grid::line_at;

use super::Sample;
use super::chatter::ends;
use crate::forms::{self, Form, commonest};

/// How many of the forms that its lines suggest are tried: of grids, and of the others.
const MOST: [usize; 2] = [64, 32];

/// Every form that these `samples` might be in. The plainest come first.
pub(super) fn candidates(samples: &[Sample]) -> Vec<Form> {
    let mut votes: Vec<Form> = Vec::new();
    for text in samples.iter().map(|sample| ends(sample.text)) {
        let mut at = 0;
        while at < text.len() {
            votes.extend(forms::suggest(&text, at).into_iter().map(|(form, _)| form));
            at = line_at(&text, at).1;
        }
    }
    let (grids, others): (Vec<Form>, Vec<Form>) =
        votes.into_iter().partition(|form| matches!(form, Form::Grid(_)));
    let suggested = commonest(grids, MOST[0]).into_iter().chain(commonest(others, MOST[1]));
    let mut all: Vec<Form> = commonest(suggested.chain(Form::plain()), usize::MAX);
    all.sort_by_key(|form| match form {
        Form::Grid(style) => (if form.is_placed() { 3 } else { 0 }, style.labels, style.is_abreast, 0),
        Form::Fen => (1, [false; 2], false, 0),
        Form::Records(records) => (2, [false; 2], records.is_numbered, records.fields),
    });
    all.into_iter().flat_map(Form::with_each_base).collect()
}
