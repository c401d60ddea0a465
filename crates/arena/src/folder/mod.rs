//! A run folder: a manifest, and games that reach the disk as they finish.
//!
//! `games.csv` always holds the first games in order, so an unbroken run and a resumed one write the same bytes.
//! A game that finishes before its turn waits in `ahead.csv`, which is gone when the run is complete.

mod log;
mod manifest;
mod queue;

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use halma_rules::Position;
pub use manifest::Manifest;
use queue::{Batch, Queue};

use crate::error::at;
use crate::workers::play_games;
use crate::{ArenaError, GameRecord, StoredGame, Tournament};

pub(crate) const GAMES: &str = "games.csv";
const AHEAD: &str = "ahead.csv";
const MANIFEST: &str = "manifest.json";
const LOCK: &str = ".lock";

/// A folder that is open for one tournament, and closed to other writers.
pub struct RunFolder<'a> {
    path: PathBuf,
    tournament: &'a Tournament,
    /// The system lets go of the lock when the process ends, however it ends.
    _lock: File,
}

impl<'a> RunFolder<'a> {
    /// Makes the folder, or reopens one that holds the same tournament. Anything else is refused and left as it is.
    pub fn open(path: &Path, tournament: &'a Tournament) -> Result<RunFolder<'a>, ArenaError> {
        let refusal = |cause: &str| ArenaError::Refused(format!("{}: {cause}", path.display()));
        fs::create_dir_all(path).map_err(at(path))?;
        let lock = File::create(path.join(LOCK)).map_err(at(path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => refusal("another process is writing this run"),
            TryLockError::Error(cause) => at(path)(cause),
        })?;
        let wanted = Manifest::new(tournament);
        match Manifest::find(path)?.map(|found| found.difference(&wanted)) {
            Some(None) => {}
            Some(Some(difference)) => {
                return Err(refusal(&format!(
                    "it holds a run with different settings ({difference}); use another folder"
                )));
            }
            None if path.join(GAMES).exists() => {
                return Err(refusal("it has a games.csv but no manifest.json"));
            }
            None => wanted.write(path)?,
        }
        Ok(RunFolder { path: path.into(), tournament, _lock: lock })
    }

    /// Plays the games that the folder lacks, and returns how many those were.
    ///
    /// `on_game` sees every game in order, the stored ones first, and can end the run there.
    pub fn complete(self, on_game: impl FnMut(&StoredGame) -> ControlFlow<()> + Send) -> Result<u64, ArenaError> {
        let (tournament, game) = (self.tournament, self.tournament.game());
        let queue = Queue::open(&self.path, tournament, on_game)?;
        let missing = queue.missing();
        let queue = Mutex::new(queue);
        let starts: HashMap<&Position, String> =
            tournament.starts.iter().map(|start| (start, game.position_text(start))).collect();
        let store = |GameRecord { result, start, moves }| StoredGame {
            result,
            start: starts[&start].clone(),
            moves: game.moves_text(&moves),
        };
        play_games(tournament, missing, |records| {
            let batch = Batch::new(records.into_iter().map(store).collect());
            queue.lock().expect("no worker panics").accept(batch)
        })?;
        queue.into_inner().expect("no worker panics").finish()
    }
}
