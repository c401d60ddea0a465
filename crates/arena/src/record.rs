//! A finished game.

use std::fmt;

use halma_rules::{Draw, GameEnd, Move, Position, Seat, Termination};

use crate::Trial;
use crate::tally::Identity;

/// Who forfeited a game, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The seat at fault.
    pub seat: Seat,
    /// The fault, in one line.
    pub cause: String,
}

impl Forfeit {
    /// This seat's forfeit.
    pub fn new(seat: Seat, cause: impl Into<String>) -> Forfeit {
        Forfeit { seat, cause: cause.into() }
    }
}

/// How a game went, without its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameResult {
    /// The game's place in its tournament, from 0.
    pub number: u64,
    /// The players' labels, in seat order.
    pub players: Vec<String>,
    /// Why it stopped.
    pub termination: Termination,
    /// The seat that won. A forfeit has one only in a game of two.
    pub winner: Option<Seat>,
    /// In a blocked game, the seat whose goal was full first and stayed so. It takes the point.
    pub first_full: Option<Seat>,
    /// In an abandoned game, the seat that was [ahead](halma_rules::Game::ahead).
    pub ahead: Option<Seat>,
    /// The fault, if the ending is a forfeit.
    pub forfeit: Option<Forfeit>,
    /// The cause, if the ending is a draw.
    pub draw: Option<Draw>,
    /// The moves of all seats, the random opening included.
    pub plies: u32,
    pub(crate) identity: Identity,
}

impl GameResult {
    /// A game that nobody won, and that has nothing in common with any other.
    pub fn new(number: u64, players: Vec<String>, termination: Termination, plies: u32) -> GameResult {
        let identity = Identity::unique(number);
        let (winner, first_full, ahead, forfeit, draw) = Default::default();
        GameResult { number, players, termination, winner, first_full, ahead, forfeit, draw, plies, identity }
    }

    /// The seat that takes the whole point: the winner, or the one that a blocked game counts for.
    pub fn victor(&self) -> Option<Seat> {
        self.winner.or(self.first_full)
    }

    /// A seat's share of the point, by the seat's index. Without a victor, all that did not forfeit share it.
    pub fn points(&self, seat: usize) -> f64 {
        match (self.victor(), &self.forfeit) {
            (Some(victor), _) => f64::from(victor.index() == seat),
            (None, Some(forfeit)) => f64::from(forfeit.seat.index() != seat) / (self.players.len().max(2) - 1) as f64,
            (None, None) => 1.0 / self.players.len() as f64,
        }
    }

    /// The number of its rotation: the games that share an opening, and so make one sample.
    pub fn rotation(&self) -> u64 {
        self.identity.rotation
    }
}

/// A sentence, such as "After 239 plies o wins."
impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let forfeit = self.forfeit.as_ref().map(|forfeit| format!("{} forfeits ({}); ", forfeit.seat, forfeit.cause));
        let outcome = match self.winner {
            Some(seat) if self.termination == Termination::Resigned => format!("{seat} wins by resignation"),
            Some(seat) => format!("{seat} wins"),
            None if let Some(seat) = self.ahead => format!("the game is abandoned, with {seat} ahead"),
            None if forfeit.is_some() => "nobody wins".into(),
            None if self.termination == Termination::Draw => {
                format!("the game is {}", self.draw.map_or("drawn".into(), |cause| GameEnd::Drawn(cause).to_string()))
            }
            None if let Some(seat) = self.first_full => format!("the game is blocked, and counts for {seat}"),
            None => format!("the game is {}", self.termination.name()),
        };
        write!(formatter, "After {} plies {}{outcome}.", self.plies, forfeit.unwrap_or_default())
    }
}

/// A game with its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord {
    /// How it went.
    pub result: GameResult,
    /// The position before the first move.
    pub start: Position,
    /// Every move, the random opening included.
    pub moves: Vec<Move>,
    /// What the referee noted, under an [`Intervention`](crate::Intervention).
    pub trial: Option<Trial>,
}
