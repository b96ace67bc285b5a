//! Statistics by rank. Noise only ever adds time, and now and then a lot of it, so nothing here
//! assumes a bell curve or lets one outlier move a result.

/// The normal deviate of a two-sided 95% interval.
const Z: f64 = 1.96;
/// Two times within this factor are a close call, which noise might decide.
pub(crate) const CLOSE: f64 = 2.0;

/// The value below which `share` of the values lie, interpolated. There must be at least one.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let sorted = sorted(values.iter().copied());
    let position = share * (sorted.len() - 1) as f64;
    let below = sorted[position.floor() as usize];
    let above = sorted[position.ceil() as usize];
    below + (above - below) * position.fract()
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

/// The typical time of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub median: f64,
    /// The median distance of a sample from the median, as a share of it. One sample has none.
    pub spread: Option<f64>,
    /// A 95% confidence interval of the median; with fewer than six samples, their range.
    pub interval: (f64, f64),
}

impl Estimate {
    /// The estimate from these samples, if there are any.
    pub fn of(times: &[f64]) -> Option<Self> {
        let times = sorted(times.iter().copied());
        let last = times.len().checked_sub(1)?;
        let median = quantile(&times, 0.5);
        let distances: Vec<f64> = times.iter().map(|time| (time - median).abs()).collect();
        // How many samples fall below the true median is binomial.
        let count = times.len() as f64;
        let outside = rank(count, Z * count.sqrt() / 2.0).unwrap_or(0);
        Some(Self {
            median,
            spread: (last > 0).then(|| quantile(&distances, 0.5) / median),
            interval: (times[outside], times[last - outside]),
        })
    }
}

/// How many times as long one cell takes as another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    /// The ratio of the medians.
    pub value: f64,
    /// A 95% confidence interval. It takes about four samples of each.
    pub interval: Option<(f64, f64)>,
}

/// What the samples behind a [`Ratio`] show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Clear,
    Unclear,
    /// The medians are far apart, and yet the samples show no difference.
    Scattered,
    TooFewSamples,
}

impl Ratio {
    /// A time over itself.
    pub(crate) const EVEN: Self = Self { value: 1.0, interval: None };

    /// `times` over `others`, if both have samples. The interval is Hodges and Lehmann's: the factors
    /// by which `others` can be scaled before the Mann–Whitney test tells the two apart.
    pub fn of(times: &[f64], others: &[f64]) -> Option<Self> {
        Self::among(1, times, others)
    }

    /// The same as one of this many `comparisons`, whose intervals all hold at once 19 times in 20.
    pub fn among(comparisons: usize, times: &[f64], others: &[f64]) -> Option<Self> {
        let value = Estimate::of(times)?.median / Estimate::of(others)?.median;
        let ratios = sorted(times.iter().flat_map(|time| others.iter().map(move |other| time / other)));
        let pairs = ratios.len() as f64;
        let deviation = (pairs * (times.len() + others.len() + 1) as f64 / 12.0).sqrt();
        let interval = rank(pairs, Z * deviation).map(|_| {
            let reach = deviate(comparisons) * deviation;
            let at = rank(pairs, reach).unwrap_or(0);
            let low = ratios[at].min(value);
            let high = ratios[ratios.len() - 1 - at].max(value);
            // With few samples even the whole range of the ratios falls short. It is then stretched by the
            // cube of the shortfall, which simulation shows to be enough.
            let shortfall = (2.0 * reach / (pairs - 1.0)).max(1.0);
            let stretch = (high / low).powf((shortfall.powi(3) - 1.0) / 2.0).min(1e6);
            (low / stretch, high * stretch)
        });
        Some(Self { value, interval })
    }

    pub fn difference(&self) -> Difference {
        match self.is_clear() {
            Some(true) => Difference::Clear,
            Some(false) if self.value.max(1.0 / self.value) >= CLOSE => Difference::Scattered,
            Some(false) => Difference::Unclear,
            None => Difference::TooFewSamples,
        }
    }

    /// Whether the samples show a difference; `None` if there are too few to say.
    pub fn is_clear(&self) -> Option<bool> {
        self.interval.map(|(low, high)| low > 1.0 || high < 1.0)
    }
}

