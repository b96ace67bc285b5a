//! Writing pages and charts. Each replaces only a file of its own kind.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use queens_report::{Document, is_chart_name};
use queens_sys::files::{check_replaceable, create_partial, replace_file};
use queens_sys::text::printable_path;

use crate::cli::status::remark;

/// Checks that a `document` may be written at `path`.
pub(super) fn check(path: &Path, document: Document) -> anyhow::Result<()> {
    check_replaceable(path, |file| document.is_in(file)).with_context(|| cannot_write(path))?;
    let is_html =
        path.extension().is_none_or(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
    let advice = if document == Document::Report { "; for SVG files use --charts DIR" } else { "" };
    ensure!(
        is_html || document == Document::Chart,
        "{}: -o writes an HTML page, so end its name with .html{advice}",
        cannot_write(path)
    );
    Ok(())
}

pub(super) fn write(
    path: &Path,
    document: Document,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    check(path, document)?;
    replace_file(path, content).with_context(|| cannot_write(path))
}

/// Where a page of a run that failed goes: beside any page at `path`, which may show a whole one.
pub(super) fn path_for_a_part(path: &Path) -> anyhow::Result<PathBuf> {
    if !path.metadata().is_ok_and(|old| old.len() > 0) {
        return Ok(path.to_owned());
    }
    remark(&format!("{} is kept, since this trace did not end", printable_path(path)));
    create_partial(path, "html").with_context(|| cannot_write(path))
}

/// Makes these `charts`, each a path and a text, the only ones of ours in `folder`. If one is refused, none is written.
pub(super) fn write_charts(folder: &Path, charts: &[(PathBuf, String)]) -> anyhow::Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", printable_path(folder)))?;
    charts.iter().try_for_each(|(path, _)| check(path, Document::Chart))?;
    for (path, svg) in charts {
        write(path, Document::Chart, |out| writeln!(out, "{svg}"))?;
    }
    for entry in fs::read_dir(folder).with_context(|| cannot_write(folder))? {
        let entry = entry?;
        let path = entry.path();
        // A chart that the user has renamed is theirs.
        let is_stale = entry.file_name().to_str().is_some_and(is_chart_name)
            && charts.iter().all(|(new, _)| *new != path)
            && path.is_file()
            && fs::File::open(&path).is_ok_and(|file| Document::Chart.is_in(file));
        if !is_stale {
            continue;
        }
        let name = printable_path(&path);
        if path.is_symlink() || entry.metadata()?.permissions().readonly() {
            remark(&format!(
                "warning: {name} is an earlier chart; it stays, since it is a link or read-only"
            ));
        } else {
            fs::remove_file(&path).with_context(|| format!("cannot remove the earlier chart {name}"))?;
        }
    }
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", printable_path(path))
}
