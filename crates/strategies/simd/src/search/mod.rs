//! The vectorised search. It completes one [`PartialBoard`], and counts or records the ways.
//!
//! Every empty row has a [`Queue`] of the boards that are filled down to it. [`LaneSearch::expand`] empties
//! one queue into the next, and stops to empty that one whenever it holds a batch.

use queens_core::{Context, Error};
use queens_vector::{Isa, Kernel, Lane, LaneVector, MAX_LANES, Path};

use crate::board::{PartialBoard, bits};
use crate::trail::{self, Trail};

/// A queue is expanded once it holds this many boards.
const BATCH: usize = 1024;

// A board in a queue is a few masks. In each, bit 0 is the first column of the starting board's window.
/// The columns that have no queen.
const FREE: usize = 0;
/// The squares of the board's next row that are attacked from the upper right.
const LEFTWARD: usize = 1;
/// The squares of that row that are attacked from the upper left.
const RIGHTWARD: usize = 2;
/// The squares of that row that are still to be tried.
const UNTRIED: usize = 3;
/// When listing, the masks from here on hold the board's [`Trail`].
const TRAIL: usize = 4;

/// The end of the board from which the rows are filled.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Direction {
    Down,
    Up,
}

/// What a search found.
#[derive(Debug, Default)]
pub(crate) struct Found {
    pub(crate) solutions: u128,
    /// One for each solution, in no order, if a [`Lister`] had any row to fill.
    pub(crate) trails: Vec<Trail>,
    /// The number of boards that were queued, which is the same on every path.
    pub(crate) work: u64,
}

/// A searcher whose boards carry nothing but the four masks.
pub(crate) type Counter = Searcher<TRAIL>;
/// A searcher whose boards also carry a trail.
pub(crate) type Lister = Searcher<{ TRAIL + trail::PARTS }>;

/// The queues of one thread. A board is `N` masks, of 16 bits or of 32.
pub(crate) struct Searcher<const N: usize> {
    path: Path,
    narrow: Vec<Queue<u16, N>>,
    wide: Vec<Queue<u32, N>>,
}

impl<const N: usize> Searcher<N> {
    /// The most bytes that its queues take for each row of the board.
    pub(crate) const BYTES_PER_ROW: usize = size_of::<Queue<u16, N>>() + size_of::<Queue<u32, N>>();

    pub(crate) fn new(path: Path) -> Self {
        Self { path, narrow: Vec::new(), wide: Vec::new() }
    }

    /// Finds every way to complete `board`.
    pub(crate) fn search(
        &mut self,
        board: &PartialBoard,
        direction: Direction,
        context: &Context,
    ) -> Result<Found, Error> {
        if board.empty_rows() == 0 {
            return Ok(Found { solutions: 1, ..Found::default() });
        }
        self.path.run(SearchKernel { searcher: self, board, direction, context })
    }
}

struct SearchKernel<'a, const N: usize> {
    searcher: &'a mut Searcher<N>,
    board: &'a PartialBoard,
    direction: Direction,
    context: &'a Context,
}

impl<const N: usize> Kernel for SearchKernel<'_, N> {
    type Output = Result<Found, Error>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Result<Found, Error> {
        let Self { searcher, board, direction, context } = self;
        if board.window().width == u16::BITS {
            LaneSearch::<I::Lanes16>::run(isa, board, direction, &mut searcher.narrow, context)
        } else {
            LaneSearch::<I::Lanes32>::run(isa, board, direction, &mut searcher.wide, context)
        }
    }
}

/// Boards that wait for the same row to be filled, as one list for each of their `N` masks.
#[derive(Clone)]
struct Queue<L, const N: usize> {
    /// One vector of boards may overshoot the batch, and one more is read past the last board.
    masks: [[L; BATCH + 2 * MAX_LANES]; N],
    len: usize,
}

/// An empty row of the starting board.
struct EmptyRow<V> {
    /// Its open squares, in every lane.
    allowed: V,
    /// How far it is from the empty row before it.
    gap: u32,
}

struct LaneSearch<'a, V: LaneVector> {
    isa: V::Isa,
    found: Found,
    context: &'a Context,
}

impl<'a, V: LaneVector> LaneSearch<'a, V> {
    #[inline(always)]
    fn run<const N: usize>(
        isa: V::Isa,
        board: &PartialBoard,
        direction: Direction,
        queues: &mut Vec<Queue<V::Lane, N>>,
        context: &'a Context,
    ) -> Result<Found, Error> {
        let margin = board.window().margin;
        let mut order: Vec<usize> = bits(board.empty_rows()).collect();
        if let Direction::Up = direction {
            order.reverse();
        }
        let mut rows: Vec<EmptyRow<V>> = Vec::with_capacity(order.len());
        for (&previous, &row) in order.iter().zip(&order[1..]) {
            let allowed = V::splat(isa, board.squares(row) >> margin);
            rows.push(EmptyRow { allowed, gap: row.abs_diff(previous) as u32 });
        }

        if queues.len() < order.len() {
            queues.resize(order.len(), Queue { masks: [[V::Lane::default(); _]; N], len: 0 });
        }
        let queues = &mut queues[..order.len()];
        queues.iter_mut().for_each(|queue| queue.len = 0);
        let mut start = [0; N];
        (start[FREE], start[UNTRIED]) = (board.free_columns() >> margin, board.squares(order[0]) >> margin);
        for (list, mask) in queues[0].masks.iter_mut().zip(start) {
            list[0] = V::Lane::truncate(mask);
        }
        queues[0].len = 1;

        let mut search = Self { isa, found: Found::default(), context };
        search.finish(queues, &rows)?;
        Ok(search.found)
    }

