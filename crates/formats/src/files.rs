//! Reading a text of bounded length, and replacing a file so that a crash cannot tear it.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use queens_core::internal::fallibly;
use tempfile::NamedTempFile;

use crate::limits::MAX_FILE_BYTES;

/// The drafts that are being written.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// All of `source`, in UTF-8 or as its byte-order mark says, with `\n` for every kind of line end.
/// More than `most_bytes` is an error of the kind [`ErrorKind::FileTooLarge`].
pub fn read_text(source: impl Read, most_bytes: u64) -> io::Result<String> {
    read_into(Vec::new(), source, most_bytes)
}

/// [`read_text`] in the room of `bytes`. UTF-8 is never copied.
fn read_into(mut bytes: Vec<u8>, source: impl Read, most_bytes: u64) -> io::Result<String> {
    if source.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes)? as u64 > most_bytes {
        return Err(too_long(most_bytes, ""));
    }
    match encoding_rs::UTF_8.decode(&bytes).0 {
        Cow::Owned(decoded) => bytes = decoded.into_bytes(),
        Cow::Borrowed(after_mark) => drop(bytes.drain(..bytes.len() - after_mark.len())),
    }
    if bytes.contains(&b'\r') {
        let mut line_ends = LineEnds::default();
        bytes.retain_mut(|byte| line_ends.unify(*byte).map(|unified| *byte = unified).is_some());
    }
    bytes.shrink_to_fit();
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// Turns `\r\n` and `\r` into `\n`, a byte at a time.
#[derive(Default)]
pub(crate) struct LineEnds {
    after_return: bool,
}

impl LineEnds {
    /// What stands for `byte`, if anything does.
    pub(crate) fn unify(&mut self, byte: u8) -> Option<u8> {
        match (mem::replace(&mut self.after_return, byte == b'\r'), byte) {
            (true, b'\n') => None,
            (_, b'\r') => Some(b'\n'),
            _ => Some(byte),
        }
    }
}

/// Opens an instance file or a manifest. An error goes after the file's name, and for a folder it is of
/// the kind [`ErrorKind::IsADirectory`].
pub fn open_file(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder: name the files in it"));
    }
    File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "there is no such file"),
        _ => unreadable(error),
    })
}

/// The text of an instance file. The errors are worded as those of [`open_file`].
pub fn read_file(path: &Path) -> io::Result<String> {
    let file = open_file(path)?;
    let (length, mut bytes) = (file.metadata()?.len(), Vec::new());
    if length > MAX_FILE_BYTES {
        return Err(too_long(MAX_FILE_BYTES, ": split it"));
    }
    if fallibly(|| bytes.try_reserve_exact(length as usize)).is_err() {
        let message = format!("out of memory: its text alone takes {} MB", length.div_ceil(1_000_000));
        return Err(io::Error::new(ErrorKind::OutOfMemory, message));
    }
    read_into(bytes, file, MAX_FILE_BYTES).map_err(unreadable)
}

pub(crate) fn unreadable(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("it cannot be read: {error}"))
}

fn too_long(most_bytes: u64, advice: &str) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("it is longer than {} MiB{advice}", most_bytes >> 20))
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
