//! Listing on the star without vectors: one piece at a time, in one word, with shifts that the compiler knows.
//!
//! There a fill of four lanes costs four times one, and most lanes are empty or end early.

use super::found::Draft;
use super::generator::Generator;
use super::lanes::Lanes;
use super::short::Jumps;
use crate::{Cell, MoveList};

/// The bits that a short jump moves a piece along each axis of the star.
pub(super) const STAR_JUMPS: [u64; 3] = [1, 7, 8];

impl Generator {
    /// It keeps the order of the vector path: the lowest piece of each plane, then the next of each.
    #[inline(always)]
    pub(super) fn list_on_star<L: Lanes>(&self, army: L, occupied: L, list: &mut MoveList) {
        let jumps = Jumps::<L, 3>::new(&self.axes, occupied);
        let (forward, backward) = (jumps.forward.map(L::lanes), jumps.backward.map(L::lanes));
        let (mut waiting, free, mut len) = (army, L::new([u64::MAX; 4]).without(occupied), 0);
        while !waiting.is_zero() {
            let pieces = waiting.take_lowest();
            let (mut planes, pieces) = (pieces.filled_lanes(), pieces.lanes());
            while planes != 0 {
                let plane = planes.trailing_zeros() as usize % 4;
                planes &= planes - 1;
                let spread = |cells: u64| {
                    STAR_JUMPS.into_iter().enumerate().fold(cells, |cells, (axis, shift)| {
                        cells | (cells & forward[axis][plane]) << shift | cells >> shift & backward[axis][plane]
                    })
                };
                let mut before = spread(pieces[plane]);
                let mut cells = spread(before);
                while cells != before {
                    (before, cells) = (cells, spread(cells));
                }
                let from = Cell::in_lane(plane, pieces[plane]);
                let draft =
                    Draft { from, free_slots: self.steps.slots_in(from, free), landings: cells ^ pieces[plane] };
                len = self.write::<L>(draft, &mut list.slots, len);
            }
        }
        list.set_len(len);
    }
}
