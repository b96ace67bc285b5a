//! Watch: the searches of some strategies, on the trace page.

use std::time::Duration;

use queens::jobs::{Recording, Solvers, TraceOptions, Traced, View};
use queens::{Context, Error, Problem, Task};
use queens_harness::program::Program;
use queens_report::write_trace_page;
use queens_sys::decode::text_of;
use serde::Deserialize;

use crate::board::Board;
use crate::{News, Tell};

/// The steps that one page holds of all its searches. That is the whole of n = 8 for the four classics, and loads
/// within a second on a phone.
const STEPS_OF_A_PAGE: usize = 4 * TraceOptions::USUAL_STEPS as usize;

#[derive(Deserialize)]
pub(crate) struct Request {
    board: Board,
    strategies: Vec<String>,
    seed: u32,
}

/// A strategy that does not take the board is left out, with a remark.
pub(crate) fn watch(request: &Request, tell: Tell) -> Result<(), Error> {
    let problem = request.board.problem()?;
    let mut able: Vec<String> = Vec::new();
    for solver in select(Vec::new(), &request.strategies)?.foremost() {
        match solver.supports(Task::Any, &problem) {
            Ok(()) => able.push(solver.name().to_owned()),
            Err(why) => tell(News::Remark(why.to_string())),
        }
    }
    if able.is_empty() {
        return Err(Error::BadInput("choose a strategy to watch".to_owned()));
    }
    let context = Context::new().with_seed(request.seed.into());
    player(&select(Vec::new(), &able)?, &problem, None, &context).map(tell)
}

/// The built-in strategies and the `programs`, of which those with these `names` take part.
pub(crate) fn select(programs: Vec<Program>, names: &[String]) -> Result<Solvers, Error> {
    Solvers::new(queens::registry(), programs, names).map_err(|error| Error::BadInput(error.to_string()))
}

/// The page that plays the searches of the foremost `solvers`. A program that fails is played up to that point.
pub(crate) fn player(
    solvers: &Solvers,
    problem: &Problem,
    timeout: Option<Duration>,
    context: &Context,
) -> Result<News, Error> {
    let max_steps = (STEPS_OF_A_PAGE / solvers.foremost().len()).min(TraceOptions::USUAL_STEPS as usize);
    let options = TraceOptions { max_steps, limit: None, is_for_page: true, timeout, view: View::Board };
    let traced = Traced::record(solvers, problem, &options, context)?;
    let traces = Vec::from_iter(traced.recordings.into_iter().filter_map(Recording::into_steps));
    let mut page: Vec<u8> = Vec::new();
    write_trace_page(&traces, problem, &mut page).expect("memory takes any text");
    Ok(News::Player(text_of(&page)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::{News, news};

    #[test]
    fn a_strategy_that_takes_no_blocked_square_is_left_out_and_the_others_play() {
        let board = json!({"size": 5, "fixed": [[0, 1]], "blocked": [[2, 2]]});
        let told = news(json!({"watch": {"board": board, "strategies": ["dlx", "genetic"], "seed": 0}}));
        let [News::Remark(remark), News::Player(page)] = &told[..] else { panic!("{told:?}") };
        assert!(remark.starts_with("genetic "), "{remark}");
        assert!(page.contains("<h2>dlx</h2>") && !page.contains("<h2>genetic</h2>"));
    }

    #[test]
    fn a_bad_request_is_an_error_that_names_its_cause() {
        for (board, strategies, cause) in [
            (json!({"size": 17}), json!(["dlx"]), "from 4 to 16, not 17"),
            (json!({"size": 4, "fixed": [[4, 0]]}), json!(["dlx"]), "4,0"),
            (json!({"size": 4}), json!(["dlz"]), "dlz"),
            (json!({"size": 4}), json!([]), "choose a strategy"),
        ] {
            let told = news(json!({"watch": {"board": board, "strategies": strategies, "seed": 0}}));
            assert!(matches!(&told[..], [News::Error(error)] if error.contains(cause)), "{told:?}");
        }
    }
}
