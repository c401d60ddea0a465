//! Turning games that were played elsewhere into a run folder.
//!
//! A [`Source`] gives each game as it was written down. An [`Import`] referees them in batches, so any number fit in
//! memory, and a bad one only adds a row to `rejected.csv`.

mod columns;
mod json;
mod manifest;
mod source;
mod submission;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

pub use columns::Columns;
use foldhash::HashSet;
use halma_formats::{MovePattern, MoveReading};
use halma_rules::{Game, Termination};
use halma_store::{LockedFolder, at};
pub(crate) use manifest::ImportManifest;
use rayon::prelude::*;
use serde::Serialize;
pub use source::Source;
pub use submission::{Rejection, Stated, Submission};
use tempfile::NamedTempFile;

use crate::ArenaError;
use crate::folder::{FORMAT, GAMES};
use crate::stored::{Layout, as_text};
use crate::tally::hash_of;

const REJECTED: &str = "rejected.csv";
const BATCH_GAMES: usize = 4096;
const BATCH_BYTES: usize = 4 << 20;
/// With more different opponents than this, they are people too.
const MOST_LEVELS: usize = 30;

/// How the moves of the games are to be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The board and rules of all games.
    pub game: Game,
    /// What the moves leave unsaid.
    pub moves: MoveReading,
    /// What picks the moves out of a log.
    pub pattern: Option<MovePattern>,
}

impl Reading {
    /// For plain move lists of this game.
    pub fn new(game: Game) -> Reading {
        Reading { game, moves: MoveReading::default(), pattern: None }
    }
}

/// What an import has read.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// The sum of the next three.
    pub games: u64,
    /// Ended by the rules.
    pub finished: u64,
    /// Stopped early, with a winner.
    pub resigned: u64,
    /// Stopped early, with none.
    pub abandoned: u64,
    /// Not taken.
    pub rejected: u64,
}

/// An import under way. The folder keeps what it held until [`Import::finish`].
pub struct Import {
    reading: Reading,
    folder: LockedFolder,
    /// The new `games.csv` and `rejected.csv`.
    files: [NamedTempFile; 2],
    waiting: Vec<Result<Submission, Rejection>>,
    waiting_bytes: usize,
    counts: Counts,
    first_rejection: Option<Rejection>,
    /// A hash of each game that has an id, since two exports may overlap.
    seen: HashSet<u64>,
    /// By name, the games in which it was said to be a computer, less ten for each other game.
    levels: BTreeMap<String, i64>,
}

impl Import {
    /// Opens a folder that is new, or holds an earlier import.
    pub fn open(path: &Path, reading: Reading) -> Result<Import, ArenaError> {
        let is_taken = [GAMES, FORMAT.settings].iter().any(|name| path.join(name).exists());
        if is_taken && ImportManifest::find(path)?.is_none() {
            return Err(ArenaError::about(path, "it holds games that were not imported; use another folder"));
        }
        let folder = LockedFolder::open(path)?;
        let begin = |header: &str| {
            let mut file = NamedTempFile::new_in(path)?;
            file.write_all(header.as_bytes()).map(|()| file)
        };
        let games = begin(&Layout::of_import(&reading.game).header()).map_err(at(path))?;
        let files = [games, begin("source,cause\n").map_err(at(path))?];
        let (waiting, waiting_bytes, counts, first_rejection, seen, levels) = Default::default();
        Ok(Import { reading, folder, files, waiting, waiting_bytes, counts, first_rejection, seen, levels })
    }

    /// The files that it will write.
    pub fn files_in(folder: &Path) -> [PathBuf; 2] {
        [GAMES, REJECTED].map(|name| folder.join(name))
    }

    /// Takes the next game, or the reason why a record holds none.
    pub fn add(&mut self, submission: Result<Submission, Rejection>) -> Result<(), ArenaError> {
        self.waiting_bytes += submission.as_ref().map_or(0, |submission| submission.moves.len());
        self.waiting.push(submission);
        if self.waiting.len() < BATCH_GAMES && self.waiting_bytes < BATCH_BYTES {
            Ok(())
        } else {
            self.referee_waiting()
        }
    }

