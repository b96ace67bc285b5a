//! Reads one output by a reading that has been chosen.

use std::borrow::Cow;

use queens_core::{Context, Flow, Outcome, Problem, Task, Visitor};
use queens_formats::text::has_word;
use queens_oracle::validate::Validator;
use queens_oracle::{Fault, Reply, known_count};

use super::chatter::ends;
use super::select::{Boards, Keep};
use super::{Reading, count, totals, words};
use crate::forms::{Found, Kind};
use queens_sys::text::{clip, excerpt};

/// The most lines that are shown on either side of a fault in a board.
const REACH: usize = 7;
/// The most characters that are shown beside it on its line.
const LABEL: usize = 60;
/// Up to this size, a program that has not declared that it may give up is taken to succeed.
const LARGEST_SURE: u32 = 12;

/// What the boards of an output came to.
#[derive(Default)]
struct Shown {
    boards: u128,
    /// Whether a board with no queen follows the last.
    ends_blank: bool,
    /// Whether the visitor said stop.
    is_stopped: bool,
}

impl Reading {
    pub(super) fn stated_total(&self, text: &str) -> Option<u128> {
        self.total.as_ref()?.find(&ends(text))
    }

    /// Hands each board in `text` to `visit`, and gives what else it says.
    pub fn answer(
        &self,
        text: &str,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Reply, Fault> {
        let (size, said, total) = (problem.size(), self.chatter.news(text), self.stated_total(text));
        let short = ends(text);
        // A search that has failed may show the board that it ended on, which it does not offer as an answer.
        let may_show_failure = |boards: &Boards| {
            let tally = boards.tally(text, problem);
            let is_unlucky = size > LARGEST_SURE && !words::proves_none(&said)
                || tally.faults() > 0 && !words::says_no_solution(&said);
            tally.valid == 0
                && (self.may_give_up && boards.keep == Keep::Last || is_unlucky && self.task == Task::Any)
        };
        let has_failed =
            words::admits_failure(&said) || self.task == Task::Any && words::rates_it_unsolved(&short);
        if has_failed && self.boards.as_ref().is_some_and(may_show_failure) {
            return Err(Fault::GaveUp);
        }
        // The words come first on a small board, where any number looks like a solution.
        let says_none = words::says_no_solution(&said) || total == Some(0) || said.ends_with("-1");
        let has_boards = size >= 4 || !says_none && self.task != Task::Count;
        let shown = if has_boards { self.visit(text, problem, context, visit)? } else { Shown::default() };
        if shown.is_stopped {
            return Ok(Outcome::Stopped.into());
        }
        let count = match self.task {
            Task::Count => Some(total.map_or_else(|| self.count(text, &said, problem), Ok)?),
            _ => total.filter(|_| size > 1),
        };
        if self.task != Task::Count {
            self.admit_boards(shown.boards, count, (text, &said), problem)?;
        }
        // Beside a total that is wrong itself, it would only distract.
        let is_whole = problem.is_free() && count.or(Some(shown.boards)) == known_count(problem);
        if let Some(fault) = totals::wrong_unique(&short, size).filter(|_| is_whole && size >= 4) {
            return Err(fault);
        }
        let has_solutions = size >= 4 && (shown.boards > 0 || count > Some(0));
        let shows_steps = self.boards.as_ref().is_some_and(|boards| boards.keep != Keep::All);
        let amiss = match words::denial(&short) {
            _ if !has_solutions => None,
            Some(words) if !shows_steps => Some(Fault::Denial { words: clip(words) }),
            _ if shown.ends_blank && !shows_steps => Some(Fault::EmptyBoard),
            _ => self.doubt.clone(),
        };
        Ok(Reply { outcome: Outcome::Exhausted, count, amiss })
    }

    /// The count in a `text` that has none in the usual place.
    fn count(&self, text: &str, said: &str, problem: &Problem) -> Result<u128, Fault> {
        let size = problem.size();
        // Where the usual words are missing, another number may be a time.
        let is_other = |count: u128| {
            self.total.is_some()
                && count != 0
                && Some(count) != known_count(problem)
                && !words::is_bare_number(text)
        };
        let found = count::find(text, self.pattern.as_ref(), size);
        let is_missing = found.as_ref().map_or(self.is_settled(), |&count| is_other(count));
        match found {
            _ if is_missing && matches!(size, 2 | 3) && words::means_no_solution(said) => Ok(0),
            _ if is_missing && size < 4 => Err(without_answer(said)),
            Ok(count) if (is_missing || !self.is_certain) && Some(count) != known_count(problem) => {
                Err(Fault::Unreadable(format!(
                    "nothing shows that {count} is its count; if it is, give --task count. It printed:\n{}",
                    excerpt(&ends(text))
                )))
            }
            found => found,
        }
    }

    /// Says why an output with so many `boards` and this `total` is no answer, if it is none.
    fn admit_boards(
        &self,
        boards: u128,
        total: Option<u128>,
        (text, said): (&str, &str),
        problem: &Problem,
    ) -> Result<(), Fault> {
        let (size, known, is_solvable) = (problem.size(), known_count(problem), is_surely_solvable(problem));
        if let Some(total) = total.filter(|&total| Some(total) == known && boards * 2 < total && size > 8) {
            let why = format!("at n = {size} it prints only {boards} of the {total} boards that it counts");
            return Err(Fault::Unsupported(why));
        } else if boards > 0
            && !self.is_certain
            && self.task == Task::List
            && known.is_some_and(|it| it != boards)
        {
            return Err(self.unreadable(text, "only some of its output could be read as boards"));
        } else if boards > 0 || total > Some(0) {
            return Ok(());
        }
        if self.may_give_up || words::gives_up(said) || (known != Some(0) && words::ran_out(said)) {
            return Err(Fault::GaveUp);
        }
        let means_none = words::means_no_solution(said) && (self.boards.is_some() || !is_solvable);
        if words::says_no_solution(said) || text.trim().is_empty() || means_none {
            Ok(())
        } else if self.boards.is_none() {
            Err(self.unreadable(text, "there is no board in its output"))
        } else if !is_solvable || total == Some(0) {
            // Its words are new, but only where there are solutions could they hide a board.
            Ok(())
        } else if size == 1 && said.contains(|symbol: char| !"[]{}(),0.-_ \n".contains(symbol)) {
            Err(without_answer(said))
        } else if self.is_certain && !has_word(said) && (size < 4 || text.lines().count() < size as usize) {
            Ok(())
        } else if size < 4 {
            Err(without_answer(said))
        } else {
            Err(self.unreadable(text, "its output has no board in the form that it has at other sizes"))
        }
    }

    /// Visits the boards of `text`, up to the first thing that has a board's shape and is none.
    fn visit(
        &self,
        text: &str,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Shown, Fault> {
        let (size, Some(boards)) = (problem.size(), &self.boards) else { return Ok(Shown::default()) };
        // On a small board, any two numbers look like one.
        let text = &*if size < 4 { self.chatter.without_chatter(text).into() } else { Cow::Borrowed(text) };
        let (mut shown, mut validator) = (Shown::default(), Validator::new(problem));
        let (mut fault, mut blank): (Option<Found>, Option<Found>) = (None, None);
        let flow = boards.scan(text, size, &mut |found, _| {
            context.poll()?;
            match &found.board {
                // A heading such as `Solution 1` looks like the board of one square.
                Ok(_) if size == 1 && shown.boards > 0 => {}
                Ok(columns) if self.is_certain || validator.check(columns).is_ok() => {
                    shown.boards += 1;
                    shown.ends_blank = false;
                    visit(columns)?;
                }
                _ if size == 1 => {}
                Err(defect) if defect.kind == Kind::Blank => {
                    shown.ends_blank = shown.boards > 0;
                    blank.get_or_insert(found);
                }
                _ => {
                    fault = Some(found);
                    return Flow::Break(());
                }
            }
            Flow::Continue(())
        });
        let needs_a_board = shown.boards == 0 && is_surely_solvable(problem) && !self.may_give_up;
        let Some(found) = fault.or(blank.filter(|_| needs_a_board)) else {
            return Ok(Shown { is_stopped: context.conclude(flow)? == Outcome::Stopped, ..shown });
        };
        let Err(defect) = &found.board else {
            return Err(self.unreadable(text, "what looks like a board in its output is no solution"));
        };
        let why = match defect.kind {
            Kind::Blank if !self.is_certain => "what looks like a board has no queen",
            _ => &defect.why,
        };
        let line = text[..found.at].matches('\n').count() + 1;
        let details = format!("in its output, at line {line}, {}:\n{}", clip(why), marked(text, &found));
        Err(match self.is_certain {
            _ if defect.kind == Kind::Illegible => Fault::Illegible(details),
            true => Fault::Misdrawn {
                details,
                has_every_row: matches!(defect.kind, Kind::Partial | Kind::Malformed),
                are_all_alike: boards.are_all_alike(text, size),
            },
            false => Fault::Unreadable(details),
        })
    }

    fn unreadable(&self, text: &str, why: &str) -> Fault {
        let tried = match self.form() {
            Some((family, _)) => format!("The closest form was `{family}`; if that is right, give --board-format {family}."),
            None => "Grids, columns, pairs, sentences and chess notation were tried; for a count, use --exec-count \
                     or --task count."
                .to_owned(),
        };
        Fault::Unreadable(format!(
            "{why}. It starts with:\n{}\n{tried}",
            excerpt(ends(text).trim_matches('\n'))
        ))
    }
}

fn without_answer(said: &str) -> Fault {
    Fault::Refused { words: said.lines().next().map_or_else(|| "nothing".to_owned(), clip) }
}

fn is_surely_solvable(problem: &Problem) -> bool {
    problem.is_free() && !matches!(problem.size(), 2 | 3)
}

/// The lines of what was `found`, with a mark on the one at fault. Of a long line, only its part is shown.
fn marked(text: &str, found: &Found) -> String {
    let label = text[..found.span.start].chars().rev().take_while(|&symbol| symbol != '\n').take(LABEL);
    let start = found.span.start - label.map(char::len_utf8).sum::<usize>();
    let rest = text[found.span.end..].chars().take_while(|&symbol| symbol != '\n').take(LABEL);
    let end = found.span.end + rest.map(char::len_utf8).sum::<usize>();
    let at = text[start..found.at].matches('\n').count();
    let lines = text[start..end].lines().enumerate().take(at + REACH + 1).skip(at.saturating_sub(REACH));
    let marked = lines.map(|(number, line)| {
        format!("{} {}", if number == at { '>' } else { ' ' }, clip(&line.replace('\t', " ")))
    });
    excerpt(&marked.collect::<Vec<String>>().join("\n"))
}
