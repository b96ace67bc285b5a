//! What happens when memory runs out: the command says so, and exits with the status for no answer.
//!
//! Nothing is unwound. Child processes and the scratch folder go however this process ends, and a file is
//! replaced in one step, so only its draft is left to remove.

mod allocator;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod system;

use std::panic;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use queens_core::internal::{OUT_OF_MEMORY, is_refused_thread};

pub use self::allocator::Allocator;
pub(crate) use self::allocator::{held, within};
use crate::cli::status::Status;

/// Makes a thread that cannot be started end the command as a refused allocation does.
pub(crate) fn prepare() {
    if queens_programs::is_memory_capped() {
        system::be_frugal();
    }
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| match is_refused_thread(info) {
        true => give_up("the system refused another thread; see `ulimit -v` and `ulimit -u`"),
        false => earlier(info),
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
        queens_formats::abandon_drafts();
    }
    system::exit(Status::NoAnswer.code())
}
