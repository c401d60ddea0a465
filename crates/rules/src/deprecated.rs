//! Names of release 0.1.0, kept so that programs written against it still compile.

#![allow(deprecated)]

use crate::{Game, GameEnd, Position, Seat};

/// The end of a game. It cannot hold a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[deprecated(note = "use `GameEnd`")]
pub enum Outcome {
    /// This seat has filled its goal.
    Won(Seat),
    /// This seat still had a piece at home at the home limit, and loses.
    Stranded(Seat),
}

impl Game {
    /// How the game has ended, or `None` while it goes on or if it is drawn.
    #[inline(always)]
    #[deprecated(note = "use `Game::result` or `Game::is_over`")]
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.result(position).and_then(|end| match end {
            GameEnd::Won(seat) => Some(Outcome::Won(seat)),
            GameEnd::Stranded { loser, .. } => Some(Outcome::Stranded(loser)),
            GameEnd::Drawn(_) => None,
        })
    }

    /// The winner of a finished game. When a seat is stranded, only a game of two has one.
    #[deprecated(note = "use `GameEnd::winner`")]
    pub fn winner(&self, outcome: Outcome) -> Option<Seat> {
        match outcome {
            Outcome::Won(seat) => Some(seat),
            Outcome::Stranded(seat) => self.only_opponent(seat),
        }
    }
}
