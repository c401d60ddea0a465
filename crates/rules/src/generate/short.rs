//! Where chains of short jumps can land: flood fills, with one piece in each plane's lane.

use super::axis::Axis;
use super::lanes::Lanes;

/// Rounds of a fill that run before the first test for its end. Few fills need less, and the test is hard to predict.
const BLIND_ROUNDS: usize = 2;

/// The open jumps of a position. Hurdles lie in other planes than the mover, so these serve every piece.
#[derive(Clone, Copy)]
pub(super) struct Jumps<'a, L, const AXES: usize> {
    axes: &'a [Axis; 4],
    /// Both are set at a jump's lower end: `forward` where one starts, `backward` where one lands.
    pub(super) forward: [L; AXES],
    pub(super) backward: [L; AXES],
}

impl<'a, L: Lanes, const AXES: usize> Jumps<'a, L, AXES> {
    #[inline(always)]
    pub(super) fn new(axes: &'a [Axis; 4], occupied: L) -> Self {
        let (mut forward, mut backward) = ([L::zero(); AXES], [L::zero(); AXES]);
        for index in 0..AXES {
            let axis = &axes[index];
            let hurdles = axis.behind(index, occupied).and(L::new(axis.jump_room[0]));
            forward[index] = hurdles.without(occupied.down(L::uniform(&axis.jump)));
            backward[index] = hurdles.without(occupied);
        }
        Jumps { axes, forward, backward }
    }

    /// The cells from which some jump is open.
    #[inline(always)]
    pub(super) fn starts(&self) -> L {
        let mut starts = L::zero();
        for index in 0..AXES {
            starts = starts.or(self.forward[index]).or(self.backward[index].up(L::uniform(&self.axes[index].jump)));
        }
        starts
    }

    /// The jumps that are open in only one of two positions.
    #[inline(always)]
    pub(super) fn difference(mut self, other: &Self) -> Self {
        for index in 0..AXES {
            self.forward[index] = self.forward[index].xor(other.forward[index]);
            self.backward[index] = self.backward[index].xor(other.backward[index]);
        }
        self
    }

    /// Takes up to `WIDTH` pieces of each plane out of `waiting`, and returns them and their landings.
    ///
    /// Several fills side by side hide each other's latency.
    #[inline(always)]
    pub(super) fn fill<const WIDTH: usize>(&self, waiting: &mut L) -> ([L; WIDTH], [L; WIDTH]) {
        let mut pieces = [L::zero(); WIDTH];
        for piece in &mut pieces {
            *piece = waiting.take_lowest();
        }
        let mut reached = pieces;
        for _ in 0..BLIND_ROUNDS {
            self.spread_all(&mut reached);
        }
        while !self.spread_all(&mut reached).is_zero() {}
        for index in 0..WIDTH {
            reached[index] = reached[index].xor(pieces[index]);
        }
        (pieces, reached)
    }

    /// One round of each fill along each axis. Returns the cells that any of them gained.
    #[inline(always)]
    fn spread_all(&self, fills: &mut [L]) -> L {
        let mut gained = L::zero();
        for cells in fills {
            let before = *cells;
            for index in 0..AXES {
                *cells = spread(*cells, self.forward[index], self.backward[index], L::uniform(&self.axes[index].jump));
            }
            gained = gained.or(cells.xor(before));
        }
        gained
    }
}

/// Adds the cells that one jump along an axis reaches, in either direction.
#[inline(always)]
pub(super) fn spread<L: Lanes>(cells: L, forward: L, backward: L, shift: L) -> L {
    cells.or(cells.and(forward).up(shift)).or(cells.down(shift).and(backward))
}
