//! A temporary folder for compiled programs, instance files, and whatever programs take to be temporary.

use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::{fs, io};

use queens_core::Error;
/// A folder that goes when it is dropped.
pub use tempfile::TempDir as Folder;

use crate::files::unwritable;
use crate::process::shield;

/// The longest path of a temporary folder that leaves room for a socket below it. The path of a socket has about
/// 100 bytes, of which Python's `multiprocessing` takes 32.
const LONGEST_TEMPORARY: usize = 66;

/// Made on first use. It is removed when this is dropped, or else when the process ends.
#[derive(Default)]
pub struct Scratch {
    folder: OnceLock<io::Result<Root>>,
    /// A short link to it, if it needs one, and the folder that holds the link.
    shortcut: OnceLock<Option<(PathBuf, Root)>>,
}

struct Root {
    folder: Folder,
    janitor: Option<Child>,
}

impl Scratch {
    /// Its absolute path.
    pub fn path(&self) -> Result<&Path, Error> {
        let made = self.folder.get_or_init(|| Root::new_in(&tempfile::env::temp_dir()));
        made.as_ref().map(|made| made.folder.path()).map_err(unwritable)
    }

    /// Its path for a program's `TMPDIR`.
    pub fn path_for_programs(&self) -> Result<&Path, Error> {
        let path = self.path()?;
        let is_long = path.as_os_str().len() > LONGEST_TEMPORARY;
        let shortcut = self.shortcut.get_or_init(|| is_long.then(|| shortcut(path).ok()).flatten());
        Ok(shortcut.as_ref().map_or(path, |(link, _)| link))
    }

    /// A scratch folder of its own inside this one.
    pub fn part(&self) -> Result<Self, Error> {
        let folder = Root { folder: self.folder()?, janitor: None };
        Ok(Self { folder: OnceLock::from(Ok(folder)), shortcut: OnceLock::new() })
    }

    /// A new, empty folder inside it.
    pub fn folder(&self) -> Result<Folder, Error> {
        Folder::new_in(self.path()?).map_err(|error| unwritable(&error))
    }
}

/// Writes a `file` in a scratch folder, and makes the folders above it.
pub fn write(file: &Path, text: &str) -> Result<(), Error> {
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, text));
    written.map_err(|error| unwritable(&error))
}

impl Root {
    fn new_in(parent: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // It holds copies of source files, which other users of the machine may not be meant to see.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("queens-").tempdir_in(path::absolute(parent)?)?;
        Ok(Self { janitor: janitor(folder.path()), folder })
    }
}

#[cfg(unix)]
fn shortcut(target: &Path) -> io::Result<(PathBuf, Root)> {
    let holder = Root::new_in(Path::new("/tmp"))?;
    let link = holder.folder.path().join("tmp");
    std::os::unix::fs::symlink(target, &link).map(|()| (link, holder))
}

#[cfg(not(unix))]
fn shortcut(_: &Path) -> io::Result<(PathBuf, Root)> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A shell that removes `folder` once its standard input closes, as it does however we end. It tries again if a
/// program has made a folder read-only, or is still writing as it is killed.
fn janitor(folder: &Path) -> Option<Child> {
    let script = r#"read -r _; rm -rf -- "$0" || { sleep 1; chmod -R u+rwx "$0"; rm -rf -- "$0"; }"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).arg(folder);
    shield(&mut shell).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

impl Drop for Root {
    fn drop(&mut self) {
        // Waiting closes its input. Whatever it fails to remove, `Folder` tries next.
        let _ = self.janitor.as_mut().map(Child::wait);
    }
}
