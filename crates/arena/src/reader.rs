//! Reading `games.csv`, also after a spreadsheet has saved it, and files of bare results.

use std::path::Path;

use halma_rules::{Game, Seat, Termination};

use crate::sheet::Sheet;
use crate::stored::{COLUMNS, REQUIRED_COLUMNS};
use crate::{ArenaError, GameRecord, StoredGame};

/// The games of a file, one at a time, so that any number of them fit in memory.
///
/// Columns are found by name. Commas, semicolons and tabs all separate, and title lines and empty rows are skipped.
pub struct GamesReader {
    sheet: Sheet,
    columns: [Option<usize>; COLUMNS.len()],
    rows: u64,
}

impl GamesReader {
    /// Opens a run folder's `games.csv`, or that file under any name.
    pub fn open(path: &Path) -> Result<GamesReader, ArenaError> {
        GamesReader::with_columns(path, &COLUMNS[..REQUIRED_COLUMNS])
    }

    /// The same, or a file with no moves that has the columns `players` and `winner`.
    pub(crate) fn open_results(path: &Path) -> Result<GamesReader, ArenaError> {
        GamesReader::open(path).or_else(|refusal| {
            let results = GamesReader::with_columns(path, &["players", "winner"]);
            results.ok().filter(|results| !results.has_moves()).ok_or(refusal)
        })
    }

    fn with_columns(path: &Path, wanted: &[&str]) -> Result<GamesReader, ArenaError> {
        let path = if path.is_dir() { path.join(crate::folder::GAMES) } else { path.into() };
        let sheet = Sheet::open(&path, wanted)?.map_err(|missing| {
            let hint = "for games in another form, see halma-tournament import";
            ArenaError::about(&path, format!("found no header line with the columns {}; {hint}", missing.join(", ")))
        })?;
        Ok(GamesReader { columns: COLUMNS.map(|name| sheet.column(name)), sheet, rows: 0 })
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.sheet.column("moves").is_some()
    }

    /// The line on which the last game stood.
    pub fn line(&self) -> u64 {
        self.sheet.line()
    }

    /// The file that is being read.
    pub fn path(&self) -> &Path {
        &self.sheet.path
    }

    /// Reads on to the game with this number, and checks its moves.
    pub fn record(mut self, number: u64, game: &Game) -> Result<GameRecord, ArenaError> {
        let stored = self.find(|stored| stored.as_ref().map_or(true, |stored| stored.result.number == number));
        let absent =
            || ArenaError::Refused(format!("{} has no game {number}; games count from 0", self.path().display()));
        stored.ok_or_else(absent)??.to_record(game).map_err(|cause| self.sheet.fault(cause))
    }
}

impl Iterator for GamesReader {
    type Item = Result<StoredGame, ArenaError>;

    fn next(&mut self) -> Option<Self::Item> {
        let has_moves = self.has_moves();
        let game = self.sheet.next_row()?.map(|row| {
            let fields = self.columns.map(|column| column.and_then(|column| row.get(column)).unwrap_or_default());
            if has_moves { whole_game(fields) } else { bare_result(self.rows, fields) }
        });
        self.rows += 1;
        Some(game.and_then(|game| game.map_err(|cause| self.sheet.fault(cause))))
    }
}

fn whole_game(fields: [&str; COLUMNS.len()]) -> Result<StoredGame, String> {
    let game = StoredGame::parse(fields)?;
    match game.moves.split_ascii_whitespace().count() {
        moves if moves == game.result.plies as usize => Ok(game),
        moves => Err(format!("plies is {}, but the row has {moves} moves; is it cut short?", game.result.plies)),
    }
}

/// Its winner is a seat's letter, a name, or `draw`. With none, it was abandoned.
fn bare_result(number: u64, given: [&str; COLUMNS.len()]) -> Result<StoredGame, String> {
    let [_, players, _, winner, ending, ..] = given.map(str::trim);
    let named = players.split('|').zip(Seat::ALL).find(|(name, _)| name.trim() == winner && winner.len() > 1);
    let (winner, usual_ending) = match named {
        Some((_, seat)) => (seat.to_string(), Termination::Win),
        None if winner.eq_ignore_ascii_case("draw") => (String::new(), Termination::Draw),
        None if winner.is_empty() || winner == "NA" => (String::new(), Termination::Abandoned),
        None => (winner.into(), Termination::Win),
    };
    let number = number.to_string();
    let mut fields = [""; COLUMNS.len()];
    let ending = if ending.is_empty() { usual_ending.name() } else { ending };
    fields[..6].copy_from_slice(&[&number, players, "", &winner, ending, "0"]);
    StoredGame::parse(fields)
}
