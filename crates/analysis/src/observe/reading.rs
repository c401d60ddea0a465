//! The one number that answers a question.

use std::fmt;

use halma_stats::Estimate;

use super::Observer;
use halma_document::phrase;

/// A question with a rule of thumb that its games can support or contradict.
pub(super) trait RuleOfThumb: Observer {
    fn reading(&self) -> Reading;

    /// The finding, as the heading of its picture.
    fn headline(&self) -> String {
        let measure = self.reading();
        match measure.verdict() {
            HOLDS => phrase::capitalised(measure.rule),
            UNSETTLED => format!("These games do not show whether {}", measure.rule),
            _ => format!("It is not true that {}", measure.rule),
        }
    }

    /// The caller's heading, or else that.
    fn heading(&self, given: &str) -> String {
        phrase::heading_or(given, || self.headline())
    }
}

pub(super) struct Reading {
    /// What is true if the estimate lies above `neutral`.
    pub(super) rule: &'static str,
    /// What is measured, as the subject of a sentence.
    pub(super) subject: &'static str,
    /// `None` for a share from 0 to 1.
    pub(super) unit: Option<&'static str>,
    pub(super) neutral: f64,
    pub(super) estimate: Option<Estimate>,
    pub(super) games: u64,
}

const HOLDS: &str = "holds";
const UNSETTLED: &str = "is not settled";

impl Reading {
    fn amount(&self) -> String {
        let amount = match self.unit.filter(|_| self.estimate.is_some()) {
            // A mean's normal interval can reach past what a share can be.
            None => phrase::percent(self.estimate.map(|share| Estimate {
                low: share.low.max(0.0),
                high: share.high.min(1.0),
                ..share
            })),
            Some(unit) => format!("{} {unit}", phrase::quantity(self.estimate, 2)),
        };
        format!("{amount}, n = {}", phrase::count(self.games, "game"))
    }

    fn verdict(&self) -> &'static str {
        match self.estimate {
            Some(estimate) if estimate.low > self.neutral => HOLDS,
            Some(estimate) if estimate.high < self.neutral => "fails",
            _ => UNSETTLED,
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} is {}.", self.subject, self.amount())
    }
}
