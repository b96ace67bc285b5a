//! Other people's text, written so that it cannot drive a terminal, reorder a line or break a document.

use std::path::Path;

use crate::paths::without_folders;

/// Whether `character` acts on the text around it, hides in it, or is forbidden in XML. Joiners and
/// variation selectors do not count, since emoji and several scripts are spelled with them.
pub(crate) fn is_harmful(character: char) -> bool {
    let is_listed = matches!(
        character,
        // The separators of lines and paragraphs, and the controls of direction.
        '\u{2028}'..='\u{202e}' | '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{206f}'
        // Invisible spaces, fillers and operators.
        | '\u{ad}' | '\u{180e}' | '\u{200b}' | '\u{2060}'..='\u{2065}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
        // Annotations and tags, which are not shown.
        | '\u{fff9}'..='\u{fffb}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e007f}'
    );
    let is_no_character = matches!(character, '\u{fdd0}'..='\u{fdef}') || character as u32 & 0xfffe == 0xfffe;
    character.is_control() || is_listed || is_no_character
}

/// The flags of England, Scotland and Wales, which are the only emoji that are spelled with tags.
const FLAGS: [&str; 3] = [
    "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// `text` on one line, with an escape such as `\t` or `\u{202e}` for each character that could do harm.
pub fn printable(text: &str) -> String {
    let (mut shown, mut flag_end) = (String::with_capacity(text.len()), 0);
    for (at, character) in text.char_indices() {
        if let Some(flag) = FLAGS.iter().find(|&flag| text[at..].starts_with(flag)) {
            flag_end = at + flag.len();
        }
        if at >= flag_end && is_harmful(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `path`, made [`printable`].
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The start of `text`, made [`printable`].
pub fn clip(text: &str) -> String {
    printable(&clipped(text, 200))
}

/// The first `most` characters of `text`, [without this machine's folders](without_folders), and an ellipsis if
/// there are more. Whatever is quoted from a program comes through here.
pub fn clipped(text: &str, most: usize) -> String {
    const LONGEST_PATH: usize = 4096;
    let cut = |text: &str, most: usize| match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    };
    cut(&without_folders(&cut(text, most.saturating_add(LONGEST_PATH))), most)
}

/// `1 row` or `3 rows`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first lines of someone else's `text`, indented, cut short and made printable.
pub fn excerpt(text: &str) -> String {
    const LINES: usize = 16;
    let more = text.lines().nth(LINES).map(|_| "…");
    let shown = |line: &str| format!("  {}", clip(&line.replace('\t', " ")));
    text.lines().take(LINES).chain(more).map(shown).collect::<Vec<String>>().join("\n")
}

/// The last lines of `text`, as [`excerpt`] shows the first.
pub fn tail(text: &str) -> String {
    let before = text.trim_end_matches('\n').rmatch_indices('\n').nth(15);
    excerpt(&text[before.map_or(0, |(at, _)| at + 1)..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_acts_or_hides_is_escaped() {
        assert_eq!(printable("a\t\n\x1b\u{9b}b"), r"a\t\n\u{1b}\u{9b}b");
        let others = "\u{202a}\u{202e}\u{2066}\u{2069}\u{200f}\u{61c}\u{2028}\u{2029}\u{200b}\u{feff}\
                      \u{fffe}\u{ffff}\u{10ffff}\u{e0041}";
        assert_eq!(printable(others), others.escape_default().to_string());
        assert_eq!(printable(&format!("{}\u{e0041}", FLAGS[2])), format!(r"{}\u{{e0041}}", FLAGS[2]));
    }

    #[test]
    fn letters_and_emoji_stay() {
        for text in ["מלכה", "وزیر\u{200c}ها", "e\u{301}é", "👩\u{200d}💻♛\u{fe0f}🇫🇷", "女王", FLAGS[0]]
        {
            assert_eq!(printable(text), text);
        }
    }
}
