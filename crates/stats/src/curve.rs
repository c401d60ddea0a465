//! One curve of strength along a row of settings, from matches between any of them.
//!
//! Before any game, strength is expected to fall along the row, at a rate that is unknown and changes slowly. That is a
//! Gaussian process with stationary increments. Laplace's method joins it with the matches' logistic likelihood.

use std::collections::BTreeMap;

use crate::cholesky::{Cholesky, dot};
use crate::{ELO_SCALE, share_of};

/// In Elo over the whole row: the expected fall, and the standard deviations of its slope, its bends and its roughness.
const FALL: f64 = 2000.0;
const SLOPE: f64 = 1500.0;
const BENDS: f64 = 1200.0;
const ROUGHNESS: f64 = 100.0;
/// That of the step from one stretch of the row to the next, and of a player that is not on the row.
const SEAM: f64 = 250.0;
const OUTSIDER: f64 = 1200.0;
const NEWTON_STEPS: usize = 40;

/// A player's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// A setting of the row, from 0 for the strongest.
    Notch(usize),
    /// The one player that is not on it.
    Outsider,
}

/// A player's lead in Elo over another.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    /// Its likeliest value.
    pub elo: f64,
    /// Its standard deviation.
    pub doubt: f64,
}

/// What all matches so far say of every setting.
pub struct StrengthCurve {
    /// By notch, the number of its stretch. Between two stretches strength may jump.
    stretches: Vec<usize>,
    fair: f64,
    /// By player and opponent, the points and the games.
    matches: BTreeMap<[Place; 2], [f64; 2]>,
    /// By match, its pull on the curve, and the covariance of all matches with their noise.
    fit: Option<(Vec<f64>, Cholesky)>,
}

impl StrengthCurve {
    /// A row with each notch's stretch, in games in which equal players score the `fair` share.
    pub fn new(stretches: Vec<usize>, fair: f64) -> StrengthCurve {
        StrengthCurve { stretches, fair, matches: BTreeMap::new(), fit: None }
    }

    /// Takes in a player's share of so many more games against an opponent.
    pub fn add(&mut self, pair: [Place; 2], share: f64, games: f64) {
        // A trace of an even result keeps a perfect score finite.
        let [points, played] = self.matches.entry(pair).or_insert([0.2 * self.fair, 0.2]);
        *points += share * games;
        *played += games;
        self.refit();
    }

    /// By how much the first of two players leads.
    pub fn lead(&self, pair: [Place; 2]) -> Lead {
        let links = self.links(pair);
        let explained = self.fit.as_ref().map_or(0.0, |(_, covariance)| dot(&links, &covariance.solve(&links)));
        Lead { elo: self.likeliest(pair), doubt: (self.covariance(pair, pair) - explained).max(0.0).sqrt() }
    }

    /// The same without the doubt, which takes far longer.
    pub fn likeliest(&self, pair: [Place; 2]) -> f64 {
        self.expected(pair) + self.fit.as_ref().map_or(0.0, |(pulls, _)| dot(&self.links(pair), pulls))
    }

    fn links(&self, pair: [Place; 2]) -> Vec<f64> {
        self.matches.keys().map(|&played| self.covariance(pair, played)).collect()
    }

    fn refit(&mut self) {
        let prior: Vec<Vec<f64>> = self.matches.keys().map(|&pair| self.links(pair)).collect();
        let observed = |&[points, games]: &[f64; 2]| crate::elo_of(points / games, self.fair);
        let mut leads: Vec<f64> = self.matches.values().map(observed).collect();
        for _ in 0..NEWTON_STEPS {
            let mut covariance = prior.clone();
            let mut surprises = Vec::new();
            for (index, (&pair, &[points, games])) in self.matches.iter().enumerate() {
                let share = share_of(leads[index], self.fair).clamp(1e-6, 1.0 - 1e-6);
                let spread = share * (1.0 - share);
                covariance[index][index] += ELO_SCALE * ELO_SCALE / (games * spread);
                surprises.push(leads[index] + ELO_SCALE * (points / games - share) / spread - self.expected(pair));
            }
            let Some(covariance) = Cholesky::new(covariance) else { return self.fit = None };
            let pulls = covariance.solve(&surprises);
            let mut longest_step = 0.0_f64;
            for ((lead, links), &pair) in leads.iter_mut().zip(&prior).zip(self.matches.keys()) {
                let step = (self.expected(pair) + dot(links, &pulls) - *lead).clamp(-ELO_SCALE, ELO_SCALE);
                *lead += step;
                longest_step = longest_step.max(step.abs());
            }
            self.fit = Some((pulls, covariance));
            if longest_step < 0.5 {
                return;
            }
        }
    }

    /// The share of the row that lies before a place, and its stretch.
    fn position(&self, place: Place) -> (f64, f64) {
        let notch = if let Place::Notch(notch) = place { notch } else { self.stretches.len() * 2 / 3 };
        (notch as f64 / (self.stretches.len() - 1).max(1) as f64, self.stretches[notch] as f64)
    }

    fn expected(&self, [player, opponent]: [Place; 2]) -> f64 {
        FALL * (self.position(opponent).0 - self.position(player).0)
    }

    /// The variance of one place's lead over another, before any game.
    fn variogram(&self, one: Place, other: Place) -> f64 {
        let (here, there) = (self.position(one), self.position(other));
        let way = (here.0 - there.0).abs();
        let along = (SLOPE * way).powi(2) + BENDS * BENDS * way * way.sqrt() + ROUGHNESS * ROUGHNESS * way;
        let has_one_outsider = (one == Place::Outsider) != (other == Place::Outsider);
        along + SEAM * SEAM * (here.1 - there.1).abs() + OUTSIDER * OUTSIDER * f64::from(has_one_outsider)
    }

    fn covariance(&self, [a, b]: [Place; 2], [c, d]: [Place; 2]) -> f64 {
        (self.variogram(a, d) + self.variogram(b, c) - self.variogram(a, c) - self.variogram(b, d)) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn matches_along_a_bent_row_tell_of_settings_that_never_played() {
        let strength = |notch: usize| -0.1 * (notch as f64).powi(2);
        let (mut curve, mut rng) = (StrengthCurve::new(vec![0; 101], 0.5), Rng::new(&[1]));
        for (player, opponent) in (0..10).map(|step| (10 * step + 10, 10 * step)).chain([(100, 0)]) {
            let chance = share_of(strength(player) - strength(opponent), 0.5);
            let wins = (0..1000).filter(|_| rng.chance(chance)).count();
            curve.add([player, opponent].map(Place::Notch), wins as f64 / 1000.0, 1000.0);
        }
        for (player, opponent) in [(15, 45), (60, 70), (3, 97)] {
            let Lead { elo, doubt } = curve.lead([player, opponent].map(Place::Notch));
            assert!(
                (elo - strength(player) + strength(opponent)).abs() < 2.5 * doubt && doubt < 120.0,
                "{elo} {doubt}"
            );
        }
        assert!(curve.lead([Place::Notch(0), Place::Outsider]).doubt > 1000.0);
    }
}
