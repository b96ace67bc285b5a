//! Instances that differ in one parameter, and how their answers and their cost go with it.

use std::collections::{BTreeMap, BTreeSet};

use queens_formats::Parameters;

use crate::bench::statistics::share_interval;
use crate::bench::{CellSummary, Status};

/// Parameters that only tell like instances apart.
const COUNTERS: [&str; 10] =
    ["seed", "id", "index", "instance", "number", "rep", "replicate", "run", "sample", "trial"];

/// The name under which the size joins the parameters.
const SIZE: &str = "n";

/// The rows of one problem.
type Rows<'r, 'a> = &'r [CellSummary<'a>];

#[derive(Clone, Debug)]
pub struct Sweep {
    /// The name of what varies.
    pub parameter: String,
    /// What its instances have in common, their size among it.
    pub shared: Parameters,
    /// In rising order of the parameter.
    pub levels: Vec<Level>,
}

/// The instances with one value of the parameter.
#[derive(Clone, Debug)]
pub struct Level {
    pub value: f64,
    pub instances: usize,
    /// Those with a solution.
    pub solvable: usize,
    /// Those that no contender answered.
    pub undecided: usize,
    pub efforts: Vec<Effort>,
}

/// One contender on one level. A run without an answer counts as endless, so there are medians only if
/// most runs answered.
#[derive(Clone, Debug)]
pub struct Effort {
    pub contender: usize,
    pub runs: usize,
    pub answered: usize,
    pub median_work: Option<f64>,
    pub median_seconds: Option<f64>,
}

impl Sweep {
    /// Instances with the same names of parameters belong together. One parameter is their axis, and each
    /// setting of the others is a sweep.
    pub(super) fn all<'a: 'r, 'r>(problems: impl Iterator<Item = Rows<'r, 'a>>) -> Vec<Self> {
        let mut by_names: BTreeMap<Vec<String>, Vec<(Parameters, Rows)>> = BTreeMap::new();
        for rows in problems.filter(|rows| !rows[0].board.parameters.is_empty()) {
            let mut parameters = rows[0].board.parameters.clone();
            parameters.retain(|name, _| !COUNTERS.contains(&&*name.to_lowercase()));
            parameters.insert(SIZE.to_owned(), u64::from(rows[0].board.size).into());
            by_names.entry(parameters.keys().cloned().collect()).or_default().push((parameters, rows));
        }
        by_names.into_iter().flat_map(|(names, instances)| Self::among(&names, instances)).collect()
    }

    fn among(names: &[String], instances: Vec<(Parameters, Rows)>) -> Vec<Self> {
        let (axis, ignored) = choose_axis(names, &instances);
        let mut sweeps: Vec<(Parameters, Vec<(f64, Rows)>)> = Vec::new();
        let mut places: BTreeMap<Vec<String>, usize> = BTreeMap::new();
        for (mut shared, rows) in instances {
            let value = shared[axis].number().expect("the axis is a number");
            shared.retain(|name, _| !ignored.contains(&name));
            let place =
                *places.entry(shared.values().map(ToString::to_string).collect()).or_insert(sweeps.len());
            if place == sweeps.len() {
                sweeps.push((shared, Vec::new()));
            }
            sweeps[place].1.push((value, rows));
        }
        let sweep = |(shared, mut instances): (Parameters, Vec<(f64, Rows)>)| {
            instances.sort_by(|a, b| a.0.total_cmp(&b.0));
            let levels = instances.chunk_by(|a, b| a.0 == b.0).map(Level::of).collect();
            Self { parameter: axis.clone(), shared, levels }
        };
        sweeps.into_iter().map(sweep).collect()
    }

    /// The first two levels between which the solvable share passes one half, whatever the undecided instances are.
    pub fn crossing(&self) -> Option<[&Level; 2]> {
        let is_high = |level: &Level| level.share() >= 0.5;
        let is_low = |level: &Level| 2 * (level.solvable + level.undecided) < level.instances;
        let sure = Vec::from_iter(self.levels.iter().filter(|level| is_high(level) || is_low(level)));
        sure.windows(2).find(|pair| is_high(pair[0]) != is_high(pair[1])).map(|pair| [pair[0], pair[1]])
    }

    /// Where `level` lies, such as `keep = 4`.
    pub fn place(&self, level: &Level) -> String {
        format!("{} = {}", self.parameter, level.value)
    }

    /// What its instances share, such as `diagonals (n = 21, keep = 4)`.
    pub fn title(&self) -> String {
        let family = self.shared.get("family").map_or_else(|| "instances".to_owned(), ToString::to_string);
        let mut others: Vec<_> = self.shared.iter().filter(|(name, _)| *name != "family").collect();
        others.sort_by_key(|(name, _)| *name != SIZE);
        let others: Vec<String> = others.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        if others.is_empty() { family } else { format!("{family} ({})", others.join(", ")) }
    }
}

