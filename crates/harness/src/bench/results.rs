//! What an experiment found, as it is saved. Later releases must read these fields as they are.

use queens_formats::Parameters;
use queens_oracle::{Fault, Verdict};
use serde::{Deserialize, Serialize};

use crate::bench::{Build, Cause, Chances, Machine, Profile, Workload};

/// More instances than this are a [survey](Results::is_survey).
const MOST_TIMED_CLOSELY: usize = 200;

/// The raw outcome of an experiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// Always [`store::FORMAT`](crate::bench::store::FORMAT).
    pub format: String,
    pub version: u64,
    /// When the run began, in RFC 3339.
    pub created: String,
    /// False if the run was interrupted.
    pub complete: bool,
    pub machine: Machine,
    pub build: Build,
    pub settings: BenchSettings,
    pub contenders: Vec<SavedContender>,
    pub problems: Vec<SavedProblem>,
    /// One for each contender on each problem that the run reached.
    pub cells: Vec<Cell>,
    /// Readings of [`Clock::pace`](crate::bench::Clock::pace), taken all through the run.
    pub pace: Vec<f64>,
    /// The warnings and notes of the run that follow from nothing else here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
}

/// How an experiment measures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BenchSettings {
    pub workload: Workload,
    /// The limit on one run.
    pub timeout_seconds: f64,
    /// The time for the samples after each cell's first.
    pub budget_seconds: f64,
    /// The samples of every cell, if the budget does not decide.
    pub rounds: Option<usize>,
    pub seed: u64,
    /// How many seeds each cell is run on, counting up from `seed`, in place of samples.
    pub seeds: Option<usize>,
    /// Whether the outside programs are the submissions of a class, to be shown as a leaderboard.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_class: bool,
}

/// What is saved of a [`Contender`](super::Contender): a strategy with one thread count and vector path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedContender {
    pub strategy: String,
    /// Its idea, or for an outside program, how it is built and run.
    pub description: String,
    /// The threads that it was allowed.
    pub threads: usize,
    /// Its vector path, if it uses vectors.
    pub simd: Option<String>,
    /// Whether it searches only a part of a symmetric board.
    pub symmetry: bool,
    /// Whether it is a program that the user plugged in.
    pub outside: bool,
    /// Whether its times include starting a process.
    pub whole_process: bool,
    /// Whether it may miss a solution.
    #[serde(default)]
    pub incomplete: bool,
    /// The unit of [`Cell::work`].
    pub work_unit: Option<String>,
    /// The language that it runs as, if there is a textbook solution in that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// If it is such a solution, the built-in strategy that does the same search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub textbook_of: Option<String>,
    /// Whether it keeps answers from one call to the next, and so had a fresh process for each sample.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub remembers: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
    /// Whether it could not even be made ready to run. Its fault then has nothing to do with any problem.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cannot_run: bool,
    /// What was found in it before anything was timed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejection: Option<Rejection>,
    /// What looks like a fault in it, though its answers are right.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
}

/// Why a program did not pass the quick verification that comes before its timing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub cause: Cause,
    /// The problem that shows it, in words.
    pub problem: String,
    pub detail: String,
}

/// A problem, without its constraints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedProblem {
    /// The size, or the file that it came from.
    pub name: String,
    pub size: u32,
    /// Whether it was given as a size. If a file lacks this, it is filled in on reading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given_as_size: Option<bool>,
    /// A fingerprint of the constraints, if it has any.
    pub constraints: Option<String>,
    /// The manifest that lists it.
    pub set: Option<String>,
    /// What its answers were checked against, if anything.
    pub check: Option<Grounds>,
    /// Whether they were also held against the oracle's own search.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub searched: bool,
    #[serde(default, skip_serializing_if = "Parameters::is_empty")]
    pub parameters: Parameters,
}

impl SavedProblem {
    /// Whether it was given as a size, and so is one of a series that grows with n.
    pub fn is_size(&self) -> bool {
        self.given_as_size == Some(true)
    }

