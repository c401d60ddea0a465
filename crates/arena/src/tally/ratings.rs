//! Every player's rating, and what each seat is worth.

use halma_stats::{Estimate, Meeting, Ratings, crowd_ratings};
use itertools::Itertools;

use super::CrossTable;

/// The player against which ratings are given, and its own rating.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Anchor {
    /// Its index. Without one, it is the player that leaves most others rated.
    pub player: Option<usize>,
    /// Its rating.
    pub elo: f64,
}

impl Anchor {
    /// This player at this rating.
    pub fn at(player: Option<usize>, elo: f64) -> Anchor {
        Anchor { player, elo }
    }
}

/// The ratings of a [`CrossTable`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RatingList {
    /// The index of the anchor.
    pub anchor: usize,
    /// Its rating.
    pub anchor_elo: f64,
    /// By player. One that only won, or only lost, against those with a rating has only one finite end.
    pub ratings: Vec<Option<Estimate>>,
    /// By seat, its share of the wins.
    pub win_shares: Vec<Option<Estimate>>,
    /// By seat, its worth over the last, so that of two seats the first has the first-move term.
    pub advantages: Vec<Option<Estimate>>,
}

impl RatingList {
    /// The players' indices, the best first and the unrated last.
    pub fn ranked(&self) -> Vec<usize> {
        let merit = |&player: &usize| self.ratings[player].map(Estimate::numbers);
        let best_first = |a: &usize, b: &usize| merit(b).partial_cmp(&merit(a)).expect("no rating is NaN");
        (0..self.ratings.len()).sorted_by(best_first).collect()
    }
}

impl CrossTable {
    /// Fits all games at once.
    pub fn ratings(&self, Anchor { player, elo }: Anchor) -> RatingList {
        let outcomes = self.outcomes();
        let fit = Ratings::fit(&outcomes);
        let usual_anchor =
            || if self.is_crowd() { self.by_games()[0] } else { fit.as_ref().map_or(0, Ratings::best_anchor) };
        let anchor = player.unwrap_or_else(usual_anchor);
        let fitted = match self.is_crowd() {
            true => self.crowd_ratings(anchor),
            false => (0..self.labels().len()).map(|player| fit.as_ref()?.difference(player, anchor)).collect_vec(),
        };
        let floors = self.floors(&fitted, |elo| elo);
        let ceilings = self.floors(&fitted, Estimate::negated);
        let above = |low| Estimate { value: f64::INFINITY, low, high: f64::INFINITY };
        let rating = |player: usize| match (floors[player], ceilings[player]) {
            (Some(floor), None) => Some(above(floor)),
            (None, Some(ceiling)) => Some(above(ceiling).negated()),
            _ => fitted[player],
        };
        let seats = 0..outcomes.seats();
        RatingList {
            anchor,
            anchor_elo: elo,
            ratings: (0..fitted.len()).map(|player| Some(rating(player)?.shifted(elo))).collect(),
            win_shares: seats.clone().map(|seat| outcomes.win_share(seat)).collect(),
            advantages: seats.clone().map(|seat| fit.as_ref()?.seat_advantage(seat, seats.end - 1)).collect(),
        }
    }

    /// Whether it has too many players for one exact fit, so that its ratings rest on a prior.
    pub fn is_crowd(&self) -> bool {
        self.labels().len() > Ratings::MAX_PLAYERS
    }

    fn crowd_ratings(&self, anchor: usize) -> Vec<Option<Estimate>> {
        let mut meetings = vec![Vec::new(); self.labels().len()];
        for (player, opponent, tally) in self.meetings() {
            let [wins, losses] =
                [tally.wins + tally.blocked_wins, tally.losses + tally.blocked_losses].map(|games| games as f64);
            meetings[player].push(Meeting { opponent, wins, losses });
        }
        crowd_ratings(&meetings, anchor)
    }

    /// The least that each player is worth: an opponent's least, and the least by which it leads that opponent.
    fn floors(&self, fitted: &[Option<Estimate>], turn: fn(Estimate) -> Estimate) -> Vec<Option<f64>> {
        let mut floors = fitted.iter().map(|rating| rating.map(|rating| turn(rating).low)).collect_vec();
        loop {
            let known = floors.clone();
            for (player, opponent, tally) in self.meetings().filter(|&(player, ..)| known[player].is_none()) {
                let floor = known[opponent].and_then(|floor| Some(floor + turn(tally.elo()?).low));
                floors[player] =
                    floor.filter(|floor| floor.is_finite()).into_iter().chain(floors[player]).reduce(f64::max);
            }
            if floors == known {
                return floors;
            }
        }
    }
}
