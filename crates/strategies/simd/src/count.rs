//! Counting, in units that each fix the queens of the four borders.
//!
//! A rotation or reflection takes borders to borders. So on a free board the arrangements of those
//! queens fall into classes whose members have equally many solutions, and one member stands for all.

use queens_core::internal::count_plan;
use queens_core::{Context, Error, Observer, Plan, Problem, Worker};
use queens_vector::Path;

use crate::board::{PartialBoard, bits};
use crate::search::{Counter, Direction, Found};

/// Stored checkpoints and shards depend on what this name means: the arrangements that
/// [`PartialBoard::with_queen`] does not rule out, in the order of [`Borders`], and on a free board only the
/// least of each class.
pub(crate) const SCHEME: &str = "borders-1";

/// A board with no more open squares than this is counted sooner than it is divided.
const SMALL_BOARD: u32 = 12 * 12;

/// Counts the solutions of `problem`.
pub(crate) fn count(problem: &Problem, path: Path, context: &Context) -> Result<u128, Error> {
    match small_board(problem) {
        Some(board) => Ok(Counter::new(path).search(&board, Direction::Down, context)?.solutions),
        None => count_plan(&BorderPlan::new(problem, path), context.threads(), context),
    }
}

/// Does the work of [`count`] on one thread, and reports it.
pub(crate) fn observe(
    problem: &Problem,
    path: Path,
    context: &Context,
    observer: &mut dyn Observer,
) -> Result<(), Error> {
    let mut counter = Counter::new(path);
    if let Some(board) = small_board(problem) {
        observer.work(counter.search(&board, Direction::Down, context)?.work);
    } else {
        let plan = BorderPlan::new(problem, path);
        for unit in 0..plan.units() {
            observer.work(plan.search(unit, &mut counter, context)?.work);
        }
    }
    Ok(())
}

fn small_board(problem: &Problem) -> Option<PartialBoard> {
    PartialBoard::new(problem).filter(|board| board.open_squares() <= SMALL_BOARD)
}

/// The columns of the queens in the top and bottom rows, and the rows of those in the left and right
/// columns. A queen in a corner is two of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Borders {
    top: u8,
    bottom: u8,
    left: u8,
    right: u8,
}

impl Borders {
    fn transposed(self) -> Self {
        Self { top: self.left, bottom: self.right, left: self.top, right: self.bottom }
    }

    fn mirrored(self, last: u8) -> Self {
        Self { top: last - self.top, bottom: last - self.bottom, left: self.right, right: self.left }
    }

    /// The size of this arrangement's class, if it is the least member.
    fn class_size(self, last: u8) -> Option<u8> {
        // Two neighbouring reflections, taken in turn, pass through all eight symmetries.
        let (mut image, mut unchanged) = (self, 0);
        for step in 0..8 {
            image = if step % 2 == 0 { image.mirrored(last) } else { image.transposed() };
            if image < self {
                return None;
            }
            unchanged += u8::from(image == self);
        }
        Some(8 / unchanged)
    }

    fn place(self, board: PartialBoard, last: usize) -> Option<PartialBoard> {
        let board = board.with_queen(0, self.top.into())?.with_queen(last, self.bottom.into())?;
        board.with_queen(self.left.into(), 0)?.with_queen(self.right.into(), last)
    }
}

/// The count of one problem, divided by [`SCHEME`].
pub(crate) struct BorderPlan {
    path: Path,
    size: usize,
    /// The board and its transpose, unless it plainly has no solution.
    boards: Option<[PartialBoard; 2]>,
    /// Each arrangement, and how many it stands for.
    units: Vec<(Borders, u8)>,
}

impl BorderPlan {
    pub(crate) fn new(problem: &Problem, path: Path) -> Self {
        let (size, board) = (problem.size() as usize, PartialBoard::new(problem));
        let mut units: Vec<(Borders, u8)> = Vec::new();
        match (board, size.checked_sub(1)) {
            (None, _) => {}
            // The empty board has no borders, and is one unit.
            (Some(_), None) => units.push((Borders { top: 0, bottom: 0, left: 0, right: 0 }, 1)),
            (Some(board), Some(last)) => {
                let free = problem.is_free();
                for_each_arrangement(board, last, |borders| {
                    let weight = if free { borders.class_size(last as u8) } else { Some(1) };
                    units.extend(weight.map(|weight| (borders, weight)));
                });
            }
        }
        Self { path, size, boards: board.map(|board| [board, board.transposed()]), units }
    }

    /// Searches one unit. The solutions are weighted.
    fn search(&self, unit: u64, counter: &mut Counter, context: &Context) -> Result<Found, Error> {
        let (borders, weight) = self.units[unit as usize];
        let Some((board, direction)) = self.easiest_view(borders) else { return Ok(Found::default()) };
        let found = counter.search(&board, direction, context)?;
        Ok(Found { solutions: found.solutions * u128::from(weight), ..found })
    }

    /// A unit has the same count from whichever side it is filled, and the smallest search from the
    /// side with the fewest open squares.
    fn easiest_view(&self, borders: Borders) -> Option<(PartialBoard, Direction)> {
        let [upright, transposed] = self.boards?;
        let Some(last) = self.size.checked_sub(1) else { return Some((upright, Direction::Down)) };
        let boards = [borders.place(upright, last)?, borders.transposed().place(transposed, last)?];
        let views = boards.iter().flat_map(|board| [(board, Direction::Down), (board, Direction::Up)]);
        let (board, direction) = views.min_by_key(|&(board, direction)| breadth(board, direction))?;
        Some((*board, direction))
    }
}

/// The number of ways to fill the first half of the empty rows, if queens did not attack.
fn breadth(board: &PartialBoard, direction: Direction) -> u128 {
    let rows = board.empty_rows().count_ones() as usize;
    let skipped = match direction {
        Direction::Down => 0,
        Direction::Up => rows - rows / 2,
    };
    let half = bits(board.empty_rows()).skip(skipped).take(rows / 2);
    half.map(|row| u128::from(board.squares(row).count_ones())).product()
}

fn for_each_arrangement(board: PartialBoard, last: usize, mut visit: impl FnMut(Borders)) {
    let rows_open_in = |board: PartialBoard, column: usize| {
        (0..=last).filter(move |&row| board.squares(row) >> column & 1 == 1)
    };
    for top in bits(board.squares(0)) {
        let Some(board) = board.with_queen(0, top) else { continue };
        for bottom in bits(board.squares(last)) {
            let Some(board) = board.with_queen(last, bottom) else { continue };
            for left in rows_open_in(board, 0) {
                let Some(board) = board.with_queen(left, 0) else { continue };
                for right in rows_open_in(board, last) {
                    let [top, bottom, left, right] = [top, bottom, left, right].map(|index| index as u8);
                    visit(Borders { top, bottom, left, right });
                }
            }
        }
    }
}

impl Plan for BorderPlan {
    fn scheme(&self) -> &str {
        SCHEME
    }

    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn memory(&self, workers: usize) -> u64 {
        let units = self.units.capacity() * size_of::<(Borders, u8)>();
        // A growing list of queues may have room for twice the rows.
        units as u64 + workers as u64 * (2 * self.size * Counter::BYTES_PER_ROW) as u64
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(BorderWorker { plan: self, counter: Counter::new(self.path) })
    }
}

struct BorderWorker<'a> {
    plan: &'a BorderPlan,
    counter: Counter,
}

impl Worker for BorderWorker<'_> {
    fn count(&mut self, unit: u64, context: &Context) -> Result<u128, Error> {
        Ok(self.plan.search(unit, &mut self.counter, context)?.solutions)
    }
}
