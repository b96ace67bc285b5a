//! Bounded reading.

use std::fs;
use std::io::ErrorKind;

use queens_formats::read_file;

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    assert_eq!(read_file(&path).unwrap_err().to_string(), "there is no such file");
    assert_eq!(read_file(folder.path()).unwrap_err().kind(), ErrorKind::IsADirectory);
    fs::File::create(&path).unwrap().set_len(257 << 20).unwrap();
    assert_eq!(read_file(&path).unwrap_err().to_string(), "it is longer than 256 MiB: split it");
}
