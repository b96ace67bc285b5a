//! The options that plug in outside programs.

mod names;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use queens_core::{Registry, Task};
use queens_programs::{Flag, Kind, Names, Settings, Spec, Submission, read_list, sandbox_gaps, students};
use queens_sys::text::{printable, printable_path};

use crate::cli::options::targets::TargetOptions;
use crate::cli::status::remark;

#[derive(clap::Args, Clone, Debug)]
#[command(
    next_help_heading = "Your own programs (source code runs in a sandbox on Linux; commands run with your rights)"
)]
pub(crate) struct PluginOptions {
    /// A function or a program in Python, JavaScript, TypeScript, C, C++, Java, Rust or Go, as a file, a folder, a
    /// zip or a notebook. Its name alone will do
    #[arg(long, value_name = "PATH")]
    source: Vec<PathBuf>,
    /// A folder or a zip with a submission for each student: a file, a subfolder, a zip, or the files that share a
    /// Canvas or Moodle name
    #[arg(long, value_name = "DIR")]
    source_dir: Vec<PathBuf>,
    // clap turns an n between braces into a line break, so the help spells that placeholder out.
    /// A command that prints every solution. An n between braces in it stands for the size, {seed} for
    /// the seed, and {file} for the problem as a file; with no size or file, the size goes to its standard input
    #[arg(long, value_name = "CMD")]
    exec: Vec<String>,
    /// A command that prints the number of solutions
    #[arg(long, value_name = "CMD")]
    exec_count: Vec<String>,
    /// A command that prints one solution, or none
    #[arg(long, value_name = "CMD", hide_short_help = true)]
    exec_any: Vec<String>,
    /// A command that stays running and speaks the plug-in protocol
    #[arg(long, value_name = "CMD", hide_short_help = true)]
    plugin: Vec<String>,
    /// A TOML file that lists programs by name
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    solvers: Vec<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// A folder that the command writes in, and that is no student's if it lies among them.
    #[arg(skip)]
    pub(crate) own_folder: Option<PathBuf>,
}

/// A program, and the arguments that plug it in alone.
pub(crate) struct Plugged {
    pub(crate) spec: Spec,
    pub(crate) arguments: Vec<OsString>,
}

impl Plugged {
    /// The arguments that plug it in for its author, in the folder that holds their files and the supplied ones.
    pub(crate) fn at_home(&self) -> Vec<OsString> {
        let Spec { kind: Kind::Source(work), settings, .. } = &self.spec else {
            return self.arguments.clone();
        };
        let settings = Settings { with: Vec::new(), no_sandbox: false, ..settings.clone() };
        let flags = settings.flags().into_iter().filter(|flag| flag.applies_to(&self.spec.kind));
        let supplied =
            self.spec.settings.with.iter().flat_map(|path| flag("with", names::of_file(path.as_ref())));
        flag("source", work.own_name())
            .into_iter()
            .chain(flags.flat_map(|it| words(&it)))
            .chain(supplied)
            .collect()
    }
}

impl PluginOptions {
    /// Plugs in the source files that stand among the `targets`.
    pub(crate) fn take_sources(&mut self, targets: &mut TargetOptions) {
        self.source.splice(..0, targets.remove_sources());
    }

    pub(crate) fn specs(&self, strategies: &Registry) -> anyhow::Result<Vec<Spec>> {
        Ok(self.plugged(strategies)?.into_iter().map(|plugged| plugged.spec).collect())
    }

