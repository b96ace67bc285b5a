//! Reads one output by a reading that has been chosen.

use std::borrow::Cow;

use queens_core::{Context, Error, Failure, Flow, Outcome, Problem, Task, Visitor};
use queens_harness::verify::SAME_BOARDS;
use queens_oracle::known_count;
use queens_oracle::validate::Validator;

use super::form::{Item, Shape};
use super::select::{Boards, Keep};
use super::text::ends;
use super::{Reading, count, grid, refused, words};
use crate::text::{clip, head};

/// The most lines that are shown on either side of a fault in a board.
const REACH: usize = 7;

impl Reading {
    pub(super) fn stated_total(&self, text: &str) -> Option<u128> {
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
        let said = self.patter.news(text);
        match count::find(text, self.pattern.as_ref(), size) {
            Err(_) if self.is_settled() && matches!(size, 2 | 3) && words::means_no_solution(&said) => Ok(0),
            Err(_) if self.is_settled() && size < 4 => Err(without_answer(size, &said)),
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
            (self.patter.news(text), self.stated_total(text), is_surely_solvable(problem));
        let (mut validator, mut boards, mut is_doubtful) = (Validator::new(problem), 0, false);
        // A search that shows its steps ends on a board that it does not offer as an answer.
        let ends_unsolved =
            |boards: &Boards| boards.keep == Keep::Last && boards.tally(text, problem).valid == 0;
        if self.may_give_up && words::admits_failure(&said) && self.boards.as_ref().is_some_and(ends_unsolved)
        {
            return Err(Error::GaveUp);
        }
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
            _ if self.may_give_up => Err(Error::GaveUp),
            _ if words::gives_up(&said) || (known != Some(0) && words::ran_out(&said)) => Err(Error::GaveUp),
            _ if words::says_no_solution(&said) || text.trim().is_empty() => Ok(Outcome::Exhausted),
            _ if words::means_no_solution(&said) && (self.boards.is_some() || !is_solvable) => {
                Ok(Outcome::Exhausted)
            }
            _ if self.boards.is_none() => Err(self.unreadable(text, "there is no board in its output")),
            // Its words are new, but only where there are solutions could they hide a board.
            _ if !is_solvable || total == Some(0) => Ok(Outcome::Exhausted),
            _ if size == 1 && said.contains(|symbol: char| !"[]{}(),0.-_ \n".contains(symbol)) => {
                Err(without_answer(size, &said))
            }
            _ if self.is_certain
                && !grid::has_word(&said)
                && (size < 4 || text.lines().count() < size as usize) =>
            {
                Ok(Outcome::Exhausted)
            }
            _ if size < 4 => Err(without_answer(size, &said)),
            _ => Err(self.unreadable(text, "its output has no board in the form that it has at other sizes")),
        }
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
        // On a small board, any two numbers look like one.
        let text = &*if size < 4 { self.patter.without_chatter(text).into() } else { Cow::Borrowed(text) };
        let (mut fault, mut blank, mut is_first): (Option<Item>, Option<Item>, bool) = (None, None, true);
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
                Shape::Blank => {
                    blank.get_or_insert(item);
                    Flow::Continue(())
                }
                _ => {
                    fault = Some(item);
                    Flow::Break(())
                }
            }
        });
        let is_solvable = is_surely_solvable(problem);
        let Some(item) = fault.or(blank.filter(|_| is_first && is_solvable && !self.may_give_up)) else {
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

    fn unreadable(&self, text: &str, why: &str) -> Error {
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

fn without_answer(size: u32, said: &str) -> Error {
    refused(size, &said.lines().next().map_or_else(|| "nothing".to_owned(), clip))
}

fn is_surely_solvable(problem: &Problem) -> bool {
    problem.is_free() && !matches!(problem.size(), 2 | 3)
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
