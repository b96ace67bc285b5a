//! Other people's text, written so that it cannot drive a terminal, reorder a line or break a document.

use std::path::Path;

use crate::text::clipped;

/// Whether `character` acts on the text around it, hides in it, or is forbidden in XML. Joiners and
/// variation selectors do not count, since emoji and several scripts are spelled with them.
fn is_harmful(character: char) -> bool {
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

/// A [`printable`] word that this system's shell reads as these `bytes`, if there is one.
pub fn shell_word(bytes: &[u8]) -> Option<String> {
    if cfg!(windows) { windows_word(str::from_utf8(bytes).ok()?) } else { posix_word(bytes) }
}

/// A word for both `cmd` and PowerShell. They share no way to quote what either expands between quotation
/// marks, and PowerShell takes typographic ones for plain ones.
fn windows_word(text: &str) -> Option<String> {
    if text.contains(['%', '!', '$', '`', '“', '”', '„']) || printable(text) != text {
        return None;
    } else if !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || r"+-./:_\".contains(it))
    {
        return Some(text.to_owned());
    }
    // A program reads backslashes in pairs where a quotation mark follows them.
    let piece = |piece: &str| format!("\"{piece}{}\"", &piece[piece.trim_end_matches('\\').len()..]);
    Some(text.split('"').map(piece).collect())
}

/// No argument can hold a zero byte.
fn posix_word(bytes: &[u8]) -> Option<String> {
    let is_bare = |character: char| character.is_ascii_alphanumeric() || "+-./:@_".contains(character);
    match str::from_utf8(bytes) {
        _ if bytes.contains(&0) => None,
        Ok(text) if !text.is_empty() && text.chars().all(is_bare) => Some(text.to_owned()),
        Ok(text) if printable(text) == text => Some(format!("'{}'", text.replace('\'', r"'\''"))),
        _ => Some(spelled_out(bytes)),
    }
}

/// A word that has `printf` spell the `bytes`, since not every shell knows `$'…'`.
fn spelled_out(bytes: &[u8]) -> String {
    let octal = |bytes: &[u8]| bytes.iter().map(|byte| format!("\\{byte:03o}")).collect::<String>();
    let line_ends = bytes.iter().rev().take_while(|&&byte| byte == b'\n').count();
    let mut format = String::new();
    for chunk in bytes[..bytes.len() - line_ends].utf8_chunks() {
        for character in chunk.valid().chars() {
            let is_option = character == '-' && format.is_empty();
            if is_harmful(character) || is_option || r#"%\'"!`"#.contains(character) {
                format += &octal(character.to_string().as_bytes());
            } else {
                format.push(character);
            }
        }
        format += &octal(chunk.invalid());
    }
    // `$(…)` drops line ends at its end. A shell starts with a space, a tab and a line end in `IFS`.
    format!("\"$(printf '{format}'){}\"", "${IFS#??}".repeat(line_ends))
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

    #[cfg(unix)]
    #[test]
    fn a_shell_reads_each_word_back() {
        let odd =
            ["", "a b", "~", "é", "a\n\n", "\n", "-\t", "--a=\u{202e}1", "\t%s\\n'\"$(a)`b`!c)", "\u{ffff}"];
        let bytes = (1..=255).flat_map(|byte| [vec![byte], vec![byte, 7, byte]]);
        let all: Vec<Vec<u8>> = odd.map(Vec::from).into_iter().chain(bytes).collect();
        let line = all.iter().map(|word| shell_word(word).unwrap()).collect::<Vec<String>>().join(" ");
        assert_eq!(printable(&line), line);
        let echoed =
            std::process::Command::new("sh").args(["-c", &format!(r"printf '%s\0' {line}")]).output();
        assert_eq!(echoed.unwrap().stdout, [all.join(&0), vec![0]].concat());
        assert_eq!(shell_word(b"a\0"), None);
    }

    #[test]
    fn a_word_for_windows_is_quoted_as_both_of_its_shells_read_it() {
        let words =
            [r".\a.exe", r".\a.exe {n}", r#""C:\my dir\a" & b"#, r"my dir\", "", "%PATH%", "$x", "a\nb"];
        let quoted = [r".\a.exe", r#"".\a.exe {n}""#, r#""""C:\my dir\a"" & b""#, r#""my dir\\""#, r#""""#];
        assert_eq!(Vec::from_iter(words.into_iter().filter_map(windows_word)), quoted);
    }
}
