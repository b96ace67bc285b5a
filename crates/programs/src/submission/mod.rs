//! People's work as they hand it in: a file, a folder, a zip or a notebook, alone or in a class.
//!
//! Opening a submission makes a private copy of it, and finds the file with which its program starts and the
//! files which that one needs. Of a file that is named by itself, only those are copied.

mod class;
mod entry;
mod files;
mod foreign;
mod notebook;
mod pool;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Component, Path, PathBuf};
use std::{fmt, iter};

use queens_oracle::Fault;
use queens_sys::text::{clip, printable, printable_path};
use strum::VariantNames;

use self::class::Student;
pub use self::class::students;
use self::entry::Contents;
use self::files::{Allowance, below, entries, is_zip};
use self::notebook::is_notebook;
use self::pool::Pool;
use crate::languages::{Project, Source, cargo_package, recipes_above};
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
        class.chain([self.path.clone()]).collect()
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

    fn copy(&self, settings: &Settings, folder: &Path) -> io::Result<Copy> {
        let mut allowance = Allowance::of_a_submission();
        if self.is_one_file() {
            return self.copy_one_file(settings, folder, &mut allowance);
        }
        let whole = [(self.path.clone(), PathBuf::from(name_of(&self.path)))];
        let items = self.student.as_ref().map_or(&whole[..], |student| &student.items);
        let mut root = folder.join("work");
        fs::create_dir(&root)?;
        for (path, name) in items {
            if is_zip(path) {
                allowance.unzip(path, &if items.len() == 1 { root.clone() } else { root.join(name) })?
            } else {
                allowance.copy(path, &root.join(name))?
            }
        }
        // A platform puts a student's zip in a folder.
        let files = below(&root);
        if files.iter().all(|file| Language::of_part(file).or(language_of(file)).is_none()) {
            for zip in files.iter().filter(|file| is_zip(file)) {
                allowance.unzip(zip, &zip.with_extension(""))?;
                fs::remove_file(zip)?;
            }
        }
        let mut shown = if self.is_in_a_class() { PathBuf::new() } else { self.path.clone() };
        let mut is_given = self.path.is_dir();
        while let [only] = &entries(&root)?[..]
            && only.is_dir()
        {
            if !self.is_in_a_class() && !std::mem::take(&mut is_given) {
                shown.push(name_of(only));
            }
            root = only.clone();
        }
        let packages = items.iter().map(|(path, _)| path.join("node_modules"));
        let libraries = packages.filter(|path| path.is_dir() && !path.is_symlink()).map(path::absolute);
        Ok(Copy { root, shown, main: None, libraries: libraries.collect::<io::Result<Vec<PathBuf>>>()? })
    }

    fn copy_one_file(
        &self,
        settings: &Settings,
        folder: &Path,
        allowance: &mut Allowance,
    ) -> io::Result<Copy> {
        // The file itself may be a link, whose parts are beside the link.
        let beside = self.path.with_file_name(".").canonicalize()?;
        let file = beside.join(name_of(&self.path));
        let language = settings.language.or(language_of(&file)).unwrap_or(Language::Command);
        let (pool, mut top) = Pool::around(&file, language);
        let (needed, clashes) = pool.resolve(0);
        let rivals = clashes.into_iter().flat_map(|(_, files)| files);
        let mut paths: Vec<PathBuf> =
            iter::once(0).chain(needed).chain(rivals).map(|it| pool.path(it).to_owned()).collect();
        if let Some(package) = cargo_package(&file) {
            top = package.to_owned();
            paths = vec![top.clone(), file.clone()];
        }
        paths.extend(
            ["go.mod", "go.sum"].map(|name| top.join(name)).into_iter().filter(|path| path.is_file()),
        );

        if language.is_akin_to(Language::C) {
            paths.extend(recipes_above(&file).map(|(path, _)| path).filter(|path| path.starts_with(&top)));
        }

        let root = folder.join(name_of(&top).replace('.', "_"));
        let in_copy = |path: &Path| root.join(path.strip_prefix(&top).unwrap_or(path));
        paths.iter().try_for_each(|path| allowance.copy(path, &in_copy(path)))?;
        let mut shown = self.path.with_file_name("");
        for _ in beside.ancestors().take_while(|folder| *folder != top) {
            let is_name = matches!(shown.components().next_back(), Some(Component::Normal(_)));
            shown = if is_name { shown.with_file_name("") } else { shown.join("..") };
        }
        let packages =
            beside.ancestors().map(|folder| folder.join("node_modules")).filter(|path| path.is_dir());
        Ok(Copy { main: Some(in_copy(&file)), root, shown, libraries: packages.collect() })
    }
}

/// Writes each file that a notebook in the copy would write, unless it is there. Returns whether there was any.
fn write_out_cells(root: &Path) -> io::Result<bool> {
    let mut has_written = false;
    for path in below(root).iter().filter(|path| is_notebook(path)) {
        let files = notebook::open(path).map(|notebook| notebook.files).unwrap_or_default();
        // A later cell may write a file anew.
        for (name, text) in files.into_iter().rev().filter(|(name, _)| !path.with_file_name(name).exists()) {
            fs::write(path.with_file_name(name), text)?;
            has_written = true;
        }
    }
    Ok(has_written)
}

/// Puts the user's file or folder at `path` in the copy, in place of each of its name or else at the top. Gives the
/// files that this makes.
fn supply(path: &Path, root: &Path) -> io::Result<Vec<PathBuf>> {
    let name = name_of(path);
    let mut targets: Vec<PathBuf> =
        below(root).into_iter().filter(|own| own.ends_with(&name) && path.is_file()).collect();
    if targets.is_empty() {
        targets.push(root.join(name));
    }
    targets.iter().try_for_each(|target| Allowance::of_a_submission().copy(path, target))?;
    Ok(targets.iter().flat_map(|target| below(target)).collect())
}

/// The private copy of a submission.
struct Copy {
    root: PathBuf,
    /// The name of that folder in messages.
    shown: PathBuf,
    /// The file that the user named.
    main: Option<PathBuf>,
    /// The folders of Node packages that it has, which are too large to copy.
    libraries: Vec<PathBuf>,
}

/// The last name in `path`, even if it is `.`.
fn name_of(path: &Path) -> String {
    let real = path.canonicalize().unwrap_or_default();
    path.file_name().or(real.file_name()).map_or("work".into(), |name| name.to_string_lossy().into_owned())
}
