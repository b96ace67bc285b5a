//! Turns one target, or one row of a manifest, into instances.

use std::io::{self, Read};
use std::path::Path;

use anyhow::anyhow;
use queens_core::Problem;
use queens_formats::limits::MAX_FILE_BYTES;
use queens_formats::{
    FirstDiagonals, InstanceFormat, InstanceReader, Label, Manifest, ReadError, open_file, read_file,
};
use queens_sys::decode::read_text;
use queens_sys::text::{clipped, printable};

use super::constraints::{self, ConstraintOptions};
use super::{Loaded, Unreadable, Visitor, is_position, sizes, squares};
use crate::cli::options::run::named;
use crate::cli::status::remark;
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
    /// Visits the instances of a size, a range, a position or a file.
    pub(super) fn visit(&self, target: &str, visit: &mut Visitor) -> anyhow::Result<()> {
        let Some(sizes) = sizes::parse(target) else {
            let path = Path::new(target);
            let text = if is_position(target) { Ok(target.to_owned()) } else { text_of(path) };
            return self.visit_text(target, path, text, self.first_diagonals, visit).map(drop);
        };
        for size in sizes? {
            let instance: Instance = self.constraints.on(size)?.into();
            if !visit(Ok(Instance { name: size.to_string(), is_size: true, ..instance }))? {
                break;
            }
        }
        Ok(())
    }

    /// Visits the instances of every row of a manifest.
    pub(super) fn visit_manifest(&self, manifest: &Path, visit: &mut Visitor) -> anyhow::Result<()> {
        let set = manifest.display().to_string();
        let rows = match rows_of(manifest) {
            Ok(rows) => rows,
            Err(error) => return visit(Err(Unreadable::new(&set, error))).map(drop),
        };
        if !rows.unused().is_empty() {
            remark(&printable(&format!(
                "note: {set}: not used: {}; only the columns `file`, `first_diagonals` and `solvable` are read",
                clipped(&rows.unused().join(", "), 2000)
            )));
        }
        if rows.has_answers() && !self.constraints.is_empty() {
            remark(&printable(&format!(
                "note: {set}: not used: the column `solvable`, since options add constraints"
            )));
        }
        let folder = manifest.parent().unwrap_or(Path::new(""));
        for row in rows {
            let goes_on = match row {
                Err(error) => visit(Err(Unreadable::new(&set, error.into())))?,
                Ok(row) => {
                    // The published answer is for the file as it stands.
                    let expected = row.solvable.filter(|_| self.constraints.is_empty());
                    let listed =
                        |instance: Instance| Instance { expected, set: Some(set.clone()), ..instance };
                    let diagonals = row.first_diagonals.or(self.first_diagonals);
                    // A row that says `-` names a file, and never the stream that the manifest may be.
                    let path = if row.file == "-" { folder.join("./-") } else { folder.join(&row.file) };
                    let visit = &mut |loaded: Loaded| visit(loaded.map(listed));
                    self.visit_text(&row.file, &path, text_of(&path), diagonals, visit)?
                }
            };
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether `visit` wants more.
    fn visit_text(
        &self,
        name: &str,
        path: &Path,
        text: anyhow::Result<String>,
        first_diagonals: Option<FirstDiagonals>,
        visit: &mut Visitor,
    ) -> anyhow::Result<bool> {
        let reader = InstanceReader { format: self.input_format, first_diagonals };
        let text = match text {
            Ok(text) => text,
            Err(error) => return visit(Err(Unreadable::new(name, error))),
        };
        let loaded = |name: &str, entry: Result<(Problem, Label), ReadError>, by_path: bool| -> Loaded {
            let instance = || -> anyhow::Result<Instance> {
                let (problem, label) = entry.map_err(advised)?;
                let problem = self.constraints.add_to(problem)?;
                let arguments =
                    if by_path { self.arguments_for(path, reader, problem.size())? } else { vec![] };
                let name = label.name.clone().unwrap_or_else(|| name.to_owned());
                Ok(Instance { name, is_size: false, label, problem, expected: None, set: None, arguments })
            };
            instance().map_err(|error| Unreadable::new(name, error))
        };
        let mut problems = reader.stream(&text).peekable();
        let first = problems.next().expect("a text has at least one entry");
        if problems.peek().is_none() {
            // The text is often larger than its instance, and is not held while that is solved.
            drop(problems);
            drop(text);
            // A pipe cannot be read again, and a path does not pick one instance out of several.
            return visit(loaded(name, first, path != Path::new("-") && path.is_file()));
        }
        for (number, problem) in (1..).zip([first].into_iter().chain(problems)) {
            if !visit(loaded(&format!("{name}#{number}"), problem, false))? {
                return Ok(false);
            }
        }
        Ok(true)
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
            anyhow!("{error}, or give its --manifest")
        }
        io::ErrorKind::NotFound if path.to_str().and_then(squares).is_some() => {
            anyhow!("{error}, and a square needs a size before it, as in `8 b4 d5`")
        }
        _ => error.into(),
    })
}

/// The rows of a manifest, or of standard input for `-`.
fn rows_of(path: &Path) -> anyhow::Result<Manifest<'static>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(open_file(path)?) };
    Ok(Manifest::new(source)?)
}

fn advised(error: ReadError) -> anyhow::Error {
    if error.is_about_first_diagonals() {
        anyhow!("{error}; give --first-diagonals D, or --first-diagonals all")
    } else {
        error.into()
    }
}
