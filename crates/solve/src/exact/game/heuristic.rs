//! A guess at how near a position is to a cooperative win. It only ranks positions: no proof rests on it.
//!
//! A quick game sends each piece to the goal in one chain, so the guess counts what those chains still lack.

use halma_rules::{Cell, Cells, Game};

use super::bound::Bound;

/// The positions that are rated together, one in each byte of a vector.
pub(super) const LANES: usize = 64;
type Lanes = [u8; LANES];
/// A neighbour, and the cell behind it.
type Way = (Cell, Option<Cell>);

// The costs on a piece's way to the goal. They were picked from a dozen trials on Halma and the star's core.
const MISSING_HURDLE: u8 = 2;
const STEP: u8 = 6;
const LANDING_ON_OWN: u8 = 1;
const LANDING_ON_HELPER: u8 = 2;
const LANDING_ON_ARRIVED: u8 = 20;
/// The weight of each move needed, each piece blocking the goal, and each unit of the dearest way.
const EMPHASIS: u32 = 3;

pub(super) struct Heuristic {
    /// The cells from the goal outwards.
    ways: Vec<(Cell, Vec<Way>)>,
}

impl Heuristic {
    pub(super) fn new(game: &Game, bound: &Bound) -> Heuristic {
        let board = game.board();
        let ways_from = |cell| {
            let way = |direction| board.neighbour(cell, direction).map(|next| (next, board.neighbour(next, direction)));
            (cell, (0..board.directions()).filter_map(way).collect())
        };
        let mut ways: Vec<_> = board.cells().iter().map(ways_from).collect();
        ways.sort_by_key(|&(cell, _)| {
            let (along, across) = game.offset(bound.winner, cell);
            -along - across
        });
        Heuristic { ways }
    }

    /// The cost of each of up to [`LANES`] pairs of the winner's army and the helper's. Lower is better.
    pub(super) fn costs(&self, bound: &Bound, armies: &[[Cells; 2]]) -> impl Iterator<Item = u32> {
        let mut as_hurdle = [[MISSING_HURDLE; LANES]; Cell::COUNT];
        let mut as_landing = [[0; LANES]; Cell::COUNT];
        let mut to_goal = [[u8::MAX; LANES]; Cell::COUNT];
        bound.goal.iter().for_each(|cell| to_goal[cell.index()] = [0; LANES]);
        for (lane, &[army, others]) in armies.iter().enumerate() {
            for (pieces, cost) in [
                (army - bound.goal, LANDING_ON_OWN),
                (army & bound.goal, LANDING_ON_ARRIVED),
                (others, LANDING_ON_HELPER),
            ] {
                for piece in pieces {
                    (as_hurdle[piece.index()][lane], as_landing[piece.index()][lane]) = (0, cost);
                }
            }
            (army & bound.goal).iter().for_each(|cell| to_goal[cell.index()][lane] = u8::MAX);
        }
        // The second sweep finds the chains that turn sideways or back.
        for (cell, ways) in self.ways.iter().chain(&self.ways) {
            let mut best = to_goal[cell.index()];
            let mut consider = |end: Cell, cost: &Lanes| {
                let (rest, landing) = (&to_goal[end.index()], &as_landing[end.index()]);
                for lane in 0..LANES {
                    best[lane] = best[lane].min(rest[lane].saturating_add(landing[lane]).saturating_add(cost[lane]));
                }
            };
            for &(next, behind) in ways {
                consider(next, &[STEP; LANES]);
                behind.into_iter().for_each(|landing| consider(landing, &as_hurdle[next.index()]));
            }
            to_goal[cell.index()] = best;
        }
        armies.iter().enumerate().map(move |(lane, &[army, others])| {
            let ways = (army - bound.goal).iter().map(|piece| u32::from(to_goal[piece.index()][lane]));
            let (total, dearest) = ways.fold((0, 0), |(total, dearest), way| (total + way, way.max(dearest)));
            total + EMPHASIS * (dearest + (bound.need(army).moves + (others & bound.goal).len()) as u32)
        })
    }
}
