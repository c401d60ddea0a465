//! Two ways to describe a camp, by rows and by diagonals, and whether a description fits the board.

use crate::{Cells, Game, Seat};

/// The direction in which a camp is cut into slices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slicing {
    /// Lines along one edge of the corner. Each slice starts at the other edge.
    Rows,
    /// Lines across the corner. A slice shorter than its line takes the middle cells.
    Diagonals,
}

/// Why slice lengths describe no set of cells. Slices count from 1, at the corner.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum SliceError {
    #[error("slice {slice} has room for {room} cells, not {length}")]
    TooLong { slice: usize, length: usize, room: usize },
    #[error("diagonal {slice} has {room} cells, so it has no middle {length}")]
    NoMiddle { slice: usize, length: usize, room: usize },
}

/// A described camp beside the real one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CampComparison {
    /// Cells of the camp that the description leaves out.
    pub missing: Cells,
    /// Its cells outside the camp.
    pub extra: Cells,
}

impl CampComparison {
    /// Whether the description gives exactly the camp.
    pub fn matches(&self) -> bool {
        self.missing.is_empty() && self.extra.is_empty()
    }
}

impl Slicing {
    /// The cells that these slice lengths give in a seat's corner. It does not look at the game's camps.
    fn build(self, game: &Game, seat: Seat, lengths: &[usize]) -> Result<Cells, SliceError> {
        let mut cells = Cells::EMPTY;
        for (slice, &length) in (1..).zip(lengths) {
            let index = slice as i32 - 1;
            let cell = |offset| game.cell_at_offset(seat, offset);
            let line: Vec<_> = match self {
                Slicing::Rows => (0..).map_while(|along| cell((index, along))).collect(),
                Slicing::Diagonals => (0..=index).filter_map(|row| cell((row, index - row))).collect(),
            };
            let room = line.len();
            let spare = room.checked_sub(length).ok_or(SliceError::TooLong { slice, length, room })?;
            let skipped = if self == Slicing::Rows { 0 } else { spare / 2 };
            if self == Slicing::Diagonals && length > 0 && spare % 2 == 1 {
                return Err(SliceError::NoMiddle { slice, length, room });
            }
            cells = cells | line.into_iter().skip(skipped).take(length).collect();
        }
        Ok(cells)
    }

    /// Builds the cells from the lengths, and compares them with the seat's home.
    pub fn compare(self, game: &Game, seat: Seat, lengths: &[usize]) -> Result<CampComparison, SliceError> {
        let (cells, home) = (self.build(game, seat, lengths)?, game.home(seat));
        Ok(CampComparison { missing: home - cells, extra: cells - home })
    }

    /// The slice lengths of a seat's home, from the corner outward.
    pub fn measure(self, game: &Game, seat: Seat) -> Vec<usize> {
        let mut lengths = Vec::new();
        for (row, along) in game.home(seat).iter().map(|cell| game.offset(seat, cell)) {
            let index = if self == Slicing::Rows { row } else { row + along } as usize;
            lengths.resize(lengths.len().max(index + 1), 0);
            lengths[index] += 1;
        }
        lengths
    }
}
