//! Makes a text plain, so that the scanners need to know nothing of terminals, of wrapped lists, or of the
//! `dialects` of other solvers. Each line keeps its number.

mod dialects;

use std::borrow::Cow;

use queens_formats::text::WRAP;
use queens_sys::decode::text_of;

use self::dialects::Dialects;
pub(crate) use self::dialects::is_comment;
use crate::pattern;

/// What a program printed, as plain text with each list on one line.
pub fn clean(output: &[u8]) -> String {
    let printed = text_of(output);
    let (mut text, mut cleaner) = (String::with_capacity(printed.len()), Cleaner::default());
    for line in without_styles(&printed).split_inclusive('\n') {
        if cleaner.add_line(line, &mut text).is_err() {
            text += line;
        }
    }
    if text.contains(WRAP) { text.replace(WRAP, " ") } else { text }
}

/// `text` without a terminal's escape sequences, and without what picks the style of an emoji.
fn without_styles(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && memchr::memchr2(0x1b, 0, text.as_bytes()).is_none() {
        return text.into();
    }
    pattern!(r"\x1b\[[0-9;?]*[A-Za-z]|[\u{fe0e}\u{fe0f}\u{feff}\x00]").replace_all(text, "")
}

#[derive(Default)]
pub(crate) struct Cleaner {
    dialects: Dialects,
    /// How many lists are open, and how many parentheses.
    lists: usize,
    parentheses: usize,
    /// Whether the innermost list has held only numbers so far, with nothing but spaces between them.
    is_numeric: bool,
}

impl Cleaner {
    /// Appends the plain form of `lines` to `text`, whose last line end may change. An error is about the line
    /// that would have come next.
    pub(crate) fn add(&mut self, lines: &str, text: &mut String) -> Result<(), String> {
        let lines = without_styles(lines);
        // Most listings need no look at each line: they have no bracket, and no `clingo` or `letting`.
        let is_of_note = |byte: u8| matches!(byte, b'(' | b'[' | b'{' | b'<' | b'$' | b'c' | b'g');
        if self.unfinished().is_none()
            && self.dialects.is_idle()
            && !lines.bytes().fold(false, |any, it| any | is_of_note(it))
        {
            text.push_str(&lines);
            return Ok(());
        }
        lines.split_inclusive('\n').try_for_each(|line| self.add_line(line, text))
    }

    fn add_line(&mut self, line: &str, text: &mut String) -> Result<(), String> {
        let (line, has_end) = line.strip_suffix('\n').map_or((line, false), |line| (line, true));
        let line = self.dialects.rewrite(line, text)?;
        let open = |before: usize, opens: &[u8], closes: &[u8]| {
            let count = |symbols: &[u8]| {
                symbols.iter().map(|&it| memchr::memchr_iter(it, line.as_bytes()).count()).sum()
            };
            before.saturating_add(count(opens)).saturating_sub(count(closes))
        };
        self.lists = open(self.lists, b"[{", b"]}");
        let is_numeric =
            |text: &str| text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'.' | b'-'));
        self.is_numeric = self.lists > 0
            && line
                .rsplit_once('[')
                .map_or_else(|| self.is_numeric && is_numeric(&line), |(_, it)| is_numeric(it));
        // Python and Node wrap a long list after a comma, and NumPy after a number. A parenthesis that is still
        // open elsewhere is a stray one.
        let ends_with_comma = line.trim_end().ends_with(',');
        self.parentheses = if ends_with_comma { open(self.parentheses, b"(", b")") } else { 0 };
        let is_wrapped = ends_with_comma && self.lists + self.parentheses > 0
            || self.is_numeric && !line.trim_end().ends_with('[');
        text.push_str(&line);
        text.extend(has_end.then_some(if is_wrapped { WRAP } else { '\n' }));
        Ok(())
    }

    /// What has begun and not ended, if anything.
    pub(crate) fn unfinished(&self) -> Option<&'static str> {
        if self.dialects.is_inside_instantiation() {
            Some("an instantiation")
        } else {
            (self.lists > 0).then_some("a list")
        }
    }
}
