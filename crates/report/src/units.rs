//! Numbers and names as people read them.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::printable;

/// `value` to three significant digits, or in whole numbers from 100 up.
pub(crate) fn rounded(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ => grouped(value.round() as u64),
    }
}

/// `number` with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

pub(crate) fn time(seconds: f64) -> String {
    let (value, unit) = in_unit(seconds);
    format!("{} {unit}", rounded(value))
}

/// A round time, without trailing zeros.
pub(crate) fn round_time(seconds: f64) -> String {
    let (value, unit) = in_unit(seconds);
    format!("{} {unit}", trimmed(value))
}

fn in_unit(seconds: f64) -> (f64, &'static str) {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) =
        units.into_iter().find(|(scale, _)| seconds >= 0.9995 * scale).unwrap_or((1e-9, "ns"));
    (seconds / scale, unit)
}

/// A round number, such as `20` or `5M`.
pub(crate) fn compact(value: f64) -> String {
    if value != 0.0 && !(0.001..1e15).contains(&value.abs()) {
        return format!("{value:.1e}");
    }
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (scale, unit) =
        units.into_iter().find(|(scale, _)| value.abs() >= 0.9995 * scale).unwrap_or((1.0, ""));
    format!("{}{unit}", trimmed(value / scale))
}

/// A share, which reads 0% or 100% only if it is.
pub(crate) fn percent(share: f64) -> String {
    match 100.0 * share {
        value if value > 1e-9 && value < 0.5 => "<1%".to_owned(),
        value if (99.5..100.0 - 1e-9).contains(&value) => ">99%".to_owned(),
        value => format!("{value:.0}%"),
    }
}

pub(crate) fn percent_interval((low, high): (f64, f64)) -> String {
    format!("{:.1}–{:.1}%", 100.0 * low, 100.0 * high)
}

/// A mean or a median of counts.
pub(crate) fn amount(value: f64) -> String {
    if value.fract() == 0.0 { grouped(value as u64) } else { rounded(value) }
}

fn trimmed(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

pub(crate) fn factor(value: f64) -> String {
    format!("{}×", rounded(value))
}

/// What one time over another says of the first.
pub(crate) fn pace(ratio: f64) -> String {
    if ratio > 1.0 {
        format!("takes {} as long as", factor(ratio))
    } else {
        format!("is {} as fast as", factor(1.0 / ratio))
    }
}

pub(crate) fn interval((low, high): (f64, f64)) -> String {
    format!("{}–{}", rounded(low), rounded(high))
}

pub(crate) fn memory(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().iec().to_string()
}

/// Less added memory than this many bytes is lost in how the system maps a process.
pub(crate) const LEAST_MEMORY: u64 = 1 << 20;

pub(crate) fn added_memory(bytes: u64) -> String {
    if bytes < LEAST_MEMORY { format!("<{} MiB", LEAST_MEMORY >> 20) } else { memory(bytes) }
}

pub(crate) fn in_words(name: impl ToString) -> String {
    name.to_string().replace('_', " ")
}

/// A manifest by its folder and file, which tell one set from another.
pub(crate) fn set_name(path: &str) -> &str {
    path.rmatch_indices(['/', '\\']).nth(1).map_or(path, |(slash, _)| &path[slash + 1..])
}

/// `a, b and c`. Of many, only the first are named.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 4;
    let mut parts: Vec<String> = names.iter().take(MOST).map(|name| name.as_ref().to_owned()).collect();
    if names.len() > MOST {
        parts[MOST - 1] = format!("{} others", names.len() - MOST + 1);
    }
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

/// `text` as lines of at most `width` columns.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    // A size stays with its n.
    let text = printable(text).replace("n = ", "n\u{a0}=\u{a0}");
    let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options).iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

/// `text` as it is shown, cut to at most `most` columns by taking out its middle, where paths differ least.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let text = printable(text);
    if text.width() <= most {
        return text;
    }
    let head = fitting(text.chars(), most / 2);
    let tail = fitting(text.chars().rev(), (most - 1) / 2);
    head.iter().chain(&['…']).chain(tail.iter().rev()).collect()
}

fn fitting(characters: impl Iterator<Item = char>, room: usize) -> Vec<char> {
    let mut width = 0;
    let fits = |character: &char| {
        width += character.width().unwrap_or(0);
        width <= room
    };
    characters.take_while(fits).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_digits_across_each_change_of_unit() {
        let shown = [3.2e-10, 9.996e-9, 0.000_999_6, 0.012_34, 1234.5].map(time);
        assert_eq!(shown, ["0.32 ns", "10.0 ns", "1.00 ms", "12.3 ms", "1,235 s"]);
    }
}
