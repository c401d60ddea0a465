//! The sequential probability ratio test, which stops a match as soon as it has shown enough.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::counts::Counts;
use crate::elo::{ELO_SCALE, share_of};
use crate::likelihood::Observed;

/// The unit of a test's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EloModel {
    /// The lead over the spread of the results, so that a test's length does not depend on the draw rate.
    Normalized,
    /// The usual Elo, which stands for an expected score.
    Logistic,
}

impl EloModel {
    fn largest_bound(self) -> f64 {
        match self {
            EloModel::Normalized => 200.0,
            EloModel::Logistic => 1000.0,
        }
    }
}

impl fmt::Display for EloModel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["normalized", "logistic"][*self as usize])
    }
}

impl FromStr for EloModel {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<EloModel, SprtError> {
        match text.to_ascii_lowercase().as_str() {
            "normalized" | "normalised" => Ok(EloModel::Normalized),
            "logistic" => Ok(EloModel::Logistic),
            _ => Err(SprtError::Model),
        }
    }
}

/// Why a test cannot be set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum SprtError {
    #[error("the model is normalized or logistic")]
    Model,
    #[error("the first bound must be below the second, and {} bounds within ±{}", .0, .0.largest_bound())]
    Bounds(EloModel),
    #[error("alpha and beta must be above 0 and below 0.5")]
    ErrorRates,
}

/// What a test can accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The difference is the lower bound rather than the upper.
    H0,
    /// The difference is the upper bound rather than the lower.
    H1,
}

/// A test between two Elo differences. Ask for its verdict after each pair, and stop at the first that it gives.
///
/// ```
/// use halma_stats::{Counts, EloModel, Hypothesis, Sprt};
///
/// let test = Sprt::new(EloModel::Logistic, [0.0, 20.0], 0.05, 0.05)?;
/// assert_eq!(test.verdict(Counts::Pairs([2, 0, 5, 0, 3])), None);
/// assert_eq!(test.verdict(Counts::Pairs([80, 0, 200, 0, 120])), Some(Hypothesis::H1));
/// # Ok::<(), halma_stats::SprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Sprt {
    model: EloModel,
    bounds: [f64; 2],
    alpha: f64,
    beta: f64,
}

#[derive(Deserialize)]
struct Unchecked {
    model: EloModel,
    bounds: [f64; 2],
    alpha: f64,
    beta: f64,
}

impl TryFrom<Unchecked> for Sprt {
    type Error = SprtError;

    fn try_from(Unchecked { model, bounds, alpha, beta }: Unchecked) -> Result<Sprt, SprtError> {
        Sprt::new(model, bounds, alpha, beta)
    }
}

impl Sprt {
    /// `alpha` is the chance of accepting H1 at the lower bound, and `beta` that of accepting H0 at the upper.
    pub fn new(model: EloModel, bounds: [f64; 2], alpha: f64, beta: f64) -> Result<Sprt, SprtError> {
        if !(bounds[0] < bounds[1] && bounds.iter().all(|bound| bound.abs() <= model.largest_bound())) {
            return Err(SprtError::Bounds(model));
        }
        if ![alpha, beta].iter().all(|rate| (f64::MIN_POSITIVE..0.5).contains(rate)) {
            return Err(SprtError::ErrorRates);
        }
        Ok(Sprt { model, bounds, alpha, beta })
    }

    /// The unit of the bounds.
    pub fn model(&self) -> EloModel {
        self.model
    }

    /// The Elo differences of H0 and H1.
    pub fn bounds(&self) -> [f64; 2] {
        self.bounds
    }

    /// `alpha` and `beta`.
    pub fn error_rates(&self) -> [f64; 2] {
        [self.alpha, self.beta]
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn thresholds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(libm::log)
    }

    /// The generalized log-likelihood ratio of H1 to H0, as fishtest computes it. `None` without games.
    pub fn llr(&self, counts: Counts) -> Option<f64> {
        match counts {
            _ if counts.samples() == 0.0 => None,
            Counts::Games(games) => self.ratio(&Observed::new(games), 1.0),
            Counts::Pairs(pairs) => self.ratio(&Observed::new(pairs), 2.0),
        }
    }

    /// The hypothesis that these counts accept, or `None` if the match must go on.
    pub fn verdict(&self, counts: Counts) -> Option<Hypothesis> {
        let (llr, [lower, upper]) = (self.llr(counts)?, self.thresholds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }

    fn ratio<const N: usize>(&self, observed: &Observed<N>, games_in_a_sample: f64) -> Option<f64> {
        let [cost0, cost1] = self.bounds.map(|elo| match self.model {
            EloModel::Normalized => observed.cost_of_lead(elo / (2.0 * ELO_SCALE) * games_in_a_sample.sqrt()),
            EloModel::Logistic => observed.cost_of_mean(share_of(elo, 0.5)),
        });
        Some(cost0? - cost1?)
    }
}
