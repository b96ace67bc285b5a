//! People's work as they hand it in: a file, a folder, a zip or a notebook, alone or in a class.
//!
//! Opening a submission makes a private copy of it, and finds the file with which its program starts and the
//! files which that one needs. Of a file that is named by itself, only those are copied.

mod class;
mod copy;
mod entry;
mod files;
mod foreign;
mod notebook;
mod pool;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fmt, iter};

use queens_oracle::Fault;
use queens_sys::text::{clip, printable, printable_path};
use strum::VariantNames;

use self::class::Student;
pub use self::class::students;
use self::copy::{supply, write_out_cells};
use self::entry::Contents;
use self::files::{below, is_zip};
use self::notebook::is_notebook;
use crate::languages::{Project, Source};
use crate::{Language, LoadError, Settings, pattern};

/// The most of its other files in which an answer is sought.
const MOST_MODULES: usize = 30;
/// How a script begins, and an executable of Linux, macOS or Windows.
const COMMAND_MARKS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90"];

#[derive(Clone)]
pub struct Submission {
    /// As the user gave it. For a student, it is that of the class.
    pub path: PathBuf,
    student: Option<Student>,
}

impl From<PathBuf> for Submission {
    fn from(path: PathBuf) -> Self {
        Self { path, student: None }
    }
}

impl fmt::Debug for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

/// Whether `path` is someone's work, and so no instance.
pub fn is_program(path: &Path) -> bool {
    language_of(path).is_some() || is_zip(path) || path.is_dir() || foreign::advice(path).is_some()
}

/// The language of a file with which a program may start. A notebook names its own.
fn language_of(path: &Path) -> Option<Language> {
    let notebook = is_notebook(path).then_some(Language::Python);
    Language::of(path).or(notebook).or_else(|| is_command(path).then_some(Language::Command))
}

fn is_command(path: &Path) -> bool {
    let is_library = pattern!(r"\.(o|so|dll|dylib)\z").is_match(&path.to_string_lossy());
    !is_library && has_mark(path, &COMMAND_MARKS)
}

/// Whether `path` is a file that starts with one of the `marks`. A pipe is not read.
fn has_mark(path: &Path, marks: &[&[u8]]) -> bool {
    let mut start: Vec<u8> = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok()
        && marks.iter().any(|mark| start.starts_with(mark))
}

impl Submission {
    pub fn is_in_a_class(&self) -> bool {
        self.student.is_some()
    }

    /// What a student would name to check this at home: their one file or zip, or else the folder that they are in.
    pub fn own_name(&self) -> PathBuf {
        let Some(student) = &self.student else { return self.path.clone() };
        match Vec::from_iter(student.items.iter().filter(|(path, _)| is_program(path)))[..] {
            [(path, name)] if !path.is_dir() => name.clone(),
            _ => PathBuf::from("."),
        }
    }

    /// Refuses what cannot be opened, as far as its name shows. A student is never refused, but gets a row.
    pub(crate) fn check(&self, settings: &Settings) -> Result<(), LoadError> {
        let path = &self.path;
        if let Some(absent) =
            iter::once(&**path).chain(settings.with.iter().map(Path::new)).find(|path| !path.exists())
        {
            return Err(LoadError(format!("there is no file {}", printable_path(absent))));
        } else if self.is_in_a_class()
            || !self.is_one_file()
            || settings.language.or(language_of(path)).is_some()
        {
            return Ok(());
        }
        Err(LoadError(printable(&foreign::advice(path).unwrap_or_else(|| {
            format!(
                "cannot tell the language of {} from its extension: give --language ({}), \
                 or run any other program with --exec",
                path.display(),
                Language::VARIANTS.join(", ")
            )
        }))))
    }

    fn is_one_file(&self) -> bool {
        !self.path.is_dir() && !is_zip(&self.path)
    }

    /// The folders that hold it and its neighbours.
    pub(crate) fn surroundings(&self) -> Vec<PathBuf> {
        let class = self.student.iter().map(|student| student.class.folder.clone());
        // A toolchain's own folders, such as /usr/bin, must stay readable.
        let is_a_users = |folder: &PathBuf| folder.components().count() > 2 && !folder.ends_with("bin");
        let above = self.path.canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
        class.chain([self.path.clone()]).chain(above.filter(is_a_users)).collect()
    }

    /// Copies it into the empty `folder`, and gives its program.
    pub(crate) fn open(&self, settings: &Settings, folder: &Path) -> Result<Source, Fault> {
        let unread = |error: io::Error| Fault::NoProgram(clip(&format!("it cannot be read: {error}")));
        let mut copy = self.copy(settings, folder).map_err(unread)?;
        // A notebook may do no more than write its program to a file, and run that.
        if write_out_cells(&copy.root).map_err(unread)? {
            copy.main = None;
        }
        let mut supplied: Vec<PathBuf> = Vec::new();
        for path in &settings.with {
            supplied.extend(supply(path.as_ref(), &copy.root).map_err(unread)?);
        }
        let mut files = below(&copy.root);
        files.retain(|file| !supplied.contains(file) || copy.main.as_ref() == Some(file));
        let contents = Contents {
            root: &copy.root,
            shown: &copy.shown,
            files,
            supplied,
            is_in_a_class: self.is_in_a_class(),
        };
        let (pool, main) = contents
            .program(copy.main.as_deref().or(settings.main.as_deref().map(Path::new)), settings.language)?;

        let placed = |file: usize| {
            let path = copy.shown.join(pool.path(file).strip_prefix(&copy.root).unwrap_or(Path::new("")));
            match pool.read(file) {
                Ok((source, _)) => Ok(source.clone().known_as(path)),
                Err(error) => Err(Fault::Compile(clip(&format!("cannot read {}: {error}", path.display())))),
            }
        };
        let mut source = placed(main)?;
        if copy.main.is_some() {
            source.path.clone_from(&self.path);
        }
        let all = || contents.files.iter().chain(&contents.supplied);
        let names = all().flat_map(|file| file.strip_prefix(&copy.root).unwrap_or(file).ancestors());
        let names = names.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        let neighbours = self.student.iter().flat_map(|student| student.class.modules.iter().cloned());
        let project = Project {
            own_names: names.chain(neighbours).collect(),
            root: copy.root.clone(),
            shown: copy.shown.clone(),
            libraries: copy.libraries.clone(),
            is_one_file: self.is_one_file(),
            ..Project::default()
        };
        let project_of = |file: usize| Project {
            companions: pool.needs(file).into_iter().filter_map(|file| placed(file).ok()).collect(),
            ..project.clone()
        };
        // What lies beside a file that is named alone, or is supplied to all, may be anyone's work.
        let is_handed_in =
            |&file: &usize| !self.is_one_file() && contents.files.iter().any(|it| it == pool.path(file));
        let module = |file: usize| Some(placed(file).ok()?.within_project(project_of(file)));
        let modules = pool.needs(main).into_iter().filter(is_handed_in).take(MOST_MODULES).filter_map(module);
        let clash = |(name, files): (&str, Vec<usize>)| {
            (name.to_owned(), contents.listed(&Vec::from_iter(files.iter().map(|&file| pool.path(file)))))
        };
        let clashes = pool.resolve(main).1.into_iter().map(clash).collect();
        source.project = Project { modules: modules.collect(), clashes, ..project_of(main) };
        Ok(source)
    }
}
