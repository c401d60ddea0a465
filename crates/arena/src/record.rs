//! A finished game.

use std::fmt;

use halma_rules::{Move, Position, Seat};

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A seat filled its goal.
    Win,
    /// At the cap, some seat lacked only goal cells that other seats' pieces held.
    Blocked,
    /// The game reached the cap otherwise.
    Capped,
    /// A seat lost by the home limit, or by its engine's fault.
    Forfeit,
}

impl Ending {
    /// Every ending.
    pub const ALL: [Ending; 4] = [Ending::Win, Ending::Blocked, Ending::Capped, Ending::Forfeit];

    /// The word in the `ending` column.
    pub fn name(self) -> &'static str {
        ["win", "blocked", "capped", "forfeit"][self as usize]
    }
}

/// Who forfeited a game, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The seat at fault.
    pub seat: Seat,
    /// The fault, in one line.
    pub cause: String,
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
    pub ending: Ending,
    /// The seat that won. A forfeit has one only in a game of two.
    pub winner: Option<Seat>,
    /// The fault, if the ending is a forfeit.
    pub forfeit: Option<Forfeit>,
    /// The moves of all seats, the random opening included.
    pub plies: u32,
}

/// A sentence, such as "After 239 plies o wins."
impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let forfeit = self.forfeit.as_ref().map(|forfeit| format!("{} forfeits ({}); ", forfeit.seat, forfeit.cause));
        let outcome = match self.winner {
            Some(seat) => format!("{seat} wins"),
            None if forfeit.is_some() => "nobody wins".into(),
            None => format!("the game is {}", self.ending.name()),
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
}
