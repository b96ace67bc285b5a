//! Which file a name leads to, and whether we may write there.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

/// Extensions that promise something other than JSON.
const OTHER_FORMATS: &str = "csv tsv xls xlsx ods htm html xml md tex doc docx pdf eps svg png jpg jpeg gif \
    toml yaml yml zip gz tar sh py js ts c cpp java rs go";

/// The ordinary file that `path` names behind any symbolic links. It need not exist yet.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(refusal("it is not a regular file; name a file")),
        Ok(found) if is_printed_to(&found) => Err(refusal("queens is printing to it; name another file")),
        Ok(_) => path.canonicalize(),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        Err(_) => match path.read_link() {
            Ok(target) => destination(&path.with_file_name(target)),
            Err(_) => path::absolute(path),
        },
    }
}

/// Checks that [`replace_file`](super::replace_file) can write `path`, and would destroy nothing but a file
/// that is empty or `is_ours`.
pub fn check_replaceable(path: &Path, is_ours: impl FnOnce(File) -> bool) -> io::Result<()> {
    let path = destination(path)?;
    if path.metadata().is_ok_and(|found| found.len() > 0) && !is_ours(File::open(&path)?) {
        let message = "it exists and is another kind of file; choose another name, or delete it first";
        return Err(io::Error::new(ErrorKind::AlreadyExists, message));
    }
    super::Draft::new(&path).map(drop)
}

/// Makes an empty file beside `whole`, and as private, for a part of a run that must not replace it. Beside
/// `run.json` it is `run.partial.json`, or else `run.partial-2.json`, and so on.
pub fn create_partial(whole: &Path, extension: &str) -> io::Result<PathBuf> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

        options.mode(whole.metadata()?.mode());
    }
    let mut number = 1;
    loop {
        let mut name = whole.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".partial".to_owned() } else { format!(".partial-{number}") });
        name.push(format!(".{extension}"));
        let path = whole.with_file_name(name);
        match options.open(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| path),
        }
    }
}

/// Refuses a name for JSON that says it is something else.
pub fn check_json_name(path: &Path) -> io::Result<()> {
    let extension = path.extension().unwrap_or_default();
    match OTHER_FORMATS.split(' ').find(|other| extension.eq_ignore_ascii_case(other)) {
        Some(other) => Err(refusal(&format!("it would hold JSON, so end its name with .json, not .{other}"))),
        None => Ok(()),
    }
}

/// Whether both paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| path.metadata().map(|found| inode(&found));
    #[cfg(not(unix))]
    let identity = Path::canonicalize;
    matches!((identity(one), identity(other)), (Ok(one), Ok(other)) if one == other)
}

/// Whether standard output or error goes to this file, as `/dev/stdout` does after a shell's `>`.
#[cfg(unix)]
pub fn is_printed_to(file: &Metadata) -> bool {
    use std::os::fd::AsFd;

    [io::stdout().as_fd(), io::stderr().as_fd()].iter().any(|stream| {
        let found = stream.try_clone_to_owned().and_then(|stream| File::from(stream).metadata());
        found.is_ok_and(|found| inode(&found) == inode(file))
    })
}

/// Windows lets nobody replace a file that is being printed to.
#[cfg(not(unix))]
pub fn is_printed_to(_: &Metadata) -> bool {
    false
}

#[cfg(unix)]
fn inode(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;

    (file.dev(), file.ino())
}

fn refusal(why: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, why)
}
