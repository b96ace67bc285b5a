//! Steepest-ascent hill climbing.
//!
//! Look at every move of one queen along its row, and take the one that leaves the fewest conflicts. Stop
//! when none is an improvement. On eight queens that is a solution one time in seven, and otherwise a
//! *local minimum*. Most of those are plateaus, which *sideways* moves can cross: moves that leave the
//! conflicts as they are.

use queens_core::{Error, Observer, SolverOption};

use crate::search::{LocalSearch, RESTARTS, cheapest, strategy};

const SIDEWAYS: SolverOption =
    SolverOption::whole("sideways", 0, "Moves in a row that may leave the conflicts as they are");

fn attempt<O: Observer + ?Sized>(search: &mut LocalSearch<O>) -> Result<(), Error> {
    let (most_sideways, mut sideways) = (search.option(SIDEWAYS) as u64, 0_u64);
    let state = |sideways: u64| move || vec![("sideways in a row", format!("{sideways} of {most_sideways}"))];
    search.start_at_random(&state(0))?;
    while !search.is_solved() {
        let Some(((row, column), change)) = best_move(search) else {
            return search.end(&|| "no queen can move".to_owned());
        };
        sideways = if change == 0 { sideways + 1 } else { 0 };
        if change > 0 || change == 0 && most_sideways == 0 {
            return search.end(&|| "a local minimum, since no move removes a conflict".to_owned());
        } else if sideways > most_sideways {
            return search
                .end(&|| format!("a plateau, and its sideways moves are used up, all {most_sideways}"));
        }
        search.tally();
        search.move_queen(row, column, &state(sideways))?;
    }
    Ok(())
}

/// The row and column that a queen does best to move to, and the change in conflicts.
fn best_move<O: ?Sized>(LocalSearch { board, random, .. }: &mut LocalSearch<O>) -> Option<((u32, u32), i64)> {
    let board = &*board;
    let moves = board.free_rows.iter().flat_map(|&row| {
        let others = board.open_columns(row).filter(move |&column| column != board.column(row));
        others.map(move |column| ((row, column), board.change(row, column)))
    });
    cheapest(random, moves)
}

strategy!(
    Climb,
    "climb",
    "Steepest-ascent hill climbing: takes the move that leaves the fewest conflicts",
    up to 1000,
    "moves",
    [SIDEWAYS, RESTARTS],
    "A sideways move leaves as many conflicts as before. Only so many may come in a row."
);
