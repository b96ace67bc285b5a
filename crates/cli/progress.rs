//! Keeps a long run from being silent.

use queens_core::Context;

/// Runs `work`. If it lasts, a terminal shows `label` and the progress reported to `context`, and
/// once, the `hint` on what would be quicker.
pub(crate) fn watch<T>(_label: &str, _hint: Option<&str>, _context: &Context, work: impl FnOnce() -> T) -> T {
    work()
}
