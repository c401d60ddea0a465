//! Position text: rows joined by `/`, seat letters for pieces, numbers for runs of empty cells, then the seat to move.

use crate::{Cell, Game, Position, Seat};

/// Why a position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum PositionError {
    #[error("the position has {found} rows, and {game} has {expected}")]
    RowCount { found: usize, expected: usize, game: String },
    #[error("row {row} of the position has {found} cells, and should have {expected}")]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("row {row} of the position has {found:?}, which is neither a seat letter (o x y t u b) nor a number")]
    Character { row: usize, found: char },
    #[error("the seat to move is {0:?}, and should be one of o x y t u b")]
    Mover(String),
    #[error("there is no seat {seat} in {game} with {seats} at the board")]
    NoSuchSeat { seat: Seat, game: String, seats: usize },
    #[error("cell {0:?} is off the board or holds two pieces")]
    CellNotFree(String),
}

impl Game {
    /// Reads position text, in either letter case. Without a seat to move, `o` moves.
    pub fn parse_position(&self, text: &str) -> Result<Position, PositionError> {
        let text = text.trim();
        let (rows, mover) = text.split_once(char::is_whitespace).unwrap_or((text, "o"));
        let (found, expected) = (rows.split('/').count(), self.board().rows().len());
        if found != expected {
            return Err(PositionError::RowCount { found, expected, game: self.name().into() });
        }
        let mut pieces = Vec::new();
        for (index, (row, cells)) in rows.split('/').zip(self.board().rows()).enumerate() {
            parse_row(index + 1, row, cells, &mut pieces)?;
        }
        let mover = mover.trim();
        let seat = mover.parse().ok().and_then(Seat::from_letter).ok_or_else(|| PositionError::Mover(mover.into()))?;
        self.set_up(pieces, seat)
    }

    /// A character for each [hole](crate::Board::holes), as CCP writes a position: `.`, or the seat's number from 0.
    pub fn holes_position(&self, position: &Position) -> String {
        self.board().holes().map(|cell| position.piece_at(cell).map_or('.', |seat| char::from(b'0' + seat.0))).collect()
    }

    /// The text that [`Game::parse_position`] reads back.
    pub fn position_text(&self, position: &Position) -> String {
        let row_text = |cells: &[Cell]| {
            let is_empty = |cell: &Cell| !position.occupied().contains(*cell);
            let runs = cells.chunk_by(|a, b| is_empty(a) && is_empty(b));
            runs.map(|run| position.piece_at(run[0]).map_or_else(|| run.len().to_string(), |seat| seat.to_string()))
                .collect::<String>()
        };
        format!("{} {}", self.board().rows().map(row_text).collect::<Vec<_>>().join("/"), position.mover())
    }
}

fn parse_row(row: usize, text: &str, cells: &[Cell], pieces: &mut Vec<(Cell, Seat)>) -> Result<(), PositionError> {
    let (mut length, mut gap) = (0usize, 0usize);
    for character in text.chars() {
        if let Some(digit) = character.to_digit(10) {
            gap = gap.saturating_mul(10).saturating_add(digit as usize);
            continue;
        }
        let seat = Seat::from_letter(character).ok_or(PositionError::Character { row, found: character })?;
        length = length.saturating_add(std::mem::take(&mut gap));
        pieces.extend(cells.get(length).map(|&cell| (cell, seat)));
        length = length.saturating_add(1);
    }
    match length.saturating_add(gap) {
        found if found == cells.len() => Ok(()),
        found => Err(PositionError::RowLength { row, found, expected: cells.len() }),
    }
}
