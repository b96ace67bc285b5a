//! A temporary folder for compiled programs and instance files.

use std::io;
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use queens_core::Error;
use tempfile::TempDir;

use crate::files::unwritable;
use crate::process::shield;

/// Made on first use. It is removed when this is dropped, or else when the process ends.
#[derive(Default)]
pub struct Scratch(OnceLock<io::Result<Folder>>);

struct Folder {
    folder: TempDir,
    janitor: Option<Child>,
}

impl Scratch {
    /// Its absolute path.
    pub fn path(&self) -> Result<&Path, Error> {
        let made = self.0.get_or_init(|| {
            let mut builder = tempfile::Builder::new();
            // It holds copies of source files, which other users of the machine may not be meant to see.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let folder = builder.prefix("queens-").tempdir_in(path::absolute(tempfile::env::temp_dir())?)?;
            Ok(Folder { janitor: janitor(folder.path()), folder })
        });
        made.as_ref().map(|made| made.folder.path()).map_err(unwritable)
    }

    /// A new, empty folder inside it.
    pub fn folder(&self) -> Result<TempDir, Error> {
        TempDir::new_in(self.path()?).map_err(|error| unwritable(&error))
    }
}

/// A shell that removes `folder` once its standard input closes, as it does however we end.
fn janitor(folder: &Path) -> Option<Child> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#"read -r _; rm -rf -- "$0""#]).arg(folder);
    shield(&mut shell).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Waiting closes its input. Whatever it fails to remove, `TempDir` tries next.
        let _ = self.janitor.as_mut().map(Child::wait);
    }
}