    fn referee_waiting(&mut self) -> Result<(), ArenaError> {
        let referee =
            |submission: Result<Submission, _>| submission.and_then(|it| Ok((it.referee(&self.reading)?, it)));
        let refereed: Vec<_> = std::mem::take(&mut self.waiting).into_par_iter().map(referee).collect();
        self.waiting_bytes = 0;
        let [mut games, mut rejected] = [(); 2].map(|()| csv::Writer::from_writer(Vec::new()));
        for outcome in refereed {
            let is_new = outcome.as_ref().is_ok_and(|(stored, submission)| {
                submission.id.is_empty()
                    || self.seen.insert(hash_of((&submission.id, &stored.result.players, &stored.moves)))
            });
            let rejection = match outcome {
                Ok((mut stored, submission)) if is_new => {
                    stored.result.number = self.counts.games;
                    stored.write_from(Some(&submission.source()), Layout::of_import(&self.reading.game), &mut games);
                    self.count(stored.result.termination, &submission);
                    continue;
                }
                Ok((_, submission)) => submission.rejected("it repeats an earlier game with the same id"),
                Err(rejection) => rejection,
            };
            let row = [&rejection.source, &rejection.cause].map(|text| as_text(text));
            rejected.write_record(row).expect("writing to memory cannot fail");
            self.counts.rejected += 1;
            self.first_rejection.get_or_insert(rejection);
        }
        for (file, rows) in self.files.iter_mut().zip([games, rejected]) {
            file.write_all(&rows.into_inner().expect("writing to memory cannot fail"))
                .map_err(at(self.folder.path()))?;
        }
        Ok(())
    }

    fn count(&mut self, ending: Termination, submission: &Submission) {
        self.counts.games += 1;
        *match ending {
            Termination::Resigned => &mut self.counts.resigned,
            Termination::Abandoned => &mut self.counts.abandoned,
            _ => &mut self.counts.finished,
        } += 1;
        for (name, is_computer) in &submission.players {
            *self.levels.entry(name.clone()).or_default() += if *is_computer { 1 } else { -10 };
        }
    }

    /// Replaces the folder's games. `levels` names the computer players, in place of those that the games suggest.
    ///
    /// If no game could be read, it fails with the first cause, and leaves an earlier import as it was.
    pub fn finish(mut self, mut levels: Vec<String>) -> Result<Counts, ArenaError> {
        self.referee_waiting()?;
        let Import { folder, files, counts, reading, .. } = self;
        let keep = |file: NamedTempFile, name: &str| {
            let path = folder.path().join(name);
            // A temporary file is private, so it takes the permissions of an ordinary one.
            let ordinary = std::fs::OpenOptions::new().append(true).create(true).open(&path);
            let permitted =
                ordinary.and_then(|ordinary| file.as_file().set_permissions(ordinary.metadata()?.permissions()));
            permitted
                .and_then(|()| file.as_file().sync_all())
                .and_then(|()| Ok(file.persist(&path)?))
                .map_err(at(&path))
        };
        let [games, rejected] = files;
        if counts.games > 0 || !folder.path().join(GAMES).exists() {
            keep(rejected, REJECTED)?;
        }
        if counts.games == 0 {
            let first = self.first_rejection.map(|Rejection { source, cause }| format!("; {source}: {cause}"));
            return Err(ArenaError::Refused(format!("found no game of {}{}", reading.game, first.unwrap_or_default())));
        }
        if levels.is_empty() {
            levels.extend(self.levels.into_iter().filter(|&(_, evidence)| evidence > 0).map(|(name, _)| name));
            levels.truncate(if levels.len() > MOST_LEVELS { 0 } else { MOST_LEVELS });
        }
        FORMAT.write(&folder, &ImportManifest::new(&reading.game, levels, counts.rejected))?;
        keep(games, GAMES).map(|_| counts)
    }
}
