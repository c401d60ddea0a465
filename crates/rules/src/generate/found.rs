//! The generator's working space: what the fills have found, on its way to becoming a list of moves.

use super::lanes::Lanes;
use crate::Cell;

/// A plane has at most 64 pieces. As powers of two, the sizes let a mask stand in for a bounds check.
const FILLS: usize = 128;
const LANES: usize = 4 * FILLS;

/// For each set of four lanes, the numbers of those in it as 16-bit fields.
const LANES_IN: [u64; 16] = {
    let (mut table, mut set) = ([0; 16], 1usize);
    while set < 16 {
        table[set] = table[set & (set - 1)] << 16 | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};

// Aligned, because a register stored across two cache lines cannot be read back at once.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Found {
    pieces: [[u64; 4]; FILLS],
    landings: [[u64; 4]; FILLS],
    /// The lanes that hold a piece. A loop over them is as long in every position, so its end is predicted.
    used: [u16; LANES + 4],
    pub(super) drafts: [Draft; Cell::COUNT],
}

/// How much of a [`Found`] is filled. It is apart so that it stays in registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    fills: usize,
    pub(super) pieces: usize,
}

/// One piece on its way into the list.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub(super) from: Cell,
    pub(super) free_slots: u8,
    pub(super) landings: u64,
}

impl Found {
    pub(crate) const EMPTY: Found = Found {
        pieces: [[0; 4]; FILLS],
        landings: [[0; 4]; FILLS],
        used: [0; LANES + 4],
        drafts: [Draft { from: Cell(0), free_slots: 0, landings: 0 }; Cell::COUNT],
    };

    #[inline(always)]
    pub(super) fn add<L: Lanes>(&mut self, extent: &mut Extent, pieces: L, landings: L) {
        let (fill, at, set) = (extent.fills % FILLS, extent.pieces % LANES, pieces.filled_lanes());
        (self.pieces[fill], self.landings[fill]) = (pieces.lanes(), landings.lanes());
        let lanes = LANES_IN[set % 16] + 0x0004_0004_0004_0004 * fill as u64;
        self.used[at..at + 4].copy_from_slice(&[0, 16, 32, 48].map(|shift| (lanes >> shift) as u16));
        *extent = Extent { fills: fill + 1, pieces: at + set.count_ones() as usize };
    }

    /// A piece, and the bits of its plane on which its chains can land.
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> (Cell, u64) {
        let lane = usize::from(self.used[index % LANES]) % LANES;
        (Cell::in_lane(lane, self.pieces.as_flattened()[lane]), self.landings.as_flattened()[lane])
    }
}
