//! The compiled part of the playground. Like the command line, it takes a request, calls the library, and hands on
//! what `report` makes of the result. Internal to `queens`: it may change in any release.
//!
//! A worker passes each `Job` in as JSON, and posts each `News` to the page. `site/engine/jobs.js` has the same
//! types for the script.

#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "elsewhere only the tests ask for jobs"))]

#[cfg(target_family = "wasm")]
mod bindings;
mod board;
#[cfg(target_family = "wasm")]
mod code;
mod play;
mod race;
mod watch;

use queens::{Error, Task};
use queens_report::picture::QUEEN_OUTLINE;
use serde::{Deserialize, Serialize};

use crate::board::Place;

/// What the page asks for.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Job {
    About,
    Watch(watch::Request),
    Play(play::Request),
    Puzzle {
        size: u32,
        seed: u32,
    },
    Race(race::Request),
    #[cfg(target_family = "wasm")]
    Code(code::Request),
}

/// What it is told, as often as there is something to tell. Any HTML has been through the templates of `report`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
enum News {
    About {
        strategies: Vec<Strategy>,
        queen: &'static str,
    },
    /// What the job is doing now.
    Doing(String),
    /// Why there is little or nothing to play.
    Remark(String),
    /// A whole trace page.
    Player(String),
    Position(play::Position),
    Puzzle(Vec<Place>),
    /// The HTML of a benchmark, as far as it has come.
    Times(String),
    Verdict {
        word: String,
        html: String,
    },
    Error(String),
}

type Tell<'a> = &'a (dyn Fn(News) + Sync);

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Strategy {
    name: String,
    idea: String,
    reports_steps: bool,
    counts: bool,
}

/// Does the job in this `json`.
fn run(json: &str, tell: Tell) {
    let job = serde_json::from_str(json).map_err(|error| Error::BadInput(error.to_string()));
    let done = job.and_then(|job| match job {
        Job::About => {
            tell(about());
            Ok(())
        }
        Job::Watch(request) => watch::watch(&request, tell),
        Job::Play(request) => play::position(&request).map(News::Position).map(tell),
        Job::Puzzle { size, seed } => play::puzzle(size, seed).map(News::Puzzle).map(tell),
        Job::Race(request) => race::race(&request, tell),
        #[cfg(target_family = "wasm")]
        Job::Code(request) => code::check(request, tell),
    });
    if let Err(error) = done {
        tell(News::Error(error.to_string()));
    }
}

fn about() -> News {
    let registry = queens::registry();
    let strategies = registry.iter().map(|solver| Strategy {
        name: solver.name().to_owned(),
        idea: solver.description().to_owned(),
        reports_steps: solver.capabilities().reports_events(),
        counts: solver.capabilities().does(Task::Count),
    });
    News::About { strategies: strategies.collect(), queen: QUEEN_OUTLINE }
}

/// All that is told of the job in this `json`.
#[cfg(test)]
fn news(json: serde_json::Value) -> Vec<News> {
    let all = std::sync::Mutex::new(Vec::new());
    run(&json.to_string(), &|news| all.lock().unwrap().push(news));
    all.into_inner().unwrap()
}
