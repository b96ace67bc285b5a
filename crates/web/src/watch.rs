//! Watch: the searches of some strategies, on the trace page.

use std::time::Duration;

use queens::jobs::{Recording, Solvers, TraceOptions, Traced, View};
use queens::{Context, Error, Problem};
use queens_harness::program::Program;
use queens_harness::trace::attacker;
use queens_report::write_trace_page;
use queens_sys::decode::text_of;
use serde::Deserialize;

use crate::board::Board;
use crate::{News, Tell};

/// The steps that one page holds of all its searches. That is the whole of n = 8 for the four classics.
const STEPS_OF_A_PAGE: usize = 4 * TraceOptions::USUAL_STEPS as usize;

#[derive(Deserialize)]
pub(crate) struct Request {
    board: Board,
    strategies: Vec<String>,
    seed: u32,
}

pub(crate) fn watch(request: &Request, tell: Tell) -> Result<(), Error> {
    if request.strategies.is_empty() {
        return Err(Error::BadInput("choose a strategy to watch".to_owned()));
    }
    let context = Context::new().with_seed(request.seed.into());
    let problem = request.board.problem()?;
    let clash = problem.queens().iter().find_map(|&queen| Some((queen, attacker(problem.queens(), queen)?)));
    if let Some((queen, (other, line))) = clash {
        tell(News::Remark(format!(
            "the fixed queens on {queen} and {other} share a {line}, so there is no solution"
        )));
    }
    player(&select(Vec::new(), &request.strategies)?, &problem, None, &context).map(tell)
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
    fn every_strategy_that_is_offered_plays_a_board_with_constraints() {
        let [News::About { strategies, .. }] = &news(json!("about"))[..] else { panic!() };
        let names = Vec::from_iter(strategies.iter().filter(|it| it.reports_steps).map(|it| &it.name));
        let board = json!({"size": 5, "fixed": [[0, 1]], "blocked": [[2, 2]]});
        let told = news(json!({"watch": {"board": board, "strategies": names, "seed": 0}}));
        let [News::Player(page)] = &told[..] else { panic!("{told:?}") };
        assert!(names.len() > 4 && names.iter().all(|name| page.contains(&format!("<h2>{name}</h2>"))));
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
