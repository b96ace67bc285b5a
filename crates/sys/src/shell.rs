//! Words that a shell reads back as they were given.

use crate::text::{is_harmful, printable};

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
