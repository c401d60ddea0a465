//! The games of work that plays many matches, such as a question or a search for levels.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use halma_store::{LockedFolder, at};

use super::{MANIFEST, Manifest, RunFolder};
use crate::{ArenaError, Shard, StoredGame, Tournament};

/// A folder with a run folder for each match, named after all that decides its games.
///
/// So work resumes by asking for the same matches again, and no change to a setting, a file or a player's code can mix
/// games that do not belong together.
pub struct GameStore {
    folder: LockedFolder,
    /// The part of each match that it plays.
    pub shard: Option<Shard>,
    /// The stores of all shards, in order, whose games need not be played again.
    pub parts: Vec<PathBuf>,
}

impl GameStore {
    /// Makes the folder if need be, and closes it to other writers.
    pub fn open(path: &Path) -> Result<GameStore, ArenaError> {
        Ok(GameStore { folder: LockedFolder::open(path)?, shard: None, parts: Vec::new() })
    }

    /// The folder, for files of the work's own.
    pub fn folder(&self) -> &LockedFolder {
        &self.folder
    }

    /// Shows `on_game` each game of a match in order, playing those that are missing. Returns its folder's name.
    pub fn play(
        &self,
        wanted: &Tournament,
        on_game: &mut (dyn FnMut(&StoredGame) + Send),
    ) -> Result<String, ArenaError> {
        let name = Manifest::new(wanted).fingerprint();
        let path = self.folder.path().join(&name);
        let stored = Manifest::find(&path)?.map_or(0, |stored| stored.games());
        let whole = wanted.with_games(stored.max(wanted.settings().games))?;
        let own = self.shard.map_or(Ok(whole.clone()), |shard| whole.shard(shard))?;
        let parts: Vec<PathBuf> = self.parts.iter().map(|part| part.join(&name)).collect();
        RunFolder::extend(&path, &own)?.drawing_on(&parts).complete(|game| {
            if game.result.number >= wanted.total_games() {
                return ControlFlow::Break(());
            }
            on_game(game);
            ControlFlow::Continue(())
        })?;
        Ok(name)
    }

    /// How many matches it holds, finished or not.
    pub fn matches(&self) -> usize {
        self.runs().count()
    }

    /// Deletes its games, and the folder unless something else is in it.
    pub fn discard(self) -> Result<(), ArenaError> {
        self.runs().try_for_each(|run| fs::remove_dir_all(&run).map_err(at(&run)))?;
        self.folder.remove_if_empty();
        Ok(())
    }

    fn runs(&self) -> impl Iterator<Item = PathBuf> {
        let is_own = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.len() == 16 && u64::from_str_radix(&name, 16).is_ok() && path.join(MANIFEST).is_file()
        };
        fs::read_dir(self.folder.path()).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_own)
    }
}
