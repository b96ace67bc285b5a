//! Keeps a long run from being silent.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use queens_core::Context;
use queens_sys::text::printable;

use crate::cli::options::run::duration;
use crate::cli::status::remark;

const TICK: Duration = Duration::from_millis(100);
const BAR_AFTER: Duration = Duration::from_secs(1);
const HINT_AFTER: Duration = Duration::from_secs(3);
/// Work that will take longer than this is warned of, once there has been time to get up to speed.
const LONG: Duration = Duration::from_secs(3600);
const WARN_AFTER: Duration = Duration::from_secs(30);
/// Work that has reported no progress by now is warned of too, since it may be as long.
const WARN_BLIND_AFTER: Duration = Duration::from_secs(55);
/// The steps of a bar, which are finer than any terminal.
const BAR_STEPS: u64 = 10_000;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Running")]
pub(crate) struct ProgressOption {
    /// Print a line of progress this often, such as 1m, for a log [default: a bar, on a terminal]
    #[arg(long = "progress", value_name = "TIME", value_parser = duration, hide_short_help = true)]
    every: Option<Duration>,
}

/// What is said, once each, about work that lasts.
#[derive(Default)]
pub(crate) struct Advice {
    /// What would be quicker. It goes with the bar or the lines of progress.
    pub(crate) hint: Option<String>,
    /// Asks for a warning if the work is [`LONG`], in a log too. Any text follows the warning.
    pub(crate) if_long: Option<&'static str>,
}

impl ProgressOption {
    /// Runs `work`. If it lasts, a terminal shows `label` and the progress reported to `context`, as a bar or in
    /// the lines that were asked for.
    pub(crate) fn watch<T>(
        &self,
        label: &str,
        advice: Advice,
        context: &Context,
        work: impl FnOnce() -> T,
    ) -> T {
        let is_shown = self.every.is_some() || io::stderr().is_terminal();
        if !is_shown && advice.if_long.is_none() {
            return work();
        }
        thread::scope(|scope| {
            // The display ends when the sender is dropped, whether `work` returns or panics.
            let (_working, ended) = mpsc::channel::<()>();
            let display = move || self.display(&printable(label), is_shown, advice, context, &ended);
            // If the system has no thread to spare, the work goes on unwatched.
            let _ = thread::Builder::new().spawn_scoped(scope, display);
            work()
        })
    }

    fn display(
        &self,
        label: &str,
        is_shown: bool,
        mut advice: Advice,
        context: &Context,
        ended: &Receiver<()>,
    ) {
        let (start, mut pace) = (Instant::now(), Pace::default());
        let mut last_line = Duration::ZERO;
        let mut bar: Option<ProgressBar> = None;
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let elapsed = start.elapsed();
            let progress = context.progress().filter(|&(_, total)| total > 0);
            let left = progress.and_then(|(done, total)| pace.remaining(elapsed, done, total));
            let fraction = progress.map(|(done, total)| done.min(total) as f64 / total as f64);
            let text = describe(elapsed, fraction, left);
            let say =
                |text: &str| bar.as_ref().map_or_else(|| remark(text), |bar| bar.suspend(|| remark(text)));
            if let Some(hint) = advice.hint.take_if(|_| is_shown && elapsed >= HINT_AFTER) {
                say(&hint);
            }
            if let Some(help) = advice.if_long
                && elapsed >= WARN_AFTER
                && let Some(outlook) = pace.outlook(elapsed, progress, context.threads())
            {
                say(&format!("warning: {label} {outlook}{}{help}", if help.is_empty() { "" } else { "; " }));
                advice.if_long = None;
            }
            match self.every {
                Some(every) if elapsed - last_line >= every => {
                    remark(&format!("{label}: {text}"));
                    last_line = elapsed;
                }
                None if is_shown && elapsed >= BAR_AFTER => {
                    draw(bar.get_or_insert_with(|| ProgressBar::new(BAR_STEPS)), label, fraction, text);
                }
                _ => {}
            }
        }
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }
    }
}

fn draw(bar: &ProgressBar, label: &str, fraction: Option<f64>, text: String) {
    let template =
        if fraction.is_some() { "{prefix} {wide_bar} {msg}" } else { "{prefix} {spinner} {wide_msg}" };
    bar.set_style(ProgressStyle::with_template(template).expect("both templates are valid"));
    bar.set_prefix(label.to_owned());
    bar.set_message(text);
    bar.update(|state| state.set_pos((fraction.unwrap_or(0.0) * BAR_STEPS as f64) as u64));
}

