//! Counts what is left of a shard, and saves it on the way.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use queens_core::internal::{Instant, team};
use queens_core::{Context, Error, Plan};

use crate::{Checkpoint, Record};

const SAVE_EVERY: Duration = Duration::from_secs(2);
/// How soon an order to stop is noticed and answered with a save.
const TICK: Duration = Duration::from_millis(50);

/// Hears why a save failed, and whether that was the last one. If it returns an error, the count ends with it.
type Unsaved<'a> = dyn Fn(Error, bool) -> Result<(), Error> + Sync + 'a;

/// One sitting of a count: it carries a [`Record`] forward until it is finished or told to stop.
pub struct ShardCount<'a> {
    plan: &'a dyn Plan,
    checkpoint: Option<&'a Checkpoint>,
    threads: usize,
    start: Instant,
    state: Mutex<State>,
}

struct State {
    /// Its times are those of the earlier runs.
    record: Record,
    /// The steps that an earlier run left unfinished, and that no thread has taken yet.
    left_over: Vec<u64>,
    /// The unit that each busy thread has, and its step.
    in_hand: HashMap<u64, u64>,
}

impl<'a> ShardCount<'a> {
    /// Prepares to carry on from what `checkpoint` holds, or else from `fresh`, a new record of `plan`.
    /// The run's time counts from `start`. It saves at once, so that a file that cannot be written is
    /// refused before any work is done.
    pub fn new(
        plan: &'a dyn Plan,
        fresh: Record,
        checkpoint: Option<&'a Checkpoint>,
        threads: usize,
        start: Instant,
    ) -> Result<Self, Error> {
        let record = checkpoint.and_then(Checkpoint::saved).unwrap_or(&fresh).clone();
        if let Some(checkpoint) = checkpoint {
            if record.division != fresh.division {
                let (saved, own) = (&record.division, &fresh.division);
                return Err(checkpoint.refuse(&format!("is a checkpoint of {saved}, not of {own}")));
            }
            checkpoint.save(&record)?;
        }
        let (done, steps) = record.progress();
        let threads = ((steps - done).min(threads as u64) as usize).max(1);
        let left_over = record.unfinished.iter().copied().collect();
        let state = Mutex::new(State { record, left_over, in_hand: HashMap::new() });
        Ok(Self { plan, checkpoint, threads, start, state })
    }

    /// Counts the remaining units, and returns the finished record. A save that fails goes to `unsaved`.
    pub fn finish(self, context: &Context, unsaved: &Unsaved) -> Result<Record, Error> {
        self.report(&self.state(), context);
        let fatal: OnceLock<Error> = OnceLock::new();
        let counted = thread::scope(|scope| {
            let (_counting, ended) = mpsc::channel::<()>();
            if let Some(checkpoint) = self.checkpoint {
                let (run, fatal) = (&self, &fatal);
                scope.spawn(move || {
                    if let Err(error) = run.keep_saving(checkpoint, context, &ended, unsaved) {
                        fatal.get_or_init(|| error);
                    }
                });
            }
            let take = || if fatal.get().is_none() { self.take() } else { None };
            let done = |unit: u64, subtotal: u128| self.add(unit, subtotal, context);
            team(self.plan, self.threads, context).run(take, done)
        });
        let record = self.snapshot();
        if let Some(checkpoint) = self.checkpoint {
            checkpoint.save(&record).or_else(|error| unsaved(error, true))?;
        }
        fatal.into_inner().map_or(counted, Err).map(|()| record)
    }

    fn take(&self) -> Option<u64> {
        let State { record, left_over, in_hand } = &mut *self.state();
        let step = match left_over.pop() {
            Some(step) => step,
            None if record.started == record.progress().1 => return None,
            None => {
                record.unfinished.insert(record.started);
                record.started += 1;
                record.started - 1
            }
        };
        let unit = record.shard.unit(record.division.units, step);
        in_hand.insert(unit, step);
        Some(unit)
    }

    fn add(&self, unit: u64, subtotal: u128, context: &Context) {
        let mut state = self.state();
        let step = state.in_hand.remove(&unit).expect("only a unit that was taken is finished");
        state.record.unfinished.remove(&step);
        state.record.subtotal += subtotal;
        self.report(&state, context);
    }

    fn report(&self, state: &State, context: &Context) {
        let (done, steps) = state.record.progress();
        context.report_progress(done, steps);
    }

    /// Saves on its own thread, so that a slow disk holds up no worker and a slow unit no save.
    fn keep_saving(
        &self,
        checkpoint: &Checkpoint,
        context: &Context,
        ended: &Receiver<()>,
        unsaved: &Unsaved,
    ) -> Result<(), Error> {
        let (mut last_save, mut failing) = (Instant::now(), false);
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let stopping = context.poll().is_break();
            if stopping || last_save.elapsed() >= SAVE_EVERY {
                let saved = checkpoint.save(&self.snapshot());
                let was_failing = std::mem::replace(&mut failing, saved.is_err());
                if !was_failing {
                    saved.or_else(|error| unsaved(error, false))?;
                }
                last_save = Instant::now();
            }
            if stopping {
                break;
            }
        }
        Ok(())
    }

    fn snapshot(&self) -> Record {
        let (mut record, elapsed) = (self.state().record.clone(), self.start.elapsed());
        record.time += elapsed;
        record.thread_time += elapsed * self.threads as u32;
        record
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
