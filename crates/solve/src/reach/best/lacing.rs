//! Hurdles that short jumps cross twice, on a grid with eight directions: a bound, and layouts that may meet it.
//!
//! The cells of a plane form a lattice. A hurdle on one of its edges serves one jump, and a hurdle in one of its
//! squares serves the two diagonals. Call a square *laced* if the chain takes both. With `k` hurdles and `L` laced
//! squares, a chain has at most `k + L` jumps.
//!
//! **Bound on `L`.** Each laced square has one jump at each of its four corners, and a chain has at most two at a cell,
//! so no cell touches three laced squares. The laced jumps are part of a path, so they form separate stretches, whose
//! ends are the cells that touch exactly one laced square. With `E` such cells there are `E / 2` stretches. Joining
//! them takes at least `E / 2 - 1` more jumps, each over a hurdle of its own. Hence `k ≥ L + E / 2 - 1`. The least `E`
//! for each `L` is found exactly, row by row. Every plane fits inside that of `a1`, so that one bounds them all.

use halma_rules::{Board, Cells};
use halma_stats::Rng;

/// For the squares of one row as a bit set, and the number laced so far, the fewest ends above that row.
type Layer = Vec<Vec<Option<usize>>>;

pub(super) struct Lacing {
    /// The squares along one side of the lattice.
    side: usize,
    /// A layer for each row of squares, between an empty row above and one below.
    layers: Vec<Layer>,
}

impl Lacing {
    pub(super) fn new(board: &Board) -> Lacing {
        let side = (board.rows().len() - 1) / 2;
        let blank = vec![vec![None; side * side + 1]; 1 << side];
        let mut lacing = Lacing { side, layers: vec![blank; side + 2] };
        lacing.layers[0][0][0] = Some(0);
        for row in 1..=side + 1 {
            for (above, below) in itertools::iproduct!(0..1 << side, 0..if row > side { 1 } else { 1 << side }) {
                let Some(ends) = lacing.ends_between(above, below) else { continue };
                for laced in 0..=side * side {
                    let Some(before) = lacing.layers[row - 1][above][laced] else { continue };
                    let known = &mut lacing.layers[row][below][laced + below.count_ones() as usize];
                    *known = Some(known.unwrap_or(usize::MAX).min(before + ends));
                }
            }
        }
        lacing
    }

    /// The ends among the cells between two rows of squares, or `None` if one of them touches three.
    fn ends_between(&self, above: usize, below: usize) -> Option<usize> {
        let touching = |cell: usize| (above << 1 >> cell & 3).count_ones() + (below << 1 >> cell & 3).count_ones();
        (0..=self.side).map(touching).map(|count| (count < 3).then_some(usize::from(count == 1))).sum()
    }

    /// No chain over this many hurdles laces more squares.
    pub(super) fn most_laced(&self, pieces: usize) -> usize {
        let fewest_ends = self.layers[self.side + 1][0].iter().enumerate();
        let fits = |&(laced, ends): &(usize, &Option<usize>)| ends.is_some_and(|ends| laced + ends / 2 <= pieces + 1);
        fewest_ends.filter(fits).map(|(laced, _)| laced).max().unwrap_or(0)
    }

    /// A random layout of this many laced squares with the fewest ends, for the plane of `a1`.
    pub(super) fn layout(&self, board: &Board, mut laced: usize, rng: &mut Rng) -> Cells {
        let (mut hurdles, mut below) = (Cells::EMPTY, 0_usize);
        for row in (1..=self.side).rev() {
            let wanted = self.layers[row + 1][below][laced];
            laced -= below.count_ones() as usize;
            let total = |above: usize| Some(self.layers[row][above][laced]? + self.ends_between(above, below)?);
            let choices: Vec<usize> = (0..1 << self.side).filter(|&above| total(above) == wanted).collect();
            below = choices[rng.below(choices.len())];
            let columns = (0..self.side as i32).filter(|column| below >> column & 1 == 1);
            hurdles =
                hurdles | columns.filter_map(|column| board.cell_at(2 * row as i32 - 1, 2 * column + 1)).collect();
        }
        hurdles
    }
}
