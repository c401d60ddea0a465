//! A run folder: a manifest, and games that reach the disk as they finish.
//!
//! `games.csv` always holds the first games in order, so an unbroken run and a resumed one write the same bytes.
//! A game that finishes before its turn waits in `ahead.csv`, which is gone when the run is complete.

mod lines;
mod locked;
mod log;
mod manifest;
mod merge;
mod parts;
mod queue;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use halma_rules::Position;
use lines::{WholeLines, check_turn};
pub use locked::LockedFolder;
pub use manifest::Manifest;
pub use merge::Shards;
use parts::Parts;
use queue::{Batch, Queue};

use crate::stored::Layout;
use crate::workers::play_games;
use crate::{ArenaError, GameRecord, StoredGame, Tournament};

pub(crate) const GAMES: &str = "games.csv";
const AHEAD: &str = "ahead.csv";
const MANIFEST: &str = "manifest.json";

/// Where the games of a completed folder came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The games that the folder already held.
    pub found: u64,
    /// The games that were played, or copied from shards.
    pub added: u64,
}

/// A folder that is open for one tournament, and closed to other writers.
pub struct RunFolder<'a> {
    path: PathBuf,
    tournament: &'a Tournament,
    other_version: Option<String>,
    shards: &'a [PathBuf],
    lock: LockedFolder,
}

impl<'a> RunFolder<'a> {
    /// Makes the folder, or reopens one that holds the same tournament. Anything else is refused and left as it is.
    pub fn open(path: &Path, tournament: &'a Tournament) -> Result<RunFolder<'a>, ArenaError> {
        RunFolder::open_as(path, tournament, Manifest::new(tournament))
    }

    /// Like [`RunFolder::open`], but a folder that holds the same tournament with fewer games is extended.
    ///
    /// A game depends on its number and not on the length of its run, so the games that are there stay valid.
    pub fn extend(path: &Path, tournament: &'a Tournament) -> Result<RunFolder<'a>, ArenaError> {
        let (wanted, games) = (Manifest::new(tournament), tournament.settings().games);
        let stored = Manifest::find(path)?.map_or(games, |found| found.games());
        let folder = RunFolder::open_as(path, tournament, wanted.clone().with_games(stored.min(games)))?;
        if stored < games {
            wanted.write(&folder.lock)?;
        }
        Ok(folder)
    }

    /// Has [`RunFolder::complete`] copy what games it can from these folders: those of all shards of the run, in order.
    pub fn drawing_on(self, shards: &'a [PathBuf]) -> RunFolder<'a> {
        RunFolder { shards, ..self }
    }

    fn open_as(path: &Path, tournament: &'a Tournament, wanted: Manifest) -> Result<RunFolder<'a>, ArenaError> {
        // Once before the lock, so that a refusal leaves no lock file behind, and once under it.
        matching_manifest(path, &wanted)?;
        let folder = LockedFolder::open(path)?;
        let other_version = match matching_manifest(path, &wanted)? {
            Some(found) => found.other_version(&wanted),
            None => wanted.write(&folder).map(|()| None)?,
        };
        Ok(RunFolder { path: path.into(), tournament, other_version, shards: &[], lock: folder })
    }

    /// Whether a file is one of those that a run keeps in its folder, or would keep. Nothing else may write it.
    pub fn owns(file: &Path) -> bool {
        let is_named = [GAMES, AHEAD, MANIFEST, locked::LOCK].iter().any(|name| file.ends_with(name));
        is_named && file.with_file_name(MANIFEST).is_file()
    }

    /// How many of a tournament's games are not yet in a folder's `games.csv`. It writes nothing and takes no lock.
    pub fn games_lacking(path: &Path, tournament: &Tournament) -> Result<u64, ArenaError> {
        matching_manifest(path, &Manifest::new(tournament))?;
        let mut numbers = tournament.numbers();
        if path.join(GAMES).exists() {
            let mut lines = WholeLines::open(&path.join(GAMES))?;
            while let Some(game) = lines.next_game()? {
                check_turn(&game, numbers.next()).map_err(|cause| lines.out_of_place(&cause))?;
            }
        }
        Ok(numbers.count() as u64)
    }

    /// A remark with both versions, if another version of the program began the run. Its players may differ.
    pub fn other_version(&self) -> Option<&str> {
        self.other_version.as_deref()
    }

    /// Plays the games that the folder lacks.
    ///
    /// `on_game` sees every game in order, the stored ones first, and can end the run there.
    pub fn complete(
        self,
        on_game: impl FnMut(&StoredGame) -> ControlFlow<()> + Send,
    ) -> Result<Completion, ArenaError> {
        let (tournament, game) = (self.tournament, self.tournament.game());
        let mut queue = Queue::open(&self.path, tournament, on_game)?;
        if !self.shards.is_empty() {
            let mut parts = Parts::new(tournament, self.shards);
            queue.adopt(|number| parts.game(number))?;
        }
        let missing = queue.missing();
        let queue = Mutex::new(queue);
        let starts: HashMap<&Position, String> =
            tournament.openings.iter().map(|opening| (&opening.start, game.position_text(&opening.start))).collect();
        let store = |GameRecord { result, start, moves, trial }| StoredGame {
            result,
            start: starts.get(&start).cloned().unwrap_or_else(|| game.position_text(&start)),
            moves: game.moves_text(&moves),
            trial,
        };
        play_games(tournament, missing, |records| {
            let batch = Batch::new(Layout::of(tournament), records.into_iter().map(store).collect());
            queue.lock().expect("no worker panics").accept(batch)
        })?;
        queue.into_inner().expect("no worker panics").finish()
    }
}

/// The folder's manifest if it has the wanted settings, or `None` if the folder holds no run.
fn matching_manifest(path: &Path, wanted: &Manifest) -> Result<Option<Manifest>, ArenaError> {
    // Games come after the manifest, so looking for them first is right even while another process starts the run.
    let games = [GAMES, AHEAD].into_iter().find(|name| path.join(name).exists());
    let Some(found) = Manifest::find(path)? else {
        return games.map_or(Ok(None), |name| Err(refusal(path, &format!("it has {name} but no {MANIFEST}"))));
    };
    LockedFolder::check_settings(path, &found, wanted).map(|()| Some(found))
}

fn refusal(path: &Path, cause: &str) -> ArenaError {
    ArenaError::Refused(format!("{}: {cause}", path.display()))
}
