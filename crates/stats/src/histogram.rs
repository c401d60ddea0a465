//! Counts of whole numbers, and their quantiles.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use statrs::distribution::{Binomial, DiscreteCDF};

use crate::estimate::{Estimate, TAIL};
use crate::mean::Mean;

/// How often each whole number occurred. Memory grows with the distinct values only.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Histogram {
    counts: BTreeMap<u32, u64>,
}

impl Histogram {
    /// Adds one sample.
    pub fn add(&mut self, value: u32) {
        *self.counts.entry(value).or_default() += 1;
    }

    /// Each value that occurred with its count, in rising order of value.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u64)> + '_ {
        self.counts.iter().map(|(&value, &count)| (value, count))
    }

    /// The number of samples.
    pub fn count(&self) -> u64 {
        self.counts.values().sum()
    }

    /// The number of samples within `range`.
    pub fn count_within(&self, range: impl RangeBounds<u32>) -> u64 {
        self.iter().filter(|(value, _)| range.contains(value)).map(|(_, count)| count).sum()
    }

    /// The smallest sample.
    pub fn min(&self) -> Option<u32> {
        self.counts.keys().next().copied()
    }

    /// The largest sample.
    pub fn max(&self) -> Option<u32> {
        self.counts.keys().next_back().copied()
    }

    /// The mean with Student's t interval; `None` with fewer than two samples.
    pub fn mean(&self) -> Option<Estimate> {
        let mut mean = Mean::default();
        self.iter().for_each(|(value, count)| mean.add_many(value.into(), count));
        mean.estimate()
    }

    /// The smallest sample with a share of at least `q` at or below it. `None` without samples.
    pub fn quantile_value(&self, q: f64) -> Option<u32> {
        // 0.07 × 100 is a hair over 7 in binary, which must not round up to 8.
        self.nth_smallest((q * self.count() as f64 * (1.0 - 2.0 * f64::EPSILON)).ceil() as u64)
    }

    /// The same with an interval between two order statistics, which holds for any distribution.
    ///
    /// `None` if the samples are too few to bound it at 95%: the median needs 6, and the 5% and 95% quantiles need 72.
    pub fn quantile(&self, q: f64) -> Option<Estimate> {
        let n = self.count();
        let below = Binomial::new(q, n).ok()?;
        let at_rank = |rank: u64| self.nth_smallest(rank).filter(|_| rank > 0).map(f64::from);
        Some(Estimate {
            value: self.quantile_value(q)?.into(),
            low: at_rank(first_reaching(&below, n, TAIL))?,
            high: at_rank(first_reaching(&below, n, 1.0 - TAIL) + 1)?,
        })
    }

    fn nth_smallest(&self, rank: u64) -> Option<u32> {
        let mut seen = 0;
        self.iter().find_map(|(value, count)| {
            seen += count;
            (seen >= rank).then_some(value)
        })
    }
}

/// The least `k` whose cumulative probability reaches `p`. The library's `inverse_cdf` panics
/// when the answer is 0, as it is for small samples.
fn first_reaching(binomial: &Binomial, trials: u64, p: f64) -> u64 {
    let (mut low, mut high) = (0, trials);
    while low < high {
        let middle = low.midpoint(high);
        if binomial.cdf(middle) >= p {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

impl FromIterator<u32> for Histogram {
    fn from_iter<I: IntoIterator<Item = u32>>(values: I) -> Self {
        let mut histogram = Self::default();
        values.into_iter().for_each(|value| histogram.add(value));
        histogram
    }
}
