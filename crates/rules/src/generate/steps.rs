//! A piece's steps, eight at a time and without a branch.
//!
//! The free cells around a piece are gathered into one byte, and a table turns that byte into their cell numbers.

use super::axis::bit_offset;
use super::lanes::{Lanes, Probe};
use crate::board::Coordinates;
use crate::{Board, Cell};

/// The neighbour that each bit of the gathered byte stands for.
const SLOTS: [Coordinates; 8] = [(0, -1), (0, 1), (-1, 0), (-1, -1), (-1, 1), (1, 0), (1, -1), (1, 1)];

/// One in each byte of a word.
pub(super) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Debug)]
pub(super) struct Steps {
    /// A slot without a neighbour looks at the piece's own cell, which is never free.
    surroundings: [Probe; Cell::COUNT],
    /// By plane and byte of free slots, what to add to each byte of the piece's own number.
    offsets: [[u64; 256]; 4],
}

impl Steps {
    pub(super) fn new(board: &Board) -> Steps {
        let surroundings = std::array::from_fn(|index| {
            let cell = Cell(index as u8);
            let (row, column) = board.coordinates(cell);
            let in_slot = |(down, right)| {
                board.neighbours(cell).find(|&next| board.coordinates(next) == (row + down, column + right))
            };
            Probe::new(cell.0, SLOTS.map(|slot| in_slot(slot).unwrap_or(cell).0))
        });
        let offsets = [0, 1, 2, 3].map(|plane| std::array::from_fn(|free| packed_offsets(board, plane, free)));
        Steps { surroundings, offsets }
    }

    /// The slots of a cell's neighbours that are in a set, which does not have the cell itself.
    #[inline(always)]
    pub(super) fn slots_in<L: Lanes>(&self, cell: Cell, set: L) -> u8 {
        set.probe(&self.surroundings[cell.index()])
    }

    /// The cells in some slots, one in each byte from the lowest.
    #[inline(always)]
    pub(super) fn ends(&self, cell: Cell, slots: u8) -> u64 {
        (EACH_BYTE * u64::from(cell.0)).wrapping_add(self.offsets[cell.plane()][usize::from(slots)])
    }
}

/// The signed offsets of the free slots, one to a byte. Each sum is a cell number, so no borrow crosses a byte.
fn packed_offsets(board: &Board, plane: i32, free: usize) -> u64 {
    let slots = SLOTS.iter().enumerate().filter(|(slot, _)| free >> slot & 1 == 1);
    slots.rev().fold(0, |packed: u64, (_, &(down, right))| {
        let other_plane = plane ^ ((down & 1) * 2 + (right & 1));
        let offset = (other_plane - plane) * 64 + bit_offset(board, plane, (down, right));
        (packed << 8).wrapping_add_signed(offset.into())
    })
}
