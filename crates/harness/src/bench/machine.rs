//! Where, and with what, a benchmark was measured.

use std::env::consts;
use std::num::NonZeroUsize;
use std::{fmt, fs, thread};

use queens_sys::text::counted;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's model, or just its architecture where the system does not say.
    pub cpu: String,
    /// The hardware threads that the process may use.
    pub cores: usize,
    pub os: String,
}

impl Machine {
    pub(crate) fn this() -> Self {
        Self {
            cpu: proc_field("/proc/cpuinfo", "model name").unwrap_or_else(|| consts::ARCH.to_owned()),
            cores: thread::available_parallelism().map_or(1, NonZeroUsize::get),
            os: if cfg!(target_family = "wasm") { "in a browser" } else { consts::OS }.to_owned(),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}", self.cpu, counted(self.cores, "core"), self.os)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// The version of `queens`.
    pub queens: String,
    pub rustc: String,
    /// Whether it has debug assertions.
    pub debug: bool,
}

impl Build {
    pub(crate) fn this() -> Self {
        Self {
            queens: env!("CARGO_PKG_VERSION").to_owned(),
            rustc: env!("QUEENS_RUSTC").to_owned(),
            debug: cfg!(debug_assertions),
        }
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let profile = if self.debug { "debug" } else { "release" };
        write!(f, "queens {}, {profile} build, {}", self.queens, self.rustc)
    }
}

/// Measures the memory that this process takes on. Only Linux says. `getrusage` would not do: its figure
/// survives `exec`, so a child reports at least what its parent held.
pub(crate) struct Gauge {
    peak: u64,
    data: u64,
}

impl Gauge {
    pub(crate) fn start() -> Option<Self> {
        let gauge = Self { peak: resident("VmHWM")?, data: resident("RssAnon")? };
        // This brings the peak down to the present size, so that reading a large problem does not count.
        let _ = fs::write("/proc/self/clear_refs", "5");
        Some(gauge)
    }

    /// The most bytes that the process has ever held, and how many of them are not data added since the
    /// start. Our own code is paged in as it runs, and does not count as added.
    pub(crate) fn read(self) -> Option<(u64, u64)> {
        let since = resident("VmHWM")?;
        let peak = self.peak.max(since);
        let added = since.saturating_sub(resident("RssFile")? + self.data);
        Some((peak, peak - added))
    }
}

fn resident(field: &str) -> Option<u64> {
    let kibibytes: u64 = proc_field("/proc/self/status", field)?.strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes * 1024)
}

fn proc_field(path: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    let (_, value) =
        text.lines().filter_map(|line| line.split_once(':')).find(|(key, _)| key.trim() == name)?;
    Some(value.trim().to_owned())
}
