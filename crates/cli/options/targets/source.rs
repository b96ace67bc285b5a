//! Turns one target, or one row of a manifest, into instances.

use std::io;
use std::path::Path;

use anyhow::anyhow;
use queens_core::Problem;
use queens_formats::limits::MAX_FILE_BYTES;
use queens_formats::{
    FirstDiagonals, InstanceFormat, InstanceReader, ReadError, read_file, read_manifest, read_text,
};

use super::constraints::{self, ConstraintOptions};
use super::{Loaded, Unreadable, arguments_of, sizes};
use crate::cli::options::run::named;
use queens_harness::Instance;

/// The options that say how a target is read, and add constraints to it.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Problem")]
pub(crate) struct SourceOptions {
    #[command(flatten)]
    pub(crate) constraints: ConstraintOptions,
    /// The format of instance files [default: as their content shows]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = named::<InstanceFormat>(), hide_short_help = true)]
    pub(super) input_format: Option<InstanceFormat>,
    /// Exclude the first D of the diagonals that a param file lists, or all
    #[arg(long, value_name = "D|all", hide_short_help = true)]
    first_diagonals: Option<FirstDiagonals>,
}

impl SourceOptions {
    /// The instances of a size, a range or a file.
    pub(super) fn load(&self, target: &str) -> anyhow::Result<Vec<Loaded>> {
        let Some(sizes) = sizes::parse(target) else {
            return Ok(self.load_file(target, Path::new(target), self.first_diagonals));
        };
        let instance = |size: u32| {
            let problem = self.constraints.on(size)?;
            let arguments = arguments_of(&problem);
            Ok(Ok(Instance { name: size.to_string(), problem, expected: None, set: None, arguments }))
        };
        sizes?.map(instance).collect()
    }

    /// The instances of every row of a manifest.
    pub(super) fn load_manifest(&self, manifest: &Path) -> Vec<Loaded> {
        let set = manifest.display().to_string();
        let rows = match text_of(manifest).and_then(|text| Ok(read_manifest(&text)?)) {
            Ok(rows) => rows,
            Err(error) => return vec![Err(Unreadable::new(&set, error))],
        };
        let folder = manifest.parent().unwrap_or(Path::new(""));
        let mut all = Vec::new();
        for row in rows {
            let Ok(row) = row.map_err(|error| all.push(Err(Unreadable::new(&set, error.into())))) else {
                continue;
            };
            let diagonals = row.first_diagonals.or(self.first_diagonals);
            let loaded = self.load_file(&row.file, &folder.join(&row.file), diagonals);
            // The published answer is for the file as it stands.
            let expected = row.solvable.filter(|_| self.constraints.is_empty());
            let listed = |instance: Instance| Instance { expected, set: Some(set.clone()), ..instance };
            all.extend(loaded.into_iter().map(|instance| instance.map(listed)));
        }
        all
    }

    fn load_file(&self, name: &str, path: &Path, first_diagonals: Option<FirstDiagonals>) -> Vec<Loaded> {
        let reader = InstanceReader { format: self.input_format, first_diagonals };
        let problems = match text_of(path) {
            Ok(text) => reader.read(&text),
            Err(error) => return vec![Err(Unreadable::new(name, error))],
        };
        let several = problems.len() > 1;
        // A pipe cannot be read again, and a path does not pick one instance out of several.
        let by_path = !several && path != Path::new("-") && path.is_file();
        let instance = |name: &str, problem: Problem| -> anyhow::Result<Instance> {
            let problem = self.constraints.add_to(problem)?;
            let arguments = if by_path {
                self.arguments_for(path, reader, problem.size())?
            } else {
                arguments_of(&problem)
            };
            Ok(Instance { name: name.to_owned(), problem, expected: None, set: None, arguments })
        };
        let numbered = (1..).zip(problems).map(|(number, problem)| {
            let name = if several { format!("{name}#{number}") } else { name.to_owned() };
            let loaded = problem.map_err(advised).and_then(|problem| instance(&name, problem));
            loaded.map_err(|error| Unreadable::new(&name, error))
        });
        numbered.collect()
    }

    fn arguments_for(&self, path: &Path, reader: InstanceReader, size: u32) -> anyhow::Result<Vec<String>> {
        let mut arguments = vec![path.display().to_string()];
        if let Some(format) = reader.format {
            arguments.extend(["--input-format".to_owned(), format.to_string()]);
        }
        if let Some(count) = reader.first_diagonals {
            arguments.extend(["--first-diagonals".to_owned(), count.to_string()]);
        }
        arguments.extend(constraints::arguments(&self.constraints.on(size)?));
        Ok(arguments)
    }
}

/// The text of a file, or of standard input for `-`.
fn text_of(path: &Path) -> anyhow::Result<String> {
    if path == Path::new("-") {
        return Ok(read_text(io::stdin().lock(), MAX_FILE_BYTES)?);
    }
    read_file(path).map_err(|error| match error.kind() {
        io::ErrorKind::IsADirectory => {
            anyhow!("{error}, or give its --manifest; for programs, give --source-dir")
        }
        _ => error.into(),
    })
}

fn advised(error: ReadError) -> anyhow::Error {
    if error.is_about_first_diagonals() {
        anyhow!("{error}; give --first-diagonals D, or --first-diagonals all")
    } else {
        error.into()
    }
}
