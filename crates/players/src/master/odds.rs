//! From leads to a chance of winning.
//!
//! Against each rival the odds are logistic in the lead. A lead is safer the fewer moves are left, and safer in a race.

use halma_rules::{Game, Position, Seat};
use serde::{Deserialize, Serialize};

use super::weights::MOVE;

/// All that the chance of winning depends on, in the evaluation's unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// The mover's lead over each other side that is still on the board.
    pub(super) leads: [Option<i32>; Seat::COUNT - 1],
    pub(super) moves_to_go: i32,
    pub(super) is_race: bool,
}

impl Standing {
    /// The mover's standing if it needs this many moves, and the other seats those that `needed` gives.
    ///
    /// Of seats that need equally many, the one that moves sooner gets there first, by a fraction of a move. A team
    /// arrives with its slower seat.
    pub(super) fn of(game: &Game, position: &Position, moves_to_go: i32, needed: impl Fn(Seat) -> i32) -> Standing {
        let (seats, mut seat) = (game.seats().len(), position.mover());
        let mut arrivals = [None; Seat::COUNT];
        arrivals[0] = Some(moves_to_go);
        for later in 1..seats {
            seat = game.seat_after(seat);
            let arrival = (!position.army(seat).is_empty()).then(|| needed(seat) + later as i32 * MOVE / seats as i32);
            arrivals[later % game.sides()] = arrivals[later % game.sides()].max(arrival);
        }
        let [own, others @ ..] = arrivals;
        Standing { leads: others.map(|theirs| Some(theirs? - own?)), moves_to_go, is_race: false }
    }

    /// The lead over the nearest rival. A lone army has none, and trails by its moves to go.
    pub(super) fn lead(&self) -> i32 {
        self.leads.into_iter().flatten().min().unwrap_or(-self.moves_to_go)
    }
}

/// The lead that multiplies the odds by e is `base + growth × √(moves to go)`, in the evaluation's unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Spread {
    base: u16,
    growth: u16,
}

/// In contact, and in a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Odds([Spread; 2]);

impl Spread {
    fn chance(self, standing: &Standing) -> f64 {
        let moves = f64::from(standing.moves_to_go.max(0)) / f64::from(MOVE);
        let spread = f64::from(self.base.max(1)) + f64::from(self.growth) * moves.sqrt();
        1.0 / (1.0 + standing.leads.into_iter().flatten().map(|lead| libm::exp(-f64::from(lead) / spread)).sum::<f64>())
    }
}

impl Odds {
    /// For weights whose leads have never been compared with results.
    pub(super) const ROUGH: Odds = Odds([Spread { base: 256, growth: 192 }, Spread { base: 64, growth: 48 }]);

    pub(super) fn chance(&self, standing: &Standing) -> f64 {
        self.0[usize::from(standing.is_race)].chance(standing)
    }

    /// The odds under which these results were likeliest. A phase that has too few keeps its old ones.
    pub(super) fn fitted(self, results: &[(Standing, bool)]) -> Odds {
        const FEWEST: usize = 200;
        const SIZES: [u16; 20] = [0, 4, 8, 12, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 256, 384, 512];
        Odds([false, true].map(|is_race| {
            let phase: Vec<_> = results.iter().filter(|(standing, _)| standing.is_race == is_race).collect();
            let surprise = |spread: Spread| -> f64 {
                let likelihood =
                    |&&(standing, won): &&(Standing, bool)| (spread.chance(&standing) - f64::from(!won)).abs();
                phase.iter().map(|result| -libm::log(likelihood(result).max(1e-4))).sum()
            };
            let spreads = SIZES.into_iter().flat_map(|base| SIZES.map(|growth| Spread { base: base + 8, growth }));
            let best = spreads.map(|spread| (surprise(spread), spread)).min_by(|a, b| a.0.total_cmp(&b.0));
            best.filter(|_| phase.len() >= FEWEST).map_or(self.0[usize::from(is_race)], |(_, spread)| spread)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn a_fit_finds_the_odds_that_made_the_results() {
        let (truth, mut rng) = (Odds([Spread { base: 104, growth: 64 }; 2]), Rng::new(&[1]));
        let mut draw = || {
            let (lead, moves) = (rng.below(4096) as i32 - 2048, rng.below(60) as i32);
            let standing =
                Standing { leads: [Some(lead), None, None, None, None], moves_to_go: moves * MOVE, is_race: false };
            (standing, rng.chance(truth.chance(&standing)))
        };
        let results: Vec<_> = std::iter::repeat_with(&mut draw).take(5000).collect();
        let fitted = Odds::ROUGH.fitted(&results);
        assert!(results.iter().all(|(standing, _)| (fitted.chance(standing) - truth.chance(standing)).abs() < 0.06));
        assert_eq!(fitted.0[1], Odds::ROUGH.0[1]);
    }
}
