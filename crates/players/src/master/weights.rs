//! The evaluation's numbers, and their file format.
//!
//! They estimate the moves that one army still needs, as a sum of: a weight for each piece's cell, for each pair of
//! its pieces, for each of its pieces with a stranger nearby, and for the row of its last piece. Pairs are what
//! ladders, a compact army and the right mix of parity classes are made of.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use halma_rules::{Cell, Game, Seat, Shape};
use serde::{Deserialize, Serialize};

use crate::PlayerError;

/// One move, in the whole numbers that the evaluation is kept in.
pub(super) const MOVE: i32 = 512;
/// More than the rows (on a grid, diagonals) between any cell and a goal's corner.
pub(super) const ROWS: usize = 32;

/// More than the weights of the largest board can take.
const MAX_FILE_BYTES: u64 = 1 << 20;
const HEADER: &[u8] = b"halma-lab weights 1\n";

/// By the game that they were learned on, with whether it had long jumps.
const BUILT_IN: [(&str, bool, &[u8]); 10] = [
    ("halma", false, include_bytes!("../../weights/halma.weights")),
    ("halma", true, include_bytes!("../../weights/halma-long.weights")),
    ("halma4", false, include_bytes!("../../weights/halma4.weights")),
    ("halma10", false, include_bytes!("../../weights/halma10.weights")),
    ("halma8", false, include_bytes!("../../weights/halma8.weights")),
    ("grid:9:6:4-3-2-1", false, include_bytes!("../../weights/star-core.weights")),
    ("star2", false, include_bytes!("../../weights/star2.weights")),
    ("star2", true, include_bytes!("../../weights/star2-long.weights")),
    ("star3", false, include_bytes!("../../weights/star3.weights")),
    ("star6", false, include_bytes!("../../weights/star6.weights")),
];

/// The learned evaluation of one board and camp.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub(super) game: String,
    pub(super) tables: Tables<i16>,
}

/// Cells are numbered by [`slots`]. A table of pairs has a row for the army's own piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tables<T> {
    pub(super) cell: Vec<T>,
    pub(super) own_pair: Vec<T>,
    pub(super) stranger_pair: Vec<T>,
    pub(super) last_row: Vec<T>,
}

impl<T: Copy> Tables<T> {
    pub(super) fn map<U>(&self, convert: impl Fn(T) -> U + Copy) -> Tables<U> {
        let map = |table: &[T]| table.iter().copied().map(convert).collect();
        Tables {
            cell: map(&self.cell),
            own_pair: map(&self.own_pair),
            stranger_pair: map(&self.stranger_pair),
            last_row: map(&self.last_row),
        }
    }
}

impl Weights {
    /// The built-in weights that suit a game best. A board that has none gets a plain estimate by distance.
    pub(super) fn built_in(game: &Game) -> Weights {
        let name = match game.name() {
            "star4" => "star3",
            "star5" => "star6",
            name => name,
        };
        let of_board = BUILT_IN.iter().filter(|(learned_on, ..)| *learned_on == name);
        match of_board.max_by_key(|(_, long, _)| *long == game.rules().long) {
            Some((.., bytes)) => Weights::from_bytes(bytes, game).expect("a test reads each built-in file"),
            None => Weights::by_distance(game),
        }
    }

    /// Weights that know only the way to the goal. Learning starts from them.
    pub fn by_distance(game: &Game) -> Weights {
        let cells = cells_by_slot(game, Seat::O);
        let row = if game.board().directions() == 8 { MOVE / 5 } else { MOVE / 3 };
        let weight = |cell| {
            let (first, second) = game.offset(Seat::O, cell);
            let outside = if game.goal(Seat::O).contains(cell) { 0 } else { row + (first - second).abs() * row / 8 };
            (row * i32::from(rows_left(game, Seat::O, cell)) + outside) as i16
        };
        let tables = Tables {
            cell: cells.iter().copied().map(weight).collect(),
            own_pair: vec![0; cells.len().pow(2)],
            stranger_pair: vec![0; cells.len().pow(2)],
            last_row: (0..ROWS as i32).map(|rows| (rows * row / 2) as i16).collect(),
        };
        // A full goal is no moves from the end.
        let in_goal = game.goal(Seat::O).iter();
        let last = in_goal.clone().map(|cell| tables.last_row[usize::from(rows_left(game, Seat::O, cell))]).max();
        let full_goal = in_goal.map(weight).fold(last.unwrap_or(0), i16::saturating_add);
        let last_row = tables.last_row.iter().map(|weight| weight.saturating_sub(full_goal)).collect();
        Weights { game: game.name().into(), tables: Tables { last_row, ..tables } }
    }

    /// Reads a file of [`Weights::to_bytes`], and checks that it fits the game.
    pub fn read(path: &Path, game: &Game) -> Result<Weights, PlayerError> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        let weights =
            read.map_err(|error| PlayerError(error.to_string())).and_then(|_| Weights::from_bytes(&bytes, game));
        weights.map_err(|error| PlayerError(format!("{}: {error}", path.display())))
    }

    fn from_bytes(bytes: &[u8], game: &Game) -> Result<Weights, PlayerError> {
        let body = bytes.strip_prefix(HEADER).and_then(|body| postcard::from_bytes(body).ok());
        let weights = body.map(|(game, tables)| Weights { game, tables });
        let weights = weights.ok_or_else(|| PlayerError("it is not a weights file of format version 1".into()))?;
        let Tables { cell, own_pair, stranger_pair, last_row } = &weights.tables;
        let cells = game.board().cells().len();
        let same_board =
            weights.game == game.name() || game.board().shape() == Shape::Star && weights.game.starts_with("star");
        if !same_board
            || [cell, own_pair, stranger_pair, last_row].map(Vec::len) != [cells, cells * cells, cells * cells, ROWS]
        {
            return Err(PlayerError(format!("the weights are for {}, not {}", weights.game, game.name())));
        }
        Ok(weights)
    }

    /// The contents of a weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(&(&self.game, &self.tables), HEADER.to_vec()).expect("writing to memory cannot fail")
    }
}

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
    cells.sort_by_key(|&cell| game.offset(seat, cell));
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_file_is_read_for_its_own_game() {
        for (name, long, bytes) in BUILT_IN {
            let game = Game::new(name, if long { "--long" } else { "" }.parse().unwrap()).unwrap();
            assert!(Weights::built_in(&game).to_bytes() == bytes, "{game}");
        }
    }
}
