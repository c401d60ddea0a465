//! Turning a digit grid, which does not say where its homes are, to face the game's way.

use std::str::FromStr;

use super::FileError;
use crate::{Game, Position, Seat, Shape};

/// A corner of a digit grid, as the file shows it. It parses from `top-left` and the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    bottom: bool,
    right: bool,
}

impl FromStr for Corner {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Corner, FileError> {
        let place = Corner::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        let unknown = || FileError::anywhere(format!("a corner is one of {}", Corner::NAMES.join(", ")));
        place.map(|place| Corner { bottom: place >= 2, right: place % 2 == 1 }).ok_or_else(unknown)
    }
}

impl Corner {
    /// The names that parse.
    pub const NAMES: [&str; 4] = ["top-left", "top-right", "bottom-left", "bottom-right"];
}

impl Game {
    /// A position that was read as [`FileForm::Digits`](crate::FileForm), with 1 given to the seat `ones`.
    ///
    /// If the corner that is home to 1 is known, the grid is mirrored to put it on that seat's home.
    pub fn orient_digits(&self, read: &Position, ones: Seat, home: Option<Corner>) -> Result<Position, FileError> {
        let board = self.board();
        if board.shape() == Shape::Star || self.seats().len() != 2 {
            return Err(FileError::anywhere("a digit grid needs a grid game with two seats"));
        }
        if ones.index() > 1 {
            return Err(FileError::anywhere(format!("1 stands for o or x, not {ones}")));
        }
        let is_far = ones == Seat::X;
        let (flip_rows, flip_columns) =
            home.map_or((false, false), |home| (home.bottom != is_far, home.right != is_far));
        if flip_rows != flip_columns && board.directions() == 6 {
            return Err(FileError::anywhere("with six directions, the home of 1 is top-left or bottom-right"));
        }
        let flipped = |flip, along| if flip { board.rows().len() as i32 - 1 - along } else { along };
        let seat_for = |seat| if seat == Seat::O { ones } else { self.seat_after(ones) };
        let pieces = read.occupied().iter().filter_map(|cell| {
            let (row, column) = board.coordinates(cell);
            let mirrored = board.cell_at(flipped(flip_rows, row), flipped(flip_columns, column))?;
            Some((mirrored, seat_for(read.piece_at(cell)?)))
        });
        self.set_up(pieces, seat_for(read.mover())).map_err(FileError::anywhere)
    }
}
