//! A genetic algorithm.
//!
//! Keep a population of boards. Each generation keeps the best, and replaces the rest with children. A
//! parent is the best of a few boards drawn at random. A child has the top rows of one parent and the
//! bottom rows of another, and may then *mutate*: one of its queens moves at random.
//!
//! ```text
//! one parent    1 3 | 1 0
//! the other     2 0 | 0 2
//! the child     1 3 | 0 2
//! ```

use queens_core::{Error, Event, Observer, SolverOption};

use crate::search::{LocalSearch, RESTARTS, strategy};

const POPULATION: SolverOption =
    SolverOption::whole("population", 50, "Boards in each generation").within(2.0, 10_000.0);
const TOURNAMENT: SolverOption =
    SolverOption::whole("tournament", 2, "Boards drawn for each parent, of which the best wins")
        .within(1.0, 1000.0);
const MUTATION: SolverOption =
    SolverOption::real("mutation", 0.8, "The chance that a child has one queen moved").within(0.0, 1.0);
const GENERATIONS: SolverOption = SolverOption::whole("generations", 200, "Generations in one attempt");

#[derive(Clone)]
struct Individual {
    columns: Vec<u32>,
    conflicts: u64,
}

fn attempt<O: Observer + ?Sized>(search: &mut LocalSearch<O>) -> Result<(), Error> {
    let mut population: Vec<Individual> = Vec::new();
    for _ in 0..search.option(POPULATION) as usize {
        let columns = search.random_columns()?;
        population.push(rated(search, columns));
    }
    let mut best = show_best(search, Event::Start, &population)?;
    for _ in 0..search.option(GENERATIONS) as u64 {
        if search.is_solved() {
            break;
        }
        let mut next = vec![best];
        while next.len() < population.len() {
            search.check()?;
            let parents = [select(search, &population), select(search, &population)];
            next.push(reproduce(search, parents));
        }
        population = next;
        search.tally();
        best = show_best(search, Event::Move, &population)?;
    }
    search.end_at(GENERATIONS)
}

fn select<'p, O: Observer + ?Sized>(
    search: &mut LocalSearch<O>,
    population: &'p [Individual],
) -> &'p Individual {
    let draws = 0..search.option(TOURNAMENT) as usize;
    fittest(draws.map(|_| &population[search.random.usize(..population.len())]))
}

fn reproduce<O: Observer + ?Sized>(
    search: &mut LocalSearch<O>,
    [top, bottom]: [&Individual; 2],
) -> Individual {
    let cut = search.random.usize(..top.columns.len());
    let mut columns = [&top.columns[..cut], &bottom.columns[cut..]].concat();
    if search.random.f64() < search.option(MUTATION) {
        let row = search.random_row();
        columns[row as usize] = search.random_column(row);
    }
    rated(search, columns)
}

fn rated<O: ?Sized>(search: &mut LocalSearch<O>, columns: Vec<u32>) -> Individual {
    search.board.set(&columns);
    Individual { columns, conflicts: search.board.conflicts }
}

fn fittest<'p>(individuals: impl Iterator<Item = &'p Individual>) -> &'p Individual {
    individuals.min_by_key(|individual| individual.conflicts).expect("the options allow no empty group")
}

/// Puts the best of the `population` on the board, and returns it.
fn show_best<O: Observer + ?Sized>(
    search: &mut LocalSearch<O>,
    event: Event,
    population: &[Individual],
) -> Result<Individual, Error> {
    let best = fittest(population.iter());
    search.board.set(&best.columns);
    let mean = || population.iter().map(|one| one.conflicts as f64).sum::<f64>() / population.len() as f64;
    search.report(event, &|| vec![("mean conflicts", format!("{:.1}", mean()))])?;
    Ok(best.clone())
}

strategy!(
    Genetic,
    "genetic",
    "A genetic algorithm: breeds boards by crossover and mutation, and keeps the best",
    up to 1000,
    "generations",
    [POPULATION, TOURNAMENT, MUTATION, GENERATIONS, RESTARTS],
    "The board is the best of its generation, and the mean conflicts are those of the whole population."
);
