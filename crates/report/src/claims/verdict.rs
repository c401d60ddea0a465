//! The four verdicts, and the ways of reaching one.

use halma_stats::Estimate;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::Conditions;

/// How a claim fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It holds as stated.
    Confirmed,
    /// The idea holds, but a detail is wrong.
    Corrected,
    /// It does not hold.
    Refuted,
    /// The sample cannot decide.
    Inconclusive,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Verdict; 4] = [Verdict::Confirmed, Verdict::Corrected, Verdict::Refuted, Verdict::Inconclusive];

    /// The verdict as a lower-case word.
    pub fn word(self) -> &'static str {
        match self {
            Verdict::Confirmed => "confirmed",
            Verdict::Corrected => "corrected",
            Verdict::Refuted => "refuted",
            Verdict::Inconclusive => "inconclusive",
        }
    }

    pub(super) fn of(idea_holds: bool, details_hold: bool) -> Verdict {
        match (idea_holds, details_hold) {
            (false, _) => Verdict::Refuted,
            (true, false) => Verdict::Corrected,
            (true, true) => Verdict::Confirmed,
        }
    }

    /// Confirmed if all of a claim's parts hold, refuted if none does, and otherwise corrected.
    pub(super) fn of_parts(parts: &[bool]) -> Verdict {
        Verdict::of(parts.contains(&true), !parts.contains(&false))
    }

    /// The verdict on the opposite claim, unless `stated` is true.
    pub(super) fn as_stated(self, stated: bool) -> Verdict {
        match self {
            Verdict::Confirmed if !stated => Verdict::Refuted,
            Verdict::Refuted if !stated => Verdict::Confirmed,
            same => same,
        }
    }
}

/// What a verdict rests on.
pub(super) enum Basis<'a> {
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
    pub(super) fn words(self, conditions: &Conditions) -> String {
        match self {
            Basis::Proof => "proved".into(),
            Basis::Reading => "follows from our reading of the rules".into(),
            Basis::Games(players) => format!("measured with `{}`", players.iter().unique().format("`, `")),
            Basis::Levels => Basis::Games(super::players::levels(conditions)).words(conditions),
        }
    }
}

/// A share from 0 to 1, against which an interval is held.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Threshold(pub(super) f64);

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
    pub(super) fn is_exceeded_by(self, estimate: Option<Estimate>) -> Verdict {
        match estimate {
            Some(estimate) if estimate.low > self.0 => Verdict::Confirmed,
            Some(estimate) if estimate.high < self.0 => Verdict::Refuted,
            _ => Verdict::Inconclusive,
        }
    }

    /// The decision rule in words, for a claim that the quantity lies above the threshold, or below.
    pub(super) fn rule(self, quantity: &str, above: bool) -> String {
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
