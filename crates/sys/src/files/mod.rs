//! Replacing a file so that a crash cannot tear it, and so that it keeps its mode, its owner and its links.

mod destination;

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use queens_core::Error;
use tempfile::NamedTempFile;

pub use self::destination::{
    check_json_name, check_replaceable, create_partial, destination, is_printed_to, is_same_file,
};
use crate::text::{clip, printable_path};

/// The drafts that are being written.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The error for a temporary file that cannot be written. It is the machine's fault, so it must not read
/// as a failure of a program.
pub fn unwritable(error: &io::Error) -> Error {
    let error = clip(&error.to_string());
    let advice = "set TMPDIR to a folder with room";
    Error::Unsupported(format!("cannot write a temporary file: {error}; {advice}"))
}

/// Writes a file so that a reader sees all of the old one or all of the new, even after a power cut.
/// Each call has a draft of its own, so of two writers at once the later one wins whole.
/// Only a file that a new one cannot stand in for, such as one with hard links, is written in place.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = destination(path)?;
    let Draft { file: draft, listed, in_place } = Draft::new(&path)?;
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    if let Some(old) = in_place {
        // Until the copy is whole, the draft is the only whole file.
        drop(listed);
        let (mut draft, kept) = draft.keep()?;
        copy_over(&mut draft, old).map_err(|error| {
            io::Error::new(error.kind(), format!("{error}; the whole text is in {}", printable_path(&kept)))
        })?;
        return fs::remove_file(kept);
    }
    draft.persist(&path)?;
    // A rename is on the disk only once its folder is. Some file systems cannot flush one, and say so.
    #[cfg(unix)]
    if let Err(error) = File::open(folder_of(&path))?.sync_all()
        && !matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
    {
        return Err(error);
    }
    Ok(())
}

fn copy_over(draft: &mut File, mut old: File) -> io::Result<()> {
    // Two writers take turns, where the file system has locks.
    let _ = old.lock();
    draft.rewind()?;
    let length = io::copy(draft, &mut old)?;
    old.set_len(length)?;
    old.sync_all()
}

/// Removes the drafts of `path` that crashes have left. No other process may be replacing it.
pub fn remove_drafts(path: &Path) {
    let prefix = draft_prefix(path);
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_encoded_bytes()) {
            // One that stays is in nobody's way.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Removes the drafts that this process is writing, because it is about to end without unwinding.
pub fn abandon_drafts() {
    // The caller may be an allocator that was called with the lock held.
    if let Ok(drafts) = DRAFTS.try_lock() {
        drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    }
}

/// Keeps a path among the [`DRAFTS`].
struct Listed(PathBuf);

impl Listed {
    fn all() -> MutexGuard<'static, Vec<PathBuf>> {
        DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new(path: &Path) -> Self {
        Self::all().push(path.to_owned());
        Self(path.to_owned())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        Self::all().retain(|draft| *draft != self.0);
    }
}

/// The next text of a file, beside it.
struct Draft {
    file: NamedTempFile,
    listed: Option<Listed>,
    /// The old file, if the draft cannot take its place.
    in_place: Option<File>,
}

impl Draft {
    fn new(path: &Path) -> io::Result<Self> {
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            let message = "it is read-only; choose another name, or make it writable";
            return Err(io::Error::new(ErrorKind::PermissionDenied, message));
        }
        let mut options = File::options();
        options.read(true).write(true).create_new(true);
        // Nobody may open it before it has the old file's mode.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if old.is_some() { 0o600 } else { 0o666 });
        let mut listed = None;
        let create = |path: &Path| {
            listed = Some(Listed::new(path));
            options.open(path)
        };
        let file = tempfile::Builder::new().prefix(&draft_prefix(path)).make_in(folder_of(path), create)?;
        let must_stay = old.is_some_and(|old| !take_after(file.as_file(), &old));
        let in_place = must_stay.then(|| File::options().write(true).open(path)).transpose()?;
        Ok(Self { file, listed, in_place })
    }
}

/// Gives `draft` the owner and the mode of the `old` file. Returns whether a rename would now lose nothing.
fn take_after(draft: &File, old: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        let has_its_owner =
            draft.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
        if old.nlink() > 1 || !has_its_owner && fchown(draft, Some(old.uid()), Some(old.gid())).is_err() {
            return false;
        }
    }
    draft.metadata().is_ok_and(|new| new.permissions() == old.permissions())
        || draft.set_permissions(old.permissions()).is_ok()
}

/// A hidden name, so that a shell's `*` passes over it.
fn draft_prefix(path: &Path) -> OsString {
    [".".as_ref(), path.file_name().unwrap_or_default(), ".queens-draft".as_ref()].into_iter().collect()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writers_that_overlap_or_fail_leave_one_whole_file_with_the_usual_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let (path, plain) = (folder.path().join("file"), folder.path().join("plain"));
        replace_file(&path, |outer| {
            write!(outer, "first ").and_then(|()| outer.flush())?;
            replace_file(&path, |inner| write!(inner, "the other writer's text"))?;
            write!(outer, "writer")
        })
        .unwrap();
        replace_file(&path, |_| Err(ErrorKind::StorageFull.into())).unwrap_err();
        assert_eq!(fs::read_to_string(&path).unwrap(), "first writer");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        fs::write(&plain, "").unwrap();
        assert_eq!(path.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
    }

    #[test]
    fn only_an_empty_file_or_one_of_the_same_kind_is_replaceable() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let check = |path: &Path| check_replaceable(path, |file| io::read_to_string(file).unwrap() == "ours");
        check(&path).unwrap();
        check(&path.join("below")).unwrap_err();
        check(folder.path()).unwrap_err();
        for (text, replaceable) in [("", true), ("ours", true), ("my notes", false)] {
            fs::write(&path, text).unwrap();
            assert_eq!(check(&path).is_ok(), replaceable, "{text}");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
