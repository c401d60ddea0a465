//! Reading `games.csv`, also after a spreadsheet has saved it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Take};
use std::path::{Path, PathBuf};

use csv::StringRecord;
use encoding_rs_io::DecodeReaderBytes;
use halma_rules::Game;

use crate::stored::{COLUMNS, REQUIRED_COLUMNS};
use crate::{ArenaError, GameRecord, StoredGame};
use halma_store::at;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How far down the header may stand, in lines and in bytes a line.
const HEADER_SEARCH: (u64, u64) = (50, 1 << 16);
/// Eight times the row of the longest game.
pub(crate) const MAX_ROW_BYTES: u64 = 4 << 20;

/// The games of a file, one at a time, so that any number of them fit in memory.
///
/// Columns are found by name. Commas, semicolons and tabs all separate, and title lines and empty rows are skipped.
pub struct GamesReader {
    path: PathBuf,
    rows: csv::Reader<Take<Text>>,
    row: StringRecord,
    columns: Columns,
    header_line: u64,
}

type Text = BufReader<DecodeReaderBytes<File, Vec<u8>>>;
type Columns = [Option<usize>; COLUMNS.len()];

impl GamesReader {
    /// Opens a run folder's `games.csv`, or that file under any name.
    pub fn open(path: &Path) -> Result<GamesReader, ArenaError> {
        let path = if path.is_dir() { path.join(crate::folder::GAMES) } else { path.into() };
        let mut text = BufReader::new(DecodeReaderBytes::new(File::open(&path).map_err(at(&path))?));
        let mut nearest: Columns = Default::default();
        for header_line in 1..=HEADER_SEARCH.0 {
            let line = next_line(&mut text).map_err(at(&path))?;
            for separator in SEPARATORS {
                let columns = columns_of(&line, separator);
                if columns[..REQUIRED_COLUMNS].iter().all(Option::is_some) {
                    let rows = csv_reader(text.take(MAX_ROW_BYTES), separator);
                    return Ok(GamesReader { path, rows, row: StringRecord::new(), columns, header_line });
                }
                nearest = std::cmp::max_by_key(columns, nearest, |found| found.iter().flatten().count());
            }
        }
        let missing = (0..REQUIRED_COLUMNS).filter(|&column| nearest[column].is_none()).map(|column| COLUMNS[column]);
        let missing = missing.collect::<Vec<_>>().join(", ");
        Err(ArenaError::Refused(format!("{}: found no header line with the columns {missing}", path.display())))
    }

    /// The line on which the last game stood.
    pub fn line(&self) -> u64 {
        self.header_line + self.row.position().map_or(1, csv::Position::line)
    }

    /// The file that is being read.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads on to the game with this number, and checks its moves.
    pub fn record(mut self, number: u64, game: &Game) -> Result<GameRecord, ArenaError> {
        let stored = self.find(|stored| stored.as_ref().map_or(true, |stored| stored.result.number == number));
        let absent =
            || ArenaError::Refused(format!("{} has no game {number}; games count from 0", self.path.display()));
        stored.ok_or_else(absent)??.to_record(game).map_err(|cause| self.fault(cause.to_string()))
    }

    fn fault(&self, cause: String) -> ArenaError {
        ArenaError::Line { path: self.path.clone(), line: self.line(), cause }
    }

    fn next_row(&mut self) -> csv::Result<bool> {
        self.rows.get_mut().set_limit(MAX_ROW_BYTES);
        Ok(self.rows.read_record(&mut self.row)? && !self.has_overrun())
    }

    fn has_overrun(&self) -> bool {
        self.rows.get_ref().limit() == 0
    }

    fn read(&mut self) -> Result<Option<StoredGame>, String> {
        let unreadable = |error: csv::Error| match error.kind() {
            csv::ErrorKind::Utf8 { .. } => "it is not UTF-8 text; save the file as CSV UTF-8".into(),
            _ => error.to_string(),
        };
        while self.next_row().map_err(unreadable)? {
            if self.row.iter().all(|field| field.trim().is_empty()) {
                continue;
            }
            let fields = self.columns.map(|column| column.and_then(|column| self.row.get(column)).unwrap_or_default());
            let game = StoredGame::parse(fields)?;
            let moves = game.moves.split_ascii_whitespace().count();
            if moves != game.result.plies as usize {
                return Err(format!("plies is {}, but the row has {moves} moves; is it cut short?", game.result.plies));
            }
            return Ok(Some(game));
        }
        Ok(None)
    }
}

impl Iterator for GamesReader {
    type Item = Result<StoredGame, ArenaError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_overrun() {
            return None;
        }
        let game = self.read();
        if self.has_overrun() {
            let (path, line, limit) = (self.path.display(), self.line(), MAX_ROW_BYTES >> 20);
            let message = format!("{path}: line {line}: the row is longer than the limit of {limit} MB");
            return Some(Err(ArenaError::Refused(message)));
        }
        game.map_err(|cause| self.fault(cause)).transpose()
    }
}

/// One line, ended by any of the three line ends that the CSV parser knows.
fn next_line(text: &mut impl BufRead) -> std::io::Result<Vec<u8>> {
    let mut line = Vec::new();
    for byte in text.by_ref().take(HEADER_SEARCH.1).bytes() {
        line.push(byte?);
        if matches!(line.last(), Some(b'\n' | b'\r')) {
            break;
        }
    }
    if line.ends_with(b"\r") && text.fill_buf()?.starts_with(b"\n") {
        text.consume(1);
    }
    Ok(line)
}

pub(crate) fn csv_reader<R: Read>(text: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

fn columns_of(header: &[u8], separator: u8) -> Columns {
    let names = csv_reader(header, separator).records().next().and_then(Result::ok).unwrap_or_default();
    COLUMNS.map(|column| names.iter().position(|name| name.trim().replace(' ', "_").eq_ignore_ascii_case(column)))
}
