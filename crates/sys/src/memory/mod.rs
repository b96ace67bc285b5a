//! What happens when memory runs out: the command says so, and exits with the status for no answer.
//!
//! Nothing is unwound. Child processes and the scratch folder go however this process ends, and a file is
//! replaced in one step, so only its draft is left to remove.

mod allocator;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod system;

use std::io::{self, ErrorKind};
use std::panic::{self, PanicHookInfo};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use queens_core::{Error, Failure};

pub use self::allocator::{Allocator, held, within};
pub use self::system::is_memory_capped;

/// How the last line of a `queens` process starts, if it ran out of memory.
const OUT_OF_MEMORY: &str = "error: out of memory: ";

/// The exit status of such a process.
pub const NO_ANSWER: u8 = 3;

/// The reason, if a copy of this executable that died after it had `printed` this ran out of memory.
pub fn reason_for_giving_up(printed: &str) -> Option<&str> {
    printed.lines().find_map(|line| {
        // This is how Rust says it, in an executable with another allocator.
        if line.starts_with("memory allocation of") { Some(line) } else { line.strip_prefix(OUT_OF_MEMORY) }
    })
}

/// The error, with this `text`, for a process or its thread that could not be started because of `cause`.
pub fn not_started(cause: &io::Error, text: String) -> Error {
    match cause.kind() {
        ErrorKind::OutOfMemory | ErrorKind::WouldBlock => Error::OutOfMemory(text),
        _ => Error::Failed(Failure::MissingToolchain, text),
    }
}

/// Whether the standard library panicked because the system gave a new thread no stack.
pub fn is_refused_thread(panic: &PanicHookInfo) -> bool {
    let starts = ["failed to spawn thread", "failed to allocate an alternative stack"];
    let text = panic.payload().downcast_ref::<String>();
    text.is_some_and(|text| starts.iter().any(|start| text.starts_with(start)))
}

/// Makes a thread that cannot be started end the command as a refused allocation does.
pub fn prepare() {
    if is_memory_capped() {
        system::be_frugal();
    }
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if is_refused_thread(info) {
            give_up("the system refused another thread; see `ulimit -v` and `ulimit -u`");
        }
        earlier(info);
    }));
}

/// Ends the process. It needs no memory to say why.
fn give_up(reason: &str) -> ! {
    static HAS_GIVEN_UP: AtomicBool = AtomicBool::new(false);
    if HAS_GIVEN_UP.swap(true, Relaxed) {
        // The first to come here is still at work, unless this is that thread again.
        thread::sleep(Duration::from_secs(1));
    } else {
        [OUT_OF_MEMORY, reason, "\n"].into_iter().for_each(system::write_error);
        crate::files::abandon_drafts();
    }
    system::exit(NO_ANSWER)
}
