//! Listing in lexicographic order.
//!
//! The calling thread fills the top rows one queen at a time, in order, until what is left of a board
//! is small enough to be a unit. Any thread may search a unit and sort its solutions. The calling thread
//! visits the units in the order in which it made them, and makes no more while a few are waiting, so a
//! slow visitor holds the search back.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::{self, Scope};

use queens_core::{Context, Flow, Problem, Visitor};
use queens_vector::Path;

use crate::board::{PartialBoard, Placement, bits};
use crate::search::{Direction, Lister};
use crate::trail;

/// The first steps are all taken one queen at a time, so a small board needs no queues.
const SINGLE_STEPS: u64 = 256;
/// The [bulk] of the first unit. Units start small, so that an early solution is seen early.
const FIRST_UNIT: u32 = 24;
/// The bulk of the largest unit, which bounds its solutions and so the memory.
const LARGEST_UNIT: u32 = 68;
/// Other threads start after this much work, which takes longer than starting them.
const WORK_ALONE: u64 = 50_000;
/// How many units may wait to be visited, for each thread.
const UNITS_PER_THREAD: usize = 8;

/// Visits the solutions of `problem` in order. Also returns the work behind those that were visited.
pub(crate) fn list(problem: &Problem, path: Path, context: &Context, visit: &mut Visitor) -> (Flow, u64) {
    let Some(board) = PartialBoard::new(problem) else { return (Flow::Continue(()), 0) };
    let (jobs, inbox) = mpsc::channel();
    let shared = Shared { path, inbox: Mutex::new(inbox), context: context.child() };
    thread::scope(|scope| {
        let mut listing = Listing {
            size: problem.size() as usize,
            visit,
            lister: Lister::new(path),
            unit_bulk: FIRST_UNIT,
            work: 0,
            scope,
            shared: &shared,
            jobs,
            threads: None,
            waiting: VecDeque::new(),
        };
        let flow = listing.split(board).continue_value().map_or(Flow::Break(()), |()| listing.catch_up(0));
        shared.context.cancel();
        (flow, listing.work)
    })
}

/// How much search is left in a board. Diagonals will close some four squares of a row before it is
/// reached, so only those beyond four count.
fn bulk(board: &PartialBoard) -> u32 {
    board.open_squares().saturating_sub(4 * board.empty_rows().count_ones())
}

/// A unit's solutions in order, and the work that they took.
type Listed = (Vec<Placement>, u64);
/// A unit, and where to send the reply.
type Request = (PartialBoard, SyncSender<Listed>);

/// What all the threads use.
struct Shared {
    path: Path,
    inbox: Mutex<Receiver<Request>>,
    /// Cancelled when the listing ends, for whatever reason.
    context: Context,
}

impl Shared {
    fn help(&self) {
        let mut lister = Lister::new(self.path);
        while let Some(job) = self.inbox.lock().ok().and_then(|inbox| inbox.recv().ok()) {
            self.serve(job, &mut lister);
        }
    }

    /// A cancelled job sends nothing, which its receiver sees.
    fn serve(&self, (board, reply): Request, lister: &mut Lister) {
        if let Ok(found) = lister.search(&board, Direction::Down, &self.context) {
            // Nobody is listening once the visitor has said stop.
            reply.send((trail::solutions(&board, found.trails), found.work)).ok();
        }
    }
}

/// The calling thread's part. Dropping it closes `jobs`, which ends the other threads.
struct Listing<'scope, 'env, 'v> {
    size: usize,
    visit: &'scope mut Visitor<'v>,
    lister: Lister,
    /// The most bulk that the next unit may have.
    unit_bulk: u32,
    work: u64,
    scope: &'scope Scope<'scope, 'env>,
    shared: &'scope Shared,
    jobs: Sender<Request>,
    /// How many threads search, once the others have been started.
    threads: Option<usize>,
    /// The units that have not been visited, oldest first.
    waiting: VecDeque<Receiver<Listed>>,
}

impl Listing<'_, '_, '_> {
    fn split(&mut self, board: PartialBoard) -> Flow {
        self.shared.context.poll()?;
        self.work += 1;
        let Some(row) = bits(board.empty_rows()).next() else {
            self.catch_up(0)?;
            return self.deliver(&board.placement());
        };
        if self.work > SINGLE_STEPS && bulk(&board) <= self.unit_bulk && trail::fits(&board) {
            return self.submit(board);
        }
        for column in bits(board.squares(row)) {
            if let Some(child) = board.with_queen(row, column) {
                self.split(child)?;
            }
        }
        Flow::Continue(())
    }

    fn submit(&mut self, board: PartialBoard) -> Flow {
        self.unit_bulk = LARGEST_UNIT.min(self.unit_bulk + 2);
        if self.threads.is_none() && self.work > WORK_ALONE {
            let shared = self.shared;
            // If the system grants fewer threads, those that started do all the work.
            let spawn = |_| thread::Builder::new().spawn_scoped(self.scope, || shared.help()).ok();
            self.threads = Some(1 + (1..shared.context.threads()).map_while(spawn).count());
        }
        let (reply, found) = mpsc::sync_channel(1);
        self.jobs.send((board, reply)).expect("the inbox outlives the listing");
        self.waiting.push_back(found);
        self.catch_up(self.threads.filter(|&threads| threads > 1).unwrap_or(0) * UNITS_PER_THREAD)
    }

    /// Visits the units that are ready, and goes on until at most `backlog` are waiting.
    fn catch_up(&mut self, backlog: usize) -> Flow {
        while let Some(reply) = self.waiting.front() {
            let (solutions, work) = if let Ok(found) = reply.try_recv() {
                found
            } else if self.waiting.len() <= backlog {
                break;
            } else if let Some(job) =
                self.shared.inbox.try_lock().ok().and_then(|inbox| inbox.try_recv().ok())
            {
                self.shared.serve(job, &mut self.lister);
                continue;
            } else {
                let Ok(found) = reply.recv() else { return Flow::Break(()) };
                found
            };
            self.waiting.pop_front();
            self.work += work;
            solutions.iter().try_for_each(|solution| self.deliver(solution))?;
        }
        Flow::Continue(())
    }

    fn deliver(&mut self, solution: &Placement) -> Flow {
        self.shared.context.poll()?;
        (self.visit)(&solution.map(u32::from)[..self.size])
    }
}
