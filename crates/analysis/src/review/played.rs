//! A game's moves, from a list or from a tournament.

use halma_arena::{GameRecord, GameResult, Opening, Settings};
use halma_rules::{Game, Move, Position};

/// A game to review or replay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The board and rules.
    pub game: Game,
    /// The position before the first move.
    pub start: Position,
    /// The moves, all legal.
    pub moves: Vec<Move>,
    /// The players and the ending, if it comes from a tournament.
    pub result: Option<GameResult>,
    /// How many of the first plies the players did not choose. They are not judged.
    pub opening: usize,
}

impl PlayedGame {
    /// A game that is only a list of legal moves, all chosen by its players.
    pub fn listed(game: Game, start: Position, moves: Vec<Move>) -> PlayedGame {
        PlayedGame { game, start, moves, result: None, opening: 0 }
    }

    /// A tournament's game. The settings, where they are known, tell how long its opening was.
    pub fn recorded(game: &Game, record: GameRecord, settings: Option<&Settings>) -> PlayedGame {
        let opening = settings.map_or(0, |settings| {
            let given = settings.openings.iter().filter_map(|text| Opening::read(game, text).ok());
            let given = given.filter_map(|opening| opening.plies_in(&record)).max().unwrap_or(0);
            given + settings.opening_moves as usize * game.seats().len()
        });
        let GameRecord { start, moves, result, .. } = record;
        PlayedGame { game: game.clone(), start, opening: opening.min(moves.len()), moves, result: Some(result) }
    }
}
