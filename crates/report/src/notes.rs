//! What a reader must know to take the figures fairly.

use std::collections::{BTreeMap, BTreeSet};

use queens_harness::bench::{Method, SavedContender};
use queens_sys::text::counted;

use crate::Sheet;
use crate::units::{listed, round_time};

const TINY_NOTE: &str =
    "A * marks a tiny search. A processor learns to predict its repeats, so it seems faster than it is.";
const PENALTY_NOTE: &str =
    "A run without an answer costs the timeout, and in PAR-2, the mean time, twice that.";
const RANK_NOTE: &str = "Ranks go by the largest n finished, then by any instances solved, then by time.";

impl Sheet<'_> {
    pub(crate) fn all_notes(&self) -> Vec<String> {
        [self.notes(true), vec![self.conditions()]].concat()
    }

    pub(crate) fn conditions(&self) -> String {
        let settings = &self.results.settings;
        let timeout = round_time(settings.timeout_seconds);
        format!("Workload: {}. Timeout: {timeout}. Machine: {}.", settings.workload, self.results.machine)
    }

    /// `shows_stars` says whether the figures beside them may have a star.
    pub(crate) fn notes(&self, shows_stars: bool) -> Vec<String> {
        let mut notes: Vec<String> = Vec::new();
        if self.leaderboard.is_some() {
            notes.push(RANK_NOTE.to_owned());
        }
        if shows_stars && self.has_tiny && self.lists_instances {
            notes.push(TINY_NOTE.to_owned());
        }
        let mut timing =
            |test: fn(&SavedContender) -> bool, forms: [&str; 2], rest: &str| {
                notes.extend(self.on_each(|variants| {
                    test(&variants[0]).then(|| forms.map(|form| format!("{form}, {rest}")))
                }));
            };
        let whole = ["is timed as a whole process", "are timed as whole processes"];
        timing(|it| it.whole_process, whole, "start-up included");
        let keeping = ["keeps its answers between calls", "keep their answers between calls"];
        timing(|it| it.remembers, keeping, "so each sample is from a fresh process");
        let own = ["times its own calls", "time their own calls"];
        timing(|it| it.outside && !it.whole_process, own, "start-up excluded");
        let advantages = self.on_each(advantages);
        if advantages.is_empty() {
            notes.push("No strategy here declares that it uses symmetry or vectors.".to_owned());
        }
        notes.extend(advantages);
        notes.extend(self.on_checks());
        if let Method::Seeds(seeds) = self.summary.method {
            notes.push(format!(
                "Each ran once on each of {} from {}. The expected time is that of all runs over those solved.",
                counted(seeds, "seed"),
                self.results.settings.seed
            ));
        }
        if !self.summary.scores.is_empty() {
            notes.push(PENALTY_NOTE.to_owned());
        }
        if !self.lists_instances {
            notes.push("`bench --format csv` gives a row for each instance.".to_owned());
        }
        notes
    }

    fn on_checks(&self) -> Option<String> {
        let problems = &self.results.problems;
        let grounds: BTreeSet<_> = problems.iter().filter_map(|problem| problem.check).collect();
        let mut checks: Vec<String> = grounds.iter().map(ToString::to_string).collect();
        if problems.iter().any(|problem| problem.searched) {
            checks.push("a reference search".to_owned());
        }
        (!checks.is_empty()).then(|| format!("Answers were checked against {}.", checks.join(" and ")))
    }

    /// A sentence for each thing that is `said` of the variants of some strategies: of one, and of several.
    fn on_each(&self, said: impl Fn(&[SavedContender]) -> Option<[String; 2]>) -> Vec<String> {
        let mut subjects: BTreeMap<[String; 2], Vec<&str>> = BTreeMap::new();
        for variants in self.results.contenders.chunk_by(|a, b| a.strategy == b.strategy) {
            let is_left_out = self.summary.exclusions.iter().any(|it| it.strategy == variants[0].strategy);
            if !is_left_out && let Some(forms) = said(variants) {
                subjects.entry(forms).or_default().push(&variants[0].strategy);
            }
        }
        let sentence = |(forms, names): ([String; 2], Vec<&str>)| {
            format!("{} {}.", listed(&names), forms[usize::from(names.len() > 1)])
        };
        subjects.into_iter().map(sentence).collect()
    }
}

fn advantages(variants: &[SavedContender]) -> Option<[String; 2]> {
    let mut paths: Vec<&str> = variants.iter().filter_map(|variant| variant.simd.as_deref()).collect();
    paths.dedup();
    let mut means: Vec<String> = Vec::new();
    if variants[0].symmetry {
        means.push("symmetry".to_owned());
    }
    if !paths.is_empty() {
        means.push(format!("vectors ({})", paths.join(", ")));
    }
    (!means.is_empty()).then(|| ["uses", "use"].map(|verb| format!("{verb} {}", means.join(" and "))))
}