    /// Whether anything confirms its answers.
    pub fn is_checked(&self) -> bool {
        self.check.is_some() || self.searched
    }

    /// `n = 8`, or the name of an instance.
    pub fn title(&self) -> String {
        if !self.is_size() {
            self.name.clone()
        } else if self.constraints.is_some() {
            format!("n = {} with constraints", self.size)
        } else {
            format!("n = {}", self.size)
        }
    }
}

/// Why the answer to a problem is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Grounds {
    #[strum(to_string = "the published values")]
    Published,
    #[strum(to_string = "a published count that had been computed only once")]
    PublishedOnce,
    #[strum(to_string = "the manifest")]
    Manifest,
    /// A valid board proves that there is a solution.
    #[strum(to_string = "the rules of the game")]
    Witness,
    /// Several strategies gave it.
    #[strum(to_string = "the other strategies")]
    Agreement,
}

/// One contender on one problem.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// An index into [`Results::contenders`].
    pub contender: usize,
    /// An index into [`Results::problems`].
    pub problem: usize,
    /// How it ended. Its samples count only if this is [`Status::Ok`].
    pub status: Status,
    /// Why, if it did not end well.
    pub detail: Option<String>,
    /// The number of solutions; 0 or 1 for the workloads that stop at one.
    #[serde(default, with = "decimal")]
    pub count: Option<u128>,
    /// In the order in which they were taken.
    pub samples: Vec<Sample>,
    /// Of the whole process, in its first run.
    pub peak_memory_bytes: Option<u64>,
    /// The part of that which the process held whatever the solver did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_memory_bytes: Option<u64>,
    /// What an outside program takes before it works.
    pub startup_seconds: Option<f64>,
    /// From an untimed run, or as an outside program reports it.
    pub queens_placed: Option<u64>,
    /// From the same run, in the contender's own unit.
    pub work: Option<u64>,
    /// One for each of the [seeds](BenchSettings::seeds). Those that answered are its samples too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attempts: Vec<Attempt>,
}

/// A count is saved as a string, since it may pass 2^53.
mod decimal {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub(super) fn serialize<S: Serializer>(count: &Option<u128>, to: S) -> Result<S::Ok, S::Error> {
        count.map(|count| count.to_string()).serialize(to)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<u128>, D::Error> {
        Option::<String>::deserialize(from)?.map(|text| text.parse().map_err(de::Error::custom)).transpose()
    }
}

/// One run, which need not end with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub status: Status,
    /// The limit, if it timed out.
    pub seconds: f64,
    pub work: Option<u64>,
}

impl Cell {
    /// The seconds per run of each sample that counts.
    pub fn times(&self) -> Vec<f64> {
        self.samples.iter().filter(|_| self.status == Status::Ok).map(|sample| sample.seconds).collect()
    }

    /// Its [`detail`](Self::detail), or nothing.
    pub fn reason(&self) -> &str {
        self.detail.as_deref().unwrap_or("")
    }

    /// Whether it says that there is no solution.
    pub fn found_nothing(&self) -> bool {
        self.count == Some(0)
    }

    /// The most bytes that the solver added to its process.
    pub fn added_memory(&self) -> Option<u64> {
        Some(self.peak_memory_bytes?.saturating_sub(self.idle_memory_bytes?))
    }

    /// What its runs on many seeds come to, unless one of them showed a fault.
    pub fn chances(&self) -> Option<Chances> {
        Chances::of(&self.attempts).filter(|_| !self.status.is_fault())
    }
}

/// One reading of the clock, around one or more runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// The mean time of a run.
    pub seconds: f64,
    pub runs: u32,
}

