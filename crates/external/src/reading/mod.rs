//! Reads the answer in what a program prints, whatever form it has.
//!
//! The right answers at n = 4, 5 and 6 are known. So every form that the program's output at those
//! sizes might be in is tried on it (`form`, `count`), and the one that makes most sense of it is
//! chosen (`choose`). That [`Reading`] is then held fixed, and decides what is right at every size.

mod choose;
mod count;
mod fixed;
mod form;
mod grid;
mod numbers;
mod select;
#[cfg(test)]
mod tests;
mod words;

use std::borrow::Cow;
use std::collections::HashSet;

use queens_core::{Context, Error, Failure, Flow, Outcome, Problem, Task, Visitor};
use queens_harness::oracle::known_count;
use queens_harness::oracle::validate::Validator;
use queens_harness::verify::SAME_BOARDS;

pub(crate) use self::choose::{Given, Sample};
pub use self::count::CountPattern;
use self::count::Key;
pub use self::form::Family;
use self::form::{Item, Shape};
use self::select::Boards;
use crate::pattern;
use crate::text::{clip, head};

/// The sizes whose answers choose a reading. Below them, a list of columns looks like a grid.
pub(crate) const KNOWN_SIZES: [u32; 3] = [4, 5, 6];
/// How much of each end of an output is searched for its form, its total and its words.
const ENDS: usize = 16 << 10;
/// The most lines that are shown on either side of a fault in a board.
const REACH: usize = 7;

/// How one program's output is read.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// What the output answers.
    pub(crate) task: Task,
    boards: Option<Boards>,
    /// Where it says how many solutions there are.
    total: Option<Key>,
    pattern: Option<CountPattern>,
    /// Whether a fault in what is read can only be the program's.
    pub(crate) is_certain: bool,
    /// The sizes of the samples that it was right on.
    pub(crate) right_at: Vec<u32>,
    /// How many samples had boards of the size that was asked for, or the right count.
    pub(crate) answered: usize,
    /// What it prints beside a solution, such as its prompt: the start of one sample, and the letters of
    /// each line of all.
    opening: String,
    usual: HashSet<String>,
    /// What the reading leaves unchecked.
    pub(crate) caveat: Option<&'static str>,
}

/// What a program printed, as plain text with each innermost list on one line.
pub(crate) fn clean(output: &[u8]) -> String {
    let text = queens_formats::read_text(output, u64::MAX).unwrap_or_default();
    let text = match pattern!(r"\x1b\[[0-9;?]*[A-Za-z]|[\u{fe0e}\u{fe0f}\x00]").replace_all(&text, "") {
        Cow::Owned(plain) => plain,
        Cow::Borrowed(_) => text,
    };
    // Node and NumPy wrap long lists.
    let wrapped = pattern!(r"\[[-0-9 ,.\n]*[0-9][-0-9 ,.]*\n[-0-9 ,.\n]*\]|\[\s*\n[^\[\]a-pr-zA-PR-Z]*\]");
    match wrapped.replace_all(&text, |list: &regex::Captures| list[0].replace('\n', " ")) {
        Cow::Owned(unwrapped) => unwrapped,
        Cow::Borrowed(_) => text,
    }
}

/// The start and the end of a long `text`.
fn ends(text: &str) -> Cow<'_, str> {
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

impl Reading {
    /// Whether it was right on all of these sizes.
    pub(crate) fn is_right_at(&self, sizes: &[u32]) -> bool {
        sizes.iter().all(|size| self.right_at.contains(size))
    }

    /// Whether it knows where the boards or the count stand.
    pub(crate) fn is_settled(&self) -> bool {
        self.boards.is_some() || self.total.is_some()
    }

    /// Whether it lists boards and states a total too.
    pub(crate) fn lists_with_total(&self) -> bool {
        self.task == Task::List && self.total.is_some()
    }

    /// The form of its boards and the number of their first column.
    pub(crate) fn form(&self) -> Option<(Family, Option<u8>)> {
        let form = &self.boards.as_ref().filter(|_| self.task != Task::Count)?.form;
        Some((form.family(), form.base()))
    }

    /// The lines of `text` that the program does not print beside a solution.
    fn news(&self, text: &str) -> String {
        let text = ends(text);
        let shared = text.chars().zip(self.opening.chars()).take_while(|(one, other)| one == other);
        let shared = &text[..shared.map(|(symbol, _)| symbol.len_utf8()).sum()];
        let prompt = shared.rfind([':', '?', '\n', '>']).map_or(0, |end| end + 1);
        let is_new = |line: &&str| !line.is_empty() && !self.usual.contains(&letters(line));
        text[prompt..].lines().map(str::trim).filter(is_new).collect::<Vec<&str>>().join("\n")
    }

