//! A file of lines that only grows, and that survives being cut off at any byte.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::{StoreError, at};

/// A power failure can cost the lines that finished within this time of the last one to be synced.
const SYNC_INTERVAL: Duration = Duration::from_millis(100);

/// A file that is open for appending. Its reader finds where the whole lines end.
pub struct Log {
    path: PathBuf,
    file: File,
    header: String,
    last_sync: Instant,
    /// A sync that is under way. It has a thread of its own, so that no work waits for the disk.
    syncing: Option<JoinHandle<std::io::Result<()>>>,
}

impl Log {
    /// Opens or makes the file, and keeps its first `whole_bytes`. If those are none, it begins with the header.
    pub fn open(path: PathBuf, header: String, whole_bytes: u64) -> Result<Log, StoreError> {
        let file = File::options().append(true).create(true).open(&path).map_err(at(&path))?;
        let mut log = Log { path, file, header, last_sync: Instant::now(), syncing: None };
        log.cut_to(whole_bytes)?;
        Ok(log)
    }

    /// Adds whole lines.
    pub fn append(&mut self, lines: &[u8]) -> Result<(), StoreError> {
        self.file.write_all(lines).map_err(at(&self.path))?;
        if self.last_sync.elapsed() >= SYNC_INTERVAL && self.syncing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.await_sync()?;
            let started = self.file.try_clone().and_then(|file| thread::Builder::new().spawn(move || file.sync_data()));
            (self.syncing, self.last_sync) = (Some(started.map_err(at(&self.path))?), Instant::now());
        }
        Ok(())
    }

    fn await_sync(&mut self) -> Result<(), StoreError> {
        self.syncing
            .take()
            .map_or(Ok(()), |thread| thread.join().expect("a sync does not panic"))
            .map_err(at(&self.path))
    }

    /// Waits until all lines are on the disk.
    pub fn sync(&mut self) -> Result<(), StoreError> {
        self.await_sync()?;
        self.file.sync_data().map_err(at(&self.path))?;
        self.last_sync = Instant::now();
        Ok(())
    }

    /// Keeps the first bytes only, and at least the header.
    pub fn cut_to(&mut self, length: u64) -> Result<(), StoreError> {
        // Through a handle of its own, because Windows does not shorten a file that is open for appending.
        let cut = File::options().write(true).open(&self.path).and_then(|file| file.set_len(length));
        cut.map_err(at(&self.path))?;
        if length == 0 { self.append(self.header.clone().as_bytes()) } else { Ok(()) }
    }
}
