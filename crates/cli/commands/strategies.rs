//! `queens strategies`.

use std::io::{self, Write};

use queens_core::{Capabilities, Constraint, Context, Order, Simd, Task};
use queens_programs::Purpose;
use queens_report::Table;
use queens_vector::Path;

use crate::cli::App;
use crate::cli::options::run::named;
use crate::cli::options::strategy::StrategyOptions;
use crate::cli::status::Status;

/// Show what each strategy is and what it can do
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Ask for a vector path, to see whether this CPU has it
    #[arg(long, value_name = "PATH", default_value_t, ignore_case = true, value_parser = named::<Simd>())]
    simd: Simd,
    #[command(flatten)]
    strategy: StrategyOptions,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let path = Path::select(args.simd)?;
    let solvers = args.strategy.select(Purpose::Answers, app)?.listed();

    let mut ideas = Table::new(["Strategy", "Idea"]);
    let mut abilities =
        Table::new(["Strategy", "Does", "Largest n", "Constraints", "Order", "Uses"]).with_numbers_in(2);
    let mut options = Table::new(["Strategy", "Option and default", "Meaning"]);
    for solver in &solvers {
        ideas.push([solver.name(), solver.description()]);
        abilities.push([solver.name().to_owned()].into_iter().chain(cells(&solver.capabilities())));
        for option in solver.capabilities().options() {
            let default = format!("{}={}", option.name(), option.value(&Context::new()));
            options.push([solver.name(), &default, option.meaning()]);
        }
    }

    let mut out = io::stdout().lock();
    for table in [ideas, abilities] {
        table.write_text(&mut out)?;
        writeln!(out)?;
    }
    if solvers.iter().any(|solver| !solver.capabilities().options().is_empty()) {
        options.write_text(&mut out)?;
        writeln!(out, "\nOptions follow the name, as in --strategy climb:sideways=100:restarts=20")?;
    }
    let available: Vec<String> = Path::available().map(|path| path.simd().to_string()).collect();
    writeln!(out, "Vector path in use: {} (this CPU has {})", path.simd(), available.join(", "))?;
    Ok(Status::Answered)
}

fn cells(can: &Capabilities) -> [String; 5] {
    let tasks = Task::ALL.iter().map(|&task| (can.does(task), task.to_string()));
    let constraints = Constraint::ALL.iter().map(|&kind| (can.honours(kind), kind.to_string()));
    let means = [
        (can.uses_threads(), "threads"),
        (can.uses_vectors(), "vectors"),
        (can.uses_symmetry(), "symmetry"),
        (can.uses_seed(), "seed"),
        (can.uses_own_process(), "own process"),
    ];
    [
        those(tasks.chain([
            (can.is_incomplete(), "may give up".to_owned()),
            (can.reports_events(), "trace".to_owned()),
        ])),
        if can.max_size() == u32::MAX { "any".to_owned() } else { can.max_size().to_string() },
        if constraints.clone().all(|(honoured, _)| honoured) { "all".to_owned() } else { those(constraints) },
        those([(can.does(Task::List) && can.order() == Order::Lexicographic, "sorted")]),
        those(means),
    ]
}

/// The words that apply, or a dash.
fn those(words: impl IntoIterator<Item = (bool, impl Into<String>)>) -> String {
    let words: Vec<String> = words.into_iter().filter(|word| word.0).map(|word| word.1.into()).collect();
    if words.is_empty() { "-".to_owned() } else { words.join(", ") }
}
