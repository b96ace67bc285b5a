//! Targets: sizes, ranges and instance files, with the constraints that options add to them.

mod constraints;
mod sizes;
mod source;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use queens_core::Problem;
use queens_formats::{ChessSquare, InstanceReader};
use queens_harness::Instance;
use queens_programs::is_program;

pub(crate) use sizes::range;
pub(crate) use source::SourceOptions;

use crate::cli::status::{Status, complain_in_batch};

const KINDS: &str = "a size such as 8, a range such as 4..12, an instance file, or - for standard input";

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct TargetOptions {
    /// A size (8), an inclusive range (4..12 or 4-12), a FEN, an instance file, or - for standard input. A source
    /// file, a folder, a zip or a notebook here is a program to plug in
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

pub(crate) type Loaded = Result<Instance, Unreadable>;

/// Takes an instance, and says whether it wants more from the same target. An error ends the batch.
type Visitor<'a> = dyn FnMut(Loaded) -> anyhow::Result<bool> + 'a;

impl Unreadable {
    /// Puts the name at the front of the error.
    fn new(name: &str, error: anyhow::Error) -> Self {
        let shown = name.strip_prefix('-').filter(|rest| rest.is_empty() || rest.starts_with('#'));
        let shown = shown.map_or_else(|| name.to_owned(), |number| format!("standard input{number}"));
        Self { name: name.to_owned(), error: error.context(shown) }
    }
}

impl TargetOptions {
    /// Takes out the arguments that name programs. With `--input-format`, every file is an instance.
    pub(crate) fn remove_sources(&mut self) -> Vec<PathBuf> {
        let is_source = |target: &mut String| {
            self.source.input_format.is_none()
                && sizes::parse(target).is_none()
                && is_program(Path::new(target))
        };
        self.targets.extract_if(.., is_source).map(PathBuf::from).collect()
    }

    /// Whether the user gave no target, so that the command's default applies. A constraint without
    /// a target does not count as that, and [`sizes`](Self::sizes) refuses it.
    pub(crate) fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.manifests.is_empty() && self.source.constraints.is_empty()
    }

    /// The targets as they were typed.
    pub(crate) fn words(&self) -> &[String] {
        &self.targets
    }

    /// Whether the only target is one size or a typed position, whose answer is printed bare.
    pub(crate) fn is_lone_board(&self) -> bool {
        let is_board = |target: &str| sizes::is_integer(target.trim()) || is_position(target);
        self.manifests.is_empty() && matches!(self.without_squares().0[..], [target] if is_board(target))
    }

    /// The targets and the options, with the squares among sizes, as in `8 b4 d5`, made fixed queens.
    fn without_squares(&self) -> (Vec<&str>, SourceOptions) {
        let all = || self.targets.iter().map(String::as_str);
        let (sizes, others): (Vec<&str>, Vec<&str>) =
            all().partition(|target| sizes::parse(target).is_some());
        let mut source = self.source.clone();
        match others.into_iter().map(squares).collect::<Option<Vec<Vec<ChessSquare>>>>() {
            Some(squares) if !sizes.is_empty() => {
                squares.into_iter().flatten().for_each(|square| source.constraints.add_queen(square));
                (sizes, source)
            }
            _ => (all().collect(), source),
        }
    }

    /// The problem of each size among the targets. A bad size, range or square, or no target at all, is an
    /// error for the whole command.
    pub(crate) fn sizes(&self) -> anyhow::Result<Vec<Problem>> {
        let given = self.targets.len() + self.manifests.len();
        ensure!(given > 0, "no target: give {KINDS}");
        let is_cut_fen = |pair: &[String]| is_position(&pair[0]) && ["w", "b"].contains(&&*pair[1]);
        ensure!(!self.targets.windows(2).any(is_cut_fen), "a FEN with spaces needs quotes around it");
        let paths = self.targets.iter().map(Path::new).chain(self.manifests.iter().map(PathBuf::as_path));
        ensure!(
            paths.filter(|path| *path == Path::new("-")).count() <= 1,
            "standard input can be read only once: give - once"
        );
        let ((targets, source), mut problems) = (self.without_squares(), Vec::new());
        for target in targets {
            refuse_mistyped(target, given == 1)?;
            for size in sizes::parse(target).transpose()?.into_iter().flatten() {
                problems.push(source.constraints.on(size)?);
            }
        }
        Ok(problems)
    }

    /// Hands each instance to `visit` as soon as it is read, in the order given. The errors of
    /// [`sizes`](Self::sizes) come before the first.
    pub(crate) fn each(&self, visit: &mut Visitor) -> anyhow::Result<()> {
        self.sizes()?;
        let (targets, source) = self.without_squares();
        for target in targets {
            source.visit(target, visit)?;
        }
        self.manifests.iter().try_for_each(|manifest| source.visit_manifest(manifest, visit))
    }

    /// For a command that has a default: the instances that can be read, and the status that the others
    /// call for. Each of those is reported.
    pub(crate) fn load_readable(&self) -> anyhow::Result<(Vec<Instance>, Status)> {
        let (mut instances, mut status) = (Vec::new(), Status::Answered);
        if !self.is_empty() {
            // A problem that is listed many times is held once.
            let mut distinct: HashSet<Problem> = HashSet::new();
            self.each(&mut |loaded| {
                match loaded {
                    Ok(instance) => {
                        let problem = distinct.get(&instance.problem).cloned().unwrap_or(instance.problem);
                        distinct.insert(problem.clone());
                        instances.push(Instance { problem, ..instance });
                    }
                    Err(unreadable) => status = status.max(complain_in_batch(&unreadable.error)),
                }
                Ok(true)
            })?;
        }
        Ok((instances, status))
    }

    /// The one instance of a command that takes exactly one.
    pub(crate) fn load_one(&self) -> anyhow::Result<Instance> {
        only(|visit| self.each(visit))
    }
}

