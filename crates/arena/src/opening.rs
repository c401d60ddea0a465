//! How a game begins when the user says so: from a position, or with given moves.

use halma_rules::{Game, Move, Position, listed_moves};

use crate::ReplayError;
use crate::stored::replay;

/// A start, and the moves that are made from it before the players choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub(crate) start: Position,
    pub(crate) moves: Vec<Move>,
}

impl Opening {
    /// Its number of moves, if a game began with it.
    pub fn plies_in(&self, record: &crate::GameRecord) -> Option<usize> {
        (self.start == record.start && record.moves.starts_with(&self.moves)).then_some(self.moves.len())
    }

    /// Reads a position text, or a list of moves from the real start.
    pub fn read(game: &Game, text: &str) -> Result<Opening, ReplayError> {
        let (start, listed) = if text.contains('/') { (game.parse_position(text)?, "") } else { (game.start(), text) };
        let (moves, end) = replay(game, start, listed_moves(listed).map(|(_, word)| word))?;
        if game.is_over(&end) { Err(ReplayError::AlreadyOver) } else { Ok(Opening { start, moves }) }
    }

    /// The opening in its one standard spelling.
    pub fn text(&self, game: &Game) -> String {
        if self.moves.is_empty() { game.position_text(&self.start) } else { game.moves_text(&self.moves) }
    }
}
