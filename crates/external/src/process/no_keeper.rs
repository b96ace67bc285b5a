//! Stands in for the keeper where there is no `fork`. It ends the program, but not its children.

use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::Exit;

pub(super) struct Keeper {
    start: Instant,
    killed: AtomicBool,
}

impl Keeper {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, Child)> {
        Ok((Self { start: Instant::now(), killed: AtomicBool::new(false) }, command.spawn()?))
    }

    pub(super) fn kill(&self) {
        self.killed.store(true, Relaxed);
    }

    pub(super) fn wait(&self, child: &mut Child, patience: Duration) -> io::Result<Option<Exit>> {
        thread::sleep(patience.min(Duration::from_millis(1)));
        if self.killed.load(Relaxed) {
            child.kill()?;
        }
        Ok(child.try_wait()?.map(|status| Exit { status, time: self.start.elapsed(), peak_memory: 0 }))
    }
}

pub(super) fn describe_signal(_status: ExitStatus) -> Option<String> {
    None
}
