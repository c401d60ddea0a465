//! Counting and listing an army's steps and jumps, before any rule that restricts them.

use super::axis::Axis;
use super::found::{Draft, Extent};
use super::lanes::Lanes;
use super::long::long_chains;
use super::short::Jumps;
use super::star::STAR_JUMPS;
use super::steps::{EACH_BYTE, Steps};
use crate::moves::Slots;
use crate::{Board, Cell, MoveList};

/// Taking this many landings blindly is cheaper than a loop whose length the processor cannot predict.
const AT_ONCE: usize = 4;

/// The tables of one board.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(super) axes: [Axis; 4],
    pub(super) steps: Steps,
    long: bool,
    is_short_star: bool,
}

impl Generator {
    pub(crate) fn new(board: &Board, long: bool) -> Generator {
        let axes: [Axis; 4] = std::array::from_fn(|index| Axis::new(board, index));
        let is_short_star = !long && axes.iter().zip(STAR_JUMPS).all(|(axis, jump)| axis.jump[0] == jump);
        Generator { axes, steps: Steps::new(board), long, is_short_star }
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
        if !L::IS_VECTOR && AXES == 3 && self.is_short_star {
            return self.list_on_star::<L>(army, occupied, list);
        }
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
        for &draft in &found.drafts[..pieces] {
            len = self.write::<L>(draft, &mut list.slots, len);
        }
        list.set_len(len);
    }

    /// Writes a piece's jumps and then its steps from a place on, and returns the new length.
    #[inline(always)]
    pub(super) fn write<L: Lanes>(
        &self,
        Draft { from, free_slots, mut landings }: Draft,
        slots: &mut Slots,
        mut at: usize,
    ) -> usize {
        let len = at + landings.count_ones() as usize;
        loop {
            slots.write_eight(at, from, take_ends::<L>(from, &mut landings));
            at += AT_ONCE;
            if at >= len {
                break;
            }
        }
        slots.write_eight(len, from, self.steps.ends(from, free_slots));
        len + L::count_slots(free_slots)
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
fn take_ends<L: Lanes>(from: Cell, landings: &mut u64) -> u64 {
    let mut ends = EACH_BYTE * u64::from(from.0 & 0xc0);
    // With the top bit set, older processors need no branch for zero.
    let top = u64::from(!L::IS_VECTOR) << 63;
    for byte in 0..AT_ONCE {
        ends |= u64::from((*landings | top).trailing_zeros()) << (8 * byte);
        *landings &= landings.wrapping_sub(1);
    }
    ends
}
