//! A finished game.

use std::fmt;

use halma_rules::{Draw, GameEnd, Move, Position, Seat};

use crate::Trial;

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Termination {
    /// A seat filled its goal.
    Win,
    /// At the cap, some seat lacked only goal cells that other seats' pieces held.
    Blocked,
    /// The game reached the cap otherwise.
    Capped,
    /// A seat lost by the home limit, or by its engine's fault.
    Forfeit,
    /// A rule option drew the game.
    Draw,
}

impl Termination {
    /// Every ending.
    pub const ALL: &[Termination] =
        &[Termination::Win, Termination::Blocked, Termination::Capped, Termination::Forfeit, Termination::Draw];

    /// The word in the `ending` column.
    pub fn name(self) -> &'static str {
        ["win", "blocked", "capped", "forfeit", "draw"][self as usize]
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
#[allow(deprecated)]
pub struct GameResult {
    /// The game's place in its tournament, from 0.
    pub number: u64,
    /// The players' labels, in seat order.
    pub players: Vec<String>,
    /// Why it stopped.
    pub termination: Termination,
    /// The same, in a type that cannot hold a draw.
    #[deprecated(note = "use `termination`")]
    pub ending: crate::Ending,
    /// The seat that won. A forfeit has one only in a game of two.
    pub winner: Option<Seat>,
    /// The fault, if the ending is a forfeit.
    pub forfeit: Option<Forfeit>,
    /// The cause, if the ending is a draw.
    pub draw: Option<Draw>,
    /// The moves of all seats, the random opening included.
    pub plies: u32,
}

impl GameResult {
    #[allow(deprecated)]
    pub(crate) fn new(
        number: u64,
        players: Vec<String>,
        termination: Termination,
        winner: Option<Seat>,
        forfeit: Option<Forfeit>,
        plies: u32,
    ) -> GameResult {
        GameResult {
            number,
            players,
            termination,
            ending: crate::Ending::of(termination),
            winner,
            forfeit,
            draw: None,
            plies,
        }
    }

    /// The number of its rotation: the games that share an opening, which a run stores next to each other.
    pub fn rotation(&self) -> u64 {
        self.number / self.players.len() as u64
    }
}

/// A sentence, such as "After 239 plies o wins."
impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let forfeit = self.forfeit.as_ref().map(|forfeit| format!("{} forfeits ({}); ", forfeit.seat, forfeit.cause));
        let outcome = match self.winner {
            Some(seat) => format!("{seat} wins"),
            None if forfeit.is_some() => "nobody wins".into(),
            None if self.termination == Termination::Draw => {
                format!("the game is {}", self.draw.map_or("drawn".into(), |cause| GameEnd::Drawn(cause).to_string()))
            }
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
