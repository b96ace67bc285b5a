//! Finds the records that a line might start, by the text that repeats between its numbers.

use queens_formats::text::has_word;

use super::{MOST_FIELDS, Records};
use crate::forms::tokens::{Gap, Token, Unit, has_blank_line};

/// How many tokens may stand before a board on its line, as a date and a time do.
const MOST_BEFORE: usize = 12;
/// How many records show a form.
const SHOWN: usize = 3;

/// A token, and what stands before it.
struct Link<'a> {
    token: Token,
    before: &'a str,
    gap: Gap,
}

/// Each form of records that starts on the line at the offset `at`, with the offset of its first token.
pub(in crate::forms) fn suggest(text: &str, at: usize) -> Vec<(Records, usize)> {
    let mut all: Vec<(Records, usize)> = Vec::new();
    for unit in [Unit::Square, Unit::Number, Unit::Letter] {
        let links = links(text, at, unit);
        let is_letter = |link: &Link| text[link.token.span.clone()].starts_with(char::is_alphabetic);
        let on_line = links.iter().take_while(|link| !link.gap.has_line_end).take(MOST_BEFORE);
        for (index, Link { token, .. }) in on_line.enumerate() {
            if unit == Unit::Number
                && (3..=11).contains(&token.span.len())
                && token.value >= 0
                && !is_letter(&links[index])
            {
                all.push((Records::list(Unit::Digit, ""), token.span.start));
            }
            if unit == Unit::Letter && !links[index..].iter().take(2).any(is_letter) {
                continue;
            }
            for fields in 1..=if unit == Unit::Square { 1 } else { MOST_FIELDS } {
                if repeats(&links[index..], fields, index > 0) {
                    all.extend(
                        forms(&links[index..], fields, unit).into_iter().map(|it| (it, token.span.start)),
                    );
                }
            }
        }
    }
    all
}

impl Records {
    /// The sizes that the chain at the offset `start` may have: the rows that it spans, its length up to a blank
    /// line, and its whole length.
    pub(in crate::forms) fn sizes(&self, text: &str, start: usize) -> Vec<usize> {
        let (mut count, mut before_blank) = (0, None);
        let (mut least, mut most) = (1, 0);
        self.follow(text, start, |gap, token| {
            if has_blank_line(gap) {
                before_blank.get_or_insert(count);
            }
            // Many small boards may make a chain without end.
            let (records, field) = (count / self.fields, count % self.fields);
            if field == 0 && records > 4 * (most as usize + 16) && gap.contains('\n') {
                return false;
            } else if field == self.row && (count > 0 || !self.is_numbered) {
                // A few squares of a chessboard may reach further across than down.
                let file = if token.file < 8 { token.file + 1 } else { 0 };
                (least, most) = (least.min(token.value), most.max(token.value).max(file));
            }
            count += 1;
            true
        });
        let records = |count: usize| count.saturating_sub(self.is_numbered.into()) / self.fields;
        let (span, length) = (most as usize + usize::from(least < 1), records(count));
        // Only records that name their rows can show that some are missing.
        let is_size = match self.width() {
            1 => span < length && length % span.max(1) <= self.has_lines().into(),
            _ => span <= length.saturating_mul(2).max(26),
        };
        is_size.then_some(span).into_iter().chain([records(before_blank.unwrap_or(count)), length]).collect()
    }
}

/// The tokens of the line at the offset `at`, and enough of those that follow.
fn links(text: &str, at: usize, unit: Unit) -> Vec<Link<'_>> {
    let tokens = std::iter::successors(unit.first(text, at), |token| unit.next(text, token));
    let (mut end, mut below) = (at, 0);
    let link = |token: Token| {
        let before = &text[std::mem::replace(&mut end, token.span.end)..token.span.start];
        let gap = Gap::of(before, unit);
        below += usize::from(below > 0 || gap.has_line_end);
        (below < SHOWN * MOST_FIELDS).then_some(Link { token, before, gap })
    };
    tokens.take(MOST_BEFORE + SHOWN * MOST_FIELDS).map_while(link).collect()
}

