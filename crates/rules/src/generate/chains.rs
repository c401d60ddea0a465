//! Where chains of jumps can land: flood fills, with one piece in each plane's lane.
//!
//! Both fills call `found(pieces, landings)`, where each lane holds one piece (or none) and all its landings.

use super::axis::{Axis, LONGEST};
use super::lanes::Lanes;

/// Rounds of a fill that run before the first test for its end. Few fills need less, and the test is hard to predict.
const BLIND_ROUNDS: usize = 2;

/// Chains of short jumps. Hurdles lie in other planes than the mover, so one set of masks serves every piece.
///
/// Pieces that cannot jump are left out, unless `IDLE_TOO`.
#[inline(always)]
pub(super) fn short_chains<L: Lanes, const AXES: usize, const IDLE_TOO: bool>(
    axes: &[Axis; 4],
    army: L,
    occupied: L,
    mut found: impl FnMut(L, L),
) {
    // Both masks are set at a jump's lower end: `forward` where one starts, `backward` where one lands.
    let (mut forward, mut backward, mut can_jump) = ([L::zero(); AXES], [L::zero(); AXES], L::zero());
    for index in 0..AXES {
        let (axis, jump) = (&axes[index], L::new(axes[index].jump));
        let hurdles = axis.behind(index, occupied).and(L::new(axis.jump_room[0]));
        forward[index] = hurdles.without(occupied.down(jump));
        backward[index] = hurdles.without(occupied);
        can_jump = can_jump.or(forward[index]).or(backward[index].up(jump));
    }
    let mut waiting = if IDLE_TOO { army } else { army.and(can_jump) };
    while !waiting.is_zero() {
        // Several fills side by side hide each other's latency. Boards with more axes have larger armies, and as
        // many fills as axes measured best.
        let mut pieces = [L::zero(); AXES];
        for piece in &mut pieces {
            *piece = waiting.lowest_bits();
            waiting = waiting.xor(*piece);
        }
        let mut reached = pieces;
        for _ in 0..BLIND_ROUNDS {
            spread_all(axes, &forward, &backward, &mut reached);
        }
        while !spread_all(axes, &forward, &backward, &mut reached).is_zero() {}
        for index in 0..AXES {
            found(pieces[index], reached[index].xor(pieces[index]));
        }
    }
}

/// One round of each fill along each axis. Returns the cells that any of them gained.
#[inline(always)]
fn spread_all<L: Lanes, const AXES: usize>(
    axes: &[Axis; 4],
    forward: &[L; AXES],
    backward: &[L; AXES],
    fills: &mut [L; AXES],
) -> L {
    let mut gained = L::zero();
    for cells in fills {
        let before = *cells;
        for index in 0..AXES {
            *cells = spread(*cells, forward[index], backward[index], L::new(axes[index].jump));
        }
        gained = gained.or(cells.xor(before));
    }
    gained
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
            links[index] = long_links(&axes[index], axes[index].behind(index, occupied), occupied.xor(pieces));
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
        links[distance - 1] = occupied_at[distance].and(L::new(axis.jump_room[distance - 1])).without(two);
        odd = odd.down(jump);
    }
    links
}

/// Adds the cells that one jump along an axis reaches, in either direction.
#[inline(always)]
fn spread<L: Lanes>(cells: L, forward: L, backward: L, shift: L) -> L {
    cells.or(cells.and(forward).up(shift)).or(cells.down(shift).and(backward))
}
