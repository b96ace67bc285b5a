//! An axis: what it measures, its scale, and how its ticks are written.

use super::Scale;
use crate::units::{compact, percent, round_time};

pub(crate) struct Axis {
    pub(super) title: String,
    /// Without one, it gets a log scale around the points.
    pub(super) scale: Option<Scale>,
    pub(crate) show: fn(f64) -> String,
    /// The plot is shaded below this value, or to the right of it, and the band has these words.
    pub(crate) doubtful: Option<(f64, &'static str)>,
    /// A value on a horizontal axis that gets a line across the plot, and these words.
    pub(crate) mark: Option<(f64, String)>,
}

impl Axis {
    fn new(title: &str, scale: Option<Scale>) -> Self {
        Self { title: title.to_owned(), scale, show: compact, doubtful: None, mark: None }
    }

    pub(crate) fn linear(title: &str, values: impl Iterator<Item = f64>) -> Self {
        Self::new(title, Some(Scale::linear(values)))
    }

    pub(crate) fn logarithmic(title: &str) -> Self {
        Self::new(&format!("{title}, log scale"), None)
    }

    pub(crate) fn seconds(title: &str) -> Self {
        Self { show: round_time, ..Self::logarithmic(title) }
    }

    /// From 0 to 100%.
    pub(crate) fn share(title: &str) -> Self {
        Self { show: percent, ..Self::new(title, Some(Scale::unit())) }
    }
}
