//! How a game begins when the user says so: from a position, or with given moves.

use halma_rules::{Game, Move, Position, listed_moves};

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

    /// Reads a position text, or a list of moves from the real start. The error says what is wrong.
    pub fn parse(game: &Game, text: &str) -> Result<Opening, String> {
        let mut opening = Opening { start: game.start(), moves: Vec::new() };
        let mut position = opening.start;
        if text.contains('/') {
            position = game.parse_position(text).map_err(|error| error.to_string())?;
            opening.start = position;
        } else {
            for (_, word) in listed_moves(text) {
                let refused = |error| format!("ply {}, {word}: {error}", opening.moves.len() + 1);
                let chosen = game.parse_move(&position, word).map_err(refused)?;
                game.play(&mut position, chosen);
                opening.moves.push(chosen);
            }
        }
        match game.outcome(&position) {
            Some(_) => Err("the game is already over there".into()),
            None => Ok(opening),
        }
    }

    /// The opening in its one standard spelling.
    pub fn text(&self, game: &Game) -> String {
        if self.moves.is_empty() { game.position_text(&self.start) } else { game.moves_text(&self.moves) }
    }
}
