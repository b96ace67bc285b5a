//! The options that plug in outside programs.

mod names;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};
use queens_core::internal::{printable, printable_path};
use queens_core::{Context, Task};
use queens_external::{
    Answer, CountPattern, Family, Language, Limits, Loaded, Program, ProgramOption, Purpose, Settings, Spec,
    Takes, TaskName, parse_size, read_list, submissions,
};
use queens_formats::ExportFormat;

use self::names::Names;
use crate::cli::options::run::named;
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
    /// The language of those files, whatever their extension
    #[arg(long, ignore_case = true, value_parser = named::<Language>(), hide_short_help = true)]
    language: Option<Language>,
    /// The function to call with n in those files [default: worked out]
    #[arg(long, value_name = "NAME", value_delimiter = ',', hide_short_help = true)]
    function: Vec<String>,
    /// Whether that function returns its answer or prints it [default: worked out]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = named::<Answer>(), hide_short_help = true)]
    answer: Option<Answer>,
    /// Whether those files list every solution, count them, or find any one [default: worked out]
    #[arg(long, ignore_case = true, value_parser = named::<TaskName>(), hide_short_help = true)]
    task: Option<TaskName>,
    /// Programs that look for one solution may miss it, as a local search does: finding nothing is giving up
    #[arg(long, hide_short_help = true)]
    incomplete: bool,
    /// How a program gets n: as an argument, on standard input, after a number of test cases, in a series
    /// that ends with 0, as a bare grid, before a grid as on UVa, as a file, or not at all [default: worked out]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = named::<Takes>(), hide_short_help = true)]
    takes: Option<Takes>,
    /// The one size that a program solves [default: worked out, or 8 for a bare grid]
    #[arg(long, value_name = "N", hide_short_help = true)]
    size: Option<u32>,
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
    /// The format of the problem in {file} [default: json]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named::<ExportFormat>(), hide_short_help = true)]
    file_format: Option<ExportFormat>,
    /// The form of the boards that a program prints [default: worked out]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named::<Family>(), hide_short_help = true)]
    board_format: Option<Family>,
    /// The number of the first column in those boards [default: worked out]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1), hide_short_help = true)]
    base: Option<u8>,
    /// Exit statuses of a program that are as normal as 0
    #[arg(long, value_name = "STATUS", value_delimiter = ',', hide_short_help = true)]
    ok_status: Vec<u8>,
    /// A regular expression whose first group is the count, such as 'Total: (\d+)'
    #[arg(long, value_name = "REGEX", value_parser = CountPattern::new, hide_short_help = true)]
    count_pattern: Option<CountPattern>,
    /// A command that stays running and speaks the plug-in protocol
    #[arg(long, value_name = "CMD", hide_short_help = true)]
    plugin: Vec<String>,
    /// A TOML file that lists programs by name
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    solvers: Vec<PathBuf>,
    /// Memory that a program and its children may hold [default: 2GiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, hide_short_help = true)]
    solver_memory: Option<u64>,
    /// Output that a program may print for one problem [default: 256MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, hide_short_help = true)]
    solver_output: Option<u64>,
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

    /// The solvers that the options name, with distinct names. One that does not compile is still
    /// returned, and fails each call with the reason.
    pub(crate) fn load(
        &self,
        purpose: Purpose,
        timeout: Option<Duration>,
        context: &Context,
        remark: fn(&str),
    ) -> anyhow::Result<Loaded> {
        let specs = self.plugged(remark)?.into_iter().map(|plugged| plugged.spec).collect();
        Ok(queens_external::load(specs, purpose, timeout, context, remark)?)
    }

    /// The arguments that plug in only the solver called `name`; empty if it is not one of these.
    pub(crate) fn arguments_for(&self, name: &str) -> Vec<OsString> {
        let mut all = self.plugged(|_| {}).into_iter().flatten();
        all.find(|plugged| plugged.spec.name == name).map(|plugged| plugged.arguments).unwrap_or_default()
    }

    fn plugged(&self, remark: fn(&str)) -> anyhow::Result<Vec<Plugged>> {
        let settings = self.settings();
        let mut names = Names::default();
        let mut all: Vec<Plugged> = Vec::new();
        for list in &self.solvers {
            for spec in read_list(list, settings.limits)? {
                ensure!(
                    names.reserve(&spec.name),
                    "{}: the name `{}` is taken; choose another",
                    printable_path(list),
                    printable(&spec.name)
                );
                let mut arguments = [flag("solvers", list), flag("strategy", &spec.name)].concat();
                arguments.extend(self.limit_arguments());
                all.push(Plugged { spec, arguments });
            }
        }

        let programs = self.programs(remark)?;
        let options = settings.options();
        if let Some(idle) =
            options.iter().find(|option| !programs.iter().any(|(_, program)| option.applies_to(program)))
        {
            bail!("--{} is for {} only, and the command line has none", idle.name, idle.needs);
        }
        for (index, (short, program)) in programs.iter().enumerate() {
            let (name, value) = as_option(program);
            let mut arguments = flag(name, value);
            let own = options.iter().filter(|option| option.applies_to(program));
            let words = |option: &ProgramOption| match &option.value {
                Some(value) => flag(option.name, value),
                None => vec![format!("--{}", option.name).into()],
            };
            arguments.extend(own.flat_map(words).chain(self.limit_arguments()));
            let is_shared =
                programs.iter().enumerate().any(|(other, (name, _))| other != index && name == short);
            let name = names.choose((!is_shared).then_some(short.as_str()), &value.to_string_lossy());
            all.push(Plugged {
                spec: Spec { name, program: program.clone(), settings: settings.clone() },
                arguments,
            });
        }
        Ok(all)
    }

    /// The programs on the command line, each with the name that it would like.
    fn programs(&self, remark: fn(&str)) -> anyhow::Result<Vec<(String, Program)>> {
        let mut programs: Vec<(String, Program)> =
            self.source.iter().map(|path| (names::of_file(path), Program::Source(path.clone()))).collect();
        for folder in &self.source_dir {
            let found = submissions(folder, self.language)?;
            for other in found.others {
                remark(&format!(
                    "skipped {}: not a source file that queens knows",
                    printable_path(&folder.join(other))
                ));
            }
            let named = |path: &PathBuf| (path.display().to_string(), Program::Source(folder.join(path)));
            programs.extend(found.sources.iter().map(named));
        }
        for (task, commands) in
            [(Task::List, &self.exec), (Task::Count, &self.exec_count), (Task::Any, &self.exec_any)]
        {
            programs.extend(
                commands.iter().map(|text| (names::of_command(text), Program::Exec(task, text.clone()))),
            );
        }
        programs
            .extend(self.plugin.iter().map(|text| (names::of_command(text), Program::Plugin(text.clone()))));
        Ok(programs)
    }

    fn settings(&self) -> Settings {
        let Limits { memory, output } = Limits::default();
        Settings {
            language: self.language,
            functions: self.function.clone(),
            answer: self.answer,
            task: self.task,
            incomplete: self.incomplete,
            takes: self.takes,
            size: self.size,
            file_format: self.file_format,
            ok_statuses: self.ok_status.clone(),
            count_pattern: self.count_pattern.clone(),
            board_format: self.board_format,
            base: self.base,
            limits: Limits {
                memory: self.solver_memory.unwrap_or(memory),
                output: self.solver_output.unwrap_or(output),
            },
            ..Settings::default()
        }
    }

    fn limit_arguments(&self) -> Vec<OsString> {
        let limits = [("solver-memory", self.solver_memory), ("solver-output", self.solver_output)];
        limits
            .into_iter()
            .filter_map(|(name, bytes)| Some(flag(name, format!("{}B", bytes?))))
            .flatten()
            .collect()
    }
}

/// The name and the value of the option that plugs in `program`.
fn as_option(program: &Program) -> (&'static str, &OsStr) {
    match program {
        Program::Source(path) => ("source", path.as_ref()),
        Program::Exec(Task::Count, command) => ("exec-count", command.as_ref()),
        Program::Exec(Task::Any, command) => ("exec-any", command.as_ref()),
        Program::Exec(_, command) => ("exec", command.as_ref()),
        Program::Plugin(command) => ("plugin", command.as_ref()),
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
