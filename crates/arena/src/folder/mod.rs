//! A run folder: a manifest, and games that reach the disk as they finish.
//!
//! `games.csv` always holds the first games in order, so an unbroken run and a resumed one write the same bytes.
//! A game that finishes before its turn waits in `ahead.csv`, which is gone when the run is complete.

mod lines;
mod manifest;
mod merge;
mod parts;
mod queue;
mod store;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use halma_players::Kind;
use halma_rules::Position;
use halma_store::{Format, LockedFolder};
use lines::{WholeLines, check_turn};
pub use manifest::Manifest;
pub use merge::Shards;
use parts::Parts;
use queue::{Batch, Queue};
pub use store::GameStore;

use crate::stored::Layout;
use crate::workers::play_games;
use crate::{ArenaError, GameRecord, StoredGame, Tournament};

pub(crate) const GAMES: &str = "games.csv";
const AHEAD: &str = "ahead.csv";
pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const FORMAT: Format = Format { settings: MANIFEST, results: &[GAMES, AHEAD] };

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
    tournament: Tournament,
    other_version: Option<String>,
    shards: &'a [PathBuf],
    lock: LockedFolder,
}

impl<'a> RunFolder<'a> {
    /// Makes the folder, or reopens one that holds the same tournament. Anything else is refused and left as it is.
    pub fn open(path: &Path, tournament: &Tournament) -> Result<RunFolder<'a>, ArenaError> {
        let tournament = as_stored_in(path, tournament)?;
        RunFolder::open_as(path, Manifest::new(&tournament), tournament)
    }

    /// Like [`RunFolder::open`], but a folder that holds the same tournament with fewer games is extended.
    ///
    /// A game depends on its number and not on the length of its run, so the games that are there stay valid.
    pub fn extend(path: &Path, tournament: &Tournament) -> Result<RunFolder<'a>, ArenaError> {
        let tournament = as_stored_in(path, tournament)?;
        let wanted = Manifest::new(&tournament);
        let games = wanted.games();
        let stored = Manifest::find(path)?.map_or(games, |found| found.games());
        let folder = RunFolder::open_as(path, wanted.clone().with_games(stored.min(games)), tournament)?;
        if stored < games {
            FORMAT.write(&folder.lock, &wanted)?;
        }
        Ok(folder)
    }

    /// Has [`RunFolder::complete`] copy what games it can from these folders: those of all shards of the run, in order.
    fn drawing_on(self, shards: &'a [PathBuf]) -> RunFolder<'a> {
        RunFolder { shards, ..self }
    }

    fn open_as(path: &Path, wanted: Manifest, tournament: Tournament) -> Result<RunFolder<'a>, ArenaError> {
        let has_code = wanted.players().iter().any(|player| matches!(player.kind(), Kind::Custom(_)));
        if has_code && Manifest::find(path)?.is_some_and(|found| found.inputs.is_empty()) {
            return Err(ArenaError::about(path, "it does not say which code played its games; use another folder"));
        }
        let (lock, found) = FORMAT.open(path, &wanted)?;
        let other_version = found.and_then(|found| found.other_version(&wanted));
        Ok(RunFolder { tournament, other_version, shards: &[], lock })
    }

    /// Whether a file is one of those that a run keeps in its folder, or would keep. Nothing else may write it.
    pub fn owns(file: &Path) -> bool {
        FORMAT.owns(file)
    }

    /// How many of a tournament's games are not yet in a folder's `games.csv`. It writes nothing and takes no lock.
    pub fn games_lacking(path: &Path, tournament: &Tournament) -> Result<u64, ArenaError> {
        FORMAT.check(path, &Manifest::new(&as_stored_in(path, tournament)?))?;
        RunFolder::count_lacking(path, tournament)
    }

    fn count_lacking(path: &Path, tournament: &Tournament) -> Result<u64, ArenaError> {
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
        let (tournament, game) = (&self.tournament, self.tournament.game());
        let mut queue = Queue::open(self.lock.path(), tournament, on_game)?;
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

/// The folder of a run that may be named by its `games.csv`.
pub(crate) fn folder_of(run: &Path) -> &Path {
    run.parent().filter(|_| run.ends_with(GAMES)).unwrap_or(run)
}

fn as_stored_in(path: &Path, tournament: &Tournament) -> Result<Tournament, ArenaError> {
    Ok(tournament.as_stored(Manifest::find(path)?.as_ref().map_or(&[], Manifest::players)))
}
