//! What users must be told about `master`: that stored work was done by an earlier one, or that it lacks weights.

use halma_players::{Kind, MasterSettings, PlayerSpec, Weights};
use halma_rules::Game;

use crate::app::note;

const NOW: u16 = MasterSettings::GENERATION;

/// For a folder whose work is about to go on.
pub fn note_resumed(folder: &std::path::Path, earlier: Option<u16>) {
    if let Some(then) = earlier {
        note(format_args!(
            "warning: {} was begun with master of generation {then}, and any further games are played by the stronger \
             generation {NOW}; to measure one engine alone, repeat the command with a new --out",
            folder.display()
        ));
    }
}

/// For a player from a players file.
pub fn note_calibrated(player: &PlayerSpec) {
    if let Some(then) = player.earlier_generation() {
        note(format_args!(
            "warning: {} was tuned with master of generation {then}, and now plays as the stronger generation {NOW}; \
             to get its old strength back, repeat the halma-tune command that made it",
            player.label()
        ));
    }
}

/// For players that are about to play a game.
pub fn note_missing_weights<'a>(game: &Game, players: impl IntoIterator<Item = &'a PlayerSpec>) {
    if players.into_iter().any(|player| matches!(player.kind(), Kind::Master(_)) && player.files().is_empty()) {
        note_stand_in(game);
    }
}

/// For `master` with its built-in weights.
pub fn note_stand_in(game: &Game) {
    if let Some(stand_in) = Weights::stand_in(game) {
        note(format_args!(
            "note: master has no weights of its own for {game}, so it uses {stand_in}; \
             halma-tune weights --game {game} --minutes 5 --out FILE learns some"
        ));
    }
}
