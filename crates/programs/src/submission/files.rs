//! Copies folders and unpacks zips, within limits, so that nothing lands outside the copy or leads out of it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use queens_sys::text::clip;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::pattern;

/// What systems and tools leave anywhere, beside the hidden files.
const CLUTTER: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"];
/// The most bytes in the name of a file. File systems allow 255.
const LONGEST_NAME: usize = 240;

/// How much may still be copied.
pub(super) struct Allowance {
    most: (u64, u64),
    files: u64,
    bytes: u64,
}

pub(super) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

pub(super) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

/// The entries of `folder` in order of name, less the clutter.
pub(super) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !is_clutter(&entry.file_name().to_string_lossy()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// The files in and below a folder of ours, in order of name.
pub(super) fn below(folder: &Path) -> Vec<PathBuf> {
    let all = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    all.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

impl Allowance {
    pub(super) fn of_a_submission() -> Self {
        Self { most: (10_000, 256 << 20), files: 0, bytes: 0 }
    }

    pub(super) fn of_a_class() -> Self {
        Self { most: (200_000, 4 << 30), ..Self::of_a_submission() }
    }

    /// Counts one more file or folder, of this `size`.
    fn spend(&mut self, size: u64) -> io::Result<()> {
        let (files, bytes) = self.most;
        self.files += 1;
        self.bytes = self.bytes.saturating_add(size);
        if self.files > files {
            Err(io::Error::other(format!("it holds more than {files} files")))
        } else if self.bytes > bytes {
            Err(io::Error::other(format!("it holds more than {}", ByteSize(bytes))))
        } else {
            Ok(())
        }
    }

    /// Copies a file, or a folder with all in it. A link in a folder is followed only to a file of that folder.
    pub(super) fn copy(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let from = from.canonicalize()?;
        let relative = |path: &Path| path.strip_prefix(&from).unwrap_or(path).to_owned();
        // The scratch folder may be inside it.
        let real_target = to.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
        let mut found: Vec<(PathBuf, Option<u64>)> = Vec::new();
        let mut walk = WalkDir::new(&from).into_iter();
        while let Some(entry) = walk.next().transpose()? {
            let path = entry.path();
            let is_folder = entry.file_type().is_dir();
            if !is_wanted(&relative(path)) || entry.depth() > 0 && is_scratch(path, &real_target) {
                is_folder.then(|| walk.skip_current_dir());
            } else if is_folder {
                self.spend(0)?;
                found.push((entry.into_path(), None));
            } else if path.canonicalize().is_ok_and(|real| real.starts_with(&from) && real.is_file()) {
                let size = path.metadata()?.len();
                self.spend(size)?;
                found.push((entry.into_path(), Some(size)));
            }
        }
        for (path, size) in found {
            let target = if path == from { to.to_owned() } else { to.join(relative(&path)) };
            match size {
                Some(size) => write(File::open(path)?, size, &target)?,
                None => fs::create_dir_all(target)?,
            }
        }
        Ok(())
    }

    /// Unpacks a zip in the folder `to`. Its links are left out.
    pub(super) fn unzip(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(from)?))?;
        let mut found: Vec<(usize, PathBuf)> = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let Some(path) = entry.enclosed_name() else {
                let name = clip(&String::from_utf8_lossy(entry.name_raw()));
                return Err(io::Error::other(format!("its entry `{name}` would land outside its folder")));
            };
            if is_wanted(&path) && !entry.is_symlink() {
                self.spend(entry.size())?;
                found.push((index, to.join(shortened(&path))));
            }
        }
        for (index, target) in found {
            let mut unpack = || {
                let entry = archive.by_index(index)?;
                let size = entry.size();
                if entry.is_dir() { fs::create_dir_all(&target) } else { write(entry, size, &target) }
            };
            let name = target.strip_prefix(to).unwrap_or(&target).display();
            unpack().map_err(|error| io::Error::other(format!("{}: {error}", clip(&name.to_string()))))?;
        }
        Ok(())
    }
}

/// Whether a path within a submission is neither clutter, nor what Cargo, Maven, CMake or pip has made.
fn is_wanted(relative: &Path) -> bool {
    let made = pattern!(
        r"(\A|/)(target/(debug|release|doc|(test-)?classes|generated-[\w-]+)|CMakeFiles|venv|site-packages|bin/activate_this\.py|[\w.]*env/(bin|Scripts))(/|\z)"
    );
    !relative.iter().any(|name| is_clutter(&name.to_string_lossy()))
        && !made.is_match(&relative.to_string_lossy().replace('\\', "/"))
}

/// `path` with the middle taken out of any name that is too long here. Other systems count characters, not bytes.
fn shortened(path: &Path) -> PathBuf {
    let short = |name: &OsStr| {
        let mut name: Vec<char> = name.to_string_lossy().chars().collect();
        name.truncate(4 * LONGEST_NAME);
        while name.iter().map(|symbol| symbol.len_utf8()).sum::<usize>() > LONGEST_NAME {
            name.remove(name.len() / 2);
        }
        String::from_iter(name)
    };
    path.iter().map(short).collect()
}

/// Whether `path` is the scratch folder in which `target` lies.
fn is_scratch(path: &Path, target: &Path) -> bool {
    target.starts_with(path)
        && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("queens-"))
}

/// The limits were checked against the `size` that the content claims.
fn write(content: impl Read, size: u64, target: &Path) -> io::Result<()> {
    fs::create_dir_all(target.parent().unwrap_or(target))?;
    if io::copy(&mut content.take(size + 1), &mut File::create(target)?)? > size {
        return Err(io::Error::other("a file in it is longer than it claims"));
    }
    Ok(())
}
