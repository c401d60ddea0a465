//! A running mean.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::estimate::{Estimate, TAIL};

/// Beyond this the t quantile changes by under 0.002%, while inverting it loses precision.
const MAX_FREEDOM: f64 = 100_000.0;

/// The mean of a stream of samples, by Welford's method.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Mean {
    count: u64,
    mean: f64,
    pub(crate) squared_deviations: f64,
}

impl Mean {
    /// Adds one sample.
    pub fn add(&mut self, sample: f64) {
        self.add_many(sample, 1);
    }

    /// Adds a sample `times` times, which must be at least once.
    pub(crate) fn add_many(&mut self, sample: f64, times: u64) {
        self.count += times;
        let deviation = sample - self.mean;
        self.mean += deviation * (times as f64 / self.count as f64);
        self.squared_deviations += deviation * (sample - self.mean) * times as f64;
    }

    /// The number of samples.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean with Student's t interval.
    ///
    /// `None` with fewer than two samples, or if a sample was not finite.
    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate_among(1)
    }

    /// The same with Bonferroni's correction: this many such intervals all hold together, at 95% or better.
    pub fn estimate_among(&self, intervals: usize) -> Option<Estimate> {
        let n = self.count as f64;
        let t = StudentsT::new(0.0, 1.0, (n - 1.0).min(MAX_FREEDOM)).ok()?;
        let error = (self.squared_deviations.max(0.0) / (n - 1.0) / n).sqrt();
        let reach = t.inverse_cdf(1.0 - TAIL / intervals.max(1) as f64) * error;
        let (low, high) = (self.mean - reach, self.mean + reach);
        (low.is_finite() && high.is_finite()).then_some(Estimate { value: self.mean, low, high })
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Self {
        let mut mean = Self::default();
        samples.into_iter().for_each(|sample| mean.add(sample));
        mean
    }
}
