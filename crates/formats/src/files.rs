//! Reading a text of bounded length, and replacing a file so that a crash cannot tear it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::limits::MAX_FILE_BYTES;

/// All of `source`, in UTF-8 or as its byte-order mark says, with `\n` for every kind of line end.
/// More than `most_bytes` is an error of the kind [`ErrorKind::FileTooLarge`].
pub fn read_text(source: impl Read, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes)? as u64 > most_bytes {
        return Err(too_long(most_bytes, ""));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() })
}

/// The text of an instance file or a manifest. An error goes after the file's name, and for a folder
/// it is of the kind [`ErrorKind::IsADirectory`].
pub fn read_file(path: &Path) -> io::Result<String> {
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "there is no such file"),
        _ => error,
    })?;
    if metadata.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder: name the files in it"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(too_long(MAX_FILE_BYTES, ": split it"));
    }
    let text = File::open(path).and_then(|file| read_text(file, MAX_FILE_BYTES));
    text.map_err(|error| io::Error::new(error.kind(), format!("it cannot be read: {error}")))
}

fn too_long(most_bytes: u64, advice: &str) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("it is longer than {} MiB{advice}", most_bytes >> 20))
}

/// Writes a file so that a reader sees all of the old one or all of the new, even after a power cut.
/// Each call has a draft of its own, so of two writers at once the later one wins whole.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let draft = new_draft(path)?;
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    draft.persist(path)?;
    // A rename is on the disk only once its folder is.
    #[cfg(unix)]
    File::open(folder_of(path))?.sync_all()?;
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

fn new_draft(path: &Path) -> io::Result<NamedTempFile> {
    // `tempfile` would create it readable by its owner alone.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(&draft_prefix(path)).make_in(folder_of(path), create)
}

/// A hidden name, so that a shell's `*` passes over it.
fn draft_prefix(path: &Path) -> OsString {
    [".".as_ref(), path.file_name().unwrap_or_default(), ".queens-draft".as_ref()].into_iter().collect()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
