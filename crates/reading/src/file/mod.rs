//! Reads the boards of a file. Every line is part of a board, is an error, or is counted as other text.
//!
//! A `window` moves over the stream. At each line, `choose` finds the form that makes most sense of it, and the
//! `ledger` hands on the boards or accounts for the text.

mod belief;
mod choice;
mod choose;
mod heading;
mod ledger;
mod lone;
mod window;

use std::io::{self, Read};

use queens_core::Flow;
use queens_formats::limits::MAX_BOARD_BYTES;
use queens_formats::text::{Fault, Place, ReadError};

use self::choose::Chooser;
use self::ledger::Ledger;
pub use self::ledger::PassedOver;
use self::window::Window;
use crate::forms::Family;

/// What was found where a board stands.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    /// Where it starts.
    pub place: Place,
    pub size: u32,
    /// A number below 8 for the way in which it is written. Programs show one board in several ways.
    pub way: u8,
    /// The column of each row's queen, from 0 and below n, top row first. The queens may attack each other.
    /// A fault is never [`Fault::Unreadable`].
    pub columns: Result<&'a [u32], &'a Fault>,
}

/// Why a text was not read to its end.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    /// This could be a board, and cannot be understood.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The caller asked to stop.
    #[error("stopped")]
    Stopped,
}

/// Reads the boards of a text, in linear time and in a small multiple of the memory of one board. Each
/// may have its own form and size. Text that could be a board is read or is an error, and the rest is counted.
///
/// ```
/// use queens_core::Flow;
///
/// let (text, mut boards) = ("Solution 1: [2, 4, 1, 3]\nTotal: 1\n", Vec::new());
/// let passed_over = queens_reading::BoardReader::default().read(text.as_bytes(), &mut |board| {
///     boards.extend(board.columns.map(<[u32]>::to_vec));
///     Flow::Continue(())
/// })?;
/// assert_eq!((boards, passed_over.lines), (vec![vec![1, 3, 0, 2]], 1));
/// # Ok::<(), queens_reading::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardReader {
    /// The size that every board must have.
    pub size: Option<u32>,
    /// The only form to read.
    pub family: Option<Family>,
    /// The number of the first column.
    pub base: Option<u8>,
}

impl BoardReader {
    /// Hands each board of `source` to `sink`. It has its own buffer.
    pub fn read(
        self,
        source: impl Read,
        sink: &mut dyn FnMut(Board) -> Flow,
    ) -> Result<PassedOver, BoardError> {
        let roomy = |size: u32| u64::from(size).pow(2).saturating_mul(32).saturating_add(16 << 20);
        let most = self.size.map_or(MAX_BOARD_BYTES, roomy).min(MAX_BOARD_BYTES);
        let mut window = Window::new(source, most as usize);
        let mut chooser = Chooser::new(self);
        let mut ledger = Ledger::new(sink);
        while let Some(here) = window.here()? {
            let chosen = chooser.choose(here.text, here.at);
            if here.may_cut(chosen.reach) {
                window.grow()?;
                continue;
            }
            let end = match chosen.boards() {
                Some(choice) if heading::labels_columns(choice, here, &chooser) => here.line().1,
                Some(choice) if !heading::is_above_grid(choice, here, &chooser) => {
                    ledger.take(choice, here, &chooser)?;
                    chooser.settle(choice, ledger.line());
                    choice.end()
                }
                _ => {
                    ledger.pass_over(chosen.choice.as_ref(), here, &chooser)?;
                    chooser.pass_over(&chosen, here);
                    here.line().1
                }
            };
            window.advance(end);
        }
        ledger.close(self)
    }
}
