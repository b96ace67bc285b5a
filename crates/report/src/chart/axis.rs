//! An axis: what it measures, its scale, and how its ticks are written.

use super::Scale;
use crate::units::{compact, percent, round_time};

pub(crate) struct Axis {
    pub(super) title: String,
    /// Without one, it gets a log scale around the points.
    pub(super) scale: Option<Scale>,
    pub(super) show: fn(f64) -> String,
    /// The plot is shaded below this value.
    pub(crate) doubtful_below: Option<f64>,
}

impl Axis {
    pub(crate) fn linear(title: &str, values: impl Iterator<Item = f64>) -> Self {
        Self {
            title: title.to_owned(),
            scale: Some(Scale::linear(values)),
            show: compact,
            doubtful_below: None,
        }
    }

    pub(crate) fn logarithmic(title: &str) -> Self {
        Self { title: format!("{title}, log scale"), scale: None, show: compact, doubtful_below: None }
    }

    pub(crate) fn seconds(title: &str) -> Self {
        Self { show: round_time, ..Self::logarithmic(title) }
    }

    /// From 0 to 100%.
    pub(crate) fn share(title: &str) -> Self {
        Self { title: title.to_owned(), scale: Some(Scale::unit()), show: percent, doubtful_below: None }
    }
}
