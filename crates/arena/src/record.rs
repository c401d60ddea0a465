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
    /// The seat that won, and with it its partner. A forfeit has one only in a game of two sides.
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
    pub(crate) has_teams: bool,
    pub(crate) identity: Identity,
}

impl GameResult {
    /// A game that nobody won, and that has nothing in common with any other.
    pub fn new(number: u64, players: Vec<String>, termination: Termination, plies: u32) -> GameResult {
        let identity = Identity::unique(number);
        let (winner, first_full, ahead, forfeit, draw) = Default::default();
        GameResult {
            number,
            players,
            termination,
            winner,
            first_full,
            ahead,
            forfeit,
            draw,
            plies,
            has_teams: false,
            identity,
        }
    }

    /// The seat that takes the whole point: the winner, or the one that a blocked game counts for.
    pub fn victor(&self) -> Option<Seat> {
        self.winner.or(self.first_full)
    }

    /// The indices of a seat and of its partner.
    pub fn side(&self, seat: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let seats = self.players.len();
        [seat].into_iter().chain(self.has_teams.then(|| (seat + seats / 2) % seats))
    }

    /// Whether a seat, by its index, is the victor or its partner.
    pub fn is_won_by(&self, seat: usize) -> bool {
        self.victor().is_some_and(|victor| self.side(seat).any(|ally| ally == victor.index()))
    }

    /// A seat's share of the point, by the seat's index. Without a victor, all sides that did not forfeit share it.
    pub fn points(&self, seat: usize) -> f64 {
        let has_share = |&seat: &usize| match (self.victor(), &self.forfeit) {
            (Some(_), _) => self.is_won_by(seat),
            (None, Some(forfeit)) => self.side(seat).all(|ally| ally != forfeit.seat.index()),
            (None, None) => true,
        };
        f64::from(has_share(&seat)) / (0..self.players.len()).filter(has_share).count().max(1) as f64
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
            Some(seat) if self.has_teams => format!("{seat} wins with its partner"),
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
