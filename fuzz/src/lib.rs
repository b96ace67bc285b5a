//! What several fuzz targets share.

use queens_core::{Flow, Visitor};
use queens_sys::text::printable;

/// Panics if `text` has anything but line ends that could drive a terminal or reorder a line.
pub fn assert_harmless(text: &str) {
    for line in text.split('\n') {
        assert_eq!(printable(line), line);
    }
}

/// Panics unless `message` is harmless and brief, whatever the length of the input.
pub fn assert_fit_to_show(message: &str) {
    assert_harmless(message);
    assert!(message.lines().count() <= 30, "{message}");
}

/// What `read` returns, and the boards that it visits. Panics if one does not fit a board of `size` rows.
pub fn with_boards<T>(size: u32, read: impl FnOnce(&mut Visitor) -> T) -> (T, Vec<Vec<u32>>) {
    let mut boards: Vec<Vec<u32>> = Vec::new();
    let result = read(&mut |columns| {
        let fits = columns.len() == size as usize && columns.iter().all(|&column| column < size);
        assert!(fits, "{columns:?} is no board of size {size}");
        boards.push(columns.to_vec());
        Flow::Continue(())
    });
    (result, boards)
}

/// A mutator for JSON and TOML. Half the time it gives one value an awkward replacement of the same kind, since
/// most changes to single bytes only break the syntax.
pub fn mutate_values(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let (text, mut random) = (&data[..size], fastrand::Rng::with_seed(seed.into()));
    let is_value = |&at: &usize| {
        let before = text[..at].trim_ascii_end().last();
        matches!(before, Some(b':' | b'=' | b'[')) && b"\"0123456789ntf".contains(&text[at])
    };
    let starts: Vec<usize> = (0..size).filter(is_value).collect();
    let Some(start) = random.choice(starts).filter(|_| random.bool()) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    };
    let is_string = text[start] == b'"';
    let ends = |byte: &u8| if is_string { *byte == b'"' } else { b",]}\n".contains(byte) };
    let end =
        text[start + 1..].iter().position(ends).map_or(size, |at| start + 1 + at + usize::from(is_string));
    let value = match (text[start], random.u8(..4)) {
        (b't' | b'f', _) => random.bool().to_string(),
        (b'"', _) | (b'n', 0) => {
            let parts =
                [r"\n", r"\t", r"\u001b", r"\u202e", r"\uffff", r#"\""#, "<&", "{", "é", "/", "8", "0", "-"];
            format!("\"{}\"", (0..random.u8(..4)).filter_map(|_| random.choice(parts)).collect::<String>())
        }
        (_, 0) => (random.f64() * 10_f64.powi(random.i32(-16..16))).to_string(),
        (_, 1) => (u64::MAX >> random.choice([0, 1, 11, 32, 33]).unwrap()).to_string(),
        (_, 2) => random.choice(["null", "-1", "1e308", "1e-15", "1e-308", "9e14"]).unwrap().to_owned(),
        _ => random.u8(..10).to_string(),
    };
    let changed = [&text[..start], value.as_bytes(), &text[end..]].concat();
    let size = changed.len().min(most);
    data[..size].copy_from_slice(&changed[..size]);
    size
}
