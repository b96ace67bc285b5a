//! The system's allocator, with a tally for `--memory` and a clean end in place of an abort.

#![cfg_attr(windows, allow(clippy::missing_const_for_thread_local, reason = "it overlooks the `const`"))]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use queens_runtime::is_refusal_handled;

use super::{give_up, system};

/// What the system's allocator adds to a small block, about.
const OVERHEAD_BYTES: usize = 16;

/// Nothing is tallied without a cap, so that threads do not contend for the sum.
static IS_TALLYING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicI64 = AtomicI64::new(0);

thread_local! {
    static CAP: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Runs `work`. While it does, this thread is refused memory that would take [`held`] past `cap`.
pub fn within<T>(cap: Option<u64>, work: impl FnOnce() -> T) -> T {
    if cap.is_some() && !IS_TALLYING.swap(true, Relaxed) {
        system::be_frugal();
    }
    let outer = CAP.replace(cap);
    let result = work();
    CAP.set(outer);
    result
}

/// How many more bytes are in use than when [`within`] was first given a cap.
pub fn held() -> u64 {
    HELD.load(Relaxed).try_into().unwrap_or(0)
}

fn tally(bytes: i64) {
    if IS_TALLYING.load(Relaxed) {
        HELD.fetch_add(bytes, Relaxed);
    }
}

/// The block from `allocate`, which takes `bytes` more. It is null only for a caller that expects that.
fn grant(bytes: i64, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let is_over = CAP.get().is_some_and(|cap| bytes > 0 && held().saturating_add_signed(bytes) > cap);
    let block = if is_over { ptr::null_mut() } else { allocate() };
    if !block.is_null() {
        tally(bytes);
    } else if !is_refusal_handled() {
        give_up(match is_over {
            true => "--memory is too low to read the instance",
            false => "the system refused more; see `ulimit -v`, or ask for less",
        });
    }
    block
}

fn cost(layout: Layout) -> i64 {
    (layout.size() + OVERHEAD_BYTES).try_into().unwrap_or(i64::MAX)
}

/// The global allocator of the `queens` executable.
pub struct Allocator;

#[allow(unsafe_code, reason = "calls to the system's allocator")]
// SAFETY: every block comes from `System` and goes back to it as it came, and nothing here unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        grant(cost(layout), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        grant(cost(layout), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        grant(size as i64 - layout.size() as i64, || unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        tally(-cost(layout));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}
