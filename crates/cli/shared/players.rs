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
        let built_in = Roster::default().with_file(crate::data::PLAYERS)?;
        self.players_file
            .iter()
            .try_fold(built_in, |roster, path| roster.with_file(&read_text(path)?).with_context(|| input_name(path)))
    }

    /// The players written as `NAME[:key=value,…]`.
    pub fn resolve(&self, players: &[String]) -> Result<Vec<PlayerSpec>> {
        let roster = self.roster()?;
        Ok(players.iter().map(|player| roster.resolve(player)).collect::<Result<_, _>>()?)
    }
}
