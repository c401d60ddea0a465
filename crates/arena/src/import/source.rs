//! The games of a file: a table, JSON, or one game's moves.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::path::Path;

use halma_formats::MoveFile;
use halma_rules::{Game, Position, Seat};
use halma_store::{MAX_LIST_BYTES, at, read_text};
use itertools::Itertools;
use serde_json::Value;

use super::columns::is_built_in;
use super::{Columns, Rejection, Stated, Submission, json};
use crate::ArenaError;
use crate::sheet::{MAX_ROW_BYTES, Sheet, open_text, plain_name};

type Sink<'a> = &'a mut dyn FnMut(Result<Submission, Rejection>) -> Result<(), ArenaError>;

/// A file of games. Its ending says what it is: `.csv` or `.tsv`, `.json`, `.jsonl` or `.ndjson`. Any other is a table
/// if it has a header with the column of the moves, and otherwise one game.
pub struct Source<'a> {
    /// The file.
    pub path: &'a Path,
    /// The roles of its columns.
    pub columns: &'a Columns,
    /// The seats of its games.
    pub seats: usize,
}

impl Source<'_> {
    /// The game that the tags of a file of one game name.
    pub fn game_named_in(path: &Path) -> Option<Game> {
        let text = read_text(std::fs::File::open(path).ok()?, MAX_LIST_BYTES).ok()?;
        Some(MoveFile::new(&text).setting().ok()??.0)
    }

    /// Hands on each of its games. It fails only if the file cannot be read, or a table lacks a column.
    pub fn read(&self, sink: Sink) -> Result<(), ArenaError> {
        let ending = self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let moves = self.columns.name("moves");
        match &*ending {
            "json" => self.read_json(sink),
            "jsonl" | "ndjson" => self.read_lines(sink),
            _ => match Sheet::open(self.path, &[moves])? {
                Ok(sheet) if sheet.names.len() > 1 => self.read_sheet(sheet, sink),
                _ if ending == "csv" || ending == "tsv" => Err(ArenaError::about(
                    self.path,
                    format!(
                        "found no header line with the column {moves} and others; name it with --columns moves=COLUMN"
                    ),
                )),
                _ => {
                    sink(self.one_game().map_err(|cause| Rejection { source: self.path.display().to_string(), cause }))
                }
            },
        }
    }

    fn place(&self, unit: &str, number: u64) -> String {
        format!("{}: {unit} {number}", self.path.display())
    }

    fn read_sheet(&self, mut sheet: Sheet, sink: Sink) -> Result<(), ArenaError> {
        let roles =
            self.columns.player_roles(self.seats, &sheet.names).map_err(|cause| ArenaError::about(self.path, cause))?;
        while let Some(row) = sheet.next_row().map(|row| row.cloned()) {
            let source = self.place("line", sheet.line());
            sink(match row {
                Ok(row) if row.iter().map(plain_name).eq(sheet.names.iter().cloned()) => continue,
                Ok(row) if row.len() <= sheet.column(self.columns.name("moves")).unwrap_or(0) => {
                    Err(Rejection { source, cause: format!("the row is cut short after {} columns", row.len()) })
                }
                Ok(row) if row.iter().skip(sheet.names.len()).any(|field| !field.trim().is_empty()) => Err(Rejection {
                    source,
                    cause: "the row has more columns than the header; is a quotation mark missing?".into(),
                }),
                Ok(row) => {
                    let field = |name: &str| sheet.column(name).and_then(|column| row.get(column)).unwrap_or_default();
                    self.columns.submission(source, (self.seats, roles), field)
                }
                Err(ArenaError::Line { cause, .. }) => Err(Rejection { source, cause }),
                Err(other) => return Err(other),
            })?;
        }
        Ok(())
    }

    fn read_json(&self, sink: Sink) -> Result<(), ArenaError> {
        let mut records = 0;
        let mut outcome = Ok(());
        let read = json::records(open_text(self.path)?, &mut |record| {
            records += 1;
            if outcome.is_ok() {
                outcome = sink(self.of_record(self.place("record", records), &record));
            }
        });
        let Err(cause) = read else { return outcome };
        let cause = format!("it and all that follows cannot be read as JSON: {cause}");
        outcome.and_then(|()| sink(Err(Rejection { source: self.place("record", records + 1), cause })))
    }

    fn read_lines(&self, sink: Sink) -> Result<(), ArenaError> {
        let mut text = open_text(self.path)?;
        for number in 1.. {
            let mut line = Vec::new();
            match text.by_ref().take(MAX_ROW_BYTES).read_until(b'\n', &mut line).map_err(at(self.path))? {
                0 => break,
                length if length as u64 == MAX_ROW_BYTES => _ = text.skip_until(b'\n').map_err(at(self.path))?,
                _ if line.trim_ascii().is_empty() => continue,
                _ => {}
            }
            let source = self.place("line", number);
            sink(match serde_json::from_slice(&line) {
                Ok(record) => self.of_record(source, &record),
                Err(cause) if cause.is_eof() => Err(Rejection { source, cause: "the record is cut short".into() }),
                Err(cause) => {
                    Err(Rejection { source, cause: format!("it is not JSON from column {}", cause.column()) })
                }
            })?;
        }
        Ok(())
    }

    fn of_record(&self, source: String, record: &Value) -> Result<Submission, Rejection> {
        let fields =
            record.as_object().into_iter().flatten().map(|(name, value)| (plain_name(name), json::text_of(value)));
        let mut fields: BTreeMap<String, String> = fields.collect();
        // A record leaves out what it does not know.
        for role in ["result", "id"] {
            fields.entry(self.columns.name(role).into()).or_default();
        }
        match self.columns.player_roles(self.seats, &fields.keys().cloned().collect_vec()) {
            Ok(roles) => {
                self.columns.submission(source, (self.seats, roles), |name| fields.get(name).map_or("", String::as_str))
            }
            Err(cause) => Err(Rejection { source, cause }),
        }
    }

    fn one_game(&self) -> Result<Submission, String> {
        let text = std::fs::File::open(self.path).and_then(|file| read_text(file, MAX_LIST_BYTES));
        let text = text.map_err(|cause| cause.to_string())?;
        let file = MoveFile::new(&text);
        if text.trim().is_empty() {
            return Err("it is empty".into());
        }
        let setting: Option<(Game, Position)> = file.setting().map_err(|cause| cause.to_string())?;
        let mut game = Submission { place: self.path.display().to_string(), setting, ..Submission::default() };
        for seat in Seat::ALL.into_iter().take(self.seats) {
            let name = file.tag(seat.name()).unwrap_or_else(|| seat.name().into());
            game.seat(&name, is_built_in(&name));
        }
        let names = game.players.iter().map(|(name, _)| name.as_str()).collect_vec();
        game.result = Stated::read(&file.tag("Result").unwrap_or_default(), &names, None)?;
        Ok(Submission { moves: text, ..game })
    }
}
