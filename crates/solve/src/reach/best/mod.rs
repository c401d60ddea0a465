//! Reach turned round: the best turn that any position with a given number of other pieces allows.
//!
//! Only chains of jumps count, and camps play no part.

mod anneal;
mod curve;
mod lacing;
mod limits;
mod placing;
mod plane;
mod search;
mod stored;
#[cfg(test)]
mod tests;

use crate::Control;
use halma_rules::Game;

pub use curve::{Basis, Curve, Measure, Point};
use limits::Limits;
use search::Search;
pub use stored::StoredCurves;

/// Why there is no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BestError {
    /// No jump fits on the board.
    #[error("the board of {0} is too small for a jump")]
    TooSmall(String),
    /// A result failed its check, which is a fault of the search or of the stored results.
    #[error("the rules do not confirm the chain {0}")]
    Unconfirmed(String),
    /// The stored results are malformed.
    #[error("cannot read the stored results: {0}")]
    Unreadable(String),
}

/// How hard to look. The same effort gives the same result on every machine, unless the search is stopped.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pieces: usize,
    work_limit: u64,
    seed: u64,
}

impl Effort {
    /// Up to this many other pieces. For each number of them, each search may try `work_limit` partial chains.
    pub const fn new(pieces: usize, work_limit: u64, seed: u64) -> Effort {
        Effort { pieces, work_limit, seed }
    }
}

/// The best turns on one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Best {
    /// The board and the kind of jump.
    pub game: Game,
    /// The greatest distance.
    distance: Curve,
    /// The most jumps.
    pub jumps: Curve,
    /// The command behind the stored results, if the search began from some.
    pub stored_command: Option<String>,
}

impl Best {
    /// Searches, and confirms every position with the ordinary reach code. It holds a few megabytes at most.
    pub fn search(game: &Game, effort: Effort, stored: &StoredCurves, control: &Control) -> Result<Best, BestError> {
        let limits = Limits::new(game);
        if limits.ceiling(Measure::Jumps) == 0 {
            return Err(BestError::TooSmall(game.name().into()));
        }
        let [mut distance, mut jumps] =
            [Measure::Distance, Measure::Jumps].map(|measure| Curve::new(&limits, measure, effort.pieces));
        let stored = stored.find(game);
        if let Some(stored) = &stored {
            stored.add_to(game, &mut jumps)?;
        }
        let search = Search { limits: &limits, effort, control };
        search.improve(&mut distance);
        search.improve(&mut jumps);
        Ok(Best {
            game: game.clone(),
            distance: distance.finish(&limits)?,
            jumps: jumps.finish(&limits)?,
            stored_command: stored.map(|stored| stored.command.clone()),
        })
    }

    /// One of the curves.
    pub fn curve(&self, measure: Measure) -> &Curve {
        if measure == Measure::Jumps { &self.jumps } else { &self.distance }
    }

    /// Both curves.
    pub fn curves(&self) -> [&Curve; 2] {
        [&self.distance, &self.jumps]
    }
}