impl SourceOptions {
    /// The one instance of `target`.
    pub(crate) fn load_one(&self, target: &str) -> anyhow::Result<Instance> {
        refuse_mistyped(target, true)?;
        only(|visit| self.visit(target, visit))
    }
}

fn only(each: impl FnOnce(&mut Visitor) -> anyhow::Result<()>) -> anyhow::Result<Instance> {
    let (mut last, mut found) = (None, 0);
    each(&mut |loaded| {
        (last, found) = (Some(loaded.map_err(|unreadable| unreadable.error)?), found + 1);
        Ok(true)
    })?;
    last.filter(|_| found == 1).with_context(|| {
        format!("this takes exactly one problem, not {found}: a plain `count` answers several")
    })
}

/// Whether `target` is an instance itself, and names no file.
pub(crate) fn is_position(target: &str) -> bool {
    InstanceReader::is_position(target) && !Path::new(target).exists()
}

/// The squares that `target` lists, if it names no file.
fn squares(target: &str) -> Option<Vec<ChessSquare>> {
    // A longer name, such as `day1`, is more likely a file that is missing.
    let is_short = |word: &str| word.trim_start_matches('Q').matches(char::is_alphabetic).count() <= 1;
    ChessSquare::parse_all(target)
        .filter(|_| target.split([' ', ',']).all(is_short) && !Path::new(target).exists())
}

/// Refuses what was meant as a size and is not one, such as `8.5`, `4..x` or a lone `eight`. Any other
/// target that does not exist is a missing file, which does not stop a batch.
fn refuse_mistyped(target: &str, alone: bool) -> anyhow::Result<()> {
    let numeric = !target.contains(char::is_alphabetic) || (target.contains("..") && !target.contains('/'));
    let lone_word = alone && !target.contains(['.', '/']);
    let known =
        target == "-" || sizes::parse(target).is_some() || Path::new(target).exists() || is_position(target);
    ensure!(known || !(numeric || lone_word), "`{target}` is not a size, a range or a file: give {KINDS}");
    Ok(())
}

/// The arguments that describe `problem` on the command line: its size, then `--queen R,C`,
/// `--block R,C` and `--exclude-diagonal sum:V|difference:V` for each constraint.
pub(crate) fn arguments_of(problem: &Problem) -> Vec<String> {
    std::iter::once(problem.size().to_string()).chain(constraints::arguments(problem)).collect()
}
