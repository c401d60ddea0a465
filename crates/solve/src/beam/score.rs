//! How promising an army is: the cost of its cells and of its pairs of pieces, less the best moves on offer.
//!
//! Costs are in rows still to go.

use halma_rules::{Cell, Cells, CostRow, Move, MoveList, PairTable, Seat};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::problem::Problem;

/// One row, in the whole numbers that costs are kept in.
const ROW: f32 = 64.0;
/// The most that chance adds to a cell, so that each pass takes its own way.
const NOISE: u64 = 16;
/// The pieces whose best moves count.
const OFFERS: usize = 6;
/// From this width on, a beam does better with the plain style.
const WIDE: usize = 3000;

/// One way to rank armies.
pub(super) struct Style {
    /// The cost of a piece with some rows to go, some way aside from the line of travel, in the goal or not.
    cell_cost: fn(rows: f32, aside: f32, is_in_goal: bool) -> f32,
    pair_cost: fn(first: i32, second: i32) -> f32,
    /// What the best move of each piece counts, in 64ths, from the piece with the best move down.
    offer_shares: [i32; OFFERS],
    /// The candidates that reach a layer's second stage, for each place in the beam.
    pub(super) shortlist: usize,
}

/// Fitted by the cross-entropy method, to the lengths of the Halma transfers that narrow beams find.
const FITTED: Style = Style {
    cell_cost: |rows, aside, is_in_goal| {
        rows + 0.0046 * rows * rows + 0.22 * aside + 0.052 * aside * aside + if is_in_goal { 0.0 } else { 2.4 }
    },
    pair_cost: fitted_pair_cost,
    offer_shares: [41, 32, 26, 21, 17, 14],
    shortlist: 14,
};

/// It takes no view on formations. That leads a narrow beam astray, but lets a wide one find what no fit foresaw.
const PLAIN: Style = Style {
    cell_cost: |rows, aside, is_in_goal| rows + 0.2 * aside + 0.03 * aside * aside + if is_in_goal { 0.0 } else { 0.5 },
    pair_cost: |_, _| 0.0,
    offer_shares: [32, 19, 11, 6, 4, 2],
    shortlist: 4,
};

impl Style {
    pub(super) fn for_width(width: usize) -> &'static Style {
        if width < WIDE { &FITTED } else { &PLAIN }
    }
}

/// The cost of two pieces that lie this far apart along the two edges of the board.
fn fitted_pair_cost(first: i32, second: i32) -> f32 {
    // Pieces of one parity class can never jump each other.
    let classes = match (first & 1, second & 1) {
        (0, 0) => 0.42,
        (1, 1) => 0.099,
        _ => 0.0,
    };
    let (along, across) = ((first + second).abs(), (first - second).abs());
    let shape = match (along, across) {
        (1, 1) => -0.23,
        (2, 0) => -0.09,
        (0, 2) => -0.41,
        (2, 2) => 0.88,
        (4, 0) => 0.74,
        (0, 4) => -0.23,
        (3, 1) => -0.15,
        (1, 3) => 0.01,
        (6, 0) | (5, 1) => 0.14,
        _ => 0.0,
    };
    let (along, across) = (along as f32, across as f32);
    classes + shape + 0.0096 * along - 0.00084 * along * along - 0.018 * across
}

/// The weights, laid out for one problem.
pub(super) struct Scoring {
    pub(super) style: &'static Style,
    cells: CostRow,
    pairs: PairTable,
}

impl Scoring {
    pub(super) fn new(problem: &Problem, style: &'static Style, seed: u64) -> Scoring {
        let (game, mirror) = (problem.game, problem.mirror());
        let corner = game.offset(Seat::O, game.goal_corner(Seat::O));
        // Without steps a piece that is left behind is lost, so the army must keep together.
        let cohesion =
            if problem.jumps_only { (2 + mix(seed) % 4) as f32 / 10.0 / problem.start.len() as f32 } else { 0.0 };
        let pairs = PairTable::new(game.board(), |cell, piece| {
            let (here, there) = (game.offset(Seat::O, piece), game.offset(Seat::O, cell));
            let spread = game.board().steps_between(piece, cell).pow(2) as f32;
            (ROW * ((style.pair_cost)(there.0 - here.0, there.1 - here.1) + cohesion * spread)).round() as i16
        });
        let cells = PairTable::row_of(game.board(), |cell| {
            let (first, second) = game.offset(Seat::O, cell);
            let (rows, aside) = (corner.0 + corner.1 - first - second, (first - second).abs());
            let noise = mix(mix(seed) ^ cell.min(mirror(cell)).index() as u64) % (NOISE + 1);
            (ROW * (style.cell_cost)(rows as f32, aside as f32, problem.goal.contains(cell))) as i16 + noise as i16
        });
        Scoring { style, cells, pairs }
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
        Offers { sorted, shares: self.style.offer_shares }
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
