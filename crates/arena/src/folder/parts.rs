//! Reading a run's games out of the folders of its shards.

use std::path::PathBuf;

use super::GAMES;
use super::lines::WholeLines;
use crate::{ArenaError, StoredGame, Tournament};

/// The games of all shards of a run, which must be asked for in rising order.
pub(super) struct Parts<'a> {
    tournament: &'a Tournament,
    /// By the shard's index.
    folders: &'a [PathBuf],
    /// A shard without games need not have the file, so each is opened when it is first needed.
    readers: Vec<Option<WholeLines>>,
}

impl<'a> Parts<'a> {
    pub(super) fn new(tournament: &'a Tournament, folders: &'a [PathBuf]) -> Parts<'a> {
        Parts { tournament, folders, readers: folders.iter().map(|_| None).collect() }
    }

    /// The game with this number, if its shard has got so far.
    pub(super) fn game(&mut self, number: u64) -> Result<Option<StoredGame>, ArenaError> {
        let index = self.tournament.shard_of(number, self.folders.len());
        let (path, reader) = (self.folders[index].join(GAMES), &mut self.readers[index]);
        if reader.is_none() && path.exists() {
            *reader = Some(WholeLines::open(&path)?);
        }
        while let Some(game) = reader.as_mut().map(WholeLines::next_game).transpose()?.flatten() {
            if game.result.number == number {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }
}
