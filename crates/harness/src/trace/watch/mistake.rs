//! The first step at which a search goes wrong.
//!
//! Each kind of mistake has an innocent twin: a search may skip squares by symmetry, or test only whole boards. So
//! this is asked only of a program that has failed, and blames only what can explain that failure.

use std::collections::HashSet;

use queens_core::{Problem, Square};
use queens_oracle::{Fault, Verdict, known_count};
use serde_json::Value as Json;

use super::guide::Guide;
use super::lens::{entries, members, pair};
use super::log::{Cause, CodeLine, Log, Memory};
use super::walk::{Move, Walk};
use crate::trace::attacks::{attacker, is_peaceful};

/// What a search does wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    /// It accepts a queen on `square`, which the queen `by` attacks.
    Attacked { square: Square, by: Square },
    /// It puts no queen on a safe `square`.
    Untried { square: Square, passed_by: PassedBy },
    /// It goes on without taking back a `queen`, or without clearing its mark in another `variable`.
    Kept { queen: Square, variable: Option<String> },
    /// A queen on `square` appears in every row of `variable`, which was `made` by that line.
    SharedRows { square: Square, variable: String, made: CodeLine },
}

/// What the line of an untried square is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassedBy {
    /// The test that turned the square down.
    Test,
    /// The loop that never came to it.
    Loop,
    /// The one that places queens, since no loop over the squares was found.
    Placement,
}

/// A slip, with its place in the log.
pub(super) struct Found {
    pub(super) slip: Slip,
    /// The number of moves before it. A slip that is a placement is that move.
    pub(super) at: usize,
    /// The number of moments that have passed when it shows.
    pub(super) passed: usize,
    pub(super) line: usize,
}

/// A board that the search has reached and not yet left.
#[derive(Default)]
struct Node<'a> {
    /// Each square tried from it, with the index of that move.
    tried: Vec<(Square, usize)>,
    /// Each position that the loop has come to, with the number of moves before that, and the moment.
    looked_at: Vec<(i64, usize, usize)>,
    /// The variables as the loop first saw them.
    memory: Option<Memory<'a>>,
}

pub(super) struct Inquiry<'a> {
    pub(super) log: &'a Log,
    pub(super) walk: &'a Walk,
    pub(super) guide: &'a Guide,
    pub(super) n: u32,
    pub(super) fault: &'a Fault,
    pub(super) has_ended: bool,
    /// Whether one solution is all that it has to find.
    pub(super) wants_one: bool,
    /// Whether it ever has a queen in every row.
    pub(super) fills_the_board: bool,
}

/// The state of an [`Inquiry`] as it goes through the moves.
struct Replay<'a> {
    inquiry: &'a Inquiry<'a>,
    memory: Memory<'a>,
    /// The index of the move that placed each queen on the board.
    standing: Vec<usize>,
    /// One more than there are queens.
    nodes: Vec<Node<'a>>,
    /// Every board that the search ever has. It may come back to one to try the rest.
    reached: HashSet<Vec<Square>>,
    untried: Option<Found>,
    /// The first mark that was left in another variable.
    leftover: Option<Found>,
    /// Whether a loop that could have placed the last queen has gone on since.
    has_moved_on: bool,
}

impl Inquiry<'_> {
    pub(super) fn first_mistake(&self) -> Option<Found> {
        if let Some(found) = self.shared_rows() {
            return Some(found);
        }
        let mut reached: HashSet<Vec<Square>> = HashSet::new();
        self.walk.each_placement(|at, before| {
            _ = reached.insert([before, &[self.walk.moves[at].square]].concat())
        });
        let mut replay = Replay {
            reached,
            inquiry: self,
            memory: Memory::new(self.log),
            standing: Vec::new(),
            nodes: vec![Node::default()],
            untried: None,
            leftover: None,
            has_moved_on: false,
        };
        let plain = replay.run().err();
        let untried =
            replay.untried.map(|untried| replay.leftover.filter(|it| it.at <= untried.at).unwrap_or(untried));
        plain.into_iter().chain(untried).min_by_key(|found| found.at)
    }

    fn shared_rows(&self) -> Option<Found> {
        let at = self.walk.shared_rows?;
        let Move { square, moment, .. } = self.walk.moves[at];
        let variable = self.walk.lens.variable.name.clone();
        let is_first = |index: &usize| {
            self.log.moments[*index]
                .changes
                .iter()
                .any(|(_, it)| it.is_some_and(|it| self.log.values[it].has_shared_rows))
        };
        let made = self.log.code[self.log.moments[(0..=moment).find(is_first)?].line].clone();
        Some(Found {
            slip: Slip::SharedRows { square, variable, made },
            at,
            passed: moment,
            line: self.log.moments[moment].line,
        })
    }

    fn sees_enough(&self) -> bool {
        let right = known_count(&Problem::new(self.n)).unwrap_or(u128::MAX);
        u128::from(self.walk.solutions) >= if self.wants_one { right.min(1) } else { right }
    }

    /// Whether an attacked queen can explain its answer. It cannot if that only lacks what the search did find.
    fn may_blame_attack(&self) -> bool {
        !(self.sees_enough() && self.fault.counts().is_some_and(|(given, right)| given < right))
    }

    /// Whether a square that was left out at a `node`, after so many queens were `placed`, can explain its answer.
    fn may_blame_gap(&self, placed: usize, node: &Node) -> bool {
        let counts = self.fault.counts();
        if placed + 1 == self.n as usize && !self.fills_the_board && self.n > 1 {
            // It may test its last queen and never store it. Only one that does not get that far stops a row early.
            let takes_too_much = counts.is_some_and(|(given, right)| given > right)
                || matches!(self.fault, Fault::Misdrawn { .. });
            return if self.guide.cursor.is_some() { node.looked_at.is_empty() } else { takes_too_much };
        }
        // If it gives another number than it has placed, there is more to its answer than its search, such as symmetry.
        let derives =
            self.fills_the_board && counts.is_some_and(|(given, _)| given != self.walk.solutions.into());
        self.fault.verdict() == Verdict::WrongAnswer && !self.sees_enough() && !derives
    }

    fn line_of(&self, placement: usize) -> usize {
        self.guide.line_of(self.walk.moves[placement], self.log)
    }
}

