//! The commands that show a fault again or step by step, and the one that would settle a partial verdict.

use std::env;
use std::ffi::OsString;

use queens_core::Simd;
use queens_harness::Instance;
use queens_harness::verify::{Finding, Note, Recurrence, Settlement, SolverReport};
use queens_sys::shell::shell_word;

use super::Args;
use crate::cli::options::plugins::{Plugged, flag};
use crate::cli::options::targets::arguments_of;

/// How often a fault that rests on chance is given to show itself.
const CHANCES: u32 = 200;

/// Command lines, quoted for a shell.
#[derive(Clone, Default)]
pub(super) struct Commands {
    pub(super) reproduce: Option<String>,
    pub(super) settle: Option<String>,
    /// It writes a page that opens at the first wrong step.
    pub(super) watch: Option<String>,
}

/// A run of `queens verify`.
pub(super) struct Invocation<'a> {
    pub(super) args: &'a Args,
    pub(super) instances: &'a [Instance],
    pub(super) plugged: &'a [Plugged],
    /// Whether the commands are for a student, who has only their own files.
    pub(super) is_at_home: bool,
}

impl Invocation<'_> {
    pub(super) fn commands(&self, solver: &SolverReport) -> Commands {
        let Some(finding) = &solver.finding else { return Commands::default() };
        let settle = finding.settled_by.as_ref().and_then(|it| self.quoted(self.settling(solver, it)));
        let is_traced =
            finding.notes.iter().any(|note| matches!(note, Note::Mistake { is_traced: true, .. }));
        let watch = finding
            .mistake()
            .filter(|_| is_traced)
            .and_then(|it| self.quoted(self.watching(solver, it.size)));
        Commands { reproduce: self.quoted(self.reproducing(solver, finding)), settle, watch }
    }

    fn watching(&self, solver: &SolverReport, size: u32) -> Vec<OsString> {
        let words = ["trace".to_owned(), size.to_string()].map(OsString::from);
        [&words[..], &self.selecting(&solver.name), &["-o".into(), "trace.html".into()]].concat()
    }

    /// The arguments that select the solver called `name`.
    fn selecting(&self, name: &str) -> Vec<OsString> {
        match self.plugged.iter().find(|plugged| plugged.spec.name == name) {
            Some(plugged) if self.is_at_home => plugged.at_home(),
            Some(plugged) => plugged.arguments.clone(),
            None => flag("strategy", name),
        }
    }

    /// The command that shows the verdict on `solver` again, whatever that is.
    pub(super) fn repeating(&self, solver: &SolverReport) -> Option<String> {
        match &solver.finding {
            Some(finding) if finding.settled_by.is_some() && !finding.depends_on_problem => {
                self.commands(solver).settle
            }
            Some(finding) if finding.depends_on_problem => self.commands(solver).reproduce,
            _ => self.quoted(self.whole_run(solver)),
        }
    }

    /// The arguments of this run. For a student they leave out the rest of the class.
    fn whole_run(&self, solver: &SolverReport) -> Vec<OsString> {
        if !self.plugged.iter().any(|plugged| plugged.spec.name == solver.name && plugged.spec.is_a_student())
        {
            return env::args_os().skip(1).collect();
        }
        let targets = self.args.targets.words().iter().map(OsString::from);
        let words = [OsString::from("verify")].into_iter().chain(targets).chain(self.selecting(&solver.name));
        words.chain(self.options(solver, None)).collect()
    }

    fn settling(&self, solver: &SolverReport, settlement: &Settlement) -> Vec<OsString> {
        let sizes = settlement.sizes.as_ref().map(|sizes| match (sizes.start(), sizes.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}..{last}"),
        });
        if *settlement == Settlement::default() && !self.instances.is_empty() {
            return self.whole_run(solver);
        }
        let words = ["verify".to_owned()].into_iter().chain(sizes).map(OsString::from);
        words
            .chain(self.selecting(&solver.name))
            .chain(settlement.options.iter().map(OsString::from))
            .collect()
    }

    fn reproducing(&self, solver: &SolverReport, finding: &Finding) -> Vec<OsString> {
        let is_whole_run = finding.recurrence == Recurrence::InTheWholeRun;
        if is_whole_run && !self.instances.is_empty() {
            return self.whole_run(solver);
        }

        let mut words = vec![OsString::from("verify")];
        match finding.target.map(|index| &self.instances[index]) {
            _ if is_whole_run => {}
            Some(instance) if !instance.name.starts_with('-') => {
                words.extend(instance.arguments.iter().map(OsString::from))
            }
            _ => words.extend(arguments_of(&finding.problem).into_iter().map(OsString::from)),
        }
        words.extend(self.selecting(&solver.name));
        if let Recurrence::Against(rivals) = &finding.recurrence {
            words.extend(
                rivals.iter().filter(|&rival| *rival != solver.name).flat_map(|rival| self.selecting(rival)),
            );
        }

        words.extend(self.options(solver, Some(finding).filter(|_| !is_whole_run)));
        words
    }

    /// The options of the call that showed a `finding`, or else those of this run.
    fn options(&self, solver: &SolverReport, finding: Option<&Finding>) -> Vec<OsString> {
        let (threads, simd, seed) = match finding {
            Some(Finding { setup, .. }) => {
                let matters = solver.capabilities.uses_threads() || self.args.threads.threads.is_some();
                (matters.then_some(setup.threads), setup.simd, setup.seed)
            }
            None => (self.args.threads.threads.map(usize::from), self.args.run.simd, self.args.run.seed),
        };
        let repeat = if finding.is_some_and(|finding| finding.recurrence == Recurrence::Sometimes) {
            self.args.repeat.max(CHANCES)
        } else {
            self.args.repeat
        };
        let options = [
            ("--threads", threads.map(|threads| threads.to_string())),
            ("--simd", (simd != Simd::Auto).then(|| simd.to_string())),
            ("--seed", (seed != 0 || solver.capabilities.uses_seed()).then(|| seed.to_string())),
            ("--repeat", (repeat > 1).then(|| repeat.to_string())),
            (
                "--timeout",
                self.args.run.timeout.map(|timeout| humantime::format_duration(timeout).to_string()),
            ),
        ];
        options
            .into_iter()
            .filter_map(|(option, value)| Some([option.into(), value?.into()]))
            .flatten()
            .collect()
    }

    fn quoted(&self, arguments: Vec<OsString>) -> Option<String> {
        // PowerShell takes a quoted first word for a value, and `cmd` lacks its way round that.
        let needs_quotes =
            |name: &OsString| shell_word(name.as_encoded_bytes()).is_none_or(|word| *name != *word);
        let program =
            env::args_os().next().filter(|name| !(self.is_at_home || cfg!(windows) && needs_quotes(name)));
        let program = program.unwrap_or("queens".into());
        let words = [program].into_iter().chain(arguments);
        let quoted: Option<Vec<String>> = words.map(|word| shell_word(word.as_encoded_bytes())).collect();
        Some(quoted?.join(" "))
    }
}
