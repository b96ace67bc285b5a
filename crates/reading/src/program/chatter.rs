//! The ends of a program's output, and the part of it that is only prompts and headings.

use std::borrow::Cow;
use std::collections::HashSet;

use queens_formats::text::has_word;

/// How much of each end of an output is searched for its form, its total and its words.
const ENDS: usize = 16 << 10;

/// The start and the end of a long `text`.
pub(super) fn ends(text: &str) -> Cow<'_, str> {
    if text.len() <= 2 * ENDS {
        return text.into();
    }
    let cut = |from: usize| {
        let line_end = text.as_bytes()[from..from + ENDS / 2].iter().position(|&byte| byte == b'\n');
        line_end
            .map_or_else(|| (from..).find(|&at| text.is_char_boundary(at)).unwrap_or(from), |at| from + at)
    };
    format!("{}\n…\n{}", &text[..cut(ENDS / 2)], &text[cut(text.len() - ENDS)..]).into()
}

fn letters(line: &str) -> String {
    line.chars().filter(|symbol| symbol.is_alphabetic()).collect()
}

/// What a program prints beside a solution, such as its prompt and its headings.
#[derive(Clone, Debug, Default)]
pub(super) struct Chatter {
    /// The start of one output, and the letters of each line of all.
    opening: String,
    usual: HashSet<String>,
    /// The letters of the lines that held a board.
    around_boards: HashSet<String>,
}

impl Chatter {
    /// Learns from one more `output`, whose boards stand on these `board_lines`.
    pub(super) fn learn(&mut self, output: &str, board_lines: &HashSet<usize>) {
        if self.opening.is_empty() {
            self.opening = output.chars().take(1000).collect();
        }
        for (number, words) in output.lines().map(letters).enumerate().filter(|(_, words)| !words.is_empty())
        {
            self.around_boards.extend(board_lines.contains(&number).then(|| words.clone()));
            self.usual.insert(words);
        }
    }

    /// `text`, with blanks for the lines that it usually prints with no board on them.
    pub(super) fn without_chatter(&self, text: &str) -> String {
        let is_chatter = |words: &String| {
            has_word(words) && self.usual.contains(words) && !self.around_boards.contains(words)
        };
        text.lines().flat_map(|line| [if is_chatter(&letters(line)) { "" } else { line }, "\n"]).collect()
    }

    /// The lines of `text` that are not part of it.
    pub(super) fn news(&self, text: &str) -> String {
        let text = ends(text);
        let shared = text.chars().zip(self.opening.chars()).take_while(|(one, other)| one == other);
        let shared = &text[..shared.map(|(symbol, _)| symbol.len_utf8()).sum()];
        let prompt = shared.rfind([':', '?', '\n', '>']).map_or(0, |end| end + 1);
        let is_new = |line: &&str| !line.is_empty() && !self.usual.contains(&letters(line));
        text[prompt..].lines().map(str::trim).filter(is_new).collect::<Vec<&str>>().join("\n")
    }
}
