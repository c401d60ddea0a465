//! How long games last.

use std::ops::RangeInclusive;

use halma_stats::{Estimate, Histogram, proportion};

use crate::{GameResult, Termination};

/// The lengths of one player's games. Only games that end in a win have a length; the rest are counted apart.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lengths {
    /// The player's label.
    pub player: String,
    /// The plies of each game that ended in a win.
    pub finished: Histogram,
    /// Games stopped at the cap with a goal blocked.
    pub blocked: u64,
    /// Games stopped at the cap otherwise.
    pub capped: u64,
    /// Games forfeited.
    pub forfeit: u64,
    /// Games drawn by a rule option.
    pub draws: u64,
    /// Games that were resigned or abandoned.
    pub given_up: u64,
    /// The games that differ from every earlier one.
    pub distinct: u64,
    /// Games that [only repeat](crate::Tally::repeats) earlier ones. They count nowhere else.
    pub repeats: u64,
}

impl Lengths {
    pub(super) fn add(&mut self, result: &GameResult) {
        match result.termination {
            Termination::Win => self.finished.add(result.plies),
            Termination::Blocked => self.blocked += 1,
            Termination::Forfeit => self.forfeit += 1,
            Termination::Draw => self.draws += 1,
            Termination::Resigned | Termination::Abandoned => self.given_up += 1,
            _ => self.capped += 1,
        }
    }

    /// All games, finished or not.
    pub fn games(&self) -> u64 {
        self.finished.count() + self.blocked + self.capped + self.forfeit + self.draws + self.given_up
    }

    /// The share of the games that ended in a win within a range of plies. Those that were given up are left out.
    pub fn share_within(&self, plies: RangeInclusive<u32>) -> Option<Estimate> {
        proportion(self.finished.count_within(plies), self.games() - self.given_up)
    }
}
