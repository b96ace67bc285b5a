//! Reading a text of bounded length.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::mem;
use std::path::Path;

use queens_core::internal::fallibly;

use crate::limits::MAX_FILE_BYTES;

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
