//! The games that were played under a treatment, and what can be estimated from them.

use halma_stats::{Estimate, Mean, proportion, score};
use serde::{Deserialize, Serialize};

use crate::{Line, Treatment};

/// A treatment and its games.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arm {
    /// What was done.
    pub treatment: Treatment,
    /// One for each player.
    pub samples: Vec<Sample>,
}

/// One player's games under one treatment. Games at the same place in two samples had the same seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// How many different lists of moves the games had.
    pub distinct: usize,
    /// The places of the games that repeat an earlier one, in rising order. Estimates leave them out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repeats: Vec<usize>,
    /// The games in which the opponent got in the way of a forced move, so that the rest were dropped.
    pub interrupted: usize,
    /// In the order of their seeds.
    pub games: Vec<Played>,
    /// How the treated side began its games, the commonest line first.
    #[serde(skip)]
    pub habits: Vec<Line>,
}

/// A game's end and, unless it was forfeited, the moves that the treated side and its opponent needed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Played(pub End, pub Option<[u32; 2]>);

/// How a game ended for the treated side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum End {
    /// It won.
    Won,
    /// Its opponent got home first.
    Lost,
    /// Lost by the home limit.
    Forfeited,
    /// Stopped at the cap, with a goal blocked.
    Blocked,
    /// Stopped at the cap otherwise.
    Capped,
}

/// A number of moves that a game gives, from those of the treated side and its opponent. More is better.
pub type Measure = fn([f64; 2]) -> f64;

/// How many moves sooner than its opponent the treated side gets home.
pub const LEAD: Measure = |[own, rival]| rival - own;
/// The moves that the treated side needs, negated.
pub const OWN_SPEED: Measure = |[own, _]| -own;
/// The moves that its opponent needs, negated.
pub const RIVAL_SPEED: Measure = |[_, rival]| -rival;

impl Sample {
    /// Each game, or `None` in place of a repeat.
    fn evidence(&self) -> impl Iterator<Item = Option<&Played>> {
        self.games.iter().enumerate().map(|(place, game)| self.repeats.binary_search(&place).is_err().then_some(game))
    }

    fn values(&self, measure: Measure) -> impl Iterator<Item = Option<f64>> {
        self.evidence().map(move |game| game?.1.map(|moves| measure(moves.map(f64::from))))
    }

    /// The share of the distinct games that ended in one of these ways.
    pub fn share(&self, ends: &[End]) -> Option<Estimate> {
        proportion(self.count_distinct(ends), self.evidence().flatten().count() as u64)
    }

    fn count_distinct(&self, ends: &[End]) -> u64 {
        self.evidence().flatten().filter(|Played(end, _)| ends.contains(end)).count() as u64
    }

    /// The mean over the games in which both sides got home.
    pub fn mean(&self, measure: Measure) -> Mean {
        self.values(measure).flatten().collect()
    }

    /// The mean lead, for ranking. A sample with no finished game comes last.
    pub fn merit(&self) -> f64 {
        match self.mean(LEAD).count() {
            0 => f64::NEG_INFINITY,
            games => self.values(LEAD).flatten().sum::<f64>() / games as f64,
        }
    }

    /// The differences from another sample, seed by seed, where both games finished.
    pub fn beyond(&self, other: &Sample, measure: Measure) -> Mean {
        self.values(measure).zip(other.values(measure)).filter_map(|(this, that)| Some(this? - that?)).collect()
    }

    /// The games that ended in one of these ways.
    pub fn count(&self, ends: &[End]) -> u64 {
        self.games.iter().filter(|Played(end, _)| ends.contains(end)).count() as u64
    }

    /// The treated side's share of the points, with half a point for an unfinished game.
    pub fn score(&self) -> Option<Estimate> {
        let count = |ends: &[End]| self.count_distinct(ends);
        score(count(&[End::Won]), count(&[End::Blocked, End::Capped]), count(&[End::Lost, End::Forfeited]))
    }

    /// The score in percent.
    pub fn score_percent(&self) -> Option<Estimate> {
        self.score().map(|score| score.scaled(100.0))
    }
}

/// The arms in order of one player's lead, best first.
pub fn ranked(arms: &[Arm], player: usize) -> Vec<&Arm> {
    let mut arms: Vec<&Arm> = arms.iter().collect();
    arms.sort_by(|a, b| b.samples[player].merit().total_cmp(&a.samples[player].merit()));
    arms
}

/// The arms that the leader is not shown to beat, itself first.
///
/// The leader is picked after the fact, so the correction is for every pair of arms, of every player.
pub fn contenders(arms: &[Arm], player: usize) -> Vec<&Arm> {
    let ranked = ranked(arms, player);
    let Some(&leader) = ranked.first() else { return ranked };
    let pairs = leader.samples.len() * arms.len() * (arms.len() - 1) / 2;
    let is_beaten = |arm: &Arm| {
        leader.samples[player].beyond(&arm.samples[player], LEAD).estimate_among(pairs).is_some_and(|gap| gap.low > 0.0)
    };
    ranked.into_iter().filter(|arm| !is_beaten(arm)).collect()
}

#[cfg(test)]
mod tests {
    use halma_players::Rng;

    use super::*;

    /// Twenty arms of noise, the last of which is better by `edge` moves.
    fn arms(seed: u64, edge: u32) -> Vec<Arm> {
        let mut rng = Rng::new(&[seed]);
        let arm = |index: u32| {
            let game = |_| Played(End::Won, Some([50, 45 + rng.below(11) as u32 + edge * (index / 19)]));
            let sample = Sample {
                distinct: 50,
                repeats: vec![],
                interrupted: 0,
                games: (0..50).map(game).collect(),
                habits: vec![],
            };
            Arm { treatment: Treatment::named(index.to_string()), samples: vec![sample] }
        };
        (0..20).map(arm).collect()
    }

    #[test]
    fn equal_arms_are_seldom_told_apart_and_a_better_one_is_crowned() {
        let false_alarms = (0..200).filter(|&seed| contenders(&arms(seed, 0), 0).len() < 20).count();
        assert!(false_alarms <= 10, "{false_alarms}");
        let arms = arms(1, 5);
        assert!(matches!(contenders(&arms, 0)[..], [best] if best.treatment.name == "19"));
    }
}
