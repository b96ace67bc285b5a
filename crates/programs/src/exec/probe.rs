//! The runs on small boards from which a program's contract is settled.

use std::time::Duration;

use queens_core::internal::Instant;
use queens_core::{Context, Problem};
use queens_oracle::Fault;

use super::Ending;
use super::runner::{Run, Runner};
use queens_reading::{Given, KNOWN_SIZES, Reading, Sample};

/// How long a run on a small board may take, and how much it may print. A program with n fixed in its code
/// gets four times as long, since its board may be large.
pub(crate) const PROBE_TIME: Duration = Duration::from_secs(5);
pub(super) const PROBE_OUTPUT: u64 = 16 << 20;
/// How often an incomplete program is run again on such a board, and for how long.
const RETRIES: u64 = 40;
const RETRY_TIME: Duration = Duration::from_secs(4);
/// The board that decides what the smaller ones leave open.
const LARGER_SIZE: u32 = 8;

/// Some runs of a program, and what they show.
pub(crate) struct Probe {
    pub(crate) runs: Vec<Result<Run, Fault>>,
    pub(crate) reading: Reading,
    pub(crate) ending: Ending,
}

impl Probe {
    /// Chooses the reading of these `runs`.
    pub(crate) fn of(runs: Vec<Result<Run, Fault>>, runner: &Runner, given: &Given) -> Self {
        let whole = runs.iter().flatten().filter(|run| run.is_whole());
        let samples: Vec<Sample> = whole.map(Run::sample).collect();
        let reading = Reading::choose(&samples, given);
        Self::read_as(runs, reading, runner)
    }

    pub(crate) fn read_as(runs: Vec<Result<Run, Fault>>, reading: Reading, runner: &Runner) -> Self {
        let answers = runs
            .iter()
            .flatten()
            .filter(|run| !reading.may_give_up || reading.is_right_at(&[run.problem.size()]));
        let ending = Ending::of(&answers.collect::<Vec<&Run>>(), &reading, runner);
        Self { runs, reading, ending }
    }

    /// Adds a run on a larger board, if the reading could still be another. A program may show only its first
    /// ten boards, which are all that there are up to n = 6.
    pub(crate) fn confirmed(mut self, runner: &Runner, given: &Given) -> Self {
        if self.reading.may_change && runner.only_size().is_none() && runner.takes(LARGER_SIZE) {
            let run = runner.try_on(&Problem::new(LARGER_SIZE), &runner.host.root).ok().filter(Run::is_whole);
            let mut samples: Vec<Sample> = self.runs.iter().flatten().map(Run::sample).collect();
            samples.extend(run.as_ref().map(Run::sample));
            self.reading = self.reading.revised(Reading::choose(&samples, given));
        }
        self
    }
}

impl Run {
    pub(crate) fn sample(&self) -> Sample<'_> {
        Sample { problem: &self.problem, text: &self.text }
    }
}

impl Runner {
    fn takes(&self, size: u32) -> bool {
        self.settings.max_size.is_none_or(|most| size <= most)
    }

    /// The sizes of the free boards whose answers choose a reading.
    pub(crate) fn telling_sizes(&self) -> Vec<u32> {
        match self.only_size() {
            Some(size) => vec![size],
            None => KNOWN_SIZES.into_iter().filter(|&size| self.takes(size)).collect(),
        }
    }

    /// Runs it on those boards, up to the first that does not end.
    pub(crate) fn probe(&self) -> Vec<Result<Run, Fault>> {
        let is_solved =
            |run: &Run| !Reading::choose(&[run.sample()], &self.settings.given(None)).right_at.is_empty();
        let mut runs: Vec<Result<Run, Fault>> = Vec::new();
        for size in self.telling_sizes().into_iter().filter(|&size| self.takes(size)) {
            runs.push(self.try_until(&Problem::new(size), is_solved));
            if !matches!(runs.last(), Some(Ok(Run { exit: Some(_), .. }))) {
                break;
            }
        }
        runs
    }

    /// One run, or for an incomplete program several, up to the first that `is_solved`.
    pub(crate) fn try_until(
        &self,
        problem: &Problem,
        is_solved: impl Fn(&Run) -> bool,
    ) -> Result<Run, Fault> {
        let started = Instant::now();
        let context = &self.host.root;
        let mut run = self.try_on(problem, context)?;
        if !self.settings.incomplete {
            return Ok(run);
        }
        for seed in 1..=RETRIES {
            // A crash is more likely the wrong input than bad luck.
            let is_hopeless = !(run.is_whole() || run.raises_failure()) && seed > RETRIES / 5;
            if is_hopeless || run.exit.is_none() || is_solved(&run) || started.elapsed() > RETRY_TIME {
                break;
            }
            run = self.try_on(problem, &context.clone().with_seed(seed))?;
        }
        Ok(run)
    }

    /// A run that is not waited for long.
    pub(crate) fn try_on(&self, problem: &Problem, context: &Context) -> Result<Run, Fault> {
        let may_be_large = self.only_size().is_some_and(|size| size > 8) || self.is_fixed();
        let (time, output) =
            if may_be_large { (4 * PROBE_TIME, u64::MAX) } else { (PROBE_TIME, PROBE_OUTPUT) };
        self.run(problem, output, &context.with_timeout(time))
    }
}
