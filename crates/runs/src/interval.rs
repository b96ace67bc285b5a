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

    /// How far the true value may be above the predicted one, as a share of that.
    pub(crate) fn margin(self) -> f64 {
        if self.high == self.value { 0.0 } else { self.high / self.value - 1.0 }
    }
}

/// Enough about a population and a sample of it, drawn without replacement, to predict its sum.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    pub(crate) population: u64,
    pub(crate) size: u64,
    pub(crate) sum: f64,
    pub(crate) squares: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        self.size += 1;
        self.sum += value;
        self.squares += value * value;
    }

    pub(crate) fn pooled(parts: &[Self]) -> Self {
        parts.iter().fold(Self::default(), |all, part| Self {
            population: all.population + part.population,
            size: all.size + part.size,
            sum: all.sum + part.sum,
            squares: all.squares + part.squares,
        })
    }

    /// Whether the sample shows how far off it may be.
    fn stands_alone(self) -> bool {
        self.size >= self.population.min(2)
    }
}

/// The sum over all `strata`, which together have two values or all that there are. Strata that have too
/// few are pooled with their neighbours.
pub(crate) fn total(strata: &[Moments]) -> Interval {
    let mut total = Total::default();
    total.add(strata);
    let Total { value, seen, variance, spread } = total;
    if variance == 0.0 {
        return Interval { value, low: value, high: value };
    }
    // Welch's degrees of freedom, which are few when a few strata hold most of the doubt.
    let freedom = (variance * variance / spread - 2.0).max(1.0);
    // Student's t at 97.5%, to within 1% from 2 degrees of freedom.
    let quantile = [1.59, 2.556, 2.823, 2.372, 1.96].iter().fold(0.0, |sum, term| sum / freedom + term);
    let margin = quantile * variance.sqrt();
    Interval { value, low: (value - margin).max(seen), high: value + margin }
}

#[derive(Default)]
struct Total {
    value: f64,
    /// The sum of the sample itself.
    seen: f64,
    variance: f64,
    /// The sum of each stratum's squared variance, over its degrees of freedom plus 2.
    spread: f64,
}

impl Total {
    fn add(&mut self, strata: &[Moments]) {
        let halves: [&[Moments]; 2] = strata.split_at(strata.len() / 2).into();
        if strata.len() > 1 && halves.iter().all(|half| Moments::pooled(half).stands_alone()) {
            return halves.into_iter().for_each(|half| self.add(half));
        }
        let Moments { population, size, sum, squares } = Moments::pooled(strata);
        self.seen += sum;
        if size == population {
            self.value += sum;
            return;
        }
        let (size, population) = (size as f64, population as f64);
        let scatter = (squares - sum * sum / size).max(0.0) / (size - 1.0);
        let variance = scatter / size * population * (population - size);
        self.value += sum / size * population;
        self.variance += variance;
        self.spread += variance * variance / (size + 1.0);
    }
}
