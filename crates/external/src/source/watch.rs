//! Runs a source file so that it reports on itself: its calls for a trace, or a profile.

use queens_core::internal::clipped;
use queens_core::{Context, Error, Flow, Problem, Solver, Task};
use queens_harness::bench::Function;
use queens_harness::trace::Calls;
use queens_languages::{MARK, WATCH};

use super::SourceFile;
use crate::process::too_much_output;
use crate::text::unreadable;

/// The most functions of a profile that are kept.
const MOST_FUNCTIONS: usize = 30;

impl SourceFile {
    /// Whether [`calls`](Self::calls) and [`profile`](Self::profile) work for its language.
    pub fn can_be_watched(&self) -> bool {
        self.language.can_be_watched()
    }

    /// Adds what it calls and prints on `problem` to `calls`, which keep what came before any error.
    pub fn calls(&self, problem: &Problem, context: &Context, calls: &mut Calls) -> Result<(), Error> {
        let mut has_begun = false;
        self.watch("calls", Task::List, problem, context, &mut |printed, line| {
            if has_begun {
                printed.into_iter().try_for_each(|text| calls.print(text))?;
            }
            match line.split_once(' ').unwrap_or((line, "")) {
                ("begin" | "end", _) => has_begun = line == "begin",
                ("call", call) => calls.enter(call)?,
                ("resume", name) => calls.resume(name),
                ("leave", result) => calls.leave(result)?,
                _ => {}
            }
            Flow::Continue(())
        })
    }

    /// Where it spends its time when it does `task`, the largest share first.
    pub fn profile(&self, task: Task, problem: &Problem, context: &Context) -> Result<Vec<Function>, Error> {
        let mut found: Option<Vec<Function>> = None;
        self.watch("profile", task, problem, context, &mut |_, line| {
            found = line.strip_prefix("profile ").and_then(|json| serde_json::from_str(json).ok());
            if found.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
        })?;
        let mut functions = found.ok_or_else(|| unreadable("it gave no profile".to_owned()))?;
        functions.retain(|function| (0.0..=1.0).contains(&function.share));
        functions.sort_by(|a, b| b.share.total_cmp(&a.share));
        functions.truncate(MOST_FUNCTIONS);
        functions.iter_mut().for_each(|function| function.name = clipped(&function.name, 40));
        Ok(functions)
    }

    /// Hands `hear` each line of output: the part that the user's code printed, and the marked part.
    fn watch(
        &self,
        what: &str,
        task: Task,
        problem: &Problem,
        context: &Context,
        hear: &mut Listener,
    ) -> Result<(), Error> {
        let runnable = self.runnable()?;
        let able = Task::ALL.iter().copied().find(|&task| self.capabilities().does(task));
        self.supports(able.unwrap_or(task), problem)?;
        let counter = runnable.counter.as_ref().filter(|_| task == Task::Count);
        let mut runner = counter.unwrap_or(&runnable.lister).clone();
        runner.command = runner.command.with_variable(WATCH, what);

        let (started, limit) = (runner.start(problem, context)?, self.settings.limits.output);
        let mut line: Vec<u8> = Vec::new();
        while let Some(chunk) = started.process.read(context)? {
            for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
                line.extend(piece);
                if line.len() as u64 > limit {
                    return Err(too_much_output(limit));
                }
                if line.pop_if(|&mut last| last == b'\n').is_none() {
                    continue;
                }
                let text = String::from_utf8_lossy(&line);
                let heard = match text.trim_end_matches('\r').rsplit_once(MARK) {
                    Some((printed, marked)) => hear(Some(printed).filter(|it| !it.is_empty()), marked),
                    None => hear(Some(text.trim_end_matches('\r')), ""),
                };
                if heard.is_break() {
                    return Ok(());
                }
                line.clear();
            }
        }
        let exit = started.process.wait(context)?;
        if runner.is_normal(&exit) { Ok(()) } else { Err(exit.failure()) }
    }
}

type Listener<'a> = dyn FnMut(Option<&str>, &str) -> Flow + 'a;
