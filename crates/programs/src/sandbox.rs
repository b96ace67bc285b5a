//! Decides what a submission may touch: its own scratch folder, and for reading the system and the toolchains.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use queens_sys::decode::read_text;
use queens_sys::process::{Enforced, Invocation, Sandbox};

use crate::languages::{Source, tool_commands};
use crate::pattern;

/// What any program may read.
const SYSTEM: &str =
    "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /opt /proc /sys /nix/store /gnu/store /snap";
const DEVICES: &str = "/dev/null /dev/zero /dev/full /dev/random /dev/urandom";
/// Where Python keeps the locks of its worker processes.
const SHARED_MEMORY: &str = "/dev/shm";
/// What lies beside a `bin` folder, and belongs to the programs in it.
const BESIDE_BIN: &str = "lib lib64 libexec include pyvenv.cfg";
/// What toolchains keep in the home folder, wherever their programs are.
const IN_HOME: &str =
    ".rustup .local/lib .tool-versions .python-version .config/mise .node_modules go/pkg/mod";
/// The variables in which the user names further parts of toolchains.
const VARIABLES: &str = "LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH NODE_PATH \
    NODE_EXTRA_CA_CERTS JAVA_HOME RUSTUP_HOME GOROOT GOMODCACHE PERL5LIB GEM_HOME GEM_PATH";
/// The longest script around a tool that is searched for the real one.
const LONGEST_WRAPPER: u64 = 16 << 10;

/// One line on what this system cannot enforce, if anything.
pub fn sandbox_gaps() -> Option<String> {
    let Enforced { files, truncation, calls } = Enforced::here();
    let gaps = [
        (!files, "read and change your files"),
        (files && !truncation, "empty your files"),
        (!calls, "use the network"),
    ];
    let gaps: Vec<&str> = gaps.into_iter().filter(|&(is_gap, _)| is_gap).map(|(_, gap)| gap).collect();
    (!gaps.is_empty()).then(|| {
        format!(
            "warning: the sandbox is not enforced on this system: each program runs from a private copy, but can {}",
            gaps.join(" and ")
        )
    })
}

/// The sandbox for `source`, which is built and run in `scratch`. `tools` are folders that its toolchain has named.
/// Nothing in the `private` folders is opened to it, unless that is part of a toolchain.
pub(crate) fn sandbox(source: &Source, scratch: &Path, tools: &[PathBuf], private: &[PathBuf]) -> Sandbox {
    static TOOLCHAINS: LazyLock<Vec<PathBuf>> = LazyLock::new(toolchains);
    let mut own: Vec<PathBuf> = private.to_vec();
    own.extend(env::home_dir().into_iter().flat_map(|home| [home.join(".local"), home]));
    own.extend(["credentials", "credentials.toml"].map(|name| cargo_home().join(name)));
    // A container's work is often in a folder of the system, such as /usr/src/app.
    own.extend(env::current_dir().ok().filter(|folder| folder.components().count() > 2));
    own.extend(scratch.parent().map(Path::to_owned));
    let own: Vec<PathBuf> = own.iter().filter_map(|path| path.canonicalize().ok()).collect();

    let mut wanted: Vec<PathBuf> = [&TOOLCHAINS, tools, &source.project.libraries].concat();
    // A path in a submission is not trusted, so only its name is looked up.
    let interpreter =
        source.interpreter().and_then(|words| Some(Path::new(words.first()?).file_name()?.to_owned()));
    if let Some(Ok(program)) = interpreter.map(which::which) {
        add_tool(&program, &mut wanted);
    }
    let mut readable: BTreeSet<PathBuf> = SYSTEM.split(' ').map(PathBuf::from).collect();
    let is_in_system = |path: &Path| SYSTEM.split(' ').any(|system| path.starts_with(system));
    let is_own = |path: &Path| own.iter().any(|own| path.starts_with(own));
    // A virtual environment may have been made in a folder of other things.
    while let Some(index) = wanted.iter().position(|path| path.join("pyvenv.cfg").exists()) {
        add_programs(&wanted.swap_remove(index).join("bin"), &mut wanted);
    }
    let wanted = wanted.iter().filter_map(|path| path.canonicalize().ok());
    readable.extend(wanted.filter(|path| !is_in_system(path) || is_own(path)));
    // These hold the user's things and other people's, such as /home and /tmp.
    readable.retain(|path| is_in_system(path) || !is_too_wide(path));

    let mut writable: Vec<OsString> = DEVICES.split(' ').map(OsString::from).collect();
    writable.push(scratch.into());
    if source.may_share_memory() && !own.iter().any(|own| own.starts_with(SHARED_MEMORY)) {
        writable.push(SHARED_MEMORY.into());
    }
    let readable = readable.iter().flat_map(|path| without(path, &own)).map(OsString::from).collect();
    Sandbox { readable, writable, sets_modes: false }
}

