//! The options that plug in outside programs.

mod names;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use anyhow::{bail, ensure};
use queens_core::{Registry, Task};
use queens_programs::{Flag, Kind, Settings, Spec, read_list, submissions};
use queens_sys::text::{printable, printable_path};

use self::names::Names;
use crate::cli::options::targets::TargetOptions;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Your own programs (these run with your rights, not in a sandbox)")]
pub(crate) struct PluginOptions {
    /// A function or a program in Python, JavaScript, TypeScript, C, C++, Java, Rust or Go. The file's
    /// name alone will do
    #[arg(long, value_name = "FILE")]
    source: Vec<PathBuf>,
    /// Every such file in a folder and below it, named by its relative path
    #[arg(long, value_name = "DIR", hide_short_help = true)]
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
}

/// A program, and the arguments that plug it in alone.
struct Plugged {
    spec: Spec,
    arguments: Vec<OsString>,
}

impl PluginOptions {
    /// Plugs in the source files that stand among the `targets`.
    pub(crate) fn take_sources(&mut self, targets: &mut TargetOptions) {
        self.source.splice(..0, targets.remove_sources());
    }

    /// The programs that the options name, with names that differ from each other and from the `strategies`. Nothing is built yet.
    pub(crate) fn specs(&self, strategies: &Registry, remark: fn(&str)) -> anyhow::Result<Vec<Spec>> {
        let specs: Vec<Spec> =
            self.plugged(strategies, remark)?.into_iter().map(|plugged| plugged.spec).collect();
        specs.iter().try_for_each(Spec::check)?;
        Ok(specs)
    }

    /// The arguments that plug in only the solver called `name`; empty if it is not one of these.
    pub(crate) fn arguments_for(&self, name: &str, strategies: &Registry) -> Vec<OsString> {
        let mut all = self.plugged(strategies, |_| {}).into_iter().flatten();
        all.find(|plugged| plugged.spec.name == name).map(|plugged| plugged.arguments).unwrap_or_default()
    }

    fn plugged(&self, strategies: &Registry, remark: fn(&str)) -> anyhow::Result<Vec<Plugged>> {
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

        let programs = self.programs(remark)?;
        for flag in flags.iter().filter(|flag| !programs.iter().any(|(_, kind)| flag.applies_to(kind))) {
            if let Some((needs, _)) = flag.needs() {
                bail!("--{} is for {needs} only, and the command line has none", flag.option());
            }
        }
        for (index, (short, kind)) in programs.iter().enumerate() {
            let (name, value) = as_option(kind);
            let mut arguments = flag(name, value);
            arguments.extend(flags.iter().filter(|flag| flag.applies_to(kind)).flat_map(words));
            let is_shared =
                programs.iter().enumerate().any(|(other, (name, _))| other != index && name == short);
            let name = names.choose((!is_shared).then_some(short.as_str()), &value.to_string_lossy());
            all.push(Plugged {
                spec: Spec { name, kind: kind.clone(), settings: settings.clone() },
                arguments,
            });
        }
        Ok(all)
    }

    /// The programs on the command line, each with the name that it would like.
    fn programs(&self, remark: fn(&str)) -> anyhow::Result<Vec<(String, Kind)>> {
        let mut programs: Vec<(String, Kind)> =
            self.source.iter().map(|path| (names::of_file(path), Kind::Source(path.clone()))).collect();
        for folder in &self.source_dir {
            let found = submissions(folder, self.settings.language)?;
            for other in found.others {
                remark(&format!(
                    "skipped {}: not a source file that queens knows",
                    printable_path(&folder.join(other))
                ));
            }
            let named = |path: &PathBuf| (path.display().to_string(), Kind::Source(folder.join(path)));
            programs.extend(found.sources.iter().map(named));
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
        Kind::Source(path) => ("source", path.as_ref()),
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
