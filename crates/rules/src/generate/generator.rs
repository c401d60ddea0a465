//! Counting and listing an army's steps and jumps, before any rule that restricts them.

use super::axis::Axis;
use super::found::{Draft, Extent};
use super::lanes::Lanes;
use super::long::long_chains;
use super::short::Jumps;
use super::steps::{EACH_BYTE, Steps};
use crate::{Board, Cell, MoveList};

/// Taking this many landings blindly is cheaper than a loop whose length the processor cannot predict.
const AT_ONCE: usize = 4;

/// The tables of one board.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(super) axes: [Axis; 4],
    pub(super) steps: Steps,
    long: bool,
}

impl Generator {
    pub(crate) fn new(board: &Board, long: bool) -> Generator {
        Generator { axes: std::array::from_fn(|index| Axis::new(board, index)), steps: Steps::new(board), long }
    }

    /// The number of steps, shared among the lanes.
    #[inline(always)]
    pub(super) fn count_steps<L: Lanes, const AXES: usize>(&self, army: L, occupied: L) -> L {
        let mut total = L::zero();
        for index in 0..AXES {
            // A step's lower cell is the piece or the free cell but not both, so the two directions never overlap.
            let (forward, backward) = self.axes[index].steps(index, army, occupied);
            total = total.add(forward.or(backward).and(L::new(self.axes[index].step_room)).count_bits());
        }
        total
    }

    #[inline(always)]
    pub(super) fn count<L: Lanes, const AXES: usize>(&self, army: L, occupied: L) -> u64 {
        let mut total = self.count_steps::<L, AXES>(army, occupied);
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
        let (found, mut extent) = (&mut list.found, Extent::default());
        self.chains::<L, AXES, true>(
            army,
            occupied,
            #[inline(always)]
            |pieces, landings| found.add(&mut extent, pieces, landings),
        );
        // Short loops overlap their rounds better than one long one, whose every step waits for the last.
        let (free, pieces) = (L::new([u64::MAX; 4]).without(occupied), extent.pieces.min(Cell::COUNT));
        for index in 0..pieces {
            (found.drafts[index].from, found.drafts[index].landings) = found.get(index);
        }
        for index in 0..pieces {
            found.drafts[index].free_slots = self.steps.slots_in(found.drafts[index].from, free);
        }
        let mut len = 0;
        for &Draft { from, free_slots, mut landings } in &found.drafts[..pieces] {
            let mut at = len;
            len += landings.count_ones() as usize;
            loop {
                list.slots.write_eight(at, from, take_ends(from, &mut landings));
                at += AT_ONCE;
                if at >= len {
                    break;
                }
            }
            list.slots.write_eight(len, from, self.steps.ends(from, free_slots));
            len += free_slots.count_ones() as usize;
        }
        list.set_len(len);
    }

    #[inline(always)]
    fn chains<L: Lanes, const AXES: usize, const IDLE_TOO: bool>(
        &self,
        army: L,
        occupied: L,
        mut found: impl FnMut(L, L),
    ) {
        if self.long {
            long_chains::<L, AXES>(&self.axes, army, occupied, found);
        } else {
            let jumps = Jumps::<L, AXES>::new(&self.axes, occupied);
            let mut waiting = if IDLE_TOO { army } else { army.and(jumps.starts()) };
            let (pieces, landings) = jumps.fill::<AXES>(&mut waiting);
            for index in 0..AXES {
                found(pieces[index], landings[index]);
            }
            while !waiting.is_zero() {
                let (pieces, landings) = jumps.fill::<2>(&mut waiting);
                for index in 0..2 {
                    found(pieces[index], landings[index]);
                }
            }
        }
    }
}

/// Takes a piece's lowest landings out, and returns them one in each byte, whether or not as many are real.
#[inline(always)]
fn take_ends(from: Cell, landings: &mut u64) -> u64 {
    let mut ends = EACH_BYTE * u64::from(from.0 & 0xc0);
    for byte in 0..AT_ONCE {
        ends |= u64::from(landings.trailing_zeros()) << (8 * byte);
        *landings &= landings.wrapping_sub(1);
    }
    ends
}
