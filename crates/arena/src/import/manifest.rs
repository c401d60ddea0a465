//! The `manifest.json` of imported games.

use std::path::Path;

use halma_rules::Game;
use halma_store::Version;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::ArenaError;
use crate::folder::{FORMAT, folder_of};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ImportManifest {
    format_version: Version<1>,
    /// The release that imported them. No tournament's manifest has this key.
    imported_by: String,
    game: String,
    rules: String,
    pub(crate) levels: Vec<String>,
    pub(crate) rejected: u64,
}

#[derive(Deserialize)]
struct Mark {
    imported_by: Option<IgnoredAny>,
}

impl ImportManifest {
    pub(super) fn new(game: &Game, levels: Vec<String>, rejected: u64) -> ImportManifest {
        let imported_by = env!("CARGO_PKG_VERSION").into();
        ImportManifest {
            format_version: Version,
            imported_by,
            game: game.name().into(),
            rules: game.rules().to_string(),
            levels,
            rejected,
        }
    }

    /// That of a folder or of its `games.csv`, with its game. `None` unless the games were imported.
    pub(crate) fn find(run: &Path) -> Result<Option<(Game, ImportManifest)>, ArenaError> {
        let is_imported =
            FORMAT.read::<Mark>(folder_of(run)).is_ok_and(|mark| mark.is_some_and(|mark| mark.imported_by.is_some()));
        let manifest: Option<ImportManifest> = if is_imported { FORMAT.read(folder_of(run))? } else { None };
        let with_game =
            |manifest: ImportManifest| Game::with_flags(&manifest.game, &manifest.rules).map(|game| (game, manifest));
        manifest.map(with_game).transpose().map_err(|cause| ArenaError::about(run, cause))
    }
}
