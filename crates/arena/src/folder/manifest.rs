//! `manifest.json`: everything that decides a run's games.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use halma_players::{MasterSettings, PlayerSpec};
use halma_rules::Game;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::MANIFEST;
use super::locked::{LockedFolder, difference};
use crate::error::at;
use crate::{ArenaError, Settings, Shard, Tournament};

const FORMAT_VERSION: u64 = 1;
/// Room for the longest list of openings.
const MAX_BYTES: u64 = 32 << 20;

/// What a run folder says of itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format_version: u64,
    program_version: String,
    game: String,
    rules: String,
    players: Vec<PlayerSpec>,
    #[serde(flatten)]
    settings: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shard: Option<Shard>,
}

impl Manifest {
    /// The manifest that a run of this tournament gets.
    pub fn new(tournament: &Tournament) -> Manifest {
        Manifest {
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").into(),
            game: tournament.game().name().into(),
            rules: tournament.game().rules().to_string(),
            players: tournament.players().into(),
            settings: tournament.settings().clone(),
            shard: tournament.shard,
        }
    }

    /// The manifest of a run folder, or the one beside its `games.csv`. `None` if there is none.
    pub fn find(run: &Path) -> Result<Option<Manifest>, ArenaError> {
        let path = if run.ends_with(super::GAMES) { run.with_file_name(MANIFEST) } else { run.join(MANIFEST) };
        if !path.is_file() {
            return Ok(None);
        }
        if path.metadata().map_err(at(&path))?.len() > MAX_BYTES {
            let cause = format!("it is larger than the limit of {} MB", MAX_BYTES >> 20);
            return Err(ArenaError::Refused(format!("{}: {cause}", path.display())));
        }
        let text = DecodeReaderBytes::new(File::open(&path).map_err(at(&path))?);
        let damaged = |error: serde_json::Error| ArenaError::Refused(format!("{}: {error}", path.display()));
        let fields: Value = serde_json::from_reader(BufReader::new(text)).map_err(damaged)?;
        let version = &fields["format_version"];
        if version != FORMAT_VERSION {
            let cause = format!("format version {version} is unknown; this release reads {FORMAT_VERSION}");
            return Err(ArenaError::Refused(format!("{}: {cause}", path.display())));
        }
        serde_json::from_value(fields).map_err(damaged)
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
        let whole = whole.map_err(|error| ArenaError::Refused(format!("{MANIFEST}: {error}")))?;
        match self.shard {
            Some(shard) => whole.shard(shard),
            None => Ok(whole),
        }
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
        crate::duplicates::digest(&serde_json::json!(bare).to_string())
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

    /// The first setting in which two manifests differ, with both values. The program version is no setting.
    pub(super) fn difference(&self, other: &Manifest) -> Option<String> {
        difference(self, other)
    }

    /// Writes it whole or not at all.
    pub(super) fn write(&self, folder: &LockedFolder) -> Result<(), ArenaError> {
        folder.replace(MANIFEST, &format!("{:#}\n", serde_json::json!(self)))
    }
}
