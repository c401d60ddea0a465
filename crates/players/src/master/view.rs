//! The board as a seat sees it. Weights are stored for one view, and serve every seat.

use halma_rules::{Cell, Game, Seat};

use crate::few::sort_few;

/// Each cell's number in the tables, as a seat sees the board: every seat's home has the same numbers.
pub(super) fn slots(game: &Game, seat: Seat) -> [u8; Cell::COUNT] {
    let mut slots = [0; Cell::COUNT];
    for (slot, cell) in cells_by_slot(game, seat).into_iter().enumerate() {
        slots[cell.index()] = slot as u8;
    }
    slots
}

/// The Manhattan distance from a cell to the corner of a seat's goal.
pub(super) fn rows_left(game: &Game, seat: Seat, cell: Cell) -> u8 {
    let (corner, here) = (game.offset(seat, game.goal_corner(seat)), game.offset(seat, cell));
    (corner.0.abs_diff(here.0) + corner.1.abs_diff(here.1)) as u8
}

/// The board's cells, by a seat's [`slots`].
pub(super) fn cells_by_slot(game: &Game, seat: Seat) -> Vec<Cell> {
    let mut cells: Vec<Cell> = game.board().cells().iter().collect();
    sort_few(&mut cells, |&cell| game.offset(seat, cell));
    cells
}