fn describe(elapsed: Duration, fraction: Option<f64>, left: Option<f64>) -> String {
    let elapsed = rough_time(elapsed.as_secs_f64());
    let Some(fraction) = fraction else { return format!("running for {elapsed}") };
    // Rounded down, so that 100% means finished.
    let percent = (fraction * 1000.0).floor() / 10.0;
    let left = left.map(|seconds| format!(", about {} left", rough_time(seconds))).unwrap_or_default();
    format!("{percent:.1}% after {elapsed}{left}")
}

/// A length of time to about three figures, in the unit that suits it.
pub(crate) fn rough_time(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(365.25 * 86_400.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
    let (length, unit) = UNITS.into_iter().find(|&(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    let amount = seconds / length;
    format!("{amount:.*} {unit}", if amount < 1.0 { 2 } else { usize::from(amount < 100.0) })
}

/// The speed since progress was first seen. What came before, the set-up or an earlier run of a
/// resumed count, says nothing about the work that is left.
#[derive(Default)]
struct Pace {
    first: Option<(Duration, u64, u64)>,
}

impl Pace {
    /// Fewer finished pieces than this predict nothing.
    const ENOUGH: u64 = 8;

    /// The seconds left, once there are grounds to say.
    fn remaining(&mut self, now: Duration, done: u64, total: u64) -> Option<f64> {
        // Another total, or a step back, is the start of another piece of work.
        self.first.take_if(|&mut (_, done_then, total_then)| total != total_then || done < done_then);
        let (then, done_then, _) = *self.first.get_or_insert((now, done, total));
        let finished = done - done_then;
        (finished >= Self::ENOUGH)
            .then(|| (now - then).as_secs_f64() / finished as f64 * total.saturating_sub(done) as f64)
    }

    /// Says so if the work will be [`LONG`], or if nothing shows that it will not.
    fn outlook(&mut self, now: Duration, progress: Option<(u64, u64)>, threads: usize) -> Option<String> {
        let Some((done, total)) = progress else {
            let doubt = "reports no progress, and may take more than an hour";
            return (now >= WARN_BLIND_AFTER).then(|| doubt.to_owned());
        };
        let left = self.remaining(now, done, total);
        // Pieces may be so large that few or none have ended. At best, those in hand are about to.
        let (then, done_then, _) = self.first?;
        let at_best = (now - then).as_secs_f64() / (done - done_then + threads as u64) as f64;
        let seconds = left.unwrap_or(at_best * total.saturating_sub(done) as f64);
        (now.as_secs_f64() + seconds > LONG.as_secs_f64()).then(|| match left {
            Some(seconds) => {
                format!("will take more than an hour, about {} at this pace", rough_time(seconds))
            }
            None => "will take more than an hour".to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_ignores_set_up_and_earlier_runs() {
        let mut pace = Pace::default();
        assert_eq!(pace.remaining(Duration::from_secs(30), 500, 1000), None);
        assert_eq!(pace.remaining(Duration::from_secs(31), 502, 1000), None);
        assert_eq!(pace.remaining(Duration::from_secs(55), 600, 1000), Some(100.0));
        assert_eq!(pace.remaining(Duration::from_secs(56), 700, 2000), None);
    }

    #[test]
    fn a_long_run_is_foreseen_even_if_no_piece_of_it_has_ended() {
        let outlook = |seconds: u64, progress: Option<(u64, u64)>, threads: usize| {
            let mut pace = Pace::default();
            progress.and_then(|(_, total)| pace.remaining(Duration::ZERO, 0, total));
            pace.outlook(Duration::from_secs(seconds), progress, threads).unwrap_or_default()
        };
        assert_eq!(outlook(30, Some((100, 11_000)), 2), "");
        assert_eq!(
            outlook(30, Some((100, 13_000)), 2),
            "will take more than an hour, about 64.5 min at this pace"
        );
        assert_eq!(outlook(30, Some((0, 1000)), 2), "will take more than an hour");
        assert_eq!(outlook(30, Some((0, 1000)), 64), "");
        assert_eq!(outlook(30, None, 2), "");
        assert!(outlook(59, None, 2).contains("may take more than an hour"));
    }

    #[test]
    fn an_unfinished_run_never_shows_all_done() {
        let line = describe(Duration::from_secs(9000), Some(0.99999), Some(0.25));
        assert_eq!(line, "99.9% after 2.5 h, about 0.25 s left");
    }
}
