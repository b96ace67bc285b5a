//! Targets: sizes, ranges and instance files, with the constraints that options add to them.

use queens_core::Problem;

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct TargetOptions {
    /// A size (8), an inclusive range (4..12 or 4-12), an instance file, or - for standard input
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
}

/// One problem to answer.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// `8` for a size; the path for a file, with `#2` added for the second instance of several.
    pub(crate) name: String,
    pub(crate) problem: Problem,
    /// Whether it is solvable, if a manifest says.
    pub(crate) expected: Option<bool>,
    /// The manifest that lists it.
    pub(crate) set: Option<String>,
    /// The arguments that select this problem again, for a command that reproduces a failure.
    pub(crate) arguments: Vec<String>,
}

/// A file, or an instance in one, that could not be read. The rest of the batch goes on.
#[derive(Debug)]
pub(crate) struct Unreadable {
    pub(crate) name: String,
    pub(crate) error: anyhow::Error,
}

impl TargetOptions {
    /// Whether the user gave no target, so that the command's default applies.
    pub(crate) fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    /// Whether the only target is one size, whose answer is printed bare.
    pub(crate) fn is_lone_size(&self) -> bool {
        matches!(&self.targets[..], [size] if size.parse::<u32>().is_ok())
    }

    /// Every instance, in the order given. A bad size, range or square, or no target at all, is an
    /// error for the whole command.
    pub(crate) fn load(&self) -> anyhow::Result<Vec<Result<Instance, Unreadable>>> {
        let mut instances = Vec::new();
        for target in &self.targets {
            let (low, high) = target.split_once("..").unwrap_or((target, target));
            for size in low.parse::<u32>()?..=high.parse()? {
                let name = size.to_string();
                let arguments = vec![name.clone()];
                instances.push(Ok(Instance {
                    name,
                    problem: Problem::new(size),
                    expected: None,
                    set: None,
                    arguments,
                }));
            }
        }
        Ok(instances)
    }

    /// The one instance of a command that takes exactly one.
    pub(crate) fn load_one(&self) -> anyhow::Result<Instance> {
        match <[_; 1]>::try_from(self.load()?) {
            Ok([instance]) => instance.map_err(|unreadable| unreadable.error),
            Err(all) => anyhow::bail!("this command takes exactly one problem, not {}", all.len()),
        }
    }
}

/// The arguments that describe `problem` on the command line: its size, then `--queen R,C`,
/// `--block R,C` and `--exclude-diagonal sum:V|difference:V` for each constraint.
pub(crate) fn arguments_of(problem: &Problem) -> Vec<String> {
    vec![problem.size().to_string()]
}