/// How a cell ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    /// It was measured, and no check of its answers failed.
    #[default]
    Ok,
    /// A run passed the time limit.
    Timeout,
    /// A run needed more memory than it could have.
    OutOfMemory,
    /// An incomplete search found nothing.
    GaveUp,
    /// It was left out, because of what happened on another problem, or failed past its judge's sizes.
    Skipped,
    /// The strategy does not do this.
    Unsupported,
    /// Its answer is wrong, or disputed.
    Wrong,
    /// It crashed, did not compile, or wrote something that is no answer.
    Failed,
    /// It could not be started.
    Unavailable,
}

impl Status {
    /// Whether the solver or its installation is at fault. Running out of time is no fault.
    pub fn is_fault(self) -> bool {
        Cause::of(self).is_some()
    }

    /// Whether it ended without an answer, for a reason that more time would not mend.
    pub fn is_defeat(self) -> bool {
        matches!(self, Self::OutOfMemory | Self::GaveUp)
    }

    pub(crate) fn of(fault: &Fault) -> Self {
        match fault.verdict() {
            // Our own files have failed, which says nothing of the answer.
            _ if matches!(fault, Fault::BadInput(_)) => Self::Failed,
            Verdict::Unsupported => Self::Unsupported,
            Verdict::Timeout => Self::Timeout,
            Verdict::GaveUp => Self::GaveUp,
            Verdict::OutOfMemory => Self::OutOfMemory,
            Verdict::WrongAnswer => Self::Wrong,
            Verdict::MissingToolchain | Verdict::SetupFailed => Self::Unavailable,
            _ => Self::Failed,
        }
    }
}

/// How the cells of some results were measured, which decides what can be said of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Many samples of each, in fresh processes.
    Samples,
    /// A few single runs of each, since the number of instances does what the samples of one would do.
    Survey,
    /// One run of each on each of this many seeds.
    Seeds(usize),
}

impl Results {
    pub fn method(&self) -> Method {
        match self.settings.seeds {
            Some(seeds) => Method::Seeds(seeds),
            None if self.is_survey() => Method::Survey,
            None => Method::Samples,
        }
    }

    /// Whether it is about a population of instances, on one seed or on many.
    pub fn is_survey(&self) -> bool {
        is_survey(self.problems.iter().map(|it| (it.is_size(), &it.parameters)))
    }

    /// What identifies a contender from run to run. Its vector path counts only where the run has several,
    /// so that a run on one path can be held against a run on another.
    pub fn identity<'a>(&self, it: &'a SavedContender) -> (&'a str, usize, Option<&'a str>) {
        let has_twin =
            self.contenders.iter().any(|other| other.strategy == it.strategy && other.simd != it.simd);
        (&it.strategy, it.threads, it.simd.as_deref().filter(|_| has_twin))
    }

    /// A contender's name, with its vector path if that tells it from another.
    pub fn label_without_threads(&self, contender: usize) -> String {
        match self.identity(&self.contenders[contender]) {
            (strategy, _, Some(path)) => format!("{strategy} ({path})"),
            (strategy, _, None) => strategy.to_owned(),
        }
    }

    /// The same with its threads too.
    pub fn label(&self, contender: usize) -> String {
        let this = &self.contenders[contender];
        let twins = || self.contenders.iter().filter(|other| other.strategy == this.strategy);
        let (.., path) = self.identity(this);
        let mut parts: Vec<String> = Vec::from_iter(path.map(str::to_owned));
        if this.threads > 1 {
            parts.push(format!("{} threads", this.threads));
        } else if twins().any(|other| other.threads > 1) {
            parts.push("1 thread".to_owned());
        }
        if parts.is_empty() {
            this.strategy.clone()
        } else {
            format!("{} ({})", this.strategy, parts.join(", "))
        }
    }
}

/// Whether problems make a survey, going by whether each is a size, and by its parameters.
pub fn is_survey<'a>(problems: impl Iterator<Item = (bool, &'a Parameters)>) -> bool {
    let mut instances = problems.filter(|(is_size, _)| !is_size).enumerate();
    instances.any(|(index, (_, parameters))| index >= MOST_TIMED_CLOSELY || !parameters.is_empty())
}
