//! Prepares a source file: builds it, finds each part of it that answers, and settles their contracts.

mod builder;
mod choice;
mod fields;
mod hints;
mod judge;
mod modules;
mod trial;
mod usage;
mod ways;

use std::sync::Arc;

use queens_core::{Flow, Problem, Task};
use queens_harness::program::{Contract, Doubt, Program, Routine};
use queens_oracle::{Fault, Verdict, known_count};
use queens_sys::text::printable_path;
use strum::VariantArray;

use self::builder::{Build, Builder, SourceFile};
use self::choice::Choice;
use crate::command::CommandLine;
use crate::exec::PROBE_TIME;
use crate::feed::typed;
use crate::languages::{EntryPoint, Source, Textbook};
use crate::plugin::{Plugin, PluginKind};
use crate::text::clip;
use crate::{Host, Language, LoadError, Purpose, Settings, Submission, shared};

/// A part of a file that answers, and whose contract is settled: its main, a function, or a judge's functions.
trait Part {
    /// What has to be built for it.
    fn entry(&self) -> EntryPoint<'_>;

    /// It, as it runs from this `build`, with any `change` to its contract.
    fn routine(&self, build: &Build, change: &dyn Fn(&mut Contract)) -> Result<Arc<dyn Routine>, Fault>;

    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) fn prepare(
    name: String,
    submission: &Submission,
    settings: Settings,
    host: &Arc<Host>,
) -> Result<Program, LoadError> {
    let (file, source) = match SourceFile::open(name.clone(), submission, settings, host) {
        Ok(opened) => opened,
        Err(Fault::NoProgram(why) | Fault::Unchosen(why)) if !submission.is_in_a_class() => {
            return Err(LoadError(format!("{}: {why}", printable_path(&submission.path))));
        }
        Err(fault) => return Ok(Program::new(name, Err(fault))),
    };
    Ok(settle(&file, source))
}

/// Prepares a `text` that lies in no file, under this `name`. It has no sandbox but the browser's.
#[cfg(target_family = "wasm")]
pub(crate) fn prepare_text(
    name: String,
    language: Language,
    text: String,
    settings: Settings,
    host: &Arc<Host>,
) -> Result<Program, queens_core::Error> {
    let mut source = Source::new(host.scratch.folder()?.keep().join(&name), language, text);
    source.project.shown = std::path::PathBuf::new();
    let source = source.known_as((&name).into());
    Ok(settle(&SourceFile { name, language, settings, host: Arc::clone(host) }, source))
}

fn settle(file: &SourceFile, source: Source) -> Program {
    let name = file.name.clone();
    let (language, path) = (source.language, source.path.clone());
    let clashes = source.project.clashes.clone();
    let mut attempts: Vec<Arc<dyn Routine>> = Vec::new();
    let program = whole(file, source, &mut attempts).unwrap_or_else(|fault| {
        if let Fault::Compile(said) = &fault
            && let Some((wanted, files)) = clashes.iter().find(|(wanted, _)| said.contains(wanted))
        {
            let why =
                format!("several of its files define `{wanted}`: {files}. Keep only the one that is meant");
            return Program::new(name, Err(Fault::Unchosen(why)));
        }
        // The file is not blamed if a right one fails here too.
        let may_be_ours =
            matches!(fault.verdict(), Verdict::Crash | Verdict::CompileError | Verdict::UnreadableOutput);
        if may_be_ours && let Err(ours) = file.check_setup() {
            return Program::new(name, Err(ours));
        }
        Program { attempts, ..Program::new(name, Err(fault)) }
    });
    Program {
        description: clip(&format!("{}, with {}", path.display(), file.toolchain())),
        language: Textbook::of(language).map(|textbook| textbook.language),
        ..program
    }
}

