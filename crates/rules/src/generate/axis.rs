//! What the generator knows about one line of movement.

use super::lanes::Lanes;
use crate::board::Coordinates;
use crate::{Board, Cell, Cells};

/// The greatest distance to a hurdle on any board: a long jump of 14 cells on a line of 16.
pub(super) const LONGEST: usize = 7;

/// A pair of opposite directions. "Forward" is the one in which bit numbers rise.
///
/// Axis 0 runs along rows, axis 1 along columns and the rest diagonally. One that a board lacks has empty masks.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) struct Axis {
    /// How many bits a short jump moves a piece within its plane.
    pub(super) jump: [u64; 4],
    /// The shifts that line up each cell's forward neighbour, from the neighbour's plane, with the cell.
    neighbour_down: [u64; 4],
    neighbour_up: [u64; 4],
    /// The cells that have a forward neighbour.
    pub(super) step_room: [u64; 4],
    /// At `k - 1`, the cells with room for a forward jump over a hurdle at distance `k`.
    /// These masks also stop shifted bits from wrapping round an edge.
    pub(super) jump_room: [[u64; 4]; LONGEST],
    /// Each cell's forward neighbour, where it has one.
    pub(super) forward: [Cell; Cell::COUNT],
}

impl Axis {
    pub(super) fn new(board: &Board, index: usize) -> Axis {
        let (down, right) = board.axes().get(index).copied().unwrap_or_default();
        let with_room = |steps: usize| {
            let has_room = |&cell: &Cell| {
                let (row, column) = board.coordinates(cell);
                index < board.axes().len()
                    && (1..=steps as i32).all(|step| board.cell_at(row + step * down, column + step * right).is_some())
            };
            board.cells().iter().filter(has_room).collect::<Cells>().0
        };
        let to_neighbour = [0, 1, 2, 3].map(|plane| bit_offset(board, plane, (down, right)));
        Axis {
            jump: [(down * board.stride() + right) as u64; 4],
            neighbour_down: to_neighbour.map(|bits| bits.max(0) as u64),
            neighbour_up: to_neighbour.map(|bits| (-bits).max(0) as u64),
            step_room: with_room(1),
            jump_room: std::array::from_fn(|index| with_room(2 * (index + 1))),
            forward: std::array::from_fn(|cell| board.neighbour(Cell(cell as u8), 2 * index).unwrap_or(Cell(0))),
        }
    }

    /// An army's forward and backward steps, each at its lower cell, with stray bits outside `step_room`.
    #[inline(always)]
    pub(super) fn steps<L: Lanes>(&self, index: usize, army: L, occupied: L) -> (L, L) {
        (army.without(self.behind(index, occupied)), self.behind(index, army).without(occupied))
    }

    /// The cells whose forward neighbour is in `cells`, with stray bits where there is no such neighbour.
    #[inline(always)]
    pub(super) fn behind<L: Lanes>(&self, index: usize, cells: L) -> L {
        let lined_up = cells.swap_planes((index + 1).min(3)).down(L::new(self.neighbour_down));
        // Only a diagonal can have a forward neighbour at a lower bit.
        if index < 2 { lined_up } else { lined_up.up(L::new(self.neighbour_up)) }
    }
}

/// The bit of a neighbour in its plane, less the bit of a cell in `plane`.
pub(super) fn bit_offset(board: &Board, plane: i32, (down, right): Coordinates) -> i32 {
    ((plane >> 1) + down).div_euclid(2) * board.stride() + ((plane & 1) + right).div_euclid(2)
}
