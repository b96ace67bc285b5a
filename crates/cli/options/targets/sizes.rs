//! Targets that are a size or a range of sizes.

use std::ops::RangeInclusive;

use anyhow::{bail, ensure};
use queens_formats::limits::{MAX_RANGE, MAX_SIZE};

/// The sizes that `target` stands for, or `None` if it is not written as a size or a range.
pub(super) fn parse(target: &str) -> Option<anyhow::Result<RangeInclusive<u32>>> {
    parse_as("size", target)
}

/// An error calls each number a `noun`.
fn parse_as(noun: &str, target: &str) -> Option<anyhow::Result<RangeInclusive<u32>>> {
    let target = target.trim();
    let (low, high) = if is_integer(target) {
        (target, target)
    } else {
        ["..=", "..", "-"].into_iter().find_map(|link| target.split_once(link))?
    };
    (is_integer(low) && is_integer(high)).then(|| between(noun, number(noun, low)?, number(noun, high)?))
}

/// Parses the value of an option that takes a number or a range of them.
pub(crate) fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let parsed = parse_as("number", text).ok_or("give a whole number such as 8, or a range such as 4..12")?;
    parsed.map_err(|error| error.to_string())
}

/// Whether `text` is digits, perhaps with a sign, and with `_` between groups.
pub(super) fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    digits.split('_').all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()))
}

fn number(noun: &str, text: &str) -> anyhow::Result<u32> {
    ensure!(!text.starts_with('-'), "a {noun} cannot be negative: give a whole number such as 8, not {text}");
    match text.replace('_', "").parse() {
        Ok(size) if size <= MAX_SIZE => Ok(size),
        _ => bail!("the {noun} {text} is too large: give one from 0 to {MAX_SIZE}"),
    }
}

fn between(noun: &str, low: u32, high: u32) -> anyhow::Result<RangeInclusive<u32>> {
    ensure!(low <= high, "the range {low}..{high} runs backwards: write {high}..{low}");
    ensure!(
        high - low < MAX_RANGE,
        "the range {low}..{high} is too large: give at most {MAX_RANGE} {noun}s, such as 4..12"
    );
    Ok(low..=high)
}
