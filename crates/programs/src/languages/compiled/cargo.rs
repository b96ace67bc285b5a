//! A Rust file that is the root of a crate in a Cargo package. Cargo builds it with the package's library and
//! dependencies, and fetches nothing.

use std::fs;
use std::path::{Path, PathBuf};

use queens_core::{Error, Failure};
use queens_sys::files::unwritable;
use queens_sys::text::printable_path;

use crate::languages::site::missing;
use crate::languages::{BuildSite, Source, copy_into, pattern, tool};
use crate::sandbox::cargo_home;

/// The name of the program that is added to the package. Cargo would find a `.rs` file by itself too.
const PROGRAM: &str = "queens-program";

/// The folder of the package in which the file at `path` is the root of a crate.
fn package_of(path: &Path) -> Option<&Path> {
    let package = path.ancestors().skip(1).find(|folder| folder.join("Cargo.toml").is_file())?;
    let within = path.strip_prefix(package).ok()?.to_string_lossy().replace('\\', "/");
    let root = pattern!(r"\A((src/)?(main|lib)|(src/bin|examples)/[^/]+(/main)?)\.rs\z");
    root.is_match(&within).then_some(package)
}

/// All that is needed to build such a file: its package, or the workspace of that.
pub(crate) fn cargo_package(path: &Path) -> Option<&Path> {
    let package = package_of(path)?;
    let manifest = |folder: &Path| fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    let leans_on_others = pattern!(r#"workspace\s*=|path\s*=\s*"\.\."#).is_match(&manifest(package));
    let workspace =
        package.ancestors().find(|folder| leans_on_others && manifest(folder).contains("[workspace"));
    workspace.or(Some(package))
}

pub(super) fn is_in_a_package(source: &Source) -> bool {
    package_of(&source.file).is_some_and(|package| package.starts_with(&source.project.root))
}

/// Builds `unit` in place of `source`. Gives the program, or else what Cargo said.
pub(super) fn build(source: &Source, unit: &str, site: &BuildSite) -> Result<Result<PathBuf, String>, Error> {
    let root = &source.project.root;
    let holder = site.folder.join("package");
    let tree = holder.join(root.file_name().unwrap_or_default());
    let file = tree.join(source.within(source));
    let manifest =
        package_of(&source.file).unwrap_or(root).strip_prefix(root).unwrap_or(root).join("Cargo.toml");
    let manifest = tree.join(manifest);
    let copy = file.with_file_name(PROGRAM);
    // The builds of one submission share what its dependencies compile to.
    let work = site.folder.with_file_name("cargo");
    let prepare = || {
        copy_into(root, &holder)?;
        fs::write(&copy, unit)?;
        let path = toml::Value::from(copy.to_string_lossy().into_owned());
        let added = format!("\n[[bin]]\nname = \"{PROGRAM}\"\npath = {path}\n");
        fs::write(&manifest, fs::read_to_string(&manifest)? + &added)?;
        lend_registry(&work.join("home"))
    };
    prepare().map_err(|error| unwritable(&error))?;

    let mut cargo = tool::CARGO.find(site)?.command();
    cargo
        .args(["build", "--release", "--offline", "--quiet", "--bin", PROGRAM, "--manifest-path"])
        .arg(&manifest);
    cargo.env("CARGO_HOME", work.join("home")).env("CARGO_TARGET_DIR", work.join("target"));
    cargo.env("RUSTFLAGS", "--cap-lints=allow").env("CARGO_TERM_COLOR", "never");
    // A stable compiler has most features of the nightly one, and this unlocks them.
    let wants_nightly = source.has(pattern!(r"#!\[feature\("));
    cargo.envs(wants_nightly.then_some(("RUSTC_BOOTSTRAP", "1")));
    let (said, succeeded) = (site.run)(&cargo)?;
    if succeeded {
        let program = site.executable("program");
        let built = work.join("target/release").join(PROGRAM).with_extension(std::env::consts::EXE_EXTENSION);
        return fs::rename(built, &program).map(|()| Ok(program)).map_err(|error| unwritable(&error));
    } else if let Some(found) =
        pattern!(r"(?s)/registry/src/.*could not compile (`[\w-]+`) \(lib\)").captures(&said)
        && !said.contains("--> src")
    {
        let path = printable_path(&source.path);
        let details = format!("{path} needs the crate {}, which this Rust cannot compile", &found[1]);
        return Err(Error::Failed(Failure::MissingToolchain, details));
    } else if let Some(library) = pattern!(r"(?:cannot find|unable to find library) -l(\w+)").captures(&said)
    {
        return Err(missing(source, &format!("the library {}", &library[1])));
    } else if wants_nightly {
        return Err(missing(source, "a nightly compiler"));
    } else if said.contains("offline") {
        let name = pattern!(r"(?:named|for|download|requirement) `([\w-]+)").captures(&said);
        let what = name.map_or("a crate".to_owned(), |name| format!("the crate `{}`", &name[1]));
        let details = format!(
            "{} needs {what}, which is not here; run `cargo fetch` in its package first",
            printable_path(&source.path)
        );
        return Err(Error::Failed(Failure::MissingToolchain, details));
    }
    let name = source.file.file_name().unwrap_or_default().to_string_lossy();
    Ok(Err(said
        .replace(&format!("/{PROGRAM}"), &format!("/{name}"))
        .replace(&*tree.join("").to_string_lossy(), "")))
}

/// Makes a `home` for Cargo that it may write in, with the crates that the user has downloaded.
fn lend_registry(home: &Path) -> std::io::Result<()> {
    fs::create_dir_all(home.join("registry"))?;
    for part in ["registry/index", "registry/cache", "git", "config.toml", "config"] {
        let (theirs, link) = (cargo_home().join(part), home.join(part));
        if theirs.exists() && !link.exists() {
            #[cfg(unix)]
            std::os::unix::fs::symlink(theirs, link)?;
            #[cfg(not(unix))]
            copy_into(&theirs, link.parent().unwrap_or(home))?;
        }
    }
    Ok(())
}
