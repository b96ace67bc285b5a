//! A program's own calls and prints, in order.

use queens_core::Flow;
use queens_sys::text::{clipped, counted};

/// The most characters of a line.
const LONGEST: usize = 400;

/// A recursion that gets this deep on a board of this `size` is taken to have no end. A search may go down one call for
/// each square, with a helper between each two.
pub(super) fn deepest_search(size: u32) -> usize {
    50 + 2 * (size as usize).pow(2)
}

/// One line of the recording.
#[derive(Debug)]
pub struct Line {
    /// The number of calls that it lies within.
    pub depth: usize,
    pub text: String,
}

/// A recording. Each method that adds to it breaks once it is full.
#[derive(Debug, Default)]
pub struct Calls {
    pub lines: Vec<Line>,
    most: usize,
    most_open: usize,
    is_cut_short: bool,
    /// The name of each call that is under way, with its line unless it was resumed.
    open: Vec<(String, Option<usize>)>,
    /// Whether the search is under way, so that what is printed belongs to it.
    has_begun: bool,
    calls: usize,
    deepest: usize,
}

impl Calls {
    /// Keeps up to `most` lines of a search on a board of this `size`.
    pub fn new(most: usize, size: u32) -> Self {
        Self { most, most_open: deepest_search(size), ..Self::default() }
    }

    /// Takes in a line of a watched run: what the user's code `printed`, and then the driver's own words.
    pub fn hear(&mut self, printed: Option<&str>, line: &str) -> Flow {
        if let Some(text) = printed.filter(|_| self.has_begun) {
            self.print(text)?;
        }
        match line.split_once(' ').unwrap_or((line, "")) {
            ("begin" | "end", _) => self.has_begun = line == "begin",
            ("call", call) => self.enter(call)?,
            ("resume", name) => self.open.push((name.to_owned(), None)),
            ("leave", result) => self.leave(result)?,
            _ => {}
        }
        Flow::Continue(())
    }

    /// A `call` begins, such as `place(row=0)`.
    fn enter(&mut self, call: &str) -> Flow {
        self.add(call)?;
        let name = call.split('(').next().unwrap_or(call);
        self.open.push((name.to_owned(), Some(self.lines.len() - 1)));
        (self.calls, self.deepest) = (self.calls + 1, self.deepest.max(self.open.len()));
        if self.deepest < self.most_open { Flow::Continue(()) } else { Flow::Break(()) }
    }

    /// The innermost call ends, with any `result` in words. That joins its own line if nothing came between.
    fn leave(&mut self, result: &str) -> Flow {
        match self.open.pop().filter(|_| !result.is_empty()) {
            Some((_, Some(line))) if line + 1 == self.lines.len() => {
                self.lines[line].text += &format!(" {}", clipped(result, LONGEST));
                Flow::Continue(())
            }
            Some((name, _)) => self.add(&format!("{name} {result}")),
            None => Flow::Continue(()),
        }
    }

    /// The program prints a line.
    fn print(&mut self, text: &str) -> Flow {
        self.add(format!("| {}", text.replace('\t', " ")).trim_end())
    }

    fn add(&mut self, text: &str) -> Flow {
        self.is_cut_short = self.lines.len() == self.most;
        if self.is_cut_short {
            return Flow::Break(());
        }
        self.lines.push(Line { depth: self.open.len(), text: clipped(text, LONGEST) });
        Flow::Continue(())
    }

    /// Whether the run had more lines than the limit.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// What the recording holds.
    pub fn summary(&self) -> String {
        let calls = match self.calls {
            0 => "No function of the file was called".to_owned(),
            calls => format!("{}, up to {} deep", counted(calls, "call"), self.deepest),
        };
        let cut = if self.is_cut_short {
            ", before the trace was cut short"
        } else if self.deepest == self.most_open {
            ". It was stopped there, since its recursion seems to have no end"
        } else {
            ""
        };
        format!("{calls}{cut}.")
    }
}