/// The program of the main file, and of any other files that answer for it. If the main file has no answer,
/// this fills in its `attempts`.
fn whole(
    file: &SourceFile,
    mut source: Source,
    attempts: &mut Vec<Arc<dyn Routine>>,
) -> Result<Program, Fault> {
    let modules = std::mem::take(&mut source.project.modules);
    let builder = Builder::of(file, source.clone());
    let mut doubts: Vec<Doubt> = Vec::new();
    let main = builder.as_ref().map_err(Fault::clone).and_then(|builder| match choice::choose(builder)? {
        Choice { failure: Some(fault), doubts: its_doubts, attempts: trials, .. } => {
            attempts.extend(trials.iter().filter_map(|trial| to_be_watched(builder, trial)));
            doubts = its_doubts;
            Err(fault)
        }
        choice => Ok((builder, choice)),
    });
    let only_size = main.as_ref().map(|(_, choice)| choice.fixed_size.filter(|_| choice.parts.len() == 1));
    let is_open = !file.settings.is_for_a_program() && modules::are_wanted(&source, only_size);
    let builders = if is_open { modules::builders(file, modules) } else { Vec::new() };
    let fixed_size = only_size.ok().flatten();

    let mut programs: Vec<Program> = Vec::new();
    for module in &builders {
        let Ok(mut choice) = choice::choose(module) else { continue };
        let pin = ["--main".to_owned(), module.source.within(&module.source).to_string_lossy().into_owned()];
        choice.doubts.iter_mut().for_each(|doubt| doubt.options.extend(pin.clone()));
        if choice.parts.is_empty() {
            doubts.extend(choice.doubts);
            continue;
        }
        let is_helper = fixed_size.is_some() || !programs.is_empty();
        programs.push(assemble(module, choice, &|contract| {
            contract.is_helper |= is_helper;
            contract.meant_up_to = contract.meant_up_to.or(fixed_size);
            contract.method.iter_mut().for_each(|method| *method += &format!(", in {}", clip(&pin[1])));
            contract.options.iter_mut().for_each(|options| *options = format!("{} {options}", typed(&pin)));
        })?);
    }
    let is_helper = !programs.is_empty();
    match main {
        Ok((builder, choice)) => programs.push(assemble(builder, choice, &|it| it.is_helper |= is_helper)?),
        Err(fault) if programs.is_empty() => return Err(fault),
        Err(fault) => {
            let note = format!(
                "{} was not checked, since its verdict is `{}`.",
                source.path.display(),
                fault.verdict()
            );
            programs[0].notes.push(clip(&note));
        }
    }
    let mut first = programs.remove(0);
    first.doubts.extend(doubts);
    for other in programs {
        first.judged.extend(other.judged);
        first.doubts.extend(other.doubts);
        first.notes.extend(other.notes);
    }
    Ok(first)
}

fn to_be_watched(builder: &Builder, part: &dyn Part) -> Option<Arc<dyn Routine>> {
    let build = builder.file.language.can_be_watched().then(|| builder.build(part.entry(), false))?.ok()?;
    part.routine(&build, &|contract| (contract.is_source, contract.can_be_watched) = (true, true)).ok()
}

