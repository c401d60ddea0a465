//! Building a ladder along the diagonal, and using it.
//!
//! The rungs stand on alternate cells from the edge of the home camp on. A board without a diagonal direction gets a
//! staircase. A rung stays until every other piece has passed it.

use halma_rules::{Cell, Cells, DistanceTable, Game, Move, Position, Seat};

use super::distance::STEP;

/// A side gives up building after this many moves for each rung.
const PATIENCE: u32 = 4;

#[derive(Clone, Copy)]
struct Rung {
    foot: Cell,
    hurdle: Cell,
    landing: Cell,
}

pub(super) struct Ladder {
    rungs: Vec<Rung>,
}

impl Ladder {
    pub(super) fn new(game: &Game, seat: Seat, length: usize) -> Ladder {
        let nth_rung = |index: i32| {
            let (foot, way) = match game.board().directions() {
                8 => ((2 * index, 2 * index), (1, 1)),
                _ if index % 2 == 0 => ((index, index), (1, 0)),
                _ => ((index + 1, index - 1), (0, 1)),
            };
            let along = |steps: i32| game.cell_at_offset(seat, (foot.0 + steps * way.0, foot.1 + steps * way.1));
            Some(Rung { foot: along(0)?, hurdle: along(1)?, landing: along(2)? })
        };
        let camps = game.home(seat) | game.goal(seat);
        Ladder { rungs: (0..).map_while(nth_rung).filter(|rung| !camps.contains(rung.hurdle)).take(length).collect() }
    }

    /// The pieces that serve as rungs, because some other piece is still behind them.
    pub(super) fn standing(&self, army: Cells, distances: &DistanceTable) -> Cells {
        let hurdles: Cells = self.rungs.iter().map(|rung| rung.hurdle).collect();
        let rearmost = (army - hurdles).iter().map(|cell| distances.at(cell)).max().unwrap_or(0);
        (army & hurdles).iter().filter(|&cell| distances.at(cell) < rearmost).collect()
    }

    /// The next cell that wants a rung, while it is still early in the game.
    pub(super) fn gap(&self, position: &Position, turn: u32) -> Option<Cell> {
        let mut hurdles =
            self.rungs.iter().map(|rung| rung.hurdle).filter(|_| turn < PATIENCE * self.rungs.len() as u32);
        hurdles.find(|&cell| !position.occupied().contains(cell))
    }

    /// A move's gain, counting half of the climb that waits at a rung's foot as already made.
    pub(super) fn gain(&self, position: &Position, distances: &DistanceTable, chosen: Move) -> i32 {
        let others = position.occupied() - chosen.from.into();
        let climb = |cell: Cell| {
            let ahead = self.rungs.iter().skip_while(|rung| rung.foot != cell);
            let open = ahead.take_while(|rung| others.contains(rung.hurdle) && !others.contains(rung.landing));
            open.last().map_or(0, |top| distances.at(cell) - distances.at(top.landing))
        };
        distances.gain(chosen) + (climb(chosen.to) - climb(chosen.from)) / 2
    }
}

/// The cells on which a level with the key `rungs` sets up its ladder. A small board has room for fewer.
pub fn ladder_rungs(game: &Game, seat: Seat, rungs: usize) -> Cells {
    Ladder::new(game, seat, rungs).rungs.iter().map(|rung| rung.hurdle).collect()
}

/// A move's worth while building: the nearer it ends to the gap the better, and then the more it gains.
pub(super) fn building_score(game: &Game, distances: &DistanceTable, gap: Cell, chosen: Move) -> i32 {
    let steps_left = |cell| game.board().steps_between(cell, gap) as i32;
    if steps_left(chosen.to) >= steps_left(chosen.from) {
        return 0;
    }
    (32 - steps_left(chosen.to)) * 64 * STEP + distances.gain(chosen)
}