    /// The words with which a program that printed `text` and `errors` turns a board down.
    pub(crate) fn refusal(&self, size: u32, text: &str, errors: &str, ended_well: bool) -> Option<String> {
        let said = format!("{}\n{}", self.news(text), errors);
        let said = said.trim();
        let is_proof = words::means_no_solution(said) && matches!(size, 2 | 3);
        let bound = said.lines().find(|line| words::sets_a_bound(line));
        let is_bare = !words::means_no_solution(said) && !words::gives_up(said) && grid::has_word(said);
        let other = said.lines().next().filter(|_| size < 4 && !ended_well && is_bare && self.is_settled());
        bound.or(other).filter(|_| !is_proof && !self.has_answer(text, size)).map(clip)
    }

    /// Likewise for a program that threw an exception with this `trace`, or asked for n again.
    pub(crate) fn raised_refusal(&self, text: &str, trace: &str, wants_more: bool) -> Option<String> {
        let said = self.news(text);
        let asked = said.lines().chain(text.lines()).find(|line| grid::has_word(line)).filter(|_| wants_more);
        words::raised_bound(trace).or(asked).map(clip)
    }

    /// Whether `text` has a count, or a board that is not of the kind that small numbers look like.
    pub(crate) fn has_answer(&self, text: &str, size: u32) -> bool {
        let mut is_board = |item: Item| {
            if matches!(item.shape, Shape::Board(_)) { Flow::Break(()) } else { Flow::Continue(()) }
        };
        let lines_alone: String = text
            .lines()
            .filter(|line| size >= 4 || !words::sets_a_bound(line))
            .flat_map(|line| [line, "\n"])
            .collect();
        self.stated_total(&lines_alone).is_some()
            || self
                .boards
                .as_ref()
                .is_some_and(|boards| boards.scan(&lines_alone, size, &mut is_board).is_break())
            || (self.task == Task::Count && count::find(&lines_alone, self.pattern.as_ref(), size).is_ok())
    }

    fn stated_total(&self, text: &str) -> Option<u128> {
        self.total.as_ref()?.find(&ends(text))
    }

    /// The count in `text`. Any boards beside it must be solutions.
    pub(crate) fn count(&self, text: &str, problem: &Problem, context: &Context) -> Result<u128, Error> {
        let size = problem.size();
        if self.boards.is_some() && size >= 4 {
            let mut validator = Validator::new(problem);
            let mut flaw = None;
            self.visit(text, problem, context, &mut |columns| {
                flaw = validator
                    .check(columns)
                    .err()
                    .map(|flaw| format!("it printed a board that is no solution: {flaw}"));
                if flaw.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
            })?;
            flaw.map_or(Ok(()), |flaw| Err(Error::Failed(Failure::WrongAnswer, flaw)))?;
        }
        if let Some(total) = self.stated_total(text) {
            return Ok(total);
        }
        let said = self.news(text);
        match count::find(text, self.pattern.as_ref(), size) {
            Err(_) if self.is_settled() && matches!(size, 2 | 3) && words::means_no_solution(&said) => Ok(0),
            Err(_) if self.is_settled() && size < 4 => Err(self.without_answer(size, &said)),
            found => found,
        }
    }

