//! The way in from `site/engine/worker.js`, and the ways back out.

#![allow(deprecated, reason = "wasm-bindgen marks its support for suspending as experimental")]

use std::time::Duration;

use queens_core::internal::clock::{CLOCK, HostClock};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::News;

#[wasm_bindgen(js_namespace = machine)]
extern "C" {
    /// The milliseconds since 1970.
    fn now() -> f64;

    /// The milliseconds by which that moves.
    fn tick() -> f64;

    /// Posts [`News`] in JSON to the page.
    fn post(news: &str);
}

fn tell(news: News) {
    post(&serde_json::to_string(&news).expect("texts and numbers have a JSON form"));
}

#[wasm_bindgen(start)]
fn start() {
    CLOCK.get_or_init(|| HostClock {
        now: || Duration::from_secs_f64(now() / 1000.0),
        tick: Duration::from_secs_f64(tick() / 1000.0),
    });
}

/// Does a job that runs no program.
#[wasm_bindgen]
pub fn run(job: &str) {
    crate::run(job, &tell);
}

/// Does a job that waits for programs. It needs a browser that can suspend WebAssembly.
#[wasm_bindgen(jspi, js_name = runAndWait)]
pub fn run_and_wait(job: String) {
    crate::run(&job, &tell);
}
