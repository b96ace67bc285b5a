//! What stands in for the operating system in a browser: the global `machine`, which is the class of that name in
//! `crates/web/site/engine/machine.js`.

#![allow(deprecated, reason = "wasm-bindgen marks its support for suspending as experimental")]

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = machine)]
extern "C" {
    pub(crate) fn write(path: &str, text: &str);

    /// Takes a `Command` in JSON, and gives the number of its process.
    pub(crate) fn spawn(command: &str) -> u32;

    pub(crate) fn send(process: u32, text: &str);

    pub(crate) fn close(process: u32);

    /// The next chunk of output, which is empty if none came in a while, or `None` once the process has ended.
    /// The whole instance is suspended meanwhile, so that its worker can receive messages.
    #[wasm_bindgen(suspending)]
    pub(crate) fn read(process: u32) -> Option<Vec<u8>>;

    /// An `Exit` in JSON.
    pub(crate) fn exit(process: u32) -> String;

    pub(crate) fn kill(process: u32);
}
