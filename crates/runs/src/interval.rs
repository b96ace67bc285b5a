//! From a sample to a total with a confidence interval.

/// A predicted value, and the range that holds the true one 95 times in 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// The same interval in other terms. `convert` must keep order.
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }
}

/// Enough about a sample to give its mean and variance.
#[derive(Default)]
pub(crate) struct Moments {
    pub(crate) size: u64,
    pub(crate) sum: f64,
    squares: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        self.size += 1;
        self.sum += value;
        self.squares += value * value;
    }

    /// The sum over a `population` from which this sample was drawn without replacement.
    pub(crate) fn total(&self, population: u64) -> Interval {
        if self.size == population {
            return Interval { value: self.sum, low: self.sum, high: self.sum };
        }
        let (size, population) = (self.size as f64, population as f64);
        let (mean, freedom) = (self.sum / size, size - 1.0);
        let variance = (self.squares - self.sum * mean).max(0.0) / freedom;
        // Student's t at 97.5%, to within 0.01 from 9 degrees of freedom.
        let quantile = 1.96 + 2.4 / freedom + 3.0 / (freedom * freedom);
        let margin = quantile * (variance / size * population * (population - size)).sqrt();
        let value = mean * population;
        Interval { value, low: (value - margin).max(self.sum), high: value + margin }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shard;

    #[test]
    fn about_95_intervals_in_100_hold_the_total_of_a_drifting_population() {
        let value = |unit: u64| (1 + unit % 5) as f64 * (1.0 + unit as f64 / 50_000.0);
        let (units, size) = (100_000, 100);
        let truth: f64 = (0..units).map(value).sum();
        let holds = |trial: &u64| {
            let mut moments = Moments::default();
            (trial * size..(trial + 1) * size)
                .for_each(|step| moments.add(value(Shard::WHOLE.unit(units, step))));
            let interval = moments.total(units);
            (interval.low..=interval.high).contains(&truth)
        };
        assert!((930..=970).contains(&(0..1000).filter(holds).count()));
    }
}
