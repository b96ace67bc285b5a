//! A part of the search tree, searched depth first. It can be paused, and split between threads.

use queens_core::Context;

use crate::board::OpenSquares;
use crate::cover::Cover;
use crate::weights::Weights;

/// A queen on `square`, after the first `depth` queens of the path.
#[derive(Clone, Copy)]
struct Move {
    depth: u32,
    square: u32,
}

/// When a branch pauses.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) placements: u64,
    pub(crate) solutions: u64,
    /// Whether the solutions are kept, or only counted.
    pub(crate) keep: bool,
}

/// What a branch did in one turn.
#[derive(Default)]
pub(crate) struct TurnResult {
    pub(crate) placements: u64,
    pub(crate) solutions: u64,
    /// The squares of the kept solutions, one solution after another.
    pub(crate) squares: Vec<u32>,
}

pub(crate) struct Branch {
    /// The square of each queen, in the order in which they were placed.
    path: Vec<u32>,
    /// The moves still to try, deepest last.
    agenda: Vec<Move>,
    weights: Weights,
}

impl Branch {
    /// The whole tree.
    pub(crate) fn root(cover: &Cover) -> Self {
        let shortest = cover.rows_and_columns().iter().min_by_key(|line| line.len());
        Self {
            path: vec![0; cover.queens],
            agenda: shortest.into_iter().flatten().map(|&square| Move { depth: 0, square }).collect(),
            weights: Weights::new(2 * cover.queens),
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.agenda.is_empty()
    }

    /// Gives away the shallowest move, which has the most work under it, unless it is the only one.
    pub(crate) fn split(&mut self) -> Option<Self> {
        (self.agenda.len() > 1).then(|| Self {
            path: self.path.clone(),
            agenda: vec![self.agenda.remove(0)],
            weights: self.weights.clone(),
        })
    }

    /// Searches on until the branch is finished, the turn is over or `context` says stop.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        board: &mut impl OpenSquares,
        turn: Turn,
        context: &Context,
    ) -> TurnResult {
        let resume = self.agenda.last().map_or(0, |next| next.depth as usize);
        for (depth, &square) in self.path[..resume].iter().enumerate() {
            board.place(depth, square);
        }
        let mut done = TurnResult::default();
        while done.placements < turn.placements
            && done.solutions < turn.solutions
            && context.poll().is_continue()
            && let Some(Move { depth, square }) = self.agenda.pop()
        {
            done.placements += 1;
            self.path[depth as usize] = square;
            if depth as usize + 1 < self.path.len() {
                board.place(depth as usize, square);
                self.expand(board, depth + 1);
            } else {
                done.solutions += 1;
                if turn.keep {
                    done.squares.extend(&self.path);
                }
            }
        }
        done
    }

    /// Adds a move for each square of the tightest line of `board`, which has `depth` queens.
    #[inline(always)]
    fn expand(&mut self, board: &impl OpenSquares, depth: u32) {
        let line = board.tightest(&self.weights);
        let before = self.agenda.len();
        board.open_squares(line, |square| self.agenda.push(Move { depth, square }));
        if self.agenda.len() == before {
            self.weights.blame(line);
        }
    }
}
