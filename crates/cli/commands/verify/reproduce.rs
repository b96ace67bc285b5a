//! The command that shows a fault again.

use std::env;
use std::process::{Command, Stdio};

use queens_core::Simd;
use queens_harness::{Recurrence, SolverReport, Standing, Verdict};

use super::Args;
use crate::options::targets::{Instance, arguments_of};

/// How often a fault that rests on chance is given to show itself.
const CHANCES: u32 = 200;
/// Set in the process that tries a command out, so that it does not try one out in turn.
const TRYING_OUT: &str = "QUEENS_TRYING_OUT";

/// The command line, quoted for a shell, if the solver has a finding.
pub(super) fn command(solver: &mut SolverReport, args: &Args, instances: &[Instance]) -> Option<String> {
    if depends_on_this_process(solver, args, instances) {
        solver.finding.as_mut()?.blame_earlier_calls();
    }
    let program = env::args_os().next().map_or("queens".into(), |name| name.to_string_lossy().into_owned());
    let words: Vec<String> = [program].into_iter().chain(arguments(solver, args, instances)?).collect();
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

fn arguments(solver: &SolverReport, args: &Args, instances: &[Instance]) -> Option<Vec<String>> {
    let finding = solver.finding.as_ref()?;
    let selecting = |name: &str| match args.strategy.plugins.arguments_for(name) {
        arguments if arguments.is_empty() => vec!["--strategy".to_owned(), name.to_owned()],
        arguments => arguments,
    };
    let is_whole_run = finding.recurrence == Recurrence::InTheWholeRun;
    if is_whole_run && !instances.is_empty() {
        return Some(env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect());
    }

    let mut words = vec!["verify".to_owned()];
    match finding.target.map(|index| &instances[index]) {
        _ if is_whole_run => {}
        Some(instance) if !instance.name.starts_with('-') => words.extend(instance.arguments.iter().cloned()),
        _ => words.extend(arguments_of(&finding.problem)),
    }
    words.extend(selecting(&solver.name));
    if let Recurrence::Against(rivals) = &finding.recurrence {
        words.extend(rivals.iter().filter(|&rival| *rival != solver.name).flat_map(|rival| selecting(rival)));
    }

    let (threads, simd, seed) = if is_whole_run {
        (args.threads.threads.map(usize::from), args.run.simd, args.run.seed)
    } else {
        let matters = solver.capabilities.uses_threads() || args.threads.threads.is_some();
        (matters.then_some(finding.setup.threads), finding.setup.simd, finding.setup.seed)
    };
    let repeat =
        if finding.recurrence == Recurrence::Sometimes { args.repeat.max(CHANCES) } else { args.repeat };
    let options = [
        ("--threads", threads.map(|threads| threads.to_string())),
        ("--simd", (simd != Simd::Auto).then(|| simd.to_string())),
        ("--seed", (seed != 0 || solver.capabilities.uses_seed()).then(|| seed.to_string())),
        ("--repeat", (repeat > 1).then(|| repeat.to_string())),
        ("--timeout", args.run.timeout.map(|timeout| humantime::format_duration(timeout).to_string())),
    ];
    words.extend(
        options.into_iter().filter_map(|(option, value)| Some([option.to_owned(), value?])).flatten(),
    );
    Some(words)
}

/// A solver that is compiled in cannot be restarted, so its command is tried out in a new process.
/// If that passes, the fault came from the calls before it.
fn depends_on_this_process(solver: &SolverReport, args: &Args, instances: &[Instance]) -> bool {
    let is_in_doubt = solver.standing == Standing::PluggedIn
        && !solver.capabilities.uses_own_process()
        && matches!(solver.verdict(), Verdict::WrongAnswer | Verdict::Crash)
        && solver.finding.as_ref().is_some_and(|finding| finding.recurrence == Recurrence::Always)
        && env::var_os(TRYING_OUT).is_none();
    let passes = || {
        let mut command = Command::new(env::current_exe().ok()?);
        command.args(arguments(solver, args, instances)?).env(TRYING_OUT, "1");
        let status =
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().ok()?;
        Some(status.success())
    };
    is_in_doubt && passes() == Some(true)
}
