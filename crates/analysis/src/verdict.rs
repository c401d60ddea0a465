//! The four verdicts.

use serde::Serialize;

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

    /// Refuted unless the idea holds, and then corrected unless the details do.
    pub fn of(idea_holds: bool, details_hold: bool) -> Verdict {
        match (idea_holds, details_hold) {
            (false, _) => Verdict::Refuted,
            (true, false) => Verdict::Corrected,
            (true, true) => Verdict::Confirmed,
        }
    }

    /// Confirmed if all of a claim's parts hold, refuted if none does, and otherwise corrected.
    pub fn of_parts(parts: &[bool]) -> Verdict {
        Verdict::of(parts.contains(&true), !parts.contains(&false))
    }

    /// The verdict on the opposite claim, unless `stated` is true.
    pub fn as_stated(self, stated: bool) -> Verdict {
        match self {
            Verdict::Confirmed if !stated => Verdict::Refuted,
            Verdict::Refuted if !stated => Verdict::Confirmed,
            same => same,
        }
    }
}
