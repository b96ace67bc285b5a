//! Opening the files that users name.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use queens_core::internal::fallibly;
use queens_sys::decode::decoded;

use crate::limits::MAX_FILE_BYTES;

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
    let length = file.metadata()?.len();
    let mut text = String::new();
    if length <= MAX_FILE_BYTES {
        if fallibly(|| text.try_reserve_exact(length as usize)).is_err() {
            let message = format!("out of memory: its text alone takes {} MB", length.div_ceil(1_000_000));
            return Err(io::Error::new(ErrorKind::OutOfMemory, message));
        }
        // A pipe has no length.
        decoded(file).take(MAX_FILE_BYTES + 1).read_to_string(&mut text).map_err(unreadable)?;
    }
    if length.max(text.len() as u64) > MAX_FILE_BYTES {
        let message = format!("it is longer than {} MiB: split it", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(text)
}

pub(crate) fn unreadable(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("it cannot be read: {error}"))
}
