//! Where chains of jumps can land: flood fills, with one piece in each plane's lane.
//!
//! Both fills call `found(pieces, landings)`, where each lane holds one piece (or none) and all its landings.

use super::axis::{Axis, LONGEST};
use super::lanes::Lanes;

/// Fills that run side by side. They hide each other's latency and share one hard-to-predict loop exit.
const BATCH: usize = 4;

/// Chains of short jumps. Hurdles lie in other planes than the mover, so one set of masks serves every piece.
#[inline(always)]
pub(super) fn short_chains<L: Lanes, const AXES: usize>(
    axes: &[Axis; 4],
    army: L,
    occupied: L,
    mut found: impl FnMut(L, L),
) {
    // Both masks are set at a jump's lower end: `forward` where one starts, `backward` where one lands.
    let (mut forward, mut backward) = ([L::zero(); AXES], [L::zero(); AXES]);
    for index in 0..AXES {
        let axis = &axes[index];
        let hurdles = axis.behind(index, occupied).and(L::new(axis.jump_room[0]));
        forward[index] = hurdles.without(occupied.down(L::new(axis.jump)));
        backward[index] = hurdles.without(occupied);
    }
    let mut waiting = army;
    while !waiting.is_zero() {
        let mut pieces = [L::zero(); BATCH];
        for piece in &mut pieces {
            *piece = waiting.lowest_bits();
            waiting = waiting.xor(*piece);
        }
        let mut reached = pieces;
        loop {
            let mut grown = L::zero();
            for cells in &mut reached {
                let before = *cells;
                for index in 0..AXES {
                    *cells =
                        spread(*cells, forward[index], backward[index], L::new(axes[index].jump));
                }
                grown = grown.or(cells.xor(before));
            }
            if grown.is_zero() {
                break;
            }
        }
        for index in 0..BATCH {
            found(pieces[index], reached[index].xor(pieces[index]));
        }
    }
}

/// Chains of long and short jumps. A lifted piece changes its own plane, so each round has its own masks.
#[inline(always)]
pub(super) fn long_chains<L: Lanes, const AXES: usize>(
    axes: &[Axis; 4],
    army: L,
    occupied: L,
    mut found: impl FnMut(L, L),
) {
    let mut waiting = army;
    while !waiting.is_zero() {
        let pieces = waiting.lowest_bits();
        waiting = waiting.xor(pieces);
        let mut links = [[L::zero(); LONGEST]; AXES];
        for index in 0..AXES {
            links[index] =
                long_links(&axes[index], axes[index].behind(index, occupied), occupied.xor(pieces));
        }
        let mut reached = pieces;
        loop {
            let before = reached;
            for index in 0..AXES {
                let (start, mut shift) = (reached, L::zero());
                for link in links[index] {
                    shift = shift.add(L::new(axes[index].jump));
                    reached = reached.or(spread(start, link, link, shift));
                }
            }
            if reached.xor(before).is_zero() {
                break;
            }
        }
        found(pieces, reached.xor(pieces));
    }
}

/// At `k - 1`, the empty cells from which a forward jump over a hurdle at distance `k` is open.
///
/// Along the axis, cells at odd distances come from `odd` and cells at even distances from `even`.
#[inline(always)]
fn long_links<L: Lanes>(axis: &Axis, mut odd: L, mut even: L) -> [L; LONGEST] {
    let jump = L::new(axis.jump);
    let mut occupied_at = [even; 2 * LONGEST + 1];
    // The cells whose line so far holds at least one piece, and at least two.
    let (mut one, mut two) = (even, even);
    let mut links = [L::zero(); LONGEST];
    for distance in 1..=LONGEST {
        even = even.down(jump);
        (occupied_at[2 * distance - 1], occupied_at[2 * distance]) = (odd, even);
        two = two.or(one.and(odd));
        one = one.or(odd);
        two = two.or(one.and(even));
        one = one.or(even);
        links[distance - 1] =
            occupied_at[distance].and(L::new(axis.jump_room[distance - 1])).without(two);
        odd = odd.down(jump);
    }
    links
}

/// Adds the cells that one jump along an axis reaches, in either direction.
#[inline(always)]
fn spread<L: Lanes>(cells: L, forward: L, backward: L, shift: L) -> L {
    cells.or(cells.and(forward).up(shift)).or(cells.down(shift).and(backward))
}
