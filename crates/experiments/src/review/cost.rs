//! The cost of a move, from two scores.

use std::fmt;

use halma_players::Score;

/// What a move gave away, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cost {
    /// Hundredths of a move.
    Hundredths(i32),
    /// The search sees a win after the better move, and after this one the mover is no longer ahead.
    MissedWin,
    /// The search sees a loss after this move, and after the better one the mover is not behind.
    AllowedLoss,
}

impl Cost {
    pub(super) const NOTHING: Cost = Cost::Hundredths(0);

    pub(super) fn between(best: Score, played: Score) -> Cost {
        match (best, played) {
            (Score::Lead(best), Score::Lead(played)) => Cost::Hundredths((best - played).max(0)),
            (Score::End(best @ 1..), Score::End(played @ 1..)) => Cost::Hundredths(100 * (played - best).max(0)),
            (Score::End(..=0), _) | (_, Score::End(1..)) => Cost::NOTHING,
            (Score::Lead(..0), Score::End(_)) => Cost::NOTHING,
            (_, Score::End(_)) => Cost::AllowedLoss,
            // The win has only moved out of sight, which takes a move at least.
            (Score::End(_), Score::Lead(1..)) => Cost::Hundredths(100),
            (Score::End(_), Score::Lead(_)) => Cost::MissedWin,
        }
    }

    /// The cost in moves, if it is an amount.
    pub fn moves(self) -> Option<f64> {
        if let Cost::Hundredths(amount) = self { Some(f64::from(amount) / 100.0) } else { None }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cost::Hundredths(amount) => write!(formatter, "{:.2}", f64::from(*amount) / 100.0),
            Cost::MissedWin => formatter.write_str("misses a win"),
            Cost::AllowedLoss => formatter.write_str("allows a loss"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_move_that_changes_the_winner_is_decisive() {
        assert_eq!(Cost::between(Score::Lead(-1000), Score::End(-2)), Cost::NOTHING);
        assert_eq!(Cost::between(Score::Lead(40), Score::End(-2)), Cost::AllowedLoss);
        assert_eq!(Cost::between(Score::End(3), Score::Lead(500)), Cost::Hundredths(100));
        assert_eq!(Cost::between(Score::End(3), Score::Lead(-20)), Cost::MissedWin);
    }
}