    /// Empties all the `queues` from the top. Each may leave less than a batch in those below it.
    #[inline(always)]
    fn finish<const N: usize>(
        &mut self,
        queues: &mut [Queue<V::Lane, N>],
        below: &[EmptyRow<V>],
    ) -> Result<(), Error> {
        for depth in 0..queues.len() {
            self.descend(&mut queues[depth..], &below[depth..])?;
        }
        Ok(())
    }

    /// Empties the first of `queues`. The others belong to the rows `below` it.
    #[inline(always)]
    fn descend<const N: usize>(
        &mut self,
        queues: &mut [Queue<V::Lane, N>],
        below: &[EmptyRow<V>],
    ) -> Result<(), Error> {
        self.isa.enter(
            #[inline(always)]
            || {
                let [queue, lower @ ..] = queues else { return Ok(()) };
                let len = std::mem::take(&mut queue.len);
                self.found.work += len as u64;
                if below.is_empty() {
                    self.harvest(queue, len);
                } else if len > 0 {
                    self.expand(queue, len, lower, below)?;
                }
                self.context.check()
            },
        )
    }

    /// Tries every square of the first `len` boards of `queue`. A lane keeps its board until the
    /// squares run out, and then takes the next one, so that all lanes stay busy.
    #[inline(always)]
    fn expand<const N: usize>(
        &mut self,
        queue: &mut Queue<V::Lane, N>,
        len: usize,
        lower: &mut [Queue<V::Lane, N>],
        below: &[EmptyRow<V>],
    ) -> Result<(), Error> {
        // Lanes that refill from past the end get boards with nothing to try.
        queue.masks[UNTRIED][len..][..V::LANES].fill(V::Lane::default());
        let mut boards = [V::splat(self.isa, 0); N];
        let mut taken: usize = 0;
        loop {
            let next = &mut lower[0];
            let mut queued = next.len;
            while queued < BATCH {
                let idle = boards[UNTRIED].zero_lanes();
                if taken == len && idle.count_ones() as usize == V::LANES {
                    next.len = queued;
                    return Ok(());
                }
                for (mask, list) in boards.iter_mut().zip(&queue.masks) {
                    *mask = mask.refill(idle, &list[taken..]);
                }
                taken = len.min(taken + idle.count_ones() as usize);

                let (children, alive) = Self::place_queens(&mut boards, below);
                for (mask, list) in children.into_iter().zip(&mut next.masks) {
                    mask.pack(alive, &mut list[queued..]);
                }
                queued += alive.count_ones() as usize;
            }
            next.len = queued;
            self.descend(lower, &below[1..])?;
        }
    }

    /// Takes the first untried square from each of `boards`. Returns the boards with a queen there, and
    /// the set of lanes in which that is not plainly a dead end.
    #[inline(always)]
    fn place_queens<const N: usize>(boards: &mut [V; N], below: &[EmptyRow<V>]) -> ([V; N], u32) {
        let queen = boards[UNTRIED].and_not(boards[UNTRIED].decrement());
        boards[UNTRIED] = boards[UNTRIED].and_not(queen);

        let (next, later) = (&below[0], &below[1..]);
        let mut children = *boards;
        let free = boards[FREE].and_not(queen);
        let mut leftward = boards[LEFTWARD].or(queen).shift_right(next.gap);
        let mut rightward = boards[RIGHTWARD].or(queen).shift_left(next.gap);
        let untried = next.allowed.and(free).and_not(leftward.or(rightward));
        (children[FREE], children[LEFTWARD], children[RIGHTWARD]) = (free, leftward, rightward);
        trail::extend(&mut children[TRAIL..], queen);

        // An idle lane has no queen, so it starts out dead.
        let (mut alive, mut stranded) = (queen, free);
        for row in later {
            (leftward, rightward) = (leftward.shift_right(row.gap), rightward.shift_left(row.gap));
            let open = row.allowed.and(free).and_not(leftward.or(rightward));
            alive = alive.both_nonzero(open);
            stranded = stranded.and_not(open);
        }
        // The next row must take any column that no later row reaches, and it cannot take two.
        let only_choice = untried.and(stranded).where_zero(stranded.and(stranded.decrement()));
        children[UNTRIED] = untried.where_zero(stranded).or(only_choice);
        (children, alive.both_nonzero(children[UNTRIED]).nonzero_lanes())
    }

    /// A board that waits for the last row has one free column, and it is open: that is a solution.
    #[inline(always)]
    fn harvest<const N: usize>(&mut self, queue: &Queue<V::Lane, N>, len: usize) {
        self.found.solutions += len as u128;
        if N > TRAIL {
            let last_queens = queue.masks[UNTRIED][..len].iter().enumerate();
            let trails = last_queens.map(|(index, &queen)| trail::read(&queue.masks[TRAIL..], index, queen));
            self.found.trails.extend(trails);
        }
    }
}

#[cfg(test)]
mod tests;
