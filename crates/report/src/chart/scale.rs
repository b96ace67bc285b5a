//! Maps values to places along an axis, and picks round ones to label.

/// An axis from one value to another.
#[derive(Clone, Debug)]
pub(crate) struct Scale {
    low: f64,
    high: f64,
    logarithmic: bool,
    pub(super) ticks: Vec<f64>,
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

impl Scale {
    /// From 0 to 1, in quarters.
    pub(crate) fn unit() -> Self {
        Self { low: 0.0, high: 1.0, logarithmic: false, ticks: vec![0.0, 0.25, 0.5, 0.75, 1.0] }
    }

    /// A linear axis for these values, of which there must be some. If they are whole, so are its ticks.
    pub(crate) fn linear(values: impl Iterator<Item = f64>) -> Self {
        let mut are_whole = true;
        let (low, high) = range(values.inspect(|value| are_whole &= value.fract() == 0.0));
        let powers = if are_whole || high == low { 0..300 } else { -300..300 };
        let mut steps = powers.flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let step = steps.find(|step| (high - low) / step <= 8.0).unwrap_or(f64::MAX);
        let ticks = (0..9).map(|tick| ((low / step).ceil() + f64::from(tick)) * step);
        let ticks = ticks.filter(|&tick| tick <= high + step / 1e6).collect();
        let padding = if high > low { 0.04 * (high - low) } else { 1.0 };
        Self { low: low - padding, high: high + padding, logarithmic: false, ticks }
    }

    /// A logarithmic axis for these positive values, of which there must be some. It ends on ticks.
    pub(crate) fn logarithmic(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = range(values);
        let first = low.log10().floor() as i32;
        let last = high.log10().floor() as i32 + 1;
        let digits: &[f64] = if high / low < 50.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let stride = (last - first + 8) / 9;
        let powers = (first..last + stride).step_by(stride as usize);
        let mut ticks: Vec<f64> =
            powers.flat_map(|power| digits.iter().map(move |digit| digit * 10_f64.powi(power))).collect();
        ticks.truncate(ticks.partition_point(|&tick| tick <= high) + 1);
        ticks.drain(..ticks.partition_point(|&tick| tick <= low).saturating_sub(1));
        Self { low: ticks[0].ln(), high: ticks[ticks.len() - 1].ln(), logarithmic: true, ticks }
    }

    /// Where `value` lies on an axis that runs from `start` to `end`.
    pub(super) fn place(&self, value: f64, start: f64, end: f64) -> f64 {
        let value = if self.logarithmic { value.ln() } else { value };
        start + (end - start) * (value - self.low) / (self.high - self.low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_enclose_the_values() {
        assert_eq!(Scale::logarithmic([3.0, 40.0].into_iter()).ticks, [2.0, 5.0, 10.0, 20.0, 50.0]);
        assert_eq!(Scale::logarithmic([3.0, 400.0].into_iter()).ticks, [1.0, 10.0, 100.0, 1000.0]);
        assert_eq!(
            Scale::linear([0.0, 35.0].into_iter()).ticks,
            [0.0, 5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 35.0]
        );
    }

    #[test]
    fn a_lone_value_has_a_place() {
        assert_eq!(Scale::linear([8.0].into_iter()).place(8.0, 0.0, 100.0), 50.0);
        assert_eq!(Scale::logarithmic([10.0].into_iter()).place(10.0, 0.0, 100.0), 0.0);
    }
}
