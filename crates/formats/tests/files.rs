//! Bounded reading and atomic writing.

use std::fs;
use std::io::{self, ErrorKind};

use queens_formats::{check_replaceable, read_file, read_text, replace_file};

#[test]
fn a_text_may_reach_its_limit_but_not_pass_it() {
    assert_eq!(read_text(&b"a\r\nb"[..], 4).unwrap(), "a\nb");
    assert_eq!(read_text(io::repeat(b'a'), 4).unwrap_err().kind(), ErrorKind::FileTooLarge);
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    assert_eq!(read_file(&path).unwrap_err().to_string(), "there is no such file");
    assert_eq!(read_file(folder.path()).unwrap_err().kind(), ErrorKind::IsADirectory);
    fs::File::create(&path).unwrap().set_len(257 << 20).unwrap();
    assert_eq!(read_file(&path).unwrap_err().to_string(), "it is longer than 256 MiB: split it");
}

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
    assert_eq!(read_file(&path).unwrap(), "first writer");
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