    /// The programs that the options name, with names that differ from each other and from the `strategies`. Nothing
    /// is built yet.
    pub(crate) fn plugged(&self, strategies: &Registry) -> anyhow::Result<Vec<Plugged>> {
        let (settings, flags) = (&self.settings, self.settings.flags());
        let mut names = Names::beside(strategies);
        let mut all: Vec<Plugged> = Vec::new();
        for list in &self.solvers {
            for spec in read_list(list, settings)? {
                ensure!(
                    names.reserve(&spec.name),
                    "{}: the name `{}` is taken; choose another",
                    printable_path(list),
                    printable(&spec.name)
                );
                let mut arguments = [flag("solvers", list), flag("strategy", &spec.name)].concat();
                arguments.extend(flags.iter().filter(|flag| flag.needs().is_none()).flat_map(words));
                all.push(Plugged { spec, arguments });
            }
        }

        let programs = self.programs()?;
        for flag in flags.iter().filter(|flag| !programs.iter().any(|(_, kind)| flag.applies_to(kind))) {
            if let Some((needs, _)) = flag.needs() {
                bail!("--{} is for {needs} only, and the command line has none", flag.option());
            }
        }
        for (index, (short, kind)) in programs.iter().enumerate() {
            let (option, value) = as_option(kind);
            let is_shared =
                programs.iter().enumerate().any(|(other, (name, _))| other != index && name == short);
            let is_student = option == "source-dir";
            let full = if is_student { Path::new(value).join(short).into() } else { value.to_owned() };
            let name = names.choose((!is_shared).then_some(short.as_str()), &full.to_string_lossy());
            let mut arguments = flag(option, value);
            if is_student {
                // By itself it could import its neighbours.
                arguments = self.source_dir.iter().flat_map(|folder| flag(option, folder)).collect();
                arguments.extend(flag("strategy", &name));
            }
            arguments.extend(flags.iter().filter(|flag| flag.applies_to(kind)).flat_map(words));
            all.push(Plugged {
                spec: Spec { name, kind: kind.clone(), settings: settings.clone() },
                arguments,
            });
        }
        all.iter().try_for_each(|plugged| plugged.spec.check())?;
        if all
            .iter()
            .any(|Plugged { spec, .. }| matches!(spec.kind, Kind::Source(_)) && !spec.settings.no_sandbox)
        {
            sandbox_gaps().iter().for_each(|gaps| remark(gaps));
        }
        Ok(all)
    }

    /// The programs on the command line, each with the name that it would like.
    fn programs(&self) -> anyhow::Result<Vec<(String, Kind)>> {
        let mut programs: Vec<(String, Kind)> = self
            .source
            .iter()
            .map(|path| (names::of_file(path), Kind::Source(path.clone().into())))
            .collect();
        let nobodys: Vec<PathBuf> =
            self.settings.with.iter().map(PathBuf::from).chain(self.own_folder.clone()).collect();
        for folder in &self.source_dir {
            let named = |(name, work): (String, Submission)| (name, Kind::Source(work));
            programs.extend(students(folder, &nobodys)?.into_iter().map(named));
        }
        for (task, commands) in
            [(Task::List, &self.exec), (Task::Count, &self.exec_count), (Task::Any, &self.exec_any)]
        {
            programs.extend(
                commands.iter().map(|text| (names::of_command(text), Kind::Exec(task, text.clone()))),
            );
        }
        programs.extend(self.plugin.iter().map(|text| (names::of_command(text), Kind::Plugin(text.clone()))));
        Ok(programs)
    }

    pub(crate) fn has_class(&self) -> bool {
        !self.source_dir.is_empty()
    }
}

fn words(setting: &Flag) -> Vec<OsString> {
    match &setting.value {
        Some(value) => flag(&setting.option(), value),
        None => vec![format!("--{}", setting.option()).into()],
    }
}

/// The name and the value of the option that plugs in `program`.
fn as_option(program: &Kind) -> (&'static str, &OsStr) {
    match program {
        Kind::Source(work) if work.is_in_a_class() => ("source-dir", work.path.as_ref()),
        Kind::Source(work) => ("source", work.path.as_ref()),
        Kind::Exec(Task::Count, command) => ("exec-count", command.as_ref()),
        Kind::Exec(Task::Any, command) => ("exec-any", command.as_ref()),
        Kind::Exec(_, command) => ("exec", command.as_ref()),
        Kind::Plugin(command) => ("plugin", command.as_ref()),
    }
}

/// The arguments that give the option `name` this `value`.
pub(crate) fn flag(name: &str, value: impl AsRef<OsStr>) -> Vec<OsString> {
    let words = [OsString::from(format!("--{name}")), value.as_ref().to_owned()];
    // Alone, a value that starts with a dash would be read as the next option.
    if words[1].as_encoded_bytes().starts_with(b"-") {
        vec![words.join(OsStr::new("="))]
    } else {
        words.into()
    }
}
