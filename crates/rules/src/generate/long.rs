//! Where chains of long and short jumps can land.

use super::axis::{Axis, LONGEST};
use super::lanes::Lanes;
use super::short::spread;

/// Calls `found(pieces, landings)`, where each lane holds one piece (or none) and all its landings.
///
/// A lifted piece changes its own plane, so each round of pieces has its own masks.
#[inline(always)]
pub(super) fn long_chains<L: Lanes, const AXES: usize>(
    axes: &[Axis; 4],
    army: L,
    occupied: L,
    mut found: impl FnMut(L, L),
) {
    let mut waiting = army;
    while !waiting.is_zero() {
        let pieces = waiting.take_lowest();
        let mut links = [[L::zero(); LONGEST]; AXES];
        for index in 0..AXES {
            links[index] = long_links(&axes[index], axes[index].behind(index, occupied), occupied.xor(pieces));
        }
        let mut reached = pieces;
        loop {
            let before = reached;
            for index in 0..AXES {
                let (start, mut shift) = (reached, L::zero());
                for link in links[index] {
                    shift = shift.add(L::uniform(&axes[index].jump));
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
    let jump = L::uniform(&axis.jump);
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
        links[distance - 1] = occupied_at[distance].and(L::new(axis.jump_room[distance - 1])).without(two);
        odd = odd.down(jump);
    }
    links
}
