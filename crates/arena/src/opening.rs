//! How a game begins when the user says so: from a position, or with given moves.

use halma_rules::{Game, Move, Position, listed_moves};

use crate::ReplayError;
use crate::stored::replay;

/// A start, and the moves that are made from it before the players choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub(crate) start: Position,
    pub(crate) moves: Vec<Move>,
    /// The plies that led to the start. They count toward the move cap.
    pub(crate) earlier_plies: u32,
}

impl Opening {
    /// Its number of moves, if a game began with it.
    pub fn plies_in(&self, record: &crate::GameRecord) -> Option<usize> {
        (self.start == record.start && record.moves.starts_with(&self.moves)).then_some(self.moves.len())
    }

    /// Reads a list of moves from the real start, or a position text, which may be followed by `ply N`.
    pub fn read(game: &Game, text: &str) -> Result<Opening, ReplayError> {
        let dated =
            text.rsplit_once(" ply ").and_then(|(position, plies)| Some((position, plies.trim().parse().ok()?)));
        let (text, earlier_plies) = dated.unwrap_or((text, 0));
        let (start, listed) = if text.contains('/') { (game.parse_position(text)?, "") } else { (game.start(), text) };
        let (moves, end) = replay(game, start, listed_moves(listed).map(|(_, word)| word))?;
        if game.is_over(&end) { Err(ReplayError::AlreadyOver) } else { Ok(Opening { start, moves, earlier_plies }) }
    }

    /// The opening in its one standard spelling.
    pub fn text(&self, game: &Game) -> String {
        let text = if self.moves.is_empty() { game.position_text(&self.start) } else { game.moves_text(&self.moves) };
        if self.earlier_plies == 0 { text } else { format!("{text} ply {}", self.earlier_plies) }
    }

    /// The plies from its start to a cap of so many moves a seat.
    pub(crate) fn plies_to_cap(&self, game: &Game, move_cap: u32) -> u32 {
        (move_cap * game.seats().len() as u32).saturating_sub(self.earlier_plies)
    }
}
