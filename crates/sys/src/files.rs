//! Replacing a file so that a crash cannot tear it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use queens_core::Error;
use tempfile::NamedTempFile;

/// The drafts that are being written.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The error for a temporary file that cannot be written. It is the machine's fault, so it must not read
/// as a failure of a program.
pub fn unwritable(error: &io::Error) -> Error {
    let advice = "set TMPDIR to a folder with room";
    Error::Unsupported(format!("cannot write a temporary file: {error}; {advice}"))
}

/// Writes a file so that a reader sees all of the old one or all of the new, even after a power cut.
/// Each call has a draft of its own, so of two writers at once the later one wins whole.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let (_listed, draft) = new_draft(path)?;
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    draft.persist(path)?;
    // A rename is on the disk only once its folder is. Some file systems cannot flush one, and say so.
    #[cfg(unix)]
    if let Err(error) = File::open(folder_of(path))?.sync_all()
        && !matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
    {
        return Err(error);
    }
    Ok(())
}

/// Checks that [`replace_file`] can write `path`, and would destroy nothing but a file that is empty or
/// has `signature` near its start.
pub fn check_replaceable(path: &Path, signature: &str) -> io::Result<()> {
    let mut start: Vec<u8> = Vec::new();
    if let Ok(metadata) = fs::metadata(path)
        && (!metadata.is_file()
            || File::open(path)?.take(256).read_to_end(&mut start)? > 0
                && !encoding_rs::UTF_8.decode(&start).0.contains(signature))
    {
        let message = "it exists and is another kind of file; choose another name, or delete it first";
        return Err(io::Error::new(ErrorKind::AlreadyExists, message));
    }
    new_draft(path).map(drop)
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

fn new_draft(path: &Path) -> io::Result<(Option<Listed>, NamedTempFile)> {
    let mut listed = None;
    // `tempfile` would create it readable by its owner alone.
    let create = |path: &Path| {
        listed = Some(Listed::new(path));
        File::create_new(path)
    };
    let draft = tempfile::Builder::new().prefix(&draft_prefix(path)).make_in(folder_of(path), create)?;
    Ok((listed, draft))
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
        check_replaceable(&path, "ours").unwrap();
        check_replaceable(&path.join("below"), "ours").unwrap_err();
        check_replaceable(folder.path(), "ours").unwrap_err();
        for (text, replaceable) in [("", true), ("one of ours", true), ("my notes", false)] {
            fs::write(&path, text).unwrap();
            assert_eq!(check_replaceable(&path, "ours").is_ok(), replaceable, "{text}");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
