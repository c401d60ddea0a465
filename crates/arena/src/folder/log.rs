//! A CSV file of games that only grows, and that survives being cut off at any byte.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::lines::WholeLines;
use crate::error::at;
use crate::stored::Layout;
use crate::{ArenaError, StoredGame};

/// A power failure can cost the games that finished within this time of the last one to be synced.
const SYNC_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Log {
    path: PathBuf,
    file: File,
    layout: Layout,
    last_sync: Instant,
    /// A sync that is under way. It has a thread of its own, so that no game waits for the disk.
    syncing: Option<JoinHandle<std::io::Result<()>>>,
}

impl Log {
    /// Opens or makes the file, and shows `keep` each game in it. A torn last line is cut off.
    pub(super) fn open(
        path: PathBuf,
        layout: Layout,
        mut keep: impl FnMut(StoredGame) -> Result<(), String>,
    ) -> Result<Log, ArenaError> {
        let file = File::options().append(true).create(true).open(&path).map_err(at(&path))?;
        let mut lines = WholeLines::open(&path)?;
        while let Some(game) = lines.next_game()? {
            keep(game).map_err(|cause| lines.out_of_place(&cause))?;
        }
        let mut log = Log { path, file, layout, last_sync: Instant::now(), syncing: None };
        log.cut_to(lines.whole_bytes())?;
        Ok(log)
    }

    pub(super) fn append(&mut self, lines: &[u8]) -> Result<(), ArenaError> {
        self.file.write_all(lines).map_err(at(&self.path))?;
        if self.last_sync.elapsed() >= SYNC_INTERVAL && self.syncing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.await_sync()?;
            let started = self.file.try_clone().and_then(|file| thread::Builder::new().spawn(move || file.sync_data()));
            (self.syncing, self.last_sync) = (Some(started.map_err(at(&self.path))?), Instant::now());
        }
        Ok(())
    }

    fn await_sync(&mut self) -> Result<(), ArenaError> {
        self.syncing
            .take()
            .map_or(Ok(()), |thread| thread.join().expect("a sync does not panic"))
            .map_err(at(&self.path))
    }

    pub(super) fn sync(&mut self) -> Result<(), ArenaError> {
        self.await_sync()?;
        self.file.sync_data().map_err(at(&self.path))?;
        self.last_sync = Instant::now();
        Ok(())
    }

    /// Keeps the first bytes only, and at least the header.
    pub(super) fn cut_to(&mut self, length: u64) -> Result<(), ArenaError> {
        // Through a handle of its own, because Windows does not shorten a file that is open for appending.
        let cut = File::options().write(true).open(&self.path).and_then(|file| file.set_len(length));
        cut.map_err(at(&self.path))?;
        if length == 0 { self.append(self.layout.header().as_bytes()) } else { Ok(()) }
    }
}
