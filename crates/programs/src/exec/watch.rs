//! Runs a source file so that it reports on itself: its calls or its values for a trace, or a profile.

use queens_core::{Context, Flow, Problem};
use queens_harness::bench::ProfiledFunction;
use queens_harness::program::{Listener, Watch};
use queens_oracle::Fault;
use queens_sys::text::clipped;

use super::{Ending, Runner};
use crate::languages::WATCH;
use crate::lines::{Connection, parts};

/// The most functions of a profile that are kept.
const MOST_FUNCTIONS: usize = 30;

impl Runner {
    /// Where it spends its time, the largest share first.
    pub(crate) fn profile(
        &self,
        problem: &Problem,
        context: &Context,
    ) -> Result<Vec<ProfiledFunction>, Fault> {
        let mut found: Option<Vec<ProfiledFunction>> = None;
        self.watch(Watch::Profile, Ending::Normal, problem, context, &mut |_, line| {
            found = line.strip_prefix("profile ").and_then(|json| serde_json::from_str(json).ok());
            if found.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
        })?;
        let mut functions = found.ok_or_else(|| Fault::Unreadable("it gave no profile".to_owned()))?;
        functions.retain(|function| (0.0..=1.0).contains(&function.share));
        functions.sort_by(|a, b| b.share.total_cmp(&a.share));
        functions.truncate(MOST_FUNCTIONS);
        functions.iter_mut().for_each(|function| function.name = clipped(&function.name, 40));
        Ok(functions)
    }

    /// Its usual `ending` is no fault.
    pub(crate) fn watch(
        &self,
        what: Watch,
        ending: Ending,
        problem: &Problem,
        context: &Context,
        hear: &mut Listener,
    ) -> Result<(), Fault> {
        let watched =
            Self { command: self.command.clone().with_variable(WATCH, what.into()), ..self.clone() };
        let mut started = watched.start(problem, context)?;
        while let Some(line) = started.child.next_line(self.settings.output(), false, context)? {
            let (printed, own) = parts(&line);
            let printed = String::from_utf8_lossy(printed);
            let printed = Some(printed.trim_end_matches('\r')).filter(|it| own.is_none() || !it.is_empty());
            if hear(printed, own.as_deref().unwrap_or_default()).is_break() {
                return Ok(());
            }
        }
        let exit = started.child.wait(context)?;
        if ending.is_usual(&exit, self) { Ok(()) } else { Err(exit.failure().into()) }
    }
}