impl Replay<'_> {
    /// Goes on up to the first mistake that shows at once.
    fn run(&mut self) -> Result<(), Found> {
        let Inquiry { log, walk, guide, has_ended, .. } = self.inquiry;
        let cursor =
            guide.cursor.as_ref().and_then(|cursor| Some((log.index_of(&cursor.variable)?, cursor.base)));
        let mut done: usize = 0;
        for (index, moment) in log.moments.iter().enumerate() {
            if let Some((variable, base)) = cursor.filter(|_| moment.cause == Cause::Line)
                && let Some(number) =
                    moment.given_to(variable).and_then(|value| log.values[value].data().as_i64())
            {
                self.look_at(number.saturating_sub(base), done, index);
            }
            while walk.moves.get(done).is_some_and(|next| next.moment == index) {
                if walk.moves[done].is_placement {
                    self.place(done)?
                } else {
                    self.take_back(done)?
                }
                done += 1;
            }
        }
        let Some(last) = log.moments.len().checked_sub(1).filter(|_| *has_ended && walk.broken_by.is_none())
        else {
            return Ok(());
        };
        if self.has_moved_on && !self.inquiry.sees_enough() {
            self.kept(done, last)?;
        }
        while !self.nodes.is_empty() {
            self.leave(done, last);
        }
        Ok(())
    }

    fn queens(&self) -> Vec<Square> {
        self.standing.iter().map(|&index| self.inquiry.walk.moves[index].square).collect()
    }

    fn depth_of(&self, index: usize) -> usize {
        self.inquiry.log.moments[self.inquiry.walk.moves[index].moment].depth_of_line()
    }

    /// The last queen should have been taken back by now, if there is one.
    fn kept(&self, at: usize, moment: usize) -> Result<(), Found> {
        let Some(&placement) = self.standing.last() else { return Ok(()) };
        let slip = Slip::Kept { queen: self.inquiry.walk.moves[placement].square, variable: None };
        Err(Found { slip, at, passed: moment, line: self.inquiry.line_of(placement) })
    }

    fn place(&mut self, at: usize) -> Result<(), Found> {
        let Inquiry { walk, guide, .. } = self.inquiry;
        let Move { square, moment, .. } = walk.moves[at];
        let queens = self.queens();
        let is_beside = |queen: &Square| guide.order.split(*queen).0 == guide.order.split(square).0;
        let is_by_an_earlier_call =
            |&last: &usize| guide.is_recursive && self.depth_of(last) >= self.depth_of(at);
        // If the same call places the next queen too, this one was tried and is about to be kept.
        let is_followed = walk.moves.get(at + 1).is_some_and(|next| next.is_placement)
            && guide.is_recursive
            && self.depth_of(at + 1) <= self.depth_of(at);
        let is_only_tried = guide.tests_after_placing && walk.leads_nowhere(at) || is_followed;
        if queens.iter().any(is_beside) && !is_only_tried
            || self.standing.last().is_some_and(is_by_an_earlier_call)
        {
            self.kept(at, moment)?;
        }
        if let Some((by, _)) =
            attacker(&queens, square).filter(|_| !is_only_tried && self.inquiry.may_blame_attack())
        {
            return Err(Found {
                slip: Slip::Attacked { square, by },
                at,
                passed: moment,
                line: self.inquiry.line_of(at),
            });
        }
        self.nodes[queens.len()].tried.push((square, at));
        self.nodes.push(Node::default());
        self.standing.push(at);
        self.has_moved_on = false;
        Ok(())
    }

    fn take_back(&mut self, at: usize) -> Result<(), Found> {
        let Move { square, moment, .. } = self.inquiry.walk.moves[at];
        if self.queens().last() != Some(&square) {
            self.kept(at, moment)?;
        }
        self.leave(at, moment);
        self.has_moved_on = false;
        Ok(())
    }

    /// The loop comes to a `position`. Whatever the queens that it has tried have marked should be clear again.
    fn look_at(&mut self, position: i64, at: usize, moment: usize) {
        let Inquiry { log, walk, .. } = self.inquiry;
        self.memory.advance(moment + 1);
        self.has_moved_on |=
            self.standing.last().is_some_and(|&last| log.moments[moment].depth <= self.depth_of(last));
        let node = &mut self.nodes[self.standing.len()];
        node.looked_at.push((position, at, moment));
        let first = node.memory.get_or_insert_with(|| self.memory.clone());
        let Some(&(queen, placement)) = node.tried.last().filter(|_| self.leftover.is_none()) else { return };
        let is_left = |&variable: &usize| {
            let [before, now] = [&*first, &self.memory].map(|memory| marks(memory.get(variable)?.data()));
            let is_in_view = ["", self.memory.scope()].contains(&&*log.variables[variable].scope);
            is_in_view
                && log.variables[variable] != walk.lens.variable
                && before.zip(now).is_some_and(|(a, b)| a != b)
        };
        self.leftover = (0..log.variables.len()).find(is_left).map(|variable| {
            let mut changes = log.moments[..moment].iter().rev();
            let marking = changes.find(|it| it.cause == Cause::Line && it.given_to(variable).is_some());
            let line = marking.map_or(self.inquiry.line_of(placement), |marking| marking.line);
            Found {
                slip: Slip::Kept { queen, variable: Some(log.variables[variable].name.clone()) },
                at,
                passed: moment,
                line,
            }
        });
    }

    /// The search leaves the present board for good.
    fn leave(&mut self, at: usize, moment: usize) {
        let (queens, node) = (self.queens(), self.nodes.pop().unwrap_or_default());
        self.standing.pop();
        let found = self.first_untried(&queens, &node, at, moment);
        if let Some(found) =
            found.filter(|found| self.untried.as_ref().is_none_or(|known| found.at < known.at))
            && self.inquiry.may_blame_gap(queens.len(), &node)
        {
            self.untried = Some(found);
        }
    }

    fn first_untried(&self, queens: &[Square], node: &Node, at: usize, moment: usize) -> Option<Found> {
        let &Inquiry { log, walk, guide, n, .. } = self.inquiry;
        let order = guide.order;
        let safe = |placed: usize| {
            (0..n)
                .map(move |it| order.square(placed, it, n))
                .filter(|&square| attacker(queens, square).is_none())
        };
        let placed = queens.len();
        let is_in_order =
            |(index, &queen): (usize, &Square)| order.square(index, order.split(queen).1, n) == queen;
        let is_orderly = placed < n as usize
            && queens.iter().enumerate().all(is_in_order)
            && node.tried.iter().all(|(square, _)| is_in_order((placed, square)));
        // A search that looks ahead rightly gives up a board on which a later line is full.
        let is_hopeless =
            node.tried.is_empty() && (placed..n as usize).any(|later| safe(later).next().is_none());
        if !is_orderly || is_hopeless || !is_peaceful(queens) {
            return None;
        }
        let untried = safe(placed).filter(|&square| !self.reached.contains(&[queens, &[square]].concat()));
        let found = |square: Square| {
            let position = order.split(square).1;
            let test = node.looked_at.iter().find(|(looked_at, ..)| *looked_at == i64::from(position));
            let passing =
                node.tried.first().and(node.tried.iter().find(|(it, _)| order.split(*it).1 > position));
            let loop_line = guide.cursor.as_ref().map_or(guide.placing_line, |cursor| cursor.line);
            let (at, passed, line) = match (test, passing) {
                (Some(&(_, at, moment)), _) => (at, moment + 1, log.moments[moment].next),
                (None, Some(&(_, at))) => (at, walk.moves[at].moment, loop_line),
                (None, None) => (at, moment, loop_line),
            };
            let untested = guide.cursor.as_ref().map_or(PassedBy::Placement, |_| PassedBy::Loop);
            Found {
                slip: Slip::Untried { square, passed_by: test.map_or(untested, |_| PassedBy::Test) },
                at,
                passed,
                line,
            }
        };
        untried.map(found).min_by_key(|found| found.at)
    }
}

/// How many marks there are in a set of numbers or squares, in a list of them that grows, or among flags.
fn marks(value: &Json) -> Option<usize> {
    let flags =
        entries(value).filter(|flags| flags.len() > 2 && flags.iter().all(|(_, it)| *it == 0 || *it == 1));
    let is_mark = |it: &Json| it.is_number() || pair(it).is_some();
    match flags {
        Some(flags) => Some(flags.iter().filter(|(_, flag)| *flag == 1).count()),
        None => members(value).filter(|all| all.iter().all(is_mark)).map(Vec::len),
    }
}
