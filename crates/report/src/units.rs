//! Numbers as people read them.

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
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| value >= 0.9995 * scale).unwrap_or((1.0, ""));
    format!("{}{unit}", trimmed(value / scale))
}

fn trimmed(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

pub(crate) fn factor(value: f64) -> String {
    format!("{}×", rounded(value))
}

pub(crate) fn interval((low, high): (f64, f64)) -> String {
    format!("{}–{}", rounded(low), rounded(high))
}

pub(crate) fn memory(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().iec().to_string()
}

/// `text`, cut to at most `most` characters by taking out its middle, where paths differ least.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= most {
        return text.to_owned();
    }
    let (head, tail) = (&characters[..most / 2], &characters[characters.len() - (most - 1) / 2..]);
    head.iter().chain(&['…']).chain(tail).collect()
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
