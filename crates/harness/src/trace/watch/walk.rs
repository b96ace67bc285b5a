//! The queens that come and go in a log, as one lens shows them.

use std::collections::HashSet;

use queens_core::Square;

use super::lens::{Lens, Reading};
use super::log::{Cause, Log, Value};
use crate::trace::attacks::{attacker, is_peaceful};

/// A queen is placed, or taken back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) square: Square,
    pub(super) is_placement: bool,
    /// An index into the log's moments.
    pub(super) moment: usize,
    /// Whether it is of a [last queen](Lens::lacks_last_queen) that no variable holds.
    pub(super) is_implied: bool,
    /// The line that has last written to the variable, if one has since the move before.
    pub(super) written_by: Option<usize>,
}

/// Why the rest of a log is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Break {
    /// A value is no board. Or it gains several queens at once, or comes back to a board on the way to its first
    /// solution, which no backtracking search does.
    Lost,
    Overfull,
}

#[derive(Debug)]
pub(super) struct Walk {
    pub(super) lens: Lens,
    pub(super) moves: Vec<Move>,
    pub(super) broken_by: Option<Break>,
    /// Whether each queen that was taken back was the last one placed.
    pub(super) is_a_stack: bool,
    /// The move that completes the first column of queens that one assignment has put into rows that are one list.
    pub(super) shared_rows: Option<usize>,
    pub(super) solutions: u64,
    n: u32,
    /// Whether several queens may come at once.
    is_lenient: bool,
    /// In the order in which they were placed.
    queens: Vec<Square>,
    /// The boards on the way to the first solution.
    reached: HashSet<Vec<Square>>,
    /// The moments that have been read, and the value and the level that they left.
    read: usize,
    value: Option<usize>,
    level: i64,
    written_by: Option<usize>,
    /// The indexes of the lens's variable and of its level, once the log has them.
    variables: [Option<usize>; 2],
}

impl Walk {
    pub(super) fn new(lens: Lens, n: u32, is_lenient: bool) -> Self {
        Self {
            lens,
            moves: Vec::new(),
            broken_by: None,
            is_a_stack: true,
            shared_rows: None,
            solutions: 0,
            n,
            is_lenient,
            queens: Vec::new(),
            reached: HashSet::new(),
            read: 0,
            value: None,
            level: 0,
            written_by: None,
            variables: [None; 2],
        }
    }

    /// Reads the moments that are new in `log`.
    pub(super) fn catch_up(&mut self, log: &Log) {
        let [board, level] = &mut self.variables;
        *board = board.or_else(|| log.index_of(&self.lens.variable));
        *level = level.or_else(|| log.index_of(&self.lens.level.as_ref()?.0));
        let [board, level] = self.variables;
        while self.broken_by.is_none()
            && let Some(moment) = log.moments.get(self.read)
        {
            if self.read == 0 {
                self.imply_last_queen();
            }
            let value = board.and_then(|board| moment.given_to(board));
            let level = level.and_then(|level| log.values[moment.given_to(level)?].data().as_i64());
            let earlier = self.value.map(|earlier| &log.values[earlier]);
            self.value = value.or(self.value);
            let is_written = moment.cause == Cause::Line && value.is_some() && earlier.is_some();
            self.written_by = is_written.then_some(moment.line).or(self.written_by);
            if let (Some(level), Some((_, offset))) = (level, &self.lens.level) {
                self.level = level.saturating_add(*offset);
            }
            if value.is_some() || level.is_some() {
                self.broken_by = self.look(log, earlier.filter(|_| is_written), level.is_some()).err();
            }
            self.read += 1;
        }
    }