/// Whether `links` start with records of so many `fields`. If they `follow` another token, that must not be
/// part of the same chain.
fn repeats(links: &[Link], fields: usize, follow: bool) -> bool {
    let Some(record) = links.get(1..=fields) else { return false };
    let (inner, last) = (&record[..fields - 1], &record[fields - 1]);
    let same = links[1..].iter().zip(record.iter().cycle()).take_while(|(link, model)| link.gap == model.gap);
    let records = (1 + same.count()) / fields;
    // In `1 2 2 4 3 1 4 3`, only the rows that count up show that these are pairs.
    let rows: Vec<i32> = links.iter().step_by(2).take(SHOWN + 1).map(|link| link.token.value).collect();
    let are_pairs = fields == 2 && !last.gap.has_line_end && (rows == [0, 1, 2, 3] || rows == [1, 2, 3, 4]);
    let is_simplest = fields == 1
        || are_pairs
        || record
            .iter()
            .cycle()
            .skip(if fields == 4 { 2 } else { 1 })
            .zip(record)
            .any(|(one, other)| one.gap != other.gap);
    // A record is not split between lines or between brackets, unless it ends so too.
    let is_between = |link: &Link| {
        link.before.split_once([')', ']', '}']).is_some_and(|(_, it)| it.contains(['(', '[', '{']))
    };
    let is_split = |link: &Link| link.gap.has_line_end || is_between(link) && !is_between(last);
    let is_in_step = last.gap.has_line_end || !inner.iter().any(is_split);
    let is_short_and_plain =
        !last.gap.has_line_end && (fields == 1 || fields == 2 && last.before.contains(['(', '[', '{']));
    // The label `1)` is followed by what stands between two pairs.
    let is_start = !follow
        || links[0].gap != last.gap
        || fields > 1 && is_between(last) && !links[0].before.contains(',');
    is_simplest && is_in_step && is_start && (records >= SHOWN || records == 2 && is_short_and_plain)
}

/// The ways to read the records of so many `fields` that `links` start with.
fn forms(links: &[Link], fields: usize, unit: Unit) -> Vec<Records> {
    let mut form = Records { fields, ..Records::list(unit, "") };
    (0..fields).for_each(|field| form.gaps[field] = links[field + 1].gap);
    // What stands before each field, as the second record shows it.
    let names: Vec<String> =
        links[fields..2 * fields].iter().map(|link| link.before.to_lowercase()).collect();
    let has_words = names.iter().any(|name| has_word(name));
    form.is_telling = names.iter().any(|name| ["row", "col", "queen"].iter().any(|word| name.contains(word)));
    form.is_usual = form.is_telling || !has_words && !names.iter().any(|name| name == ".");
    if fields == 1 {
        let numbered = Records { is_numbered: true, ..form };
        return if unit == Unit::Number { vec![form, numbered] } else { vec![form] };
    }
    // Any solution is still one when it is transposed, so only the words can say which number is the row.
    let is_column = |field: usize| names[field].rfind("col") > names[field].rfind("row");
    let is_row = |field: usize| names[field].rfind("row") > names[field].rfind("col");
    // Without words, a table of lists could hide a board. So its other fields must only number the records.
    let is_index = |field: usize| {
        let values: Vec<i32> =
            links.iter().skip(field).step_by(fields).take(SHOWN).map(|it| it.token.value).collect();
        has_words
            || [0, 1]
                .iter()
                .any(|step| values.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(*step)))
    };
    let mut all: Vec<Records> = Vec::new();
    for (one, other) in (0..fields).rev().flat_map(|other| (0..other).rev().map(move |one| (one, other))) {
        if (0..fields).all(|field| field == one || field == other || is_index(field)) {
            let (row, column) = if is_column(one) || is_row(other) { (other, one) } else { (one, other) };
            all.push(Records { row, column, ..form });
        }
    }
    all.sort_by_key(|form| (!is_column(form.column), !is_row(form.row)));
    all
}
