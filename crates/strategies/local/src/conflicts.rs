//! Min-conflicts.
//!
//! Start greedily: give each row in turn a column with the fewest conflicts so far. Then pick an attacked
//! queen at random, and put it on a square of its row that has the fewest attackers. Ties are broken at
//! random, and the queen may stay where it is. The moves hardly grow with n, since the greedy start leaves
//! only a few conflicts on a board of any size.

use queens_core::{Error, Event, Observer, SolverOption};

use crate::search::{LocalSearch, RESTARTS, cheapest, strategy};

const MOVES: SolverOption = SolverOption::whole("moves", 1000, "Moves in one attempt");
const GREEDY: SolverOption =
    SolverOption::whole("greedy", 1, "1 for a greedy start, 0 for a random one").within(0.0, 1.0);

fn attempt<O: Observer + ?Sized>(search: &mut LocalSearch<O>) -> Result<(), Error> {
    if search.option(GREEDY) == 1.0 {
        start_greedily(search)?;
    } else {
        search.start_at_random(&Vec::new)?;
    }
    for _ in 0..search.option(MOVES) as u64 {
        let Some(row) = attacked_row(search) else { break };
        let column = least_attacked_column(search, row);
        search.tally();
        search.move_queen(row, column, &|| vec![("row picked", row.to_string())])?;
    }
    search.end_at(MOVES)
}

/// A random row whose queen is attacked, if there is one.
fn attacked_row<O: ?Sized>(LocalSearch { board, random, .. }: &mut LocalSearch<O>) -> Option<u32> {
    let is_attacked = |&row: &u32| board.attackers(row, board.column(row)) > 0;
    random.choice(Vec::from_iter(board.free_rows.iter().copied().filter(is_attacked)))
}

fn least_attacked_column<O: ?Sized>(LocalSearch { board, random, .. }: &mut LocalSearch<O>, row: u32) -> u32 {
    let columns = board.open_columns(row).map(|column| (column, board.attackers(row, column).into()));
    cheapest(random, columns).expect("every row has an open square").0
}

fn start_greedily<O: Observer + ?Sized>(search: &mut LocalSearch<O>) -> Result<(), Error> {
    search.board.set(&[]);
    let mut unused: Vec<u32> = (0..search.board.n).collect();
    for row in 0..search.board.n {
        search.check()?;
        let column = (search.board.fixed_column(row).or_else(|| take_safe_column(search, row, &mut unused)))
            .unwrap_or_else(|| least_attacked_column(search, row));
        search.board.push(column);
    }
    search.report(Event::Start, &Vec::new)
}

/// Draws from the `unused` columns until nothing attacks one. That is the choice that a look at the whole
/// row would make, in about three draws. So a million rows take a moment, and not an hour.
fn take_safe_column<O: ?Sized>(search: &mut LocalSearch<O>, row: u32, unused: &mut Vec<u32>) -> Option<u32> {
    for last in (0..unused.len()).rev() {
        unused.swap(last, search.random.usize(..=last));
        if search.board.attackers(row, unused[last]) == 0 && search.board.is_open(row, unused[last]) {
            return Some(unused.swap_remove(last));
        }
    }
    None
}

strategy!(
    Conflicts,
    "conflicts",
    "Textbook min-conflicts: moves an attacked queen to the least attacked square of its row",
    up to 10_000_000,
    "moves",
    [MOVES, GREEDY, RESTARTS],
    "The row picked is that of an attacked queen, which was chosen at random to move."
);