    /// Reads the value as it now is. If a line has written to it, that had the `earlier` value.
    fn look(&mut self, log: &Log, earlier: Option<&Value>, has_new_level: bool) -> Result<(), Break> {
        let Some(value) = self.value.map(|value| &log.values[value]) else { return Ok(()) };
        let mut now = match self.lens.read(value.data(), self.n, self.lens.level.as_ref().map(|_| self.level))
        {
            Some(Reading::Queens(queens)) => queens,
            Some(Reading::TakenColumns(columns)) => self.with_rows(&columns).ok_or(Break::Lost)?,
            Some(Reading::Overfull) => return Err(Break::Overfull),
            None if self.is_lenient => return Ok(()),
            None => return Err(Break::Lost),
        };
        if log.moments[self.read].cause == Cause::Return && self.lens.form.has_rows() && !has_new_level {
            // A caller may still hold a queen that the search has given up since.
            now.retain(|queen| self.queens.contains(queen));
        }
        let new: Vec<Square> = now.iter().copied().filter(|queen| !self.queens.contains(queen)).collect();
        let rows = |value: &Value| value.data().as_array().filter(|_| value.has_shared_rows).map(Vec::len);
        let is_shared = rows(value).is_some()
            && earlier.and_then(rows) == rows(value)
            && new.len() > 1
            && new.iter().all(|queen| queen.column() == new[0].column());
        // With the right level, a queen counts only once the search goes on from it. The first may be put by its caller.
        let is_early = self.lens.level.is_some() && !has_new_level && !new.is_empty() && now.len() > 1;
        if (new.len() > 1 && !is_shared || is_early) && !self.is_lenient {
            return Err(Break::Lost);
        }
        while let Some(at) = self.queens.iter().rposition(|queen| !now.contains(queen)) {
            self.is_a_stack &= at + 1 == self.queens.len();
            let square = self.queens.remove(at);
            self.add(square, false, false);
        }
        for square in new {
            self.queens.push(square);
            let is_in_doubt = self.solutions == 0 && !self.lens.is_unmistakable() && !self.is_lenient;
            if is_in_doubt && !self.reached.insert(self.queens.clone()) {
                return Err(Break::Lost);
            }
            self.add(square, true, false);
            self.solutions += u64::from(self.queens.len() == self.n as usize && is_peaceful(&self.queens));
            self.imply_last_queen();
        }
        if is_shared {
            self.shared_rows.get_or_insert(self.moves.len() - 1);
        }
        Ok(())
    }

    fn add(&mut self, square: Square, is_placement: bool, is_implied: bool) {
        let written_by = self.written_by.take_if(|_| is_placement);
        self.moves.push(Move { square, is_placement, moment: self.read, is_implied, written_by });
    }

    /// The queens that are in these `columns`, if those were only ever given up in the opposite order to that in
    /// which they were taken.
    fn with_rows(&self, columns: &[u32]) -> Option<Vec<Square>> {
        let before: Vec<u32> =
            self.queens.iter().map(|queen| self.lens.square(queen.row(), queen.column()).column()).collect();
        let kept = before.iter().take_while(|column| columns.contains(column)).count();
        if before[kept..].iter().any(|column| columns.contains(column)) {
            return None;
        }
        let all = before[..kept].iter().chain(columns.iter().filter(|column| !before.contains(column)));
        Some((0..).zip(all).map(|(row, &column)| self.lens.square(row, column)).collect())
    }

    fn imply_last_queen(&mut self) {
        if !self.lens.lacks_last_queen || self.queens.len() + 1 != self.n as usize {
            return;
        }
        // With any other line left, this could be a shifted copy of the true board.
        let last = self.n - 1;
        let fills = |line: fn(Square) -> u32| (0..).zip(&self.queens).all(|(index, &it)| line(it) == index);
        let squares = (0..self.n).flat_map(|at| {
            [
                fills(Square::row).then_some(Square::new(last, at)),
                fills(Square::column).then_some(Square::new(at, last)),
            ]
        });
        let safe = squares.flatten().find(|&square| attacker(&self.queens, square).is_none());
        if let Some(square) = safe.filter(|_| is_peaceful(&self.queens)) {
            self.add(square, true, true);
            self.add(square, false, true);
            self.solutions += 1;
        }
    }

    /// Whether the queen of the move with this `index` is taken back by the very next one.
    pub(super) fn is_brief(&self, index: usize) -> bool {
        let square = self.moves[index].square;
        self.moves.get(index + 1).is_some_and(|next| !next.is_placement && next.square == square)
    }

    /// Whether no move builds on the one with this `index`.
    pub(super) fn leads_nowhere(&self, index: usize) -> bool {
        self.is_brief(index) || index + 1 == self.moves.len()
    }

    /// Hands `visit` the index of each placement, and the queens that stood before it.
    pub(super) fn each_placement(&self, mut visit: impl FnMut(usize, &[Square])) {
        let mut queens: Vec<Square> = Vec::new();
        for (index, &Move { square, is_placement, .. }) in self.moves.iter().enumerate() {
            if is_placement {
                visit(index, &queens);
                queens.push(square);
            } else {
                queens.retain(|&queen| queen != square);
            }
        }
    }
}
