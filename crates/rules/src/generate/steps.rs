//! A piece's steps, eight at a time and without a branch.
//!
//! The eight cells around a piece are gathered from the three other planes into one byte, and a table turns that
//! byte into the eight cell numbers.

use super::axis::bit_offset;
use crate::board::Coordinates;
use crate::{Board, Cell};

/// The neighbour that each bit of the gathered byte stands for.
const SLOTS: [Coordinates; 8] = [(0, -1), (0, 1), (-1, 0), (-1, -1), (-1, 1), (1, 0), (1, -1), (1, 1)];

/// One in each byte of a word.
pub(super) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy, Debug, Default)]
struct Surroundings {
    /// The rotations of the planes beside, above and diagonal to the cell that bring its neighbours to their slots.
    rotations: [u8; 3],
    /// The slots that are neighbours on this board.
    real: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Steps {
    stride: u32,
    surroundings: [Surroundings; Cell::COUNT],
    /// By plane and byte of free slots, what to add to each byte of the piece's own number.
    offsets: [[u64; 256]; 4],
}

impl Steps {
    pub(super) fn new(board: &Board) -> Steps {
        let mut surroundings = [Surroundings::default(); Cell::COUNT];
        for cell in board.cells() {
            let rotation = |slot: usize| {
                (i32::from(cell.0) + bit_offset(board, cell.plane() as i32, SLOTS[slot]) - slot as i32) as u8 % 64
            };
            let real = slots_where(board, cell, |_| true);
            surroundings[cell.index()] = Surroundings { rotations: [0, 2, 3].map(rotation), real };
        }
        let offsets = [0, 1, 2, 3].map(|plane| std::array::from_fn(|free| packed_offsets(board, plane, free)));
        Steps { stride: board.stride() as u32, surroundings, offsets }
    }

    /// The free neighbours of a cell among the `wanted` slots, one in each byte from the lowest, and how many they are.
    #[inline(always)]
    pub(super) fn from(&self, cell: Cell, occupied: &[u64; 4], wanted: u8) -> (u64, usize) {
        let Surroundings { rotations, real } = self.surroundings[cell.index()];
        let window = |parity: usize| occupied[cell.plane() ^ parity].rotate_right(rotations[parity - 1].into());
        // The neighbours in the row below lie one stride above those in the row above, and are then folded down.
        let two_rows = 1 | 1 << self.stride;
        let taken = window(1) & 0b11 | window(2) & (0b100 * two_rows) | window(3) & (0b1_1000 * two_rows);
        let free = real & wanted & !((taken & 0x1f | taken >> (self.stride - 3) & 0xe0) as u8);
        let ends = (EACH_BYTE * u64::from(cell.0)).wrapping_add(self.offsets[cell.plane()][usize::from(free)]);
        (ends, free.count_ones() as usize)
    }
}

/// The slots of those neighbours of a cell that pass a test.
pub(super) fn slots_where(board: &Board, cell: Cell, test: impl Fn(Cell) -> bool) -> u8 {
    let (row, column) = board.coordinates(cell);
    let slot_of = |neighbour| {
        let (other_row, other_column) = board.coordinates(neighbour);
        SLOTS.iter().position(|&slot| slot == (other_row - row, other_column - column))
    };
    board.neighbours(cell).filter(|&neighbour| test(neighbour)).filter_map(slot_of).map(|slot| 1 << slot).sum()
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