/// The numeric parameter that varies most, and the parameters that do not tell one sweep from another.
fn choose_axis<'a>(
    names: &'a [String],
    instances: &[(Parameters, Rows)],
) -> (&'a String, BTreeSet<&'a String>) {
    let distinct = |names: &[&String]| {
        let setting = |all: &Parameters| Vec::from_iter(names.iter().map(|&name| all[name].to_string()));
        BTreeSet::from_iter(instances.iter().map(|(all, _)| setting(all))).len()
    };
    let values: BTreeMap<&String, usize> = names.iter().map(|name| (name, distinct(&[name]))).collect();
    let is_number = |name: &&String| instances.iter().all(|(all, _)| all[*name].number().is_some());
    // A value of its own for each instance is more likely a serial number than a setting.
    let is_serial = |name: &String| instances.len() > 1 && values[name] == instances.len();
    // The axis is the numeric parameter with the most values. Of equals, it is the first in the alphabet.
    let rank = |name: &&String| (values[name] > 1, !is_serial(name), values[name], *name != SIZE);
    let axis = names.iter().rev().filter(is_number).max_by_key(rank).expect("n is a number");
    let levels = values[axis];
    // A parameter that changes exactly when the axis does makes no separate sweep.
    let follows_axis =
        |name: &String| levels > 1 && values[name] == levels && distinct(&[name, axis]) == levels;
    (axis, names.iter().filter(|&name| name == axis || follows_axis(name) || is_serial(name)).collect())
}

impl Level {
    fn of(instances: &[(f64, Rows)]) -> Self {
        let is_solvable = |rows: Rows| {
            let answered = rows.iter().find(|row| row.status() == Status::Ok)?;
            Some(!answered.cell.found_nothing())
        };
        let number =
            |answer: Option<bool>| instances.iter().filter(|(_, rows)| is_solvable(rows) == answer).count();
        let mut by_contender: BTreeMap<usize, Vec<&CellSummary>> = BTreeMap::new();
        for row in instances.iter().flat_map(|(_, rows)| *rows).filter(|row| !row.is_left_out) {
            by_contender.entry(row.cell.contender).or_default().push(row);
        }
        Self {
            value: instances[0].0,
            instances: instances.len(),
            solvable: number(Some(true)),
            undecided: number(None),
            efforts: by_contender.into_iter().map(|(contender, rows)| Effort::of(contender, &rows)).collect(),
        }
    }

    pub fn effort(&self, contender: usize) -> Option<&Effort> {
        self.efforts.iter().find(|effort| effort.contender == contender)
    }

    /// The share that is known to have a solution.
    pub fn share(&self) -> f64 {
        self.solvable as f64 / self.instances as f64
    }

    /// A 95% interval of the solvable share, wide enough for the undecided instances to go either way.
    pub fn interval(&self) -> (f64, f64) {
        let interval = |solvable: usize| share_interval(solvable, self.instances);
        (interval(self.solvable).0, interval(self.solvable + self.undecided).1)
    }
}

impl Effort {
    fn of(contender: usize, rows: &[&CellSummary]) -> Self {
        let (answered, failed): (Vec<_>, Vec<_>) =
            rows.iter().flat_map(|row| row.runs()).partition(|run| run.status == Status::Ok);
        let runs = answered.len() + failed.len();
        let median = |mut values: Vec<f64>| {
            values.sort_by(f64::total_cmp);
            Some((values.get((runs - 1) / 2)? + values.get(runs / 2)?) / 2.0)
        };
        let works: Option<Vec<f64>> = answered.iter().map(|run| Some(run.work? as f64)).collect();
        Self {
            contender,
            runs,
            answered: answered.len(),
            median_work: works.and_then(median),
            median_seconds: median(answered.iter().map(|run| run.seconds).collect()),
        }
    }
}
