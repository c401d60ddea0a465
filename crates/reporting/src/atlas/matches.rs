//! The matches that the atlas plays for each report.

use halma_arena::{CrossTable, GameRecord};
use halma_claims::Conditions;
use halma_claims::conditions::{Games, built_in};
use halma_document::Block;
use halma_experiments::ExperimentError;

pub(super) const BOARDS: [&str; 2] = ["halma", "star2"];
pub(super) const CROWDS: [&str; 5] = ["star3", "star4", "star5", "star6", "halma4"];

pub(super) struct Matches<'a> {
    conditions: &'a Conditions,
    scale: f64,
}

impl<'a> Matches<'a> {
    pub(super) fn new(conditions: &'a Conditions, scale: f64) -> Matches<'a> {
        Matches { conditions, scale }
    }

    /// Plays so many games before scaling. A player meets itself from the real start, and others after random moves.
    pub(super) fn play(
        &self,
        board: &str,
        players: &[&str],
        games: u64,
        on_game: impl FnMut(&GameRecord) + Send,
    ) -> Result<CrossTable, ExperimentError> {
        self.conditions_for(players).watch(&built_in(board, ""), players, Games::scaled(games, self.scale), on_game)
    }

    /// The command that plays the same games into a folder.
    pub(super) fn command(&self, board: &str, players: &[&str], games: u64, folder: &str) -> Block {
        self.conditions_for(players).command(&built_in(board, ""), players, Games::scaled(games, self.scale), folder)
    }

    fn conditions_for(&self, players: &[&str]) -> Conditions {
        if players.len() == 1 { self.conditions.opening_with(0) } else { self.conditions.clone() }
    }
}