/// The program of one file, with this `change` to each of its contracts.
fn assemble(builder: &Builder, choice: Choice, change: &dyn Fn(&mut Contract)) -> Result<Program, Fault> {
    let Choice { parts, mut doubts, mut notes, .. } = choice;
    let file = builder.file;
    let purpose = file.host.purpose;
    let describe = |contract: &mut Contract| {
        contract.is_source = true;
        contract.has_threads = builder.outline.has_threads;
        contract.is_steady =
            file.language.is_interpreted() && !builder.hints.is_random && !contract.has_threads;
        contract.can_be_watched = file.language.can_be_watched();
        change(contract);
    };
    let first = parts.first().ok_or(Fault::NoMain)?;
    let build = builder.build(first.entry(), false)?;
    let routine = first.routine(&build, &describe)?;
    notes.extend(build.notes);
    notes.extend(first.notes());

    let mut judged: Vec<Arc<dyn Routine>> = Vec::new();
    let mut warnings: Vec<String> = Vec::new();
    let mut is_main_sanitized = false;
    for (index, part) in parts.iter().enumerate() {
        let plain = builder.build(part.entry(), false)?;
        warnings.extend(plain.warnings.iter().cloned());
        if !builder.source.can_be_checked() || purpose == Purpose::Answers {
            judged.push(if index == 0 { Arc::clone(&routine) } else { part.routine(&plain, &describe)? });
            continue;
        }
        // A main that takes n runs the code of the functions too.
        let is_main = matches!(part.entry(), EntryPoint::Main);
        if purpose == Purpose::Verdicts && (index == 0 || is_main && !is_main_sanitized) {
            let sanitized = builder.build(part.entry(), true)?;
            warnings.extend(sanitized.warnings.iter().cloned());
            judged.push(part.routine(&sanitized, &|contract| {
                describe(contract);
                contract.is_sanitized = true;
            })?);
            is_main_sanitized = is_main;
        }
        judged.push(part.routine(&plain.with_dirty_heap(), &describe)?);
    }
    warnings.sort();
    warnings.dedup();
    let mut faults: Vec<Fault> = warnings.into_iter().map(Fault::Warning).collect();
    if purpose != Purpose::Answers && reads_a_table(builder, &**first, routine.contract()) {
        faults.insert(0, Fault::Lookup);
    }
    doubts.splice(..0, faults.into_iter().map(|fault| Doubt { fault, options: Vec::new() }));
    judged.iter().chain([&routine]).for_each(|routine| routine.stop());
    Ok(Program { judged, doubts, notes, ..Program::new(file.name.clone(), Ok(routine)) })
}

/// Whether the count of a `part` is copied from the file's text. If that has the right count in it, it is
/// changed, and the file is asked again. One that only checks itself against the number still counts rightly.
fn reads_a_table(builder: &Builder, part: &dyn Part, contract: &Contract) -> bool {
    let problem = Problem::new(contract.only_size.unwrap_or(8));
    let copies = |right: u128| {
        let literal = regex::Regex::new(&format!(r"\b{right}([uUlLni_]\w*)?\b")).ok()?;
        builder.source.files().find(|file| literal.is_match(&file.text))?;
        let change = |file: &Source| literal.replace_all(&file.text, format!("{}$1", right + 1)).into_owned();
        let folder = builder.file.host.scratch.folder().ok()?.keep();
        let changed = builder.source.edited(&change).copied_to(&folder).ok()?;
        let build = Builder::of(builder.file, changed).ok()?.build(part.entry(), false).ok()?;
        let context = builder.file.host.root.with_timeout(PROBE_TIME);
        let routine = part.routine(&build, &|_| {}).ok()?;
        let reply = routine.ask(Task::Count, &problem, &context, &mut |_| Flow::Continue(()));
        Some(reply.ok()?.count == Some(right + 1))
    };
    // A small number has other uses in a search.
    contract.own_tasks.contains(&Task::Count)
        && known_count(&problem).is_some_and(|right| right >= 40 && copies(right) == Some(true))
}

/// The textbook search in the language of this name.
pub(crate) fn textbook(language: &str, host: &Arc<Host>) -> Option<Program> {
    let mut textbooks = Language::VARIANTS.iter().filter_map(|&language| Textbook::of(language));
    let textbook = textbooks.find(|textbook| textbook.language == language)?;
    let settings = Settings::default();
    let command = builder::at_site(host, &settings, false, |site| textbook.install(site)).ok()?.ok()?;
    let plugin =
        Plugin::greet(textbook.name, CommandLine::from(&command), PluginKind::Standalone, settings, host);
    Some(Program {
        description: format!("The search of {} in {language}", Textbook::STRATEGY),
        language: Some(textbook.language),
        textbook_of: Some(Textbook::STRATEGY),
        ..Program::new(textbook.name.to_owned(), plugin.map(shared))
    })
}
