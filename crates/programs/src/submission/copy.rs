//! Makes the private copy of a submission.

use std::path::{Component, Path, PathBuf};
use std::{fs, io, iter};

use super::files::{Allowance, below, entries, is_zip};
use super::notebook::{self, is_notebook};
use super::pool::Pool;
use super::{Submission, language_of};
use crate::languages::{cargo_package, recipes_above};
use crate::{Language, Settings};

impl Submission {
    /// Copies it into the empty `folder`.
    pub(super) fn copy(&self, settings: &Settings, folder: &Path) -> io::Result<Copy> {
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
        let own =
            self.student.iter().flat_map(|student| &student.items).map(|(path, _)| path.join("node_modules"));
        // A student's link could lead anywhere.
        let mut libraries: Vec<PathBuf> =
            own.filter(|path| !path.is_symlink()).flat_map(|path| path.canonicalize()).collect();
        libraries.extend(packages_above(&self.path.canonicalize()?));
        Ok(Copy { root, shown, main: None, libraries })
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
        Ok(Copy { main: Some(in_copy(&file)), root, shown, libraries: packages_above(&beside).collect() })
    }
}

/// The folders of Node packages in which a file in `folder` would look.
fn packages_above(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder
        .ancestors()
        .map(|folder| folder.join("node_modules"))
        .filter(|path| path.is_dir() && !path.is_symlink())
}

/// Writes each file that a notebook in the copy would write, unless it is there. Returns whether there was any.
pub(super) fn write_out_cells(root: &Path) -> io::Result<bool> {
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
pub(super) fn supply(path: &Path, root: &Path) -> io::Result<Vec<PathBuf>> {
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
pub(super) struct Copy {
    pub(super) root: PathBuf,
    /// The name of that folder in messages.
    pub(super) shown: PathBuf,
    /// The file that the user named.
    pub(super) main: Option<PathBuf>,
    /// The folders of Node packages that it has, which are too large to copy.
    pub(super) libraries: Vec<PathBuf>,
}

/// The last name in `path`, even if it is `.`.
fn name_of(path: &Path) -> String {
    let real = path.canonicalize().unwrap_or_default();
    path.file_name().or(real.file_name()).map_or("work".into(), |name| name.to_string_lossy().into_owned())
}
