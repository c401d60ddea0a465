//! The ways of reaching a verdict.

use halma_stats::Estimate;
use itertools::Itertools;
use serde::Deserialize;

use crate::{Conditions, Verdict};

/// What a verdict rests on.
pub(crate) enum Basis<'a> {
    /// A complete search or a count.
    Proof,
    /// The claim is about the rules themselves, so checking it shows only that ours agree with it.
    Reading,
    /// The games of these players.
    Games(Vec<&'a str>),
    /// The games of the page's levels, or of the user's in their place.
    Levels,
}

impl Basis<'_> {
    pub(crate) fn words(self, conditions: &Conditions) -> String {
        match self {
            Basis::Proof => "proved".into(),
            Basis::Reading => "follows from our reading of the rules".into(),
            Basis::Games(players) => format!("measured with `{}`", players.iter().unique().format("`, `")),
            Basis::Levels => Basis::Games(crate::players::levels(conditions)).words(conditions),
        }
    }
}

/// A share from 0 to 1, against which an interval is held.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Threshold(pub(crate) f64);

impl TryFrom<f64> for Threshold {
    type Error = String;

    fn try_from(share: f64) -> Result<Threshold, String> {
        match (0.0..=1.0).contains(&share) {
            true => Ok(Threshold(share)),
            false => Err(format!("a share runs from 0 to 1, and {share} does not")),
        }
    }
}

impl Threshold {
    /// The verdict on "the true value is above this". Only a whole interval on one side decides.
    pub(crate) fn is_exceeded_by(self, estimate: Option<Estimate>) -> Verdict {
        match estimate {
            Some(estimate) if estimate.low > self.0 => Verdict::Confirmed,
            Some(estimate) if estimate.high < self.0 => Verdict::Refuted,
            _ => Verdict::Inconclusive,
        }
    }

    /// The decision rule in words, for a claim that the quantity lies above the threshold, or below.
    pub(crate) fn rule(self, quantity: &str, above: bool) -> String {
        let (side, other) = if above { ("above", "below") } else { ("below", "above") };
        format!(
            "Confirmed if the 95% interval of {quantity} lies wholly {side} {self}, refuted if wholly {other}, \
             and otherwise inconclusive."
        )
    }
}

impl std::fmt::Display for Threshold {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}%", (self.0 * 1e8).round() / 1e6)
    }
}
