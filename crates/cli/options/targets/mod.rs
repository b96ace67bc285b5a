//! Targets: sizes, ranges and instance files, with the constraints that options add to them.

mod constraints;
mod sizes;
mod source;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use queens_core::Problem;
use queens_external::Language;
use queens_harness::Instance;

pub(crate) use source::SourceOptions;

use crate::cli::status::{Status, complain};

const KINDS: &str = "a size such as 8, a range such as 4..12, an instance file, or - for standard input";

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct TargetOptions {
    /// A size (8), an inclusive range (4..12 or 4-12), an instance file, or - for standard input. A source file
    /// here is a program to plug in
    #[arg(value_name = "TARGET", allow_negative_numbers = true, help_heading = None)]
    targets: Vec<String>,
    #[command(flatten)]
    source: SourceOptions,
    /// Add the instance files that a table such as answers.tsv lists, with their known answers; repeatable
    #[arg(long = "manifest", value_name = "FILE", help_heading = "Problem", hide_short_help = true)]
    manifests: Vec<PathBuf>,
}

/// A file, or an instance in one, that could not be read. The rest of the batch goes on.
#[derive(Debug)]
pub(crate) struct Unreadable {
    pub(crate) name: String,
    pub(crate) error: anyhow::Error,
}

type Loaded = Result<Instance, Unreadable>;

impl Unreadable {
    /// Puts the name at the front of the error.
    fn new(name: &str, error: anyhow::Error) -> Self {
        let shown = name.strip_prefix('-').filter(|rest| rest.is_empty() || rest.starts_with('#'));
        let shown = shown.map_or_else(|| name.to_owned(), |number| format!("standard input{number}"));
        Self { name: name.to_owned(), error: error.context(shown) }
    }
}

impl TargetOptions {
    /// Takes out the arguments that name source files. With `--input-format`, every file is an instance.
    pub(crate) fn remove_sources(&mut self) -> Vec<PathBuf> {
        let is_source = |target: &mut String| {
            self.source.input_format.is_none() && Language::of(Path::new(target)).is_some()
        };
        self.targets.extract_if(.., is_source).map(PathBuf::from).collect()
    }

    /// Whether the user gave no target, so that the command's default applies. A constraint without
    /// a target does not count as that, and [`load`](Self::load) refuses it.
    pub(crate) fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.manifests.is_empty() && self.source.constraints.is_empty()
    }

    /// Whether the only target is one size, whose answer is printed bare.
    pub(crate) fn is_lone_size(&self) -> bool {
        self.manifests.is_empty() && matches!(&self.targets[..], [size] if sizes::is_integer(size.trim()))
    }

    /// Every instance, in the order given. A bad size, range or square, or no target at all, is an
    /// error for the whole command.
    pub(crate) fn load(&self) -> anyhow::Result<Vec<Loaded>> {
        let given = self.targets.len() + self.manifests.len();
        ensure!(given > 0, "no target: give {KINDS}");
        ensure!(
            self.targets.iter().filter(|target| *target == "-").count() <= 1,
            "standard input can be read only once: give - once"
        );
        let mut instances = Vec::new();
        for target in &self.targets {
            refuse_mistyped(target, given == 1)?;
            instances.extend(self.source.load(target)?);
        }
        instances.extend(self.manifests.iter().flat_map(|manifest| self.source.load_manifest(manifest)));
        Ok(instances)
    }

    /// For a command that has a default: the instances that can be read, and the status that the others
    /// call for. Each of those is reported.
    pub(crate) fn load_readable(&self) -> anyhow::Result<(Vec<Instance>, Status)> {
        let (loaded, mut status) =
            (if self.is_empty() { Vec::new() } else { self.load()? }, Status::Answered);
        let readable = |one: Loaded| one.map_err(|unreadable| status = complain(&unreadable.error)).ok();
        Ok((loaded.into_iter().filter_map(readable).collect(), status))
    }

    /// The one instance of a command that takes exactly one.
    pub(crate) fn load_one(&self) -> anyhow::Result<Instance> {
        only(self.load()?)
    }
}

impl SourceOptions {
    /// The one instance of `target`.
    pub(crate) fn load_one(&self, target: &str) -> anyhow::Result<Instance> {
        refuse_mistyped(target, true)?;
        only(self.load(target)?)
    }
}

fn only(loaded: Vec<Loaded>) -> anyhow::Result<Instance> {
    let instances: Result<Vec<Instance>, Unreadable> = loaded.into_iter().collect();
    match <[_; 1]>::try_from(instances.map_err(|unreadable| unreadable.error)?) {
        Ok([instance]) => Ok(instance),
        Err(all) => {
            bail!("this takes exactly one problem, not {}: a plain `count` answers several", all.len())
        }
    }
}

/// Refuses what was meant as a size and is not one, such as `8.5`, `4..x` or a lone `eight`. Any other
/// target that does not exist is a missing file, which does not stop a batch.
fn refuse_mistyped(target: &str, alone: bool) -> anyhow::Result<()> {
    let numeric = !target.contains(char::is_alphabetic) || (target.contains("..") && !target.contains('/'));
    let lone_word = alone && !target.contains(['.', '/']);
    let known = target == "-" || sizes::parse(target).is_some() || Path::new(target).exists();
    ensure!(known || !(numeric || lone_word), "`{target}` is not a size, a range or a file: give {KINDS}");
    Ok(())
}

/// The arguments that describe `problem` on the command line: its size, then `--queen R,C`,
/// `--block R,C` and `--exclude-diagonal sum:V|difference:V` for each constraint.
pub(crate) fn arguments_of(problem: &Problem) -> Vec<String> {
    std::iter::once(problem.size().to_string()).chain(constraints::arguments(problem)).collect()
}
