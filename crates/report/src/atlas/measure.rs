//! The one number that answers a question, and whether two players agree on it.

use std::fmt;

use halma_experiments::ExperimentError;
use halma_stats::Estimate;

use super::chapter::Topic;
use super::matches::{MASTER, MASTER_LABEL, Match, Matches};
use super::{Question, Scope};
use crate::document::Block;
use crate::phrase;

/// A question with a rule of thumb that its games can support or contradict.
pub(super) trait Measured: Question {
    fn measure(&self) -> Measure;

    /// The finding, as the heading of its picture.
    fn headline(&self) -> String {
        let measure = self.measure();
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

/// Checks rules of thumb in the self-play of `hard` and of `master` on one board.
pub(super) struct RuleOfThumb<'a> {
    pub(super) matches: &'a Matches<'a>,
    pub(super) topic: &'a mut Topic,
    pub(super) board: &'a str,
    /// Whether `hard` gets a figure too.
    pub(super) shows_hard: bool,
}

impl RuleOfThumb<'_> {
    /// Shows the verdict and the figures, and returns the verdict. `stem` is part of the figures' names.
    pub(super) fn check<Q: Measured + Send>(
        &mut self,
        stem: &str,
        new: impl Fn(Scope) -> Q,
    ) -> Result<String, ExperimentError> {
        let board = self.board;
        let ask = |played: Match| self.matches.tally(&played, new(played.scope()), Q::add);
        let (hard, master) = (ask(Match::self_play(board, "", "hard"))?, ask(Match::self_play(board, "", MASTER))?);
        let verdict = hard.measure().compare(&master.measure(), board, self.topic);
        for (player, answer) in [("hard", hard), (MASTER_LABEL, master)].into_iter().skip(usize::from(!self.shows_hard))
        {
            let name = format!("atlas-{stem}-{board}-{player}");
            self.topic.show(answer.figure(&name, &format!("{} ({player} on {board})", answer.headline())));
        }
        Ok(verdict)
    }
}

pub(super) struct Measure {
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

impl Measure {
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

    /// Says whether the rule holds for `hard` (this measure) and for `master`, and returns the same in short.
    pub(super) fn compare(&self, master: &Measure, board: &str, topic: &mut Topic) -> String {
        let verdict = format!("On `{board}`, the rule “{}” {}.", self.rule, self.verdicts(master));
        topic.show(Block::paragraph(format!("{verdict} {}", self.compared(master))));
        verdict
    }

    /// Whether the rule holds for `hard` (this measure) and for `master`.
    fn verdicts(&self, master: &Measure) -> String {
        match (self.verdict(), master.verdict()) {
            (hard, master) if hard == master && hard == UNSETTLED => {
                format!("is settled for neither `hard` nor `{MASTER_LABEL}`")
            }
            (hard, master) if hard == master => format!("{hard} for both `hard` and `{MASTER_LABEL}`"),
            (hard, master) => format!("{hard} for `hard`, but {master} for `{MASTER_LABEL}`"),
        }
    }

    /// Both players' values, and whether they differ.
    fn compared(&self, master: &Measure) -> String {
        let (factor, unit) = self.unit.map_or((100.0, "points"), |unit| (1.0, unit));
        let gap = master.estimate.zip(self.estimate).map(|(master, hard)| master.minus(hard).scaled(factor));
        let contrast = match gap.filter(|gap| gap.low > 0.0 || gap.high < 0.0) {
            Some(gap) => {
                format!("They differ: `{MASTER_LABEL}` minus `hard` is {} {unit}", phrase::quantity(Some(gap), 2))
            }
            None => "The games show no difference between the two".into(),
        };
        format!(
            "{} is {} for `hard`, and {} for `{MASTER_LABEL}`. {contrast}.",
            self.subject,
            self.amount(),
            master.amount()
        )
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} is {}.", self.subject, self.amount())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(wins: u64) -> Measure {
        let estimate = halma_stats::proportion(wins, 100);
        Measure { rule: "", subject: "It", unit: None, neutral: 0.5, estimate, games: 100 }
    }

    #[test]
    fn only_an_interval_settles_a_rule_or_a_difference() {
        assert_eq!(share(70).verdicts(&share(75)), "holds for both `hard` and `master-200`");
        assert_eq!(share(55).verdicts(&share(30)), "is not settled for `hard`, but fails for `master-200`");
        assert!(share(70).compared(&share(75)).contains("no difference"));
        assert!(share(55).compared(&share(30)).contains("`master-200` minus `hard` is -25.00"));
    }
}
