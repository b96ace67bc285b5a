//! A source file among the other files of its submission.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use queens_core::Error;
use queens_sys::decode::read_text;
use queens_sys::files::unwritable;
use regex::{Captures, Regex};
use walkdir::WalkDir;

use super::{Language, Source, pattern};

const LONGEST_RECIPE: u64 = 1 << 20;

/// What lies around the file with which a program starts.
#[derive(Clone, Default)]
pub struct Project {
    /// The folder of the private copy, and its name in messages.
    pub(crate) root: PathBuf,
    pub(crate) shown: PathBuf,
    /// The other files of code that the program needs.
    pub(crate) companions: Vec<Source>,
    /// Those of them that may answer for the submission, each with its own companions.
    pub(crate) modules: Vec<Source>,
    /// Each name that it wants and several files define, with those files.
    pub(crate) clashes: Vec<(String, String)>,
    /// Whether one file was named, so that its data was not copied.
    pub(crate) is_one_file: bool,
    /// Names of modules that no toolchain would supply: those of its own files, and of its neighbours in a class.
    pub(crate) own_names: HashSet<String>,
    /// Folders of Node packages, which stay where they are.
    pub(crate) libraries: Vec<PathBuf>,
}

impl Source {
    /// It, and then its companions.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Self> + Clone {
        iter::once(self).chain(&self.project.companions)
    }

    /// Whether `pattern` is in the code of any of those.
    pub(crate) fn has(&self, pattern: &Regex) -> bool {
        self.files().any(|file| pattern.is_match(&file.code))
    }

    pub(crate) fn known_as(self, path: PathBuf) -> Self {
        Self { path, ..self }
    }

    pub(crate) fn within_project(self, project: Project) -> Self {
        Self { project, ..self }
    }

    /// The same project, with each text as `edit` makes it.
    pub(crate) fn edited(&self, edit: &dyn Fn(&Self) -> String) -> Self {
        let text = edit(self);
        let companions = self.project.companions.iter().map(|file| file.edited(edit)).collect();
        let project = Project { companions, ..self.project.clone() };
        Self {
            code: self.language.code_of(&text),
            text,
            project,
            prepared: Default::default(),
            ..self.clone()
        }
    }

    /// The same project in a further copy, inside `folder`.
    pub(crate) fn copied_to(mut self, folder: &Path) -> io::Result<Self> {
        let old = self.project.root.clone();
        // A pasted text has no folder.
        if old.exists() {
            copy_into(&old, folder)?;
        }
        let root = folder.join(old.file_name().unwrap_or_default());
        for path in self.project.companions.iter_mut().map(|file| &mut file.file).chain([&mut self.file]) {
            *path = root.join(path.strip_prefix(&old).unwrap_or(path));
        }
        self.project.root = root;
        Ok(self)
    }

    /// Writes the companions in the copy, from where the tools read them.
    pub(crate) fn store(&self) -> Result<(), Error> {
        let mut companions = self.project.companions.iter();
        companions.try_for_each(|file| fs::write(&file.file, &file.text)).map_err(|error| unwritable(&error))
    }

    /// The path of one of its [files](Self::files) within the project.
    pub(crate) fn within<'a>(&self, file: &'a Self) -> &'a Path {
        file.file.strip_prefix(&self.project.root).unwrap_or(&file.file)
    }

    /// The folder of each of those files and the folders above it, up to `top`. Each comes once.
    pub(super) fn folders(&self, top: &Path) -> Vec<&Path> {
        let mut seen: HashSet<&Path> = HashSet::new();
        let above = self.files().flat_map(|file| file.file.ancestors().skip(1));
        above.filter(|folder| folder.starts_with(top) && seen.insert(folder)).collect()
    }

    /// Whether a module of this dotted name would be the submission's own.
    pub(super) fn owns(&self, module: &str) -> bool {
        self.project.own_names.contains(module.split('.').next().unwrap_or_default())
    }

    /// Whether its worker processes may need the system's shared memory.
    pub(crate) fn may_share_memory(&self) -> bool {
        self.language == Language::Python && self.has(pattern!(r"\b(multiprocessing|concurrent|joblib)\b"))
    }

    /// A tool's `messages`, with the user's names for the files of the copy, and a notebook's cells for its lines.
    pub(crate) fn in_its_terms(&self, messages: &str) -> String {
        let Project { root, shown, .. } = &self.project;
        let messages = messages.replace(&*root.join("").to_string_lossy(), &shown.join("").to_string_lossy());
        if self.cells.is_empty() {
            return messages;
        }
        let place = format!(r#"({}"?)(?:, line |:)(\d+)"#, regex::escape(&self.path.to_string_lossy()));
        let in_cell = |found: &Captures| {
            let line: usize = found[2].parse().unwrap_or(1);
            let (cell, before) = self.cells.iter().rfind(|(_, before)| *before < line).unwrap_or(&(1, 0));
            format!("{}, cell {cell}, line {}", &found[1], line - before)
        };
        Regex::new(&place).expect("a valid pattern").replace_all(&messages, in_cell).into_owned()
    }

    /// The macros that its code uses without asking whether they exist, as a Makefile or the like defines them.
    pub(super) fn macros(&self) -> Vec<String> {
        let recipes = recipes_above(&self.file).filter(|(path, _)| path.starts_with(&self.project.root));
        let text: String = recipes.map(|(_, text)| text).collect();
        let directives = pattern!(r"#\s*(?:if\w*|elif|define)\b[\s!(]*(?:defined[\s(]*)?(\w+)");
        let known = self.files().flat_map(|file| directives.captures_iter(&file.code));
        let mut seen: HashSet<String> = known.map(|found| found[1].to_owned()).collect();
        let all = pattern!(r"(?m)-D(\w+)=[\w.]+(?:[\s)]|$)").captures_iter(&text);
        all.filter(|found| seen.insert(found[1].to_owned()))
            .map(|found| found[0].trim_end_matches(|it: char| it.is_whitespace() || it == ')').to_owned())
            .collect()
    }

    /// The files and folders of the project that its text names, and that it may expect where it runs. What
    /// looks like its output from an earlier run is not among them.
    pub(crate) fn data(&self) -> Vec<PathBuf> {
        let folders = [self.file.with_file_name(""), self.project.root.clone()];
        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let is_data = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_output = pattern!(r"(?i)(\b|_)(out(put)?|results?|sol(ution)?s?|answers?|log)(\b|[_\d])")
                .is_match(&name)
                && path.is_file();
            let spellings = ["\"", "'", "./"].map(|start| format!("{start}{name}"));
            let is_named = self.files().any(|file| spellings.iter().any(|it| file.text.contains(it)));
            is_named
                && !is_output
                && Language::of(path).is_none()
                && self.files().all(|it| !it.file.starts_with(path))
        };
        entries.filter(is_data).collect()
    }
}

/// Each Makefile or the like beside the file at `path` or a folder or two above, with its text.
pub(crate) fn recipes_above(path: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    let names = ["Makefile", "makefile", "CMakeLists.txt"];
    let paths = path.ancestors().skip(1).take(3).flat_map(move |folder| names.map(|name| folder.join(name)));
    let read = |path: PathBuf| Some((path.clone(), read_text(File::open(path).ok()?, LONGEST_RECIPE).ok()?));
    paths.filter(|path| path.is_file()).filter_map(read)
}

/// Copies a file or a folder of ours into the folder `to`, and replaces nothing there.
pub(crate) fn copy_into(path: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(path) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(path.with_file_name("")).unwrap_or(Path::new("")));
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() && !target.exists() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
