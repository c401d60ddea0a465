//! How promising an army is: the cost of its cells and of its pairs of pieces, less the best moves on offer.
//!
//! Costs are in rows still to go.

use halma_rules::{Cell, Cells, CostRow, Move, MoveList, PairTable, Seat};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::image::Image;
use super::problem::Problem;
use super::ranking::{FITTED, OFFERS, PLAIN};

/// One row, in the whole numbers that costs are kept in.
const ROW: f32 = 64.0;
/// The most that chance adds to a cell, so that each pass takes its own way.
const NOISE: u64 = 16;
/// The rows that a piece is worth when its image is in the army too, in a search for a palindrome.
const MATCHED_PAIR: f32 = 3.0;
/// From this width on, a beam does better with the plain ranking.
const WIDE: usize = 3000;
/// The candidates that reach a layer's second stage, for each place in a narrow beam and in a wide one.
const NARROW_SHORTLIST: usize = 14;
pub(super) const WIDE_SHORTLIST: usize = 4;

/// The weights, laid out for one problem.
pub(super) struct Scoring {
    pub(super) shortlist: usize,
    shares: [i32; OFFERS],
    cells: CostRow,
    pairs: PairTable,
}

impl Scoring {
    pub(super) fn new(problem: &Problem, width: usize, seed: u64, image: Option<&Image>) -> Scoring {
        let (usual, shortlist) = if width < WIDE { (FITTED, NARROW_SHORTLIST) } else { (PLAIN, WIDE_SHORTLIST) };
        let ranking = problem.ranking.unwrap_or(usual);
        let matched = |a: Cell, b: Cell| if image.is_some_and(|image| image.of(a) == b) { MATCHED_PAIR } else { 0.0 };
        let (game, mirror) = (problem.game, problem.mirror());
        let corner = game.offset(Seat::O, game.goal_corner(Seat::O));
        // Without steps a piece that is left behind is lost, so the army must keep together.
        let cohesion =
            if problem.jumps_only { (2 + mix(seed) % 4) as f32 / 10.0 / problem.start.len() as f32 } else { 0.0 };
        let pairs = PairTable::new(game.board(), |cell, piece| {
            let (here, there) = (game.offset(Seat::O, piece), game.offset(Seat::O, cell));
            let spread = game.board().steps_between(piece, cell).pow(2) as f32;
            (ROW * (ranking.pair_cost(there.0 - here.0, there.1 - here.1) + cohesion * spread
                - 2.0 * matched(cell, piece)))
            .round() as i16
        });
        let cells = PairTable::row_of(game.board(), |cell| {
            let (first, second) = game.offset(Seat::O, cell);
            let (rows, aside) = (corner.0 + corner.1 - first - second, (first - second).abs());
            let noise = mix(mix(seed) ^ cell.min(mirror(cell)).index() as u64) % (NOISE + 1);
            let cost = ranking.cell_cost(rows as f32, aside as f32, problem.goal.contains(cell)) - matched(cell, cell);
            ((ROW * cost) as i16).saturating_add(noise as i16)
        });
        Scoring { shortlist, shares: ranking.offer_shares(), cells, pairs }
    }

    #[inline]
    pub(super) fn costs(&self, army: Cells) -> CostRow {
        let mut costs = self.cells;
        self.pairs.add(army, &mut costs);
        costs
    }

    /// The costs after a move, from those before it.
    #[inline]
    pub(super) fn costs_after(&self, costs: &CostRow, chosen: Move) -> CostRow {
        let mut after = [0; Cell::COUNT];
        self.pairs.update(chosen, costs, &mut after);
        after
    }

    /// What a move takes off the army's cost.
    #[inline]
    pub(super) fn gain(&self, costs: &CostRow, chosen: Move) -> i32 {
        self.pairs.gain(costs, chosen)
    }

    #[inline]
    pub(super) fn offers(&self, army: Cells, costs: &CostRow, moves: &MoveList) -> Offers {
        let mut by_piece = [0; Cell::COUNT];
        for chosen in moves.iter() {
            let best = &mut by_piece[chosen.from.index()];
            *best = (self.gain(costs, chosen) as i16).max(*best);
        }
        let mut sorted = [0; OFFERS + 1];
        for piece in army {
            let mut offer = i32::from(by_piece[piece.index()]) << 8 | piece.index() as i32;
            for kept in &mut sorted {
                (*kept, offer) = (offer.max(*kept), offer.min(*kept));
            }
        }
        Offers { sorted, shares: self.shares }
    }
}

pub(super) struct Offers {
    /// The pieces that can gain most, best first, each as its gain above a byte for its cell.
    sorted: [i32; OFFERS + 1],
    shares: [i32; OFFERS],
}

impl Offers {
    /// What the offers take off the army's cost, leaving out that of a piece that has `moved`.
    #[inline]
    pub(super) fn worth(&self, moved: Option<Cell>) -> i32 {
        let standing =
            self.sorted.iter().filter(|&&offer| moved.is_none_or(|cell| cell.index() as i32 != offer & 0xff));
        standing.zip(self.shares).map(|(offer, share)| (offer >> 8) * share).sum::<i32>() >> 6
    }
}

/// A well-stirred number for each number.
pub(super) fn mix(number: u64) -> u64 {
    SplitMix64::seed_from_u64(number).next_u64()
}
