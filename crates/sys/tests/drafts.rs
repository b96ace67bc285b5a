//! A process of its own, since it abandons the drafts of every thread.

use std::fs;

use queens_sys::files::{abandon_drafts, replace_file};

#[test]
fn an_abandoned_draft_leaves_only_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, files) = (folder.path().join("saved"), || fs::read_dir(&folder).unwrap().count());
    fs::write(&path, "old").unwrap();
    let replaced = replace_file(&path, |_| {
        assert_eq!(files(), 2);
        abandon_drafts();
        assert_eq!(files(), 1);
        Ok(())
    });
    assert!(replaced.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}
