//! Reading back a file of games exactly as it was written, up to where it was cut off.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, SeekFrom};
use std::path::{Path, PathBuf};

use crate::sheet::{MAX_ROW_BYTES, csv_reader};
use crate::stored::{COLUMNS, Layout};
use crate::{ArenaError, StoredGame};
use halma_store::at;

pub(super) struct WholeLines {
    path: PathBuf,
    text: BufReader<File>,
    /// One parser for all lines, since making one costs more than reading a game.
    parser: csv::Reader<Cursor<Vec<u8>>>,
    layout: Layout,
    line: u64,
    whole_bytes: u64,
}

impl WholeLines {
    pub(super) fn open(path: &Path) -> Result<WholeLines, ArenaError> {
        let mut text = BufReader::new(File::open(path).map_err(at(path))?);
        let mut first = Vec::new();
        text.by_ref().take(MAX_ROW_BYTES).read_until(b'\n', &mut first).map_err(at(path))?;
        let whole_bytes = if first.ends_with(b"\n") { first.len() as u64 } else { 0 };
        let parser = csv_reader(Cursor::new(Vec::new()), b',');
        let layout = Layout::all().find(|layout| layout.header().as_bytes() == first).unwrap_or_default();
        let lines = WholeLines { path: path.into(), text, parser, layout, line: 1, whole_bytes };
        // After a power failure, what had not reached the disk can read as zeros.
        let written = first.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        if !Layout::all().any(|layout| layout.header().as_bytes().starts_with(&first[..written])) {
            return Err(lines.damaged("another program has changed this file, so the run cannot go on in it"));
        }
        Ok(lines)
    }

    /// The next game, or `None` at the end of the file or at a torn last line.
    pub(super) fn next_game(&mut self) -> Result<Option<StoredGame>, ArenaError> {
        let line = self.parser.get_mut().get_mut();
        line.clear();
        let length = self.text.by_ref().take(MAX_ROW_BYTES).read_until(b'\n', line).map_err(at(&self.path))?;
        self.line += 1;
        let game = if line.ends_with(b"\n") {
            self.parse()
        } else {
            self.text.skip_until(b'\n').map_err(at(&self.path))?;
            Err("it is too long to be a game".into())
        };
        match game {
            Ok(game) => {
                self.whole_bytes += length as u64;
                Ok(Some(game))
            }
            Err(_) if self.text.fill_buf().map_err(at(&self.path))?.is_empty() => Ok(None),
            Err(cause) => Err(self.out_of_place(&cause)),
        }
    }

    /// The length of the header and of the games read so far.
    pub(super) fn whole_bytes(&self) -> u64 {
        self.whole_bytes
    }

    /// An error about the last line read, with the way out.
    pub(super) fn out_of_place(&self, cause: &str) -> ArenaError {
        self.damaged(&format!("{cause}; delete the lines from here on to have their games played again"))
    }

    fn damaged(&self, cause: &str) -> ArenaError {
        ArenaError::Line { path: self.path.clone(), line: self.line, cause: cause.into() }
    }

    fn parse(&mut self) -> Result<StoredGame, String> {
        let mut row = csv::StringRecord::new();
        let rewound = self.parser.seek_raw(SeekFrom::Start(0), csv::Position::new());
        rewound.and_then(|()| self.parser.read_record(&mut row)).map_err(|_| "it is not UTF-8 text")?;
        if row.len() != self.layout.columns().count() {
            return Err(format!("it does not have {} fields", self.layout.columns().count()));
        }
        let mut fields = [""; COLUMNS.len()];
        self.layout.columns().zip(&row).for_each(|(column, field)| fields[column] = field);
        let game = StoredGame::parse(fields)?;
        if game.moves.contains('\0') || game.moves.split_ascii_whitespace().count() != game.result.plies as usize {
            return Err("some of its moves are missing".into());
        }
        Ok(game)
    }
}

/// Checks that a game is the one that `games.csv` needs next.
pub(super) fn check_turn(game: &StoredGame, next: Option<u64>) -> Result<(), String> {
    if Some(game.result.number) == next {
        return Ok(());
    }
    let expected = next.map_or("the end of the run".into(), |next| format!("game {next}"));
    Err(format!("game {} stands where {expected} should", game.result.number))
}
