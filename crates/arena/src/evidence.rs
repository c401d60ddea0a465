//! A run's games counted twice: as they were played, and without the repeats, which are no evidence.

use halma_stats::{Hypothesis, Sprt};

use crate::{Duplicates, Standings, StoredGame};

/// The standings of all games, for counting, and those of the distinct games, for estimating.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Evidence {
    /// Every game.
    pub all: Standings,
    /// The games that repeat no earlier one.
    pub distinct: Standings,
    duplicates: Duplicates,
}

impl Evidence {
    /// No games yet, and the players in this order.
    pub fn new(labels: Vec<String>) -> Evidence {
        Evidence { all: Standings::new(labels.clone()), distinct: Standings::new(labels), ..Evidence::default() }
    }

    /// Counts a game.
    pub fn add(&mut self, game: &StoredGame) {
        self.all.add(&game.result);
        if self.duplicates.is_distinct(game) {
            self.distinct.add(&game.result);
        }
    }

    /// The repeats.
    pub fn duplicates(&self) -> &Duplicates {
        &self.duplicates
    }

    /// The verdict at which a match of two ends. Only whole pairs count, so that is never in the middle of one.
    ///
    /// Release 0.1.0 stopped by all games. Asking for that verdict too means that none of its runs is too long.
    pub fn verdict(&self, test: Sprt) -> Option<Hypothesis> {
        self.verdict_of_all(test).and_then(|_| test.verdict(self.distinct.pairs(0, 1)?))
    }

    pub(crate) fn verdict_of_all(&self, test: Sprt) -> Option<Hypothesis> {
        test.verdict(self.all.pairs(0, 1)?)
    }
}
