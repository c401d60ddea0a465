//! The results of finished matches, kept so that interrupted work goes on where it stopped.
//!
//! A search is a function of its matches' results. So it resumes by starting again, and finding them here.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use halma_arena::{Manifest, Tournament};
use halma_players::PlayerSpec;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::TuneError;

const HEADER: &str = "{\"format\":\"halma-lab matches\",\"format_version\":1}\n";

#[derive(Serialize, Deserialize)]
struct Entry {
    key: String,
    result: Value,
}

/// A file with a line of JSON for each finished match. The default keeps nothing.
#[derive(Default)]
pub struct Journal {
    file: Option<(File, PathBuf)>,
    results: HashMap<String, Value>,
}

impl Journal {
    /// Opens or makes the file, and closes it to other writers.
    pub fn open(path: &Path) -> Result<Journal, TuneError> {
        let read = || {
            let (mut file, mut text) =
                (File::options().read(true).append(true).create(true).open(path)?, String::new());
            file.try_lock().map_err(|_| io::Error::other("another command is writing it"))?;
            file.read_to_string(&mut text)?;
            if !text.starts_with(HEADER) && !HEADER.starts_with(&text) {
                return Err(io::Error::other("it is no list of matches of format version 1, so move it away"));
            }
            // A torn last line is cut off, and its match is played again.
            let whole = text.rfind('\n').map_or(0, |end| end + 1);
            file.set_len(whole as u64)?;
            file.write_all(if whole == 0 { HEADER.as_bytes() } else { &[] })?;
            let entries = text[..whole].lines().filter_map(|line| serde_json::from_str(line).ok());
            Ok(Journal {
                file: Some((file, path.into())),
                results: entries.map(|Entry { key, result }| (key, result)).collect(),
            })
        };
        read().map_err(|cause| failure(path, &cause))
    }

    /// How many matches it holds.
    pub fn matches(&self) -> usize {
        self.results.len()
    }

    /// Deletes the file, once the work is done.
    pub fn discard(self) -> Result<(), TuneError> {
        self.file.map_or(Ok(()), |(_, path)| fs::remove_file(&path).map_err(|cause| failure(&path, &cause)))
    }

    /// The kept result of a match, or else that of `play`, which is then kept.
    pub(crate) fn recall<T: Serialize + DeserializeOwned>(
        &mut self,
        tournament: &Tournament,
        play: impl FnOnce() -> Result<T, TuneError>,
    ) -> Result<T, TuneError> {
        let Some((file, path)) = &mut self.file else { return play() };
        let key = key(tournament);
        if let Some(result) = self.results.get(&key).and_then(|result| T::deserialize(result).ok()) {
            return Ok(result);
        }
        let result = play()?;
        let entry = Entry { key, result: serde_json::json!(result) };
        let line = format!("{}\n", serde_json::json!(entry));
        file.write_all(line.as_bytes()).and_then(|()| file.sync_data()).map_err(|cause| failure(path, &cause))?;
        self.results.insert(entry.key, entry.result);
        Ok(result)
    }
}

/// An engine that has been built anew is another player, so the times of its files are part of the key.
fn key(tournament: &Tournament) -> String {
    let files = tournament.players().iter().flat_map(PlayerSpec::files);
    let times =
        files.filter_map(|file| file.metadata().ok()?.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok());
    format!("{} {} {:?}", Manifest::new(tournament).fingerprint(), tournament.total_games(), times.collect::<Vec<_>>())
}

fn failure(path: &Path, cause: &io::Error) -> TuneError {
    TuneError::Refused(format!("{}: {cause}", path.display()))
}
