//! Filling the last cells of the goal.
//!
//! Distance to the corner is a poor guide here: cells outside the goal can be as near as cells inside, and the last
//! piece must sometimes move away to get in. So each piece outside is paired with an open goal cell, and a move scores
//! what it takes off the shortest pairing. Unless a stranger is in the way, some move always does.

use halma_rules::{Cell, Cells, Game, Move, Seat};

use super::Distance;
use super::distance::STEP;

/// The endgame starts when this many cells are open. Halma's goal has four that tie with cells outside it.
pub const MOST_OPEN: usize = 4;

pub(super) struct Endgame {
    goal: Cells,
    /// By goal cell, the cost of getting there from each cell.
    costs: Vec<Vec<i32>>,
}

/// The pieces outside the goal and the goal cells without one's own piece, as many of each.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    endgame: &'a Endgame,
    count: usize,
    outside: [Cell; MOST_OPEN],
    open: [Cell; MOST_OPEN],
    cost: i32,
}

impl Endgame {
    pub(super) fn new(game: &Game, seat: Seat) -> Endgame {
        let mut costs = vec![Vec::new(); Cell::COUNT];
        for target in game.goal(seat) {
            // Steps decide. A little of the straight distance breaks ties, and one more step rewards arriving.
            let measure = |distance: Distance, cell| distance.between(game, seat, cell, target);
            let cost = |cell| measure(Distance::King, cell) + measure(Distance::Euclidean, cell) / 4 + STEP;
            costs[target.index()] = vec![0; Cell::COUNT];
            game.board().cells().iter().for_each(|cell| costs[target.index()][cell.index()] = cost(cell));
        }
        Endgame { goal: game.goal(seat), costs }
    }

    #[inline]
    pub(super) fn has_begun(&self, army: Cells) -> bool {
        let open = (self.goal - army).len();
        (1..=MOST_OPEN).contains(&open) && open == (army - self.goal).len()
    }

    /// The pairing, if the endgame has begun for this army.
    #[inline]
    pub(super) fn pairing(&self, army: Cells) -> Option<Pairing<'_>> {
        if !self.has_begun(army) {
            return None;
        }
        let (outside, open) = (army - self.goal, self.goal - army);
        let count = open.len();
        let any = open.iter().next()?;
        let mut pairing = Pairing { endgame: self, count, outside: [any; MOST_OPEN], open: [any; MOST_OPEN], cost: 0 };
        for (index, (piece, cell)) in outside.iter().zip(open).enumerate() {
            (pairing.outside[index], pairing.open[index]) = (piece, cell);
        }
        Some(Pairing { cost: pairing.cheapest(), ..pairing })
    }
}

impl Pairing<'_> {
    /// What a move takes off the cost of the cheapest pairing.
    pub(super) fn gain(&self, Move { from, to }: Move) -> i32 {
        let place = |cells: &[Cell; MOST_OPEN], cell| cells[..self.count].iter().position(|&other| other == cell);
        let mut after = *self;
        match (place(&self.outside, from), place(&self.open, to)) {
            (Some(piece), None) => after.outside[piece] = to,
            (None, Some(cell)) => after.open[cell] = from,
            (Some(piece), Some(cell)) => {
                after.count -= 1;
                after.outside.swap(piece, after.count);
                after.open.swap(cell, after.count);
            }
            // Leaving the goal, which is worse than any other way of waiting.
            (None, None) => return -100 * STEP,
        }
        self.cost - after.cheapest()
    }

    fn cheapest(&self) -> i32 {
        // At each set of open cells, the cheapest way to give them to as many of the first pieces.
        let mut cheapest = [0; 1 << MOST_OPEN];
        for cells in 1..1usize << self.count {
            let piece = self.outside[cells.count_ones() as usize - 1];
            let ways = (0..self.count)
                .filter(|cell| cells >> cell & 1 == 1)
                .map(|cell| cheapest[cells ^ 1 << cell] + self.endgame.costs[self.open[cell].index()][piece.index()]);
            cheapest[cells] = ways.min().unwrap_or(0);
        }
        cheapest[(1 << self.count) - 1]
    }
}
