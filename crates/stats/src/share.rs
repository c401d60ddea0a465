//! A share of points whose trials come in clusters, such as the games that share an opening.

use serde::{Deserialize, Serialize};

use crate::estimate::{Estimate, wilson};

/// The observed spread of a few clusters is often too small, or zero. So the spread is taken as if this many more had
/// gained every point, and as many none.
const UNSEEN_CLUSTERS: f64 = 1.5;

/// Sums over the clusters. A trial gains from 0 to 1 point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    points: f64,
    trials: f64,
    points_squared: f64,
    points_by_trials: f64,
    trials_squared: f64,
}

impl Share {
    /// Adds a trial to the cluster whose earlier trials gained the points `before`.
    pub fn add(&mut self, before: impl IntoIterator<Item = f64>, points: f64) {
        let (sum, count) = before.into_iter().fold((0.0, 0.0), |(sum, count), points| (sum + points, count + 1.0));
        self.add_clusters(sum, count, -1.0);
        self.add_clusters(sum + points, count + 1.0, 1.0);
    }

    /// Adds a whole cluster so many times.
    pub(crate) fn add_clusters(&mut self, points: f64, trials: f64, times: f64) {
        self.points += times * points;
        self.trials += times * trials;
        self.points_squared += times * points * points;
        self.points_by_trials += times * points * trials;
        self.trials_squared += times * trials * trials;
    }

    /// The number of trials.
    pub fn trials(&self) -> u64 {
        self.trials as u64
    }

    /// The plain share of the points, from 0 to 1. `None` without trials.
    ///
    /// The interval is Wilson's with a correction for continuity, for as many trials as the clusters are worth.
    pub fn estimate(&self) -> Option<Estimate> {
        let value = (self.trials > 0.0).then(|| (self.points / self.trials).clamp(0.0, 1.0))?;
        let worth = self.trials / self.design_effect();
        let half_step = |room: f64| (0.5 / worth).min(room / 2.0);
        let low = wilson(value - half_step(value), worth).low;
        let high = wilson(value + half_step(1.0 - value), worth).high;
        Some(Estimate { value, low: if value > 0.0 { low } else { 0.0 }, high: if value < 1.0 { high } else { 1.0 } })
    }

    /// The variance of the share, over that of as many independent wins and losses.
    fn design_effect(&self) -> f64 {
        let size = self.trials_squared / self.trials;
        let trials = self.trials + 2.0 * UNSEEN_CLUSTERS * size;
        let share = (self.points + UNSEEN_CLUSTERS * size) / trials;
        let seen = self.points_squared - 2.0 * share * self.points_by_trials + share * share * self.trials_squared;
        let unseen = UNSEEN_CLUSTERS * size * size * (share * share + (1.0 - share) * (1.0 - share));
        (seen + unseen) / (trials * share * (1.0 - share))
    }
}
