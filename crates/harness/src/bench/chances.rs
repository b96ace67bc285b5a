//! What the runs of a cell on many seeds come to.

use crate::bench::statistics::share_interval;
use crate::bench::{Attempt, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    pub runs: usize,
    pub solved: usize,
    pub timeouts: usize,
    /// A 95% interval of the share solved.
    pub interval: (f64, f64),
    /// The mean work of a run that found an answer.
    pub work_if_solved: Option<f64>,
    /// The mean work of a run that gave up.
    pub work_if_not: Option<f64>,
    /// The time to an answer if it starts again after each failure: that of all runs, over those solved.
    pub expected_seconds: Option<f64>,
    /// The same for work, if that is known for every run.
    pub expected_work: Option<f64>,
}

impl Chances {
    /// `None` if there are no `attempts`.
    pub fn of(attempts: &[Attempt]) -> Option<Self> {
        attempts.first()?;
        let ending = |status: Status| attempts.iter().filter(move |attempt| attempt.status == status);
        let runs = attempts.len();
        let solved = ending(Status::Ok).count();
        let work = |attempt: &Attempt| Some(attempt.work? as f64);
        let over = |number: usize, sum: Option<f64>| Some(sum? / number as f64).filter(|_| number > 0);
        let mean_work = |status: Status| over(ending(status).count(), ending(status).map(work).sum());
        Some(Self {
            runs,
            solved,
            timeouts: ending(Status::Timeout).count(),
            interval: share_interval(solved, runs),
            work_if_solved: mean_work(Status::Ok),
            work_if_not: mean_work(Status::GaveUp),
            expected_seconds: over(solved, Some(attempts.iter().map(|attempt| attempt.seconds).sum())),
            expected_work: over(solved, attempts.iter().map(work).sum()),
        })
    }

    pub fn share(&self) -> f64 {
        self.solved as f64 / self.runs as f64
    }

    /// Whether the intervals of the two shares lie apart.
    pub fn differs_from(&self, other: &Self) -> bool {
        self.interval.1 < other.interval.0 || other.interval.1 < self.interval.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn attempt(status: Status, seconds: f64, work: Option<u64>) -> Attempt {
        Attempt { status, seconds, work }
    }

    #[test]
    fn a_solution_is_charged_with_the_failures_before_it() {
        let (solved, failed) = (attempt(Status::Ok, 2.0, Some(4)), attempt(Status::GaveUp, 1.0, Some(3)));
        let chances = Chances::of(&[failed, solved, failed, failed]).unwrap();
        assert_eq!(
            (chances.share(), chances.work_if_solved, chances.work_if_not),
            (0.25, Some(4.0), Some(3.0))
        );
        assert_eq!((chances.expected_seconds, chances.expected_work), (Some(5.0), Some(13.0)));

        let slow = Chances::of(&[solved, attempt(Status::Timeout, 10.0, None)]).unwrap();
        assert_eq!((slow.timeouts, slow.expected_seconds, slow.expected_work), (1, Some(12.0), None));
        assert_eq!(Chances::of(&[failed]).unwrap().expected_seconds, None);
    }
}