/// Has a program, or else a tool that builds one, run in the `sandbox` around this `scratch` folder.
pub(crate) fn put_in(invocation: &mut Invocation, sandbox: &Sandbox, scratch: &Path) {
    // A program could print a secret, and its words are passed on. With a display, it could watch the screen.
    static SECRETS: LazyLock<Vec<OsString>> = LazyLock::new(|| {
        let is_secret =
            pattern!(r"(?i)token|secret|passw|credential|apikey|(\b|_)(key|auth|pass|display)(\b|_)");
        env::vars_os()
            .map(|(name, _)| name)
            .filter(|name| is_secret.is_match(&name.to_string_lossy()))
            .collect()
    });
    let caches = ["XDG_CACHE_HOME", "GOCACHE", "CCACHE_DIR", "MPLCONFIGDIR"];
    invocation.variables.extend(caches.map(|name| (name.into(), Some(scratch.join("cache").into()))));
    invocation.variables.extend(SECRETS.iter().map(|name| (name.clone(), None)));
    invocation.folder.get_or_insert_with(|| scratch.into());
    invocation.sandbox = Some(Sandbox { sets_modes: invocation.is_a_tool, ..sandbox.clone() });
}

pub(crate) fn cargo_home() -> PathBuf {
    env::var_os("CARGO_HOME")
        .map_or_else(|| env::home_dir().unwrap_or_default().join(".cargo"), PathBuf::from)
}

/// Whether `path` is the home folder, the current one or the temporary one, or holds one of them.
fn is_too_wide(path: &Path) -> bool {
    let places =
        [env::home_dir().map(|home| home.join(".local")), env::current_dir().ok(), Some(env::temp_dir())];
    let real = |place: &PathBuf| place.ancestors().find_map(|folder| folder.canonicalize().ok());
    places.iter().flatten().filter_map(real).any(|place| place.starts_with(path))
}

/// Paths that together hold all of `tree` but the `holes` in it. Landlock can only allow.
fn without(tree: &Path, holes: &[PathBuf]) -> Vec<PathBuf> {
    if holes.iter().any(|hole| hole == tree) {
        Vec::new()
    } else if holes.iter().any(|hole| hole.starts_with(tree)) {
        let entries = fs::read_dir(tree).into_iter().flatten().flatten().map(|entry| entry.path());
        entries.filter(|path| !path.is_symlink()).flat_map(|path| without(&path, holes)).collect()
    } else {
        vec![tree.to_owned()]
    }
}

/// The folders of the programs on the `PATH`, and all that belongs to the compilers and interpreters.
fn toolchains() -> Vec<PathBuf> {
    let listed = |name: &str| Vec::from_iter(env::split_paths(&env::var_os(name).unwrap_or_default()));
    let mut paths: Vec<PathBuf> = VARIABLES.split_whitespace().flat_map(listed).collect();
    listed("PATH").iter().for_each(|folder| add_programs(folder, &mut paths));
    paths.extend(env::home_dir().iter().flat_map(|home| IN_HOME.split(' ').map(|name| home.join(name))));
    paths.extend(["registry", "git", "config.toml", "config"].map(|name| cargo_home().join(name)));
    for words in tool_commands() {
        let arguments = words.iter().skip(1).flat_map(|word| paths_in(word));
        for path in words
            .first()
            .and_then(|name| path::absolute(which::which(name).ok()?).ok())
            .into_iter()
            .chain(arguments)
        {
            add_tool(&path, &mut paths);
        }
    }
    paths.retain(|path| path.is_absolute());
    paths.sort();
    paths.dedup();
    paths
}

fn add_programs(folder: &Path, paths: &mut Vec<PathBuf>) {
    paths.push(folder.to_owned());
    if folder.ends_with("bin") {
        paths.extend(BESIDE_BIN.split(' ').map(|name| folder.with_file_name(name)));
    }
}

/// Adds a compiler or an interpreter, with the folder in which it was installed. If it is a script, the
/// programs that it names are added too.
fn add_tool(program: &Path, paths: &mut Vec<PathBuf>) {
    let script =
        fs::File::open(program).and_then(|file| read_text(file, LONGEST_WRAPPER)).unwrap_or_default();
    let named = paths_in(if script.starts_with("#!") { &script } else { "" });
    for path in named.into_iter().filter(|path| path.is_file()).chain([program.to_owned()]) {
        for path in path.canonicalize().into_iter().chain([path]) {
            paths.extend(installation(&path).map(Path::to_owned));
            if let Some(folder) = path.parent().filter(|folder| folder.ends_with("bin")) {
                add_programs(folder, paths);
            }
            paths.push(path);
        }
    }
}

/// The folder that holds `program` and the rest of its toolchain, unless it stands among other things.
fn installation(program: &Path) -> Option<&Path> {
    if let Some(packages) = program.ancestors().find(|folder| folder.ends_with("node_modules")) {
        return Some(packages);
    }
    let folder = program.parent()?;
    let prefix = folder.parent()?;
    let has_parts = ["lib", "libexec", "share", "tools"].iter().any(|part| prefix.join(part).is_dir());
    (folder.ends_with("shims") || folder.ends_with("bin") && has_parts).then_some(prefix)
}

/// The absolute paths in a shell's `text`.
fn paths_in(text: &str) -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let found = pattern!(r#"(\$HOME"?|\$\{HOME\}"?|~|)/([^\s"'`;:,()$]+)"#).captures_iter(text);
    let start = |prefix: &str| if prefix.is_empty() { Path::new("/") } else { &home };
    found.map(|found| start(&found[1]).join(&found[2])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_inside_a_readable_folder_is_cut_out_of_it() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["tools/bin", "course/class/amy", "course/lib"] {
            fs::create_dir_all(folder.path().join(name)).unwrap();
        }
        let mut left = without(folder.path(), &[folder.path().join("course/class")]);
        left.sort();
        assert_eq!(left, ["course/lib", "tools"].map(|name| folder.path().join(name)));
    }
}
