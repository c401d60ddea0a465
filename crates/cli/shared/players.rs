//! The built-in players, and `--players-file`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use halma_players::{PlayerSpec, Roster};

use crate::files::{input_name, read_text};

/// `--players-file`.
#[derive(Args, Clone, Debug)]
pub struct RosterOptions {
    /// A TOML file that adds players or changes the built-in ones; may be repeated
    #[arg(long, global = true, value_name = "FILE", help_heading = "Players")]
    pub(crate) players_file: Vec<PathBuf>,
}

impl RosterOptions {
    /// The built-in players and the user's own.
    pub fn roster(&self) -> Result<Roster> {
        let add =
            |roster: Roster, path: &PathBuf| roster.with_file(&read_text(path)?).with_context(|| input_name(path));
        self.players_file.iter().try_fold(Roster::default(), add)
    }

    /// The players written as `NAME[:key=value,…]`.
    pub fn resolve(&self, players: &[String]) -> Result<Vec<PlayerSpec>> {
        let roster = self.roster()?;
        players.iter().map(|player| admitted(roster.resolve(player)?)).collect()
    }
}

/// A player that the user named, once no result may replace its files, and the user knows if it is out of date.
pub fn admitted(player: PlayerSpec) -> Result<PlayerSpec> {
    crate::master::note_calibrated(&player);
    player.files().into_iter().try_for_each(crate::out_file::protect).map(|()| player)
}
