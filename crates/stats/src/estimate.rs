//! An estimate with its interval, and the estimate of a proportion.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

/// The probability left outside each end of an interval.
pub(crate) const TAIL: f64 = 0.025;

/// A value with its two-sided 95% confidence interval. It is finite, but for the Elo of a perfect score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The point estimate.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// Half the interval's width: the number after `±`.
    pub fn error(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The value, and the lower and upper end.
    pub fn numbers(self) -> [f64; 3] {
        [self.value, self.low, self.high]
    }

    /// The same in another unit. The factor must be positive.
    pub fn scaled(self, factor: f64) -> Estimate {
        self.map(|number| number * factor)
    }

    /// The same on another scale, which rises with this one.
    pub fn map(self, scale: impl Fn(f64) -> f64) -> Estimate {
        Estimate { value: scale(self.value), low: scale(self.low), high: scale(self.high) }
    }

    /// The same with the opposite sign.
    pub fn negated(self) -> Estimate {
        Estimate { value: 0.0 - self.value, low: 0.0 - self.high, high: 0.0 - self.low }
    }

    /// The same with a constant added.
    pub fn shifted(self, by: f64) -> Estimate {
        self.map(|number| number + by)
    }

    /// The difference from an independent estimate, with the interval that Newcombe's method makes from the two.
    pub fn minus(self, other: Estimate) -> Estimate {
        let reach = |x: f64, y: f64| (x * x + y * y).sqrt();
        let value = self.value - other.value;
        Estimate {
            value,
            low: value - reach(self.value - self.low, other.high - other.value),
            high: value + reach(self.high - self.value, other.value - other.low),
        }
    }

    /// Whether a share with Wilson's interval differs from `fair` by more than chance explains, when it is one of so
    /// many that are tested together at 5%. This is the score test with Bonferroni's correction.
    pub fn share_differs_from(self, fair: f64, tests: usize) -> bool {
        let end = if self.value < 0.5 { self.high } else { self.low };
        let trials = standard_errors().powi(2) * end * (1.0 - end) / (self.value - end).powi(2);
        let statistic = (self.value - fair).abs() / (fair * (1.0 - fair) / trials).sqrt();
        statistic > Normal::standard().inverse_cdf(1.0 - TAIL / tests as f64)
    }
}

/// The share of successes, from 0 to 1, with Wilson's score interval.
///
/// `None` without trials, or with more successes than trials.
pub fn proportion(successes: u64, trials: u64) -> Option<Estimate> {
    if trials == 0 || successes > trials {
        return None;
    }
    Some(wilson(successes as f64 / trials as f64, trials as f64))
}

pub(crate) fn wilson(value: f64, n: f64) -> Estimate {
    let z = standard_errors();
    let pull = z * z / n;
    let centre = (value + pull / 2.0) / (1.0 + pull);
    let reach = z * ((value * (1.0 - value) + pull / 4.0) / n).sqrt() / (1.0 + pull);
    // Rounding must not push an end past the value at 0% or 100%.
    Estimate { value, low: (centre - reach).clamp(0.0, value), high: (centre + reach).clamp(value, 1.0) }
}

/// How many standard errors a normal interval reaches to each side.
pub(crate) fn standard_errors() -> f64 {
    Normal::standard().inverse_cdf(1.0 - TAIL)
}
