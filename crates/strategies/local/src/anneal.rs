//! Simulated annealing.
//!
//! Try a random move. Take it if it adds no conflict, and otherwise with the probability
//! e^(−added / temperature). While the temperature is high the search wanders out of any local minimum,
//! and as it falls the search becomes a hill climber.

use queens_core::{Error, Observer, SolverOption};

use crate::search::{LocalSearch, RESTARTS, strategy};

const TEMPERATURE: SolverOption =
    SolverOption::real("temperature", 1.0, "The temperature at the start").within(0.0, f64::MAX);
const COOLING: SolverOption =
    SolverOption::real("cooling", 0.999, "What each move tried multiplies the temperature by")
        .within(0.0, 1.0);
const MOVES: SolverOption = SolverOption::whole("moves", 10_000, "Moves to try in one attempt");

fn attempt<O: Observer + ?Sized>(search: &mut LocalSearch<O>) -> Result<(), Error> {
    let (mut temperature, cooling) = (search.option(TEMPERATURE), search.option(COOLING));
    let state = |temperature: f64| move || vec![("temperature", format!("{temperature:.3}"))];
    search.start_at_random(&state(temperature))?;
    for _ in 0..search.option(MOVES) as u64 {
        if search.is_solved() {
            break;
        }
        search.check()?;
        search.tally();
        let row = search.random_row();
        let column = search.random_column(row);
        let added = search.board.change(row, column);
        let is_taken = added <= 0 || search.random.f64() < (-added as f64 / temperature).exp();
        if is_taken && column != search.board.column(row) {
            search.move_queen(row, column, &state(temperature))?;
        }
        temperature *= cooling;
    }
    search.end_at(MOVES)
}

strategy!(
    Anneal,
    "anneal",
    "Simulated annealing: tries random moves, and takes ever fewer of those that add conflicts",
    up to 10_000,
    "moves tried",
    [TEMPERATURE, COOLING, MOVES, RESTARTS],
    "The higher the temperature, the likelier it is to take a move that adds conflicts."
);