    /// Hands each board in `text` to `visit`. A total that is stated beside them must agree.
    pub(crate) fn list(
        &self,
        text: &str,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Outcome, Error> {
        let (size, known) = (problem.size(), known_count(problem));
        let (said, total, is_solvable) =
            (self.news(text), self.stated_total(text), is_surely_solvable(problem));
        let (mut validator, mut boards, mut is_doubtful) = (Validator::new(problem), 0, false);
        // The words come first on a small board, where any number looks like a solution.
        if size >= 4 || !(words::says_no_solution(&said) || total == Some(0) || said.ends_with("-1")) {
            let outcome = self.visit(text, problem, context, &mut |columns| {
                boards += 1;
                is_doubtful = !self.is_certain && validator.check(columns).is_err();
                if is_doubtful { Flow::Break(()) } else { visit(columns) }
            })?;
            if is_doubtful {
                return Err(self.unreadable(text, "what looks like a board in its output is no solution"));
            } else if outcome == Outcome::Stopped {
                return Ok(outcome);
            }
        }
        match total.filter(|_| self.task == Task::List && size > 1) {
            Some(total) if Some(total) == known && boards * 2 < total && size > 8 => Err(Error::Unsupported(
                format!("at n = {size} it prints only {boards} of the {total} boards that it counts"),
            )),
            Some(total) if total != boards => Err(Error::Failed(
                Failure::WrongAnswer,
                format!(
                    "the total that it prints, {total}, disagrees with the {boards} boards that it prints"
                ),
            )),
            _ if boards > 0
                && !self.is_certain
                && self.task == Task::List
                && known.is_some_and(|known| known != boards) =>
            {
                Err(self.unreadable(text, "only some of its output could be read as boards"))
            }
            _ if boards > 0 => Ok(Outcome::Exhausted),
            _ if words::gives_up(&said) => Err(Error::GaveUp),
            _ if words::says_no_solution(&said) || text.trim().is_empty() => Ok(Outcome::Exhausted),
            _ if words::means_no_solution(&said) && (self.boards.is_some() || !is_solvable) => {
                Ok(Outcome::Exhausted)
            }
            _ if self.boards.is_none() => Err(self.unreadable(text, "there is no board in its output")),
            // Its words are new, but only where there are solutions could they hide a board.
            _ if !is_solvable || total == Some(0) => Ok(Outcome::Exhausted),
            _ if size == 1 && said.contains(|symbol: char| !"[]{}(),0.-_ \n".contains(symbol)) => {
                Err(self.without_answer(size, &said))
            }
            _ if self.is_certain
                && !grid::has_word(&said)
                && (size < 4 || text.lines().count() < size as usize) =>
            {
                Ok(Outcome::Exhausted)
            }
            _ if size < 4 => Err(self.without_answer(size, &said)),
            _ => Err(self.unreadable(text, "its output has no board in the form that it has at other sizes")),
        }
    }

    fn without_answer(&self, size: u32, said: &str) -> Error {
        refused(size, &said.lines().next().map_or_else(|| "nothing".to_owned(), clip))
    }

    /// Visits the boards of `text`, up to the first thing that has a board's shape and is none.
    fn visit(
        &self,
        text: &str,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Outcome, Error> {
        let (size, Some(boards)) = (problem.size(), &self.boards) else { return Ok(Outcome::Exhausted) };
        let (mut fault, mut blanks, mut is_first): (Option<Item>, Vec<Item>, bool) = (None, Vec::new(), true);
        let flow = boards.scan(text, size, &mut |item| {
            context.poll()?;
            match &item.shape {
                // A heading such as `Solution 1` looks like the board of one square.
                Shape::Board(_) if size == 1 && !is_first => Flow::Continue(()),
                Shape::Board(columns) => {
                    is_first = false;
                    visit(columns)
                }
                _ if size == 1 => Flow::Continue(()),
                Shape::Blank => Flow::Continue(blanks.extend((blanks.len() < 2).then_some(item))),
                _ => Flow::Break(fault = Some(item)),
            }
        });
        let is_solvable = is_surely_solvable(problem);
        let Some(item) = fault.or_else(|| blanks.first().cloned().filter(|_| is_first && is_solvable)) else {
            return context.conclude(flow);
        };
        let (failure, why) = match &item.shape {
            Shape::Partial(_, why) | Shape::Malformed(why) if self.is_certain => {
                (Failure::WrongAnswer, why.as_str())
            }
            Shape::Partial(_, why) | Shape::Malformed(why) | Shape::Illegible(why) => {
                (Failure::UnreadableOutput, why.as_str())
            }
            _ if self.is_certain => (Failure::WrongAnswer, "a board has no queen"),
            _ => (Failure::UnreadableOutput, "what looks like a board has no queen"),
        };
        let mut details = format!("in its output, at line {}, {why}:\n{}", item.at + 1, excerpt(text, &item));
        if failure == Failure::WrongAnswer && boards.are_all_alike(text, size) {
            details = format!("{details}\n{SAME_BOARDS}");
        }
        Err(Error::Failed(failure, details))
    }

    pub(crate) fn unreadable(&self, text: &str, why: &str) -> Error {
        let tried = match self.form() {
            Some((family, _)) => format!("The closest form was `{family}`; if that is right, give --board-format {family}."),
            None => "Grids, columns, pairs, sentences and chess notation were tried; for a count, use --exec-count \
                     or --task count."
                .to_owned(),
        };
        Error::Failed(
            Failure::UnreadableOutput,
            format!("{why}. It starts with:\n{}\n{tried}", head(ends(text).trim_matches('\n'))),
        )
    }
}

fn is_surely_solvable(problem: &Problem) -> bool {
    problem.is_free() && !matches!(problem.size(), 2 | 3)
}

/// The error for a board that a program turns down with these `words`.
pub(crate) fn refused(size: u32, words: &str) -> Error {
    Error::Unsupported(format!("it refuses n = {size}, saying `{words}`"))
}

/// The lines of `item`, with a mark on the one at fault.
fn excerpt(text: &str, item: &Item) -> String {
    let first = item.lines[0].max(item.at.saturating_sub(REACH));
    let lines = text.lines().enumerate().take(item.lines[1].min(item.at + REACH) + 1).skip(first);
    let marked = lines.map(|(number, line)| {
        format!("{} {}", if number == item.at { '>' } else { ' ' }, clip(&line.replace('\t', " ")))
    });
    head(&marked.collect::<Vec<String>>().join("\n"))
}
