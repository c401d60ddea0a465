//! Counting and listing an army's steps and jumps, before any rule that restricts them.

use super::axis::Axis;
use super::chains::{long_chains, short_chains};
use super::lanes::Lanes;
use super::steps::{EACH_BYTE, Steps};
use crate::{Board, Cell, MoveList};

/// The tables of one board.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    axes: [Axis; 4],
    pub(super) steps: Steps,
    long: bool,
}

impl Generator {
    pub(crate) fn new(board: &Board, long: bool) -> Generator {
        let axis = |index| board.axes().get(index).map_or_else(Axis::default, |&forward| Axis::new(board, forward));
        Generator { axes: std::array::from_fn(axis), steps: Steps::new(board), long }
    }

    #[inline(always)]
    pub(super) fn count<L: Lanes, const AXES: usize>(&self, army: L, occupied: L) -> u64 {
        let mut total = L::zero();
        for index in 0..AXES {
            // Each pair of neighbours is counted at its lower cell, which is the piece or the free cell but not both.
            let axis = &self.axes[index];
            let forward = army.without(axis.behind(index, occupied));
            let backward = axis.behind(index, army).without(occupied);
            total = total.add(forward.or(backward).and(L::new(axis.step_room)).count_bits());
        }
        self.chains::<L, AXES, false>(
            army,
            occupied,
            #[inline(always)]
            |_, landings| total = total.add(landings.count_bits()),
        );
        total.sum()
    }

    #[inline(always)]
    pub(super) fn list<L: Lanes, const AXES: usize>(&self, army: L, occupied: L, list: &mut MoveList) {
        // Pack the lanes that hold a piece, so that the loop below runs the same number of times in every position.
        let mut count = 0;
        self.chains::<L, AXES, true>(
            army,
            occupied,
            #[inline(always)]
            |pieces, landings| count = list.pack(count, pieces.lanes(), landings.lanes()),
        );
        let occupied = occupied.lanes();
        let mut len = 0;
        for index in 0..count {
            let from = list.pieces[index];
            len = write_landings(list, len, from, list.landings[index]);
            let (ends, steps) = self.steps.from(Cell(from), &occupied, u8::MAX);
            list.write_eight(len, from, ends);
            len += steps;
        }
        list.set_len(len);
    }

    #[inline(always)]
    pub(super) fn chains<L: Lanes, const AXES: usize, const IDLE_TOO: bool>(
        &self,
        army: L,
        occupied: L,
        found: impl FnMut(L, L),
    ) {
        if self.long {
            long_chains::<L, AXES>(&self.axes, army, occupied, found);
        } else {
            short_chains::<L, AXES, IDLE_TOO>(&self.axes, army, occupied, found);
        }
    }
}

/// Writes one piece's jumps at `len` and returns the new length. Taking eight bits blindly is cheaper than a loop
/// whose length the processor cannot predict.
#[inline(always)]
pub(super) fn write_landings(list: &mut MoveList, len: usize, from: u8, mut landings: u64) -> usize {
    let new_len = len + landings.count_ones() as usize;
    let plane = EACH_BYTE * u64::from(from & 0xc0);
    let mut at = len;
    loop {
        let mut ends = plane;
        for byte in 0..8 {
            ends |= u64::from(landings.trailing_zeros()) << (8 * byte);
            landings &= landings.wrapping_sub(1);
        }
        list.write_eight(at, from, ends);
        if landings == 0 {
            return new_len;
        }
        at += 8;
    }
}
