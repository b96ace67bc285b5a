//! Gets boards to standard output in large writes, without keeping a reader waiting.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens_core::{Context, Error, Problem};
use queens_formats::{BoardFormat, BoardWriter};
use strum::VariantNames;

use super::chessboard::{self, Chessboard};
use super::svg::Picture;
use crate::cli::status::{Status, remark};

/// The largest n whose squares are all written out: 25 MB a board.
const MAX_GRID_SIZE: u32 = 5000;

/// The longest that a board waits in the buffer.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// How long a terminal may see nothing new before it is told why.
const PATIENCE: Duration = Duration::from_secs(3);

/// Takes each board. An error ends the search.
type Sink = Box<dyn FnMut(&[u32]) -> anyhow::Result<()> + Send>;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Text(BoardFormat),
    Svg,
}

impl Format {
    pub(super) fn parser() -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(BoardFormat::VARIANTS.iter().chain(&["svg"]))
            .map(|name: String| name.parse().map_or(Self::Svg, Self::Text))
    }
}

enum Writer {
    Text(BoardWriter<Box<dyn Write + Send>>),
    Chessboard(Chessboard),
    Svg(Picture),
}

pub(super) struct BoardOutput {
    writer: Writer,
    boards: u64,
}

impl BoardOutput {
    /// No size is too large for a list that is known to stay empty.
    pub(super) fn new(
        format: Option<Format>,
        problem: &Arc<Problem>,
        stays_empty: bool,
    ) -> anyhow::Result<Self> {
        let n = if stays_empty { 0 } else { problem.size() };
        let writer = match format.unwrap_or(Format::Text(BoardFormat::Grid)) {
            _ if format.is_none() && io::stdout().is_terminal() && chessboard::SIZES.contains(&n) => {
                Writer::Chessboard(Chessboard::new(problem))
            }
            Format::Text(format) => {
                ensure!(
                    n <= MAX_GRID_SIZE || !matches!(format, BoardFormat::Grid | BoardFormat::Json),
                    "{format} writes all {n}×{n} squares, and stops at n = {MAX_GRID_SIZE}; \
                     use --format columns, which writes one number for each queen"
                );
                Writer::Text(BoardWriter::new(raw_stdout()?, format, n))
            }
            Format::Svg => Writer::Svg(Picture::new(problem)?),
        };
        Ok(Self { writer, boards: 0 })
    }

    /// How many boards it has been given.
    pub(super) fn boards(&self) -> u64 {
        self.boards
    }

    /// Writes the boards that `search` finds. A second thread flushes, because the search may not come
    /// back for minutes. It also prints `patience`, once, if no board has come for a while.
    pub(super) fn stream(
        self,
        mut patience: Option<&str>,
        context: &Context,
        search: impl FnOnce(Sink) -> anyhow::Result<()>,
    ) -> (Self, anyhow::Result<()>) {
        // A solver that does not stop keeps its sink, so the output is taken back from under it.
        fn lock(shared: &Mutex<Option<BoardOutput>>) -> MutexGuard<'_, Option<BoardOutput>> {
            shared.lock().unwrap_or_else(PoisonError::into_inner)
        }
        let shared = &Arc::new(Mutex::new(Some(self)));
        let (searching, ended) = mpsc::channel::<()>();
        let keep_flushing = move || -> io::Result<()> {
            let (mut boards, mut since) = (0, Instant::now());
            while ended.recv_timeout(FLUSH_EVERY) == Err(RecvTimeoutError::Timeout) {
                if let Some(output) = lock(shared).as_mut().filter(|output| output.boards != boards) {
                    output.flush().inspect_err(|_| context.cancel())?;
                    (boards, since) = (output.boards, Instant::now());
                } else if let Some(text) = patience.take_if(|_| since.elapsed() >= PATIENCE) {
                    remark(text);
                }
            }
            Ok(())
        };
        let searched = thread::scope(|scope| {
            let (flusher, own) = (scope.spawn(keep_flushing), Arc::clone(shared));
            let searched =
                search(Box::new(move |columns| lock(&own).as_mut().ok_or(Error::Cancelled)?.write(columns)));
            drop(searching);
            let flushed = flusher.join().expect("flushing does not panic");
            match searched {
                Err(error) if Status::of(&error) != Status::Interrupted => Err(error),
                // A flush that fails cancels the search.
                searched => flushed.map_err(Into::into).and(searched),
            }
        });
        (lock(shared).take().expect("it is taken only here"), searched)
    }

    fn write(&mut self, columns: &[u32]) -> anyhow::Result<()> {
        match &mut self.writer {
            Writer::Text(writer) => writer.write(columns)?,
            Writer::Chessboard(chessboard) => chessboard.write(self.boards + 1, columns)?,
            Writer::Svg(picture) => picture.add(columns)?,
        }
        self.boards += 1;
        if self.boards == 1 {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.writer {
            Writer::Text(writer) => writer.flush(),
            Writer::Chessboard(_) | Writer::Svg(_) => Ok(()),
        }
    }

    /// Ends a complete list.
    pub(super) fn finish(self) -> io::Result<()> {
        match self.writer {
            Writer::Text(writer) => writer.finish().map(drop),
            Writer::Chessboard(_) => Ok(()),
            Writer::Svg(picture) => picture.write(&mut io::stdout().lock()),
        }
    }

    /// Ends a list that was cut short: a JSON array stays open and no picture is drawn, so neither passes
    /// for the whole answer. Returns whether any board was printed.
    pub(super) fn abandon(mut self) -> io::Result<bool> {
        self.flush()?;
        Ok(self.boards > 0 && !matches!(self.writer, Writer::Svg(_)))
    }
}

/// Standard output without its line buffer, which would scan all of a JSON listing for a line end.
fn raw_stdout() -> io::Result<Box<dyn Write + Send>> {
    #[cfg(unix)]
    let out = std::fs::File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?);
    #[cfg(not(unix))]
    let out = io::stdout();
    Ok(Box::new(out))
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn found_boards_do_not_wait_for_later_ones() {
        let context = Context::new().with_timeout(Duration::from_secs(60));
        let (mut reader, writer) = io::pipe().unwrap();
        let handle = context.clone();
        let read = thread::spawn(move || {
            let mut text = [0; 16];
            reader.read_exact(&mut text).unwrap();
            handle.cancel();
            text
        });
        let stalls_after_two = |mut write: Sink| {
            write(&[1, 3, 0, 2])?;
            write(&[2, 0, 3, 1])?;
            while context.poll().is_continue() {
                thread::sleep(FLUSH_EVERY);
            }
            Ok(())
        };
        let writer = Writer::Text(BoardWriter::new(Box::new(writer), BoardFormat::Columns, 4));
        BoardOutput { writer, boards: 0 }.stream(None, &context, stalls_after_two).1.unwrap();
        assert_eq!(&read.join().unwrap(), b"1 3 0 2\n2 0 3 1\n");
    }
}
