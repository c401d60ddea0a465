//! Upper bounds that need no search.

use halma_rules::Game;
use itertools::Itertools;

use super::Measure;
use super::lacing::Lacing;
use super::plane::Plane;

/// A board's jumps, and what they rule out.
pub(super) struct Limits<'a> {
    pub(super) game: &'a Game,
    pub(super) planes: Vec<Plane>,
    /// Only for short jumps in eight directions.
    pub(super) lacing: Option<Lacing>,
}

impl<'a> Limits<'a> {
    pub(super) fn new(game: &'a Game) -> Limits<'a> {
        let can_lace = game.board().directions() == 8 && !game.rules().long;
        Limits { game, planes: Plane::all(game), lacing: can_lace.then(|| Lacing::new(game.board())) }
    }

    /// The bound for any number of pieces: a chain stays in its plane, and lands on no cell twice.
    pub(super) fn ceiling(&self, measure: Measure) -> usize {
        let within = |plane: &Plane| match measure {
            Measure::Jumps => plane.cells.len() - 1,
            Measure::Distance => {
                let pairs = plane.cells.iter().tuple_combinations();
                pairs.map(|(&a, &b)| self.game.board().steps_between(a, b) as usize).max().unwrap_or(0)
            }
        };
        self.planes.iter().map(within).max().unwrap_or(0)
    }

    /// The bound for a chain that crosses at most this many pieces.
    pub(super) fn bound(&self, measure: Measure, pieces: usize) -> usize {
        let bound = match (measure, &self.lacing) {
            (Measure::Distance, _) if self.game.rules().long => usize::MAX,
            // The start, and the landing after the last crossing of the first hurdle, are both next to that hurdle,
            // so at most 2 apart. The rest of the chain has one hurdle fewer, and the argument repeats.
            (Measure::Distance, _) => 2 * pieces,
            (Measure::Jumps, Some(lacing)) => pieces + lacing.most_laced(pieces),
            // A chain makes no jump twice, so a hurdle serves at most the jumps that its plane has over that cell.
            (Measure::Jumps, None) => {
                let busiest = |plane: &Plane| plane.crossings.iter().map(Vec::len).k_largest(pieces).sum();
                self.planes.iter().map(busiest).max().unwrap_or(0)
            }
        };
        bound.min(self.ceiling(measure))
    }
}
