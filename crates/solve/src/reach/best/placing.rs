//! A complete search over chains, which puts each hurdle down when it is first crossed.
//!
//! A piece that is never crossed can only be in the way, so this meets every chain that any position allows.

use std::ops::RangeInclusive;

use crate::Control;
use halma_rules::{Cell, Cells, Game};

use super::Measure;
use super::plane::Plane;
use crate::reach::bound::members;

/// The partial chains between two looks at the clock.
const BATCH: u64 = 1 << 14;

pub(super) struct Placing<'a> {
    game: &'a Game,
    measure: Measure,
    /// The values still worth finding: above the best so far, and within the bound.
    wanted: RangeInclusive<usize>,
    control: &'a Control,
    path: Vec<usize>,
    pub(super) work_left: u64,
    /// The best chain with a wanted value; empty if there is none.
    pub(super) best: Vec<Cell>,
    pub(super) is_complete: bool,
}

/// What a partial chain has fixed.
#[derive(Clone, Copy)]
struct Layout {
    visited: u64,
    hurdles: Cells,
    /// The cells that the chain needs empty.
    clear: Cells,
    /// The pieces not yet put down.
    spare: usize,
}

impl<'a> Placing<'a> {
    pub(super) fn new(
        game: &'a Game,
        measure: Measure,
        wanted: RangeInclusive<usize>,
        work_left: u64,
        control: &'a Control,
    ) -> Placing<'a> {
        Placing { game, measure, wanted, control, path: Vec::new(), work_left, best: Vec::new(), is_complete: true }
    }

    /// Tries every chain in a plane with this many pieces.
    pub(super) fn place_all(&mut self, plane: &Plane, pieces: usize) {
        let most_crossings = plane.crossings.iter().map(Vec::len).max().unwrap_or(0);
        self.begin(plane, plane.starts, Cells::EMPTY, pieces, most_crossings);
    }

    /// Looks for a chain over these hurdles and some spare ones, counting on one jump from each of the latter.
    pub(super) fn join(&mut self, plane: &Plane, hurdles: Cells, spare: usize) {
        self.begin(plane, u64::MAX >> (64 - plane.cells.len()), hurdles, spare, 1);
    }

    fn begin(&mut self, plane: &Plane, starts: u64, hurdles: Cells, spare: usize, gain: usize) {
        for start in members(starts) {
            self.extend(plane, start, Layout { visited: 1 << start, hurdles, clear: Cells::EMPTY, spare }, gain);
        }
    }

    /// `gain` is the most jumps that a spare piece adds.
    fn extend(&mut self, plane: &Plane, node: usize, layout: Layout, gain: usize) {
        if self.wanted.is_empty() {
            return;
        }
        if self.work_left == 0 || self.work_left.is_multiple_of(BATCH) && self.control.should_stop() {
            self.is_complete = false;
            return;
        }
        self.work_left -= 1;
        self.path.push(node);
        let ends = [plane.cells[self.path[0]], plane.cells[node]];
        let value = self.measure.of(self.game.board(), ends, self.path.len() - 1);
        if value >= *self.wanted.start() {
            self.wanted = value + 1..=*self.wanted.end();
            self.best = plane.cells_of(&self.path);
        }
        if self.has_hope(plane, node, &layout, gain) {
            for hop in plane.hops[node].iter().filter(|hop| layout.visited >> hop.to & 1 == 0) {
                let is_new = !layout.hurdles.contains(hop.hurdle);
                let lacks_hurdle = is_new && (layout.spare == 0 || layout.clear.contains(hop.hurdle));
                if !lacks_hurdle && (hop.clear & layout.hurdles).is_empty() {
                    let next = Layout {
                        visited: layout.visited | 1 << hop.to,
                        hurdles: layout.hurdles | hop.hurdle.into(),
                        clear: layout.clear | hop.clear,
                        spare: layout.spare - usize::from(is_new),
                    };
                    self.extend(plane, hop.to, next, gain);
                }
            }
        }
        self.path.pop();
    }

    /// Every further jump crosses a spare piece, or a placed one between two cells that are not yet left behind.
    /// Long jumps have so many crossings that this count would never cut anything off.
    fn has_hope(&self, plane: &Plane, node: usize, layout: &Layout, gain: usize) -> bool {
        if self.measure == Measure::Distance || self.game.rules().long {
            return true;
        }
        let behind = layout.visited & !(1 << node);
        let crossings = layout.hurdles.iter().flat_map(|hurdle| &plane.crossings[hurdle.index()]);
        let open = crossings.filter(|hop| (behind >> hop.from | behind >> hop.to) & 1 == 0).count();
        self.path.len() - 1 + open + gain * layout.spare >= *self.wanted.start()
    }
}
