//! Maximum-likelihood ratings, with intervals that allow for shared openings.

use std::collections::BTreeSet;

use crate::cholesky::{Matrix, dot};
use crate::elo::ELO_SCALE;
use crate::estimate::{Estimate, standard_errors};
use crate::luce::{Fit, Model, parameter_of, scatter};
use crate::outcomes::Outcomes;

/// Far too weak to move a rating that the games determine.
const RIDGE: f64 = 1e-6;
/// The observed spread of a few groups is often too small, or zero. This many groups' worth of the model's own
/// variance is added to it.
const EXTRA_GROUPS: f64 = 3.0;

/// The players' strengths and the seats' advantages, in Elo. Only differences have a meaning.
///
/// ```
/// use halma_stats::{Outcome, Outcomes, Ratings};
///
/// let won_by_seat = |players: [usize; 2], winner| Outcome::new(players, |seat| seat == winner).unwrap();
/// let mut outcomes = Outcomes::default();
/// for _ in 0..50 {
///     outcomes.add(&[won_by_seat([0, 1], 0), won_by_seat([1, 0], 1)]);
///     outcomes.add(&[won_by_seat([0, 1], 0), won_by_seat([1, 0], 1)]);
///     outcomes.add(&[won_by_seat([0, 1], 1), won_by_seat([1, 0], 0)]);
/// }
/// let ratings = Ratings::fit(&outcomes).unwrap();
/// assert_eq!(ratings.difference(0, 1).unwrap().value.round(), 120.0);
/// ```
#[derive(Clone, Debug)]
pub struct Ratings {
    fit: Fit,
    /// The fit under ten times the ridge. What the games leave open, only the ridge holds, so there the two disagree.
    stiffer: Fit,
    scatter: Matrix,
    /// For each parameter, the groups that bear on it.
    groups: Vec<f64>,
    /// The fit without seat terms, if they have no finite value although every player has changed seats.
    seatless: Option<Box<Ratings>>,
}

impl Ratings {
    /// The most players that can be rated together.
    pub const MAX_PLAYERS: usize = 200;

    /// Fits all games at once. `None` without games, with too many players, or if the fit does not settle.
    pub fn fit(outcomes: &Outcomes) -> Option<Ratings> {
        let mut ratings = Ratings::of_model(outcomes, true)?;
        let seats = 0..outcomes.seats();
        // With few games, a player's only wins are often all from one seat.
        if seats.clone().any(|seat| !ratings.is_determined(&ratings.contrast(seat, 0))) && all_change_seats(outcomes) {
            ratings.seatless = Ratings::of_model(outcomes, false).map(Box::new);
        }
        Some(ratings)
    }

    fn of_model(outcomes: &Outcomes, has_seat_terms: bool) -> Option<Ratings> {
        let players = Some(outcomes.players()).filter(|players| (1..=Self::MAX_PLAYERS).contains(players))?;
        let model = Model::new(outcomes, has_seat_terms);
        let stiffer = model.fit(vec![0.0; parameter_of(players)], 10.0 * RIDGE)?;
        let fit = model.fit(stiffer.parameters.clone(), RIDGE)?;
        let mut groups = vec![0.0; fit.parameters.len()];
        for (group, times) in outcomes.groups() {
            let seats = group.iter().flat_map(|game| game.points().enumerate());
            let present: BTreeSet<_> = seats.flat_map(|(seat, (player, _))| [seat, parameter_of(player)]).collect();
            present.into_iter().for_each(|parameter| groups[parameter] += times);
        }
        Some(Ratings { scatter: scatter(outcomes, &fit.parameters), fit, stiffer, groups, seatless: None })
    }

    /// A player's rating when the anchor's is 0.
    ///
    /// `None` if the games set no finite value: no chain of opponents links the two, or one side of the chain took
    /// every point, or the player cannot be told apart from its seat.
    pub fn difference(&self, player: usize, anchor: usize) -> Option<Estimate> {
        let seatless = || self.seatless.as_ref()?.difference(player, anchor);
        self.estimate(parameter_of(player), parameter_of(anchor)).or_else(seatless)
    }

    /// What a seat is worth over another. Of two seats, `seat_advantage(0, 1)` is the first-move term.
    pub fn seat_advantage(&self, seat: usize, other: usize) -> Option<Estimate> {
        (seat.max(other) < parameter_of(0)).then(|| self.estimate(seat, other))?
    }

    /// The first of the players against which the most others have a finite rating.
    pub fn best_anchor(&self) -> usize {
        if let Some(seatless) = &self.seatless {
            return seatless.best_anchor();
        }
        let mut rest: Vec<usize> = (parameter_of(0)..self.groups.len()).filter(|&p| self.groups[p] > 0.0).collect();
        let (mut best, mut most) = (parameter_of(0), 0);
        while rest.len() > most {
            let (first, before) = (rest[0], rest.len());
            rest.retain(|&other| other != first && !self.is_determined(&self.contrast(other, first)));
            if before - rest.len() > most {
                (best, most) = (first, before - rest.len());
            }
        }
        best - parameter_of(0)
    }

    fn estimate(&self, plus: usize, minus: usize) -> Option<Estimate> {
        let groups = self.groups.get(plus)?.min(*self.groups.get(minus)?);
        let contrast = self.contrast(plus, minus);
        if groups == 0.0 || !self.is_determined(&contrast) {
            return None;
        }
        let influence = self.fit.information.solve(&contrast);
        let observed: f64 =
            self.scatter.iter().zip(&influence).map(|(row, weight)| weight * dot(row, &influence)).sum();
        let variance = observed.max(0.0) + dot(&contrast, &influence) * EXTRA_GROUPS / groups;
        let value = ELO_SCALE * (self.fit.parameters[plus] - self.fit.parameters[minus]);
        let reach = ELO_SCALE * standard_errors() * variance.sqrt();
        Some(Estimate { value, low: value - reach, high: value + reach })
    }

    fn contrast(&self, plus: usize, minus: usize) -> Vec<f64> {
        (0..self.groups.len()).map(|index| f64::from(index == plus) - f64::from(index == minus)).collect()
    }

    fn is_determined(&self, contrast: &[f64]) -> bool {
        let variance = |fit: &Fit| dot(contrast, &fit.information.solve(contrast));
        variance(&self.fit) <= 2.0 * variance(&self.stiffer)
    }
}

fn all_change_seats(outcomes: &Outcomes) -> bool {
    let mut seats = vec![BTreeSet::new(); outcomes.players()];
    for game in outcomes.groups().flat_map(|(group, _)| group) {
        game.points().enumerate().for_each(|(seat, (player, _))| _ = seats[player].insert(seat));
    }
    seats.iter().all(|seats| seats.len() != 1)
}
