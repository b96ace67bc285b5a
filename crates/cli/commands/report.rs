//! `queens report`.

use std::path::{Component, Path, PathBuf};

use anyhow::Context as _;
use queens_harness::bench::{Results, store};
use queens_report::{Document, ReportPage};
use queens_sys::text::printable_path;

use super::documents;
use crate::cli::App;
use crate::cli::options::run::percent;
use crate::cli::status::Status;

/// Turn saved benchmark results into a page, or into charts
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Results from `queens bench --save`; later ones are compared with the first
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write one self-contained HTML page
    #[arg(long, short, value_name = "OUT.html", required_unless_present = "charts")]
    output: Option<PathBuf>,
    /// Write each chart as an SVG file in this folder, in place of earlier charts
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
    /// The least slowdown since the first file that is a regression
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent)]
    threshold: f64,
}

pub(crate) fn run(args: Args, _app: &App) -> anyhow::Result<Status> {
    let named = |(name, path): (String, &PathBuf)| Ok((name, load(path)?));
    let runs: Vec<(String, Results)> =
        labels(&args.files).into_iter().zip(&args.files).map(named).collect::<anyhow::Result<_>>()?;
    let page = ReportPage::new(&runs, args.threshold);
    if let Some(path) = &args.output {
        documents::check(path, Document::Report)?;
    }
    if let Some(folder) = &args.charts {
        anyhow::ensure!(
            page.figures().any(|figures| !figures.is_empty()),
            "there is nothing to chart, since no strategy was timed; measure again with a longer --timeout"
        );
        let mut charts: Vec<(PathBuf, String)> = Vec::new();
        for (index, figures) in page.figures().enumerate() {
            let prefix = if runs.len() > 1 { format!("{}-", index + 1) } else { String::new() };
            charts
                .extend(figures.iter().map(|it| (folder.join(format!("{prefix}{}.svg", it.name)), it.svg())));
        }
        documents::write_charts(folder, &charts)?;
    }
    if let Some(path) = &args.output {
        documents::write(path, Document::Report, |out| writeln!(out, "{page}"))?;
    }
    Ok(Status::Answered)
}

/// A page is made to be passed on, so it names each file with only as many of the typed folders as tell it from the
/// others. A file that is given twice gets its number.
fn labels(files: &[PathBuf]) -> Vec<String> {
    let plain = |file: &PathBuf| file.components().filter(|&part| part != Component::CurDir).collect();
    let whole: Vec<PathBuf> = files.iter().map(plain).collect();
    let label = |(index, path): (usize, &PathBuf)| {
        let shared =
            |other: &PathBuf| path.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
        let parts = 1 + whole.iter().filter(|&other| other != path).map(shared).max().unwrap_or(0);
        let end: PathBuf = path.iter().skip(path.iter().count().saturating_sub(parts)).collect();
        let is_repeated = whole.iter().filter(|&other| other == path).count() > 1;
        if is_repeated { format!("{} ({})", end.display(), index + 1) } else { end.display().to_string() }
    };
    whole.iter().enumerate().map(label).collect()
}

pub(crate) fn load(path: &Path) -> anyhow::Result<Results> {
    store::load(path).with_context(|| format!("cannot read {}", printable_path(path)))
}
