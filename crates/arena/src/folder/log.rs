//! A CSV file of games that only grows, and that survives being cut off at any byte.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::error::at;
use crate::reader::csv_reader;
use crate::stored::COLUMNS;
use crate::{ArenaError, StoredGame};

/// A power failure can cost the games that finished within this time of the last one to be synced.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Log {
    path: PathBuf,
    file: File,
    last_sync: Instant,
}

impl Log {
    /// Opens or makes the file, and shows `keep` each game in it. A torn last line is cut off.
    pub(super) fn open(
        path: PathBuf,
        mut keep: impl FnMut(StoredGame) -> Result<(), String>,
    ) -> Result<Log, ArenaError> {
        let file = File::options().read(true).append(true).create(true).open(&path).map_err(at(&path))?;
        let mut log = Log { path, file, last_sync: Instant::now() };
        let header = header();
        let (mut lines, mut line, mut whole_bytes) = (BufReader::new(&log.file), Vec::new(), 0);
        // One parser for all lines, since making one costs more than reading a game.
        let mut parser = csv_reader(std::io::Cursor::new(Vec::new()), b',');
        for number in 1.. {
            line.clear();
            lines.read_until(b'\n', &mut line).map_err(at(&log.path))?;
            let is_last = lines.fill_buf().map_err(at(&log.path))?.is_empty();
            let damaged = |cause| ArenaError::Line { path: log.path.clone(), line: number, cause };
            if number == 1 && !header.as_bytes().starts_with(&line) && line.iter().any(|&byte| byte != 0) {
                return Err(damaged("another program has changed this file, so the run cannot go on in it".into()));
            }
            if !line.ends_with(b"\n") {
                break;
            }
            if number > 1 {
                match parse_line(&mut parser, &line) {
                    Ok(game) => keep(game).map_err(damaged)?,
                    Err(_) if is_last => break,
                    Err(cause) => {
                        return Err(damaged(format!(
                            "{cause}; delete the lines from here on to have their games played again"
                        )));
                    }
                }
            }
            whole_bytes += line.len() as u64;
        }
        log.cut_to(whole_bytes)?;
        Ok(log)
    }

    pub(super) fn append(&mut self, lines: &[u8]) -> Result<(), ArenaError> {
        self.file.write_all(lines).map_err(at(&self.path))?;
        if self.last_sync.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub(super) fn sync(&mut self) -> Result<(), ArenaError> {
        self.file.sync_data().map_err(at(&self.path))?;
        self.last_sync = Instant::now();
        Ok(())
    }

    /// Keeps the first bytes only, and at least the header.
    pub(super) fn cut_to(&mut self, length: u64) -> Result<(), ArenaError> {
        // Through a handle of its own, because Windows does not shorten a file that is open for appending.
        let cut = File::options().write(true).open(&self.path).and_then(|file| file.set_len(length));
        cut.and_then(|()| self.file.rewind()).map_err(at(&self.path))?;
        if length == 0 { self.append(header().as_bytes()) } else { Ok(()) }
    }
}

fn header() -> String {
    COLUMNS.join(",") + "\n"
}

fn parse_line(parser: &mut csv::Reader<std::io::Cursor<Vec<u8>>>, line: &[u8]) -> Result<StoredGame, String> {
    line.clone_into(parser.get_mut().get_mut());
    let mut row = csv::StringRecord::new();
    let parsed =
        parser.seek_raw(std::io::SeekFrom::Start(0), csv::Position::new()).and_then(|()| parser.read_record(&mut row));
    parsed.map_err(|_| "it is not UTF-8 text")?;
    let fields: Vec<&str> = row.iter().collect();
    StoredGame::parse(fields.try_into().map_err(|_| format!("it does not have {} fields", COLUMNS.len()))?)
}