/// Wilson's 95% interval for the chance of something that happened in `hits` of `tries`.
pub fn share_interval(hits: usize, tries: usize) -> (f64, f64) {
    let (hits, misses, tries) = (hits as f64, (tries - hits) as f64, tries as f64);
    let reach = Z * (hits * misses / tries + Z * Z / 4.0).sqrt();
    let end = |reach: f64| ((hits + Z * Z / 2.0 + reach) / (tries + Z * Z)).clamp(0.0, 1.0);
    (end(-reach), end(reach))
}

/// The normal deviate that each of this many intervals needs, by Bonferroni's rule. The quantile is
/// formula 26.2.23 of Abramowitz and Stegun, which is good to 0.0005.
fn deviate(comparisons: usize) -> f64 {
    if comparisons <= 1 {
        return Z;
    }
    let t = (-2.0 * (0.025 / comparisons as f64).ln()).sqrt();
    t - (2.515_517 + t * (0.802_853 + t * 0.010_328))
        / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)))
}

/// How many of `count` sorted values lie outside each end of an interval that has this `reach` in ranks
/// from their middle. `None` if even their whole range is not enough.
fn rank(count: f64, reach: f64) -> Option<usize> {
    ((count / 2.0 - reach + 0.5).floor() as usize).checked_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let estimate = Estimate::of(&[10.0, 9.0, 11.0, 5000.0, 8.0]).unwrap();
        assert_eq!((estimate.median, estimate.spread, estimate.interval), (10.0, Some(0.1), (8.0, 5000.0)));
        assert_eq!(Estimate::of(&[3.0]).unwrap().spread, None);
        assert_eq!(Estimate::of(&[]), None);
    }

    #[test]
    fn the_interval_of_the_median_matches_the_binomial_table() {
        for (count, low, high) in [(10, 2.0, 9.0), (20, 6.0, 15.0), (30, 10.0, 21.0)] {
            let times: Vec<f64> = (1..=count).map(f64::from).collect();
            assert_eq!(Estimate::of(&times).unwrap().interval, (low, high));
        }
    }

    #[test]
    fn the_interval_of_a_share_matches_newcombes_examples() {
        for (hits, tries, ends) in [(81, 263, [2553, 3662]), (15, 148, [624, 1605]), (0, 20, [0, 1611])] {
            let (low, high) = share_interval(hits, tries);
            assert_eq!([low, high].map(|end| (1e4 * end).round() as u32), ends);
        }
    }

    #[test]
    fn deviates_match_the_normal_table() {
        for (comparisons, expected) in [(1, 1.960), (5, 2.576), (50, 3.291), (500, 3.891)] {
            assert!((deviate(comparisons) - expected).abs() < 0.001, "{comparisons}");
        }
    }

    #[test]
    fn three_samples_each_are_too_few_and_four_are_enough() {
        assert_eq!(Ratio::of(&[8.0; 3], &[1.0; 3]), Some(Ratio { value: 8.0, interval: None }));
        let ratio = Ratio::of(&[8.0, 8.0, 6.0, 10.0], &[1.0, 2.0, 2.0, 2.0]).unwrap();
        assert_eq!(ratio, Ratio { value: 4.0, interval: Some((3.0, 10.0)) });
    }

    #[test]
    fn intervals_cover_the_true_ratio_19_times_in_20_under_skewed_noise() {
        let mut random = fastrand::Rng::with_seed(1);
        for (ours, theirs) in [(4, 4), (5, 30), (12, 12), (30, 30)] {
            let mut draw = |count: usize, time: f64| -> Vec<f64> {
                (0..count).map(|_| time * (1.0 + 0.05 / (random.f64() + 0.001))).collect()
            };
            let covers = |_: &u32| {
                let (low, high) = Ratio::of(&draw(ours, 3.0), &draw(theirs, 1.0)).unwrap().interval.unwrap();
                low <= 3.0 && 3.0 <= high
            };
            let covered = (0..1000).filter(covers).count();
            assert!((935..=985).contains(&covered), "{covered} of 1000 with {ours} and {theirs} samples");
        }
    }
}
