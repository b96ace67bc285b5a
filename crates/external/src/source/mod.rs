//! A source file as a solver. How to run it is worked out when it is first needed.

mod builder;
mod doubts;
mod hints;
mod judge;
mod method;
mod trial;
mod watch;
mod workout;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use queens_core::internal::{Dossier, printable};
use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solution, Solver, Task, Visitor};
use queens_languages::Textbook;

use self::builder::Builder;
use crate::exec::Runner;
use crate::plugin::Plugin;
use crate::text::clip;
use crate::{Host, Language, Purpose, Settings};

pub struct SourceFile {
    name: String,
    path: PathBuf,
    language: Language,
    settings: Settings,
    host: Arc<Host>,
    runnable: OnceLock<Result<Runnable, Error>>,
    description: OnceLock<String>,
}

/// A way to run the file.
struct Runnable {
    solver: Box<dyn Solver>,
    /// One run by itself, and one of the function that counts if that is another.
    lister: Runner,
    counter: Option<Runner>,
    /// The way in words, and the options that would pin it.
    method: String,
    options: String,
    notes: Vec<String>,
    judged_up_to: Option<u32>,
}

impl SourceFile {
    pub(crate) fn new(
        name: String,
        path: PathBuf,
        language: Language,
        settings: Settings,
        host: Arc<Host>,
    ) -> Self {
        Self { name, path, language, settings, host, runnable: OnceLock::new(), description: OnceLock::new() }
    }

    fn runnable(&self) -> Result<&Runnable, Error> {
        let prepare = || {
            let runnable = workout::work_out(&Builder::open(self)?);
            // A trial that was interrupted has shown nothing.
            let runnable = self.host.root.check().and(runnable)?;
            if self.host.purpose == Purpose::Answers {
                let remark = format!("{}: {} ({})", self.name, runnable.method, runnable.options);
                (self.host.remark)(&printable(&remark));
            }
            Ok(runnable)
        };
        self.runnable.get_or_init(prepare).as_ref().map_err(Error::clone)
    }

    /// The textbook search in its language, if there is one and the file is a whole search that can be run.
    pub fn textbook(&self) -> Option<Arc<dyn Solver>> {
        let textbook =
            Textbook::of(self.language).filter(|_| !self.settings.incomplete && self.runnable().is_ok())?;
        let command = builder::in_workshop(self, false, |workshop| textbook.install(workshop)).ok()?.ok()?;
        Some(Arc::new(Plugin::of_textbook(textbook, &command, Arc::clone(&self.host))))
    }

    fn solver(&self) -> Result<&dyn Solver, Error> {
        Ok(&*self.runnable()?.solver)
    }
}

impl Solver for SourceFile {
    fn name(&self) -> &str {
        &self.name
    }

    /// For example, `mine.cpp, with g++ (GCC) 12.2.0 -std=gnu++23 -O2`.
    fn description(&self) -> &str {
        self.description
            .get_or_init(|| clip(&format!("{}, with {}", self.path.display(), builder::toolchain(self))))
    }

    fn capabilities(&self) -> Capabilities {
        self.solver().map_or_else(
            |_| self.settings.narrow(Capabilities::new().with_kept_process()),
            Solver::capabilities,
        )
    }

    /// A file that cannot be run accepts everything, so that it fails and is not skipped.
    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        self.solver().map_or(Ok(()), |solver| solver.supports(task, problem))
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.solver()?.solve(problem, context, visit)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        self.solver()?.count(problem, context)
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        self.solver()?.find_any(problem, context)
    }

    fn dossier(&self) -> Option<Dossier> {
        let Ok(runnable) = self.runnable() else {
            return Some(Dossier { is_unusable: true, ..Dossier::default() });
        };
        let dossier = runnable.solver.dossier()?;
        Some(Dossier {
            method: Some(runnable.method.clone()),
            options: Some(runnable.options.clone()),
            notes: [&runnable.notes[..], &dossier.notes].concat(),
            judged_up_to: runnable.judged_up_to.or(dossier.judged_up_to),
            language: Textbook::of(self.language).map(|textbook| textbook.language),
            ..dossier
        })
    }

    fn start_process(&self) {
        self.solver().into_iter().for_each(Solver::start_process);
    }

    fn idle_memory(&self) -> Option<u64> {
        self.solver().ok()?.idle_memory()
    }

    fn restart(&self) -> bool {
        self.solver().map_or(true, Solver::restart)
    }
}
