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

// The costs on a piece's way to the goal.
const STEP: u8 = 6;
const LANDING_ON_OWN: u8 = 1;
const LANDING_ON_HELPER: u8 = 2;
const LANDING_ON_ARRIVED: u8 = 20;
/// Against 1 for the cheapest way to each open goal cell: the way of each piece, and the dearest of those.
const EACH_WAY: u32 = 2;
const DEAREST_WAY: u32 = 6;

/// The weights in which the two rankings differ.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    missing_hurdle: u8,
    /// For each move needed, and each piece that blocks the goal.
    each_move: u32,
    /// Whether the open goal cells count, besides the pieces.
    minds_goal: bool,
}

impl Weights {
    /// Tuned on how far narrow sweeps get, in Halma and in the 15-piece game on the star's core.
    pub(crate) const TUNED: Weights = Weights { missing_hurdle: 3, each_move: 14, minds_goal: true };
    /// It is in less of a hurry to enter the goal, so a wide sweep keeps openings that build more first.
    pub(crate) const PATIENT: Weights = Weights { missing_hurdle: 2, each_move: 6, minds_goal: false };
}

pub(super) struct Heuristic {
    weights: Weights,
    /// The cells from the goal outwards.
    ways: Vec<(Cell, Vec<Way>)>,
}

impl Heuristic {
    pub(super) fn new(game: &Game, bound: &Bound, weights: Weights) -> Heuristic {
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
        Heuristic { weights, ways }
    }

    /// The cost of each of up to [`LANES`] pairs of the winner's army and the helper's. Lower is better.
    pub(super) fn costs(&self, bound: &Bound, armies: &[[Cells; 2]]) -> impl Iterator<Item = u32> {
        let Weights { missing_hurdle, each_move, minds_goal } = self.weights;
        let mut as_hurdle = [[missing_hurdle; LANES]; Cell::COUNT];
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
        let mut from_army = [[u8::MAX; LANES]; Cell::COUNT];
        for (lane, &[army, _]) in armies.iter().enumerate() {
            (army - bound.goal).iter().for_each(|piece| from_army[piece.index()][lane] = 0);
        }
        // The second passes find the chains that turn sideways or back.
        for (cell, ways) in self.ways.iter().chain(&self.ways) {
            let onward = cheapest(ways, &as_hurdle, |end| sum(&to_goal[end.index()], &as_landing[end.index()]));
            to_goal[cell.index()] = least(&to_goal[cell.index()], &onward);
        }
        for (cell, ways) in self.ways.iter().chain(&self.ways).rev().filter(|_| minds_goal) {
            let arriving =
                sum(&cheapest(ways, &as_hurdle, |start| from_army[start.index()]), &as_landing[cell.index()]);
            from_army[cell.index()] = least(&from_army[cell.index()], &arriving);
        }
        armies.iter().enumerate().map(move |(lane, &[army, others])| {
            let ways = (army - bound.goal).iter().map(|piece| u32::from(to_goal[piece.index()][lane]));
            let (total, dearest) = ways.fold((0, 0), |(total, dearest), way| (total + way, way.max(dearest)));
            let open = if minds_goal { bound.goal - army } else { Cells::EMPTY };
            let entries: u32 = open.iter().map(|cell| u32::from(from_army[cell.index()][lane])).sum();
            // The deepest cells are the hardest to fill late.
            let deepest_first = self.ways.iter().zip((1..=bound.goal.len() as u32).rev());
            let depths: u32 = deepest_first.filter(|((cell, _), _)| open.contains(*cell)).map(|(_, depth)| depth).sum();
            let moves = (bound.need(army).moves + (others & bound.goal).len()) as u32;
            EACH_WAY * total + DEAREST_WAY * dearest + each_move * moves + entries + depths / 2
        })
    }
}

/// The least that one of a cell's steps and jumps costs, together with what lies `beyond` its other end.
#[inline(always)]
fn cheapest(ways: &[Way], as_hurdle: &[Lanes; Cell::COUNT], beyond: impl Fn(Cell) -> Lanes) -> Lanes {
    let mut best = [u8::MAX; LANES];
    for &(next, behind) in ways {
        best = least(&best, &sum(&beyond(next), &[STEP; LANES]));
        if let Some(landing) = behind {
            best = least(&best, &sum(&beyond(landing), &as_hurdle[next.index()]));
        }
    }
    best
}

#[inline(always)]
fn sum(first: &Lanes, second: &Lanes) -> Lanes {
    let mut sum = *first;
    sum.iter_mut().zip(second).for_each(|(lane, &more)| *lane = lane.saturating_add(more));
    sum
}

#[inline(always)]
fn least(first: &Lanes, second: &Lanes) -> Lanes {
    let mut least = *first;
    least.iter_mut().zip(second).for_each(|(lane, &other)| *lane = other.min(*lane));
    least
}
