//! An axis: what it measures, its scale, and how its ticks are written.

use super::Scale;
use crate::units::{compact, percent, round_time};

pub(crate) struct Axis {
    pub(super) title: String,
    pub(super) scale: Scale,
    show: fn(f64) -> String,
    /// The plot is shaded below this value.
    pub(crate) doubtful_below: Option<f64>,
}

impl Axis {
    fn new(title: &str, scale: Scale, show: fn(f64) -> String) -> Self {
        Self { title: title.to_owned(), scale, show, doubtful_below: None }
    }

    pub(crate) fn linear(title: &str, values: impl Iterator<Item = f64>) -> Self {
        Self::new(title, Scale::linear(values), compact)
    }

    pub(crate) fn logarithmic(title: &str, values: impl Iterator<Item = f64>) -> Self {
        Self::new(&format!("{title}, log scale"), Scale::logarithmic(values), compact)
    }

    pub(crate) fn seconds(title: &str, values: impl Iterator<Item = f64>) -> Self {
        Self { show: round_time, ..Self::logarithmic(title, values) }
    }

    /// From 0 to 100%.
    pub(crate) fn share(title: &str) -> Self {
        Self::new(title, Scale::unit(), percent)
    }

    /// The text of each tick.
    pub(super) fn labels(&self) -> Vec<String> {
        self.scale.ticks.iter().copied().map(self.show).collect()
    }
}
