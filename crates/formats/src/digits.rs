//! Turning a grid whose homes lie elsewhere, or are not known, to face the game's way.

use std::str::FromStr;

use crate::FileError;
use halma_rules::{Board, Cell, Game, Position, Seat, Shape};

/// A corner of a grid, as the file shows it. It parses from `top-left` and the like.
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

    /// The cell that this one becomes, when a grid is mirrored to bring the corner to `a1`.
    pub(crate) fn brought_home(self, board: &Board, cell: Cell) -> Cell {
        let flipped = |flip, along| if flip { board.rows().len() as i32 - 1 - along } else { along };
        let (row, column) = board.coordinates(cell);
        board.cell_at(flipped(self.bottom, row), flipped(self.right, column)).unwrap_or(cell)
    }

    /// Refuses a board that cannot be mirrored in that way.
    pub(crate) fn check(self, board: &Board) -> Result<(), FileError> {
        match board.directions() {
            _ if board.shape() == Shape::Star => {
                Err(FileError::anywhere("only a grid has corners; on the star, see --seats"))
            }
            6 if self.bottom != self.right => {
                Err(FileError::anywhere("with six directions, a home is top-left or bottom-right"))
            }
            _ => Ok(()),
        }
    }
}

/// A position from a file in which `o` starts in this corner, mirrored so that it starts at `a1`.
pub fn orient(game: &Game, read: &Position, home: Corner) -> Result<Position, FileError> {
    home.check(game.board())?;
    let pieces =
        read.occupied().iter().filter_map(|cell| Some((home.brought_home(game.board(), cell), read.piece_at(cell)?)));
    game.set_up(pieces, read.mover()).map_err(FileError::anywhere)
}

/// A position that was read as [`FileForm::Digits`](crate::FileForm), with 1 given to the seat `ones`.
///
/// If the corner that is home to 1 is known, the grid is mirrored to put it on that seat's home.
pub fn orient_digits(game: &Game, read: &Position, ones: Seat, home: Option<Corner>) -> Result<Position, FileError> {
    let board = game.board();
    if board.shape() == Shape::Star || game.seats().len() != 2 {
        return Err(FileError::anywhere("a digit grid needs a grid game with two seats"));
    }
    if ones.index() > 1 {
        return Err(FileError::anywhere(format!("1 stands for o or x, not {ones}")));
    }
    let is_far = ones == Seat::X;
    let seat_for = |seat| if seat == Seat::O { ones } else { game.seat_after(ones) };
    let pieces = read.occupied().iter().filter_map(|cell| Some((cell, seat_for(read.piece_at(cell)?))));
    let seated = game.set_up(pieces, seat_for(read.mover())).map_err(FileError::anywhere)?;
    home.map_or(Ok(seated), |home| {
        orient(game, &seated, Corner { bottom: home.bottom != is_far, right: home.right != is_far })
    })
}
