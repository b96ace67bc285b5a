//! How a contender is drawn, which stays the same on every chart of a page.

use std::collections::{BTreeSet, HashMap};

use queens_harness::bench::{Results, SavedContender};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    /// Picks the colour and the marker. It goes with the strategy and its vector path.
    pub(crate) hue: usize,
    /// Picks the dashes. It goes with the threads, and the fewest have none.
    pub(crate) dashes: usize,
    /// Whether it is of the baseline in a chart of two runs.
    pub(crate) is_faint: bool,
    /// Whether it is no measurement, but a line to hold them against. That is grey, and has no markers.
    pub(crate) is_guide: bool,
}

impl Style {
    pub(crate) const GUIDE: Self = Self { hue: 0, dashes: 1, is_faint: false, is_guide: true };

    /// The style of each contender of `results`, which is one of the `runs` of a page.
    pub(crate) fn of(results: &Results, runs: &[&Results]) -> Vec<Self> {
        let mut hues: HashMap<_, usize> = HashMap::new();
        let mut threads: BTreeSet<usize> = BTreeSet::new();
        for run in runs {
            for contender in &run.contenders {
                let next = hues.len();
                hues.entry(key(run, contender)).or_insert(next);
                threads.insert(contender.threads);
            }
        }
        let style = |contender: &SavedContender| Self {
            hue: hues[&key(results, contender)],
            dashes: threads.range(..contender.threads).count(),
            ..Self::default()
        };
        results.contenders.iter().map(style).collect()
    }
}

fn key<'a>(run: &'a Results, contender: &'a SavedContender) -> (&'a str, Option<&'a str>) {
    let (strategy, _, simd) = run.identity(contender);
    (strategy, simd)
}
