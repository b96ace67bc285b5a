//! What one small run shows of how a program searches. It holds for every size.

use std::collections::BTreeMap;

use queens_core::Square;

use super::choice::Survey;
use super::lens::Lens;
use super::log::{Cause, Log, Memory, Variable};
use super::walk::{Move, Walk};

/// The rows, or the columns, that a search fills one after another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub(super) is_by_columns: bool,
    is_from_the_end: bool,
}

impl Order {
    /// The square at this `position` along the line that gets a queen after so many have been `placed`.
    pub(super) fn square(self, placed: usize, position: u32, n: u32) -> Square {
        let line = if self.is_from_the_end { n - 1 - placed as u32 } else { placed as u32 };
        if self.is_by_columns { Square::new(position, line) } else { Square::new(line, position) }
    }

    /// The line that `square` is on, and its position along that.
    pub(super) fn split(self, square: Square) -> (u32, u32) {
        if self.is_by_columns { (square.column(), square.row()) } else { (square.row(), square.column()) }
    }
}

/// The variable of the loop over a line's squares.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    pub(super) variable: Variable,
    /// Its value on the first square.
    pub(super) base: i64,
    /// The line of the loop.
    pub(super) line: usize,
}

/// How to follow a program's search.
#[derive(Debug)]
pub struct Guide {
    pub(super) lens: Lens,
    pub(super) is_lenient: bool,
    pub(super) order: Order,
    pub(super) cursor: Option<Cursor>,
    pub(super) is_recursive: bool,
    pub(super) tests_after_placing: bool,
    /// The line that usually stores a queen, if the lens shows that only when the search goes on to the next row.
    storing_line: Option<usize>,
    /// The line that most often places a queen.
    pub(super) placing_line: usize,
}

impl Guide {
    pub(super) fn new(walk: Walk, log: &Log, n: u32, is_lenient: bool) -> Self {
        let Survey { is_recursive, tests_after_placing, .. } = Survey::of(&walk, log, n);
        let order = order(&walk, n);
        let writes = log.index_of(&walk.lens.variable).into_iter().flat_map(|variable| log.history(variable));
        let writes = writes.filter(|(moment, _)| moment.cause == Cause::Line).map(|(moment, _)| moment.line);
        let storing_line = commonest(writes.skip(1)).filter(|_| walk.lens.level.is_some());
        let placements = walk.moves.iter().filter(|step| step.is_placement);
        let placing_line =
            storing_line.or(commonest(placements.map(|step| log.moments[step.moment].line))).unwrap_or(0);
        let cursor = cursor(&walk, log, order);
        Self {
            lens: walk.lens,
            is_lenient,
            order,
            cursor,
            is_recursive,
            tests_after_placing,
            storing_line,
            placing_line,
        }
    }

    /// The line that makes a `step`.
    pub(super) fn line_of(&self, step: Move, log: &Log) -> usize {
        let storing_line = self.storing_line.filter(|_| step.is_placement);
        storing_line.map_or(log.moments[step.moment].line, |usual| step.written_by.unwrap_or(usual))
    }

    /// The name of the variable that holds the queens.
    pub fn variable(&self) -> &str {
        &self.lens.variable.name
    }
}

/// Of equals, the first line.
fn commonest(lines: impl Iterator<Item = usize>) -> Option<usize> {
    let mut tally: BTreeMap<usize, usize> = BTreeMap::new();
    lines.for_each(|line| *tally.entry(line).or_default() += 1);
    tally.into_iter().rev().max_by_key(|&(_, times)| times).map(|(line, _)| line)
}

/// The order that fits most placements.
fn order(walk: &Walk, n: u32) -> Order {
    let orders = [(true, true), (false, true), (true, false), (false, false)];
    let fits = |order: &Order| {
        let mut fitting: usize = 0;
        walk.each_placement(|index, before| {
            let square = walk.moves[index].square;
            let fits =
                before.len() < n as usize && order.square(before.len(), order.split(square).1, n) == square;
            fitting += usize::from(fits);
        });
        fitting
    };
    let orders = orders.map(|(is_by_columns, is_from_the_end)| Order { is_by_columns, is_from_the_end });
    orders.into_iter().max_by_key(fits).expect("there are four")
}

/// Of the variables that have the position of each queen as it is placed, the one that some line changes most often.
fn cursor(walk: &Walk, log: &Log, order: Order) -> Option<Cursor> {
    let mut candidates =
        Vec::from_iter((0..log.variables.len()).flat_map(|variable| [(variable, 0), (variable, 1)]));
    let mut memory = Memory::new(log);
    for step in walk.moves.iter().filter(|step| step.is_placement && !step.is_implied) {
        memory.advance_to_line_of(step.moment);
        let position = i64::from(order.split(step.square).1);
        candidates
            .retain(|&(variable, base)| memory.get(variable).is_some_and(|it| *it.data() == position + base));
    }
    let lines = |variable: usize| {
        log.history(variable).filter(|(moment, _)| moment.cause == Cause::Line).map(|(moment, _)| moment.line)
    };
    let (variable, base) = candidates.into_iter().max_by_key(|&(variable, _)| lines(variable).count())?;
    Some(Cursor { variable: log.variables[variable].clone(), base, line: commonest(lines(variable))? })
}
