//! `manifest.json`: everything that decides a run's games.

use std::path::Path;

use halma_players::{MasterSettings, PlayerSpec};
use halma_rules::Game;
use halma_store::{Inputs, Version};
use serde::{Deserialize, Serialize};

use super::{FORMAT, MANIFEST};
use crate::{ArenaError, Settings, Shard, Tournament};

/// What a run folder says of itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format_version: Version<1>,
    program_version: String,
    game: String,
    rules: String,
    players: Vec<PlayerSpec>,
    #[serde(flatten)]
    settings: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "Inputs::is_empty")]
    pub(crate) inputs: Inputs,
}

impl Manifest {
    /// The manifest that a run of this tournament gets.
    pub fn new(tournament: &Tournament) -> Manifest {
        Manifest {
            format_version: Version,
            program_version: env!("CARGO_PKG_VERSION").into(),
            game: tournament.game().name().into(),
            rules: tournament.game().rules().to_string(),
            players: tournament.players().into(),
            settings: tournament.settings().clone(),
            shard: tournament.shard,
            inputs: tournament.inputs(),
        }
    }

    /// The manifest of a run folder, or the one beside its `games.csv`. `None` if there is none.
    pub fn find(run: &Path) -> Result<Option<Manifest>, ArenaError> {
        FORMAT.read(super::folder_of(run)).map_err(|refusal| match crate::import::ImportManifest::find(run) {
            Ok(Some(_)) => ArenaError::about(run, "it holds imported games, which no tournament can add to"),
            _ => refusal,
        })
    }

    /// The manifest of a folder that must have one.
    pub fn read(run: &Path) -> Result<Manifest, ArenaError> {
        let none = || ArenaError::Refused(format!("{} is no run folder: it has no {MANIFEST}", run.display()));
        Manifest::find(run)?.ok_or_else(none)
    }

    /// The tournament that the folder holds, or its shard of it.
    pub fn tournament(&self) -> Result<Tournament, ArenaError> {
        let game = self.rules.parse().and_then(|rules| Game::new(&self.game, rules));
        let game = game.map_err(|error| ArenaError::Refused(format!("{MANIFEST}: {error}")))?;
        let whole = Tournament::new(game, self.players.clone(), self.settings.clone());
        let mut whole = whole.map_err(|error| ArenaError::Refused(format!("{MANIFEST}: {error}")))?;
        whole.has_earlier_scoring = ["0.1.0", "0.2.0"].contains(&&*self.program_version);
        match self.shard {
            Some(shard) => whole.shard(shard),
            None => Ok(whole),
        }
    }

    /// The players as they were stored.
    pub fn players(&self) -> &[PlayerSpec] {
        &self.players
    }

    /// The run's games for each line-up.
    pub fn games(&self) -> u64 {
        self.settings.games
    }

    pub(super) fn with_games(mut self, games: u64) -> Manifest {
        self.settings.games = games;
        self
    }

    /// A name that only runs of the same games share, however many they play and whichever shard of them.
    pub fn fingerprint(&self) -> String {
        let bare = Manifest { program_version: String::new(), shard: None, ..self.clone() }.with_games(0);
        halma_store::digest(&serde_json::json!(bare).to_string())
    }

    /// Whether the folder holds only a shard of its tournament.
    pub fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    /// The generation of `master` that began the run, if it had a part and is not today's.
    pub fn earlier_generation(&self) -> Option<u16> {
        self.players.iter().find_map(PlayerSpec::earlier_generation)
    }

    /// Both program versions, if they differ.
    pub(super) fn other_version(&self, other: &Manifest) -> Option<String> {
        let (here, there) = (&self.program_version, &other.program_version);
        (here != there).then(|| format!("it was begun by version {here}, not {there}"))
    }

    /// Both generations of `master`, if they differ.
    pub(super) fn other_generation(&self, other: &Manifest) -> Option<String> {
        let [here, there] = [self, other].map(|run| run.earlier_generation().unwrap_or(MasterSettings::GENERATION));
        (here != there).then(|| format!("its master is of generation {here}, not {there}"))
    }
}
