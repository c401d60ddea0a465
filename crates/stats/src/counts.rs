//! The result of a match of two, and its Elo.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

use crate::Share;
use crate::elo::{elo_of, elo_of_odds};
use crate::estimate::{Estimate, standard_errors};

/// How often a player had each result, from worst to best.
///
/// ```
/// let counts = halma_stats::Counts::Pairs([34, 54, 63, 64, 75]);
/// assert_eq!(format!("{:.1} ± {:.1}", counts.elo().unwrap(), counts.elo_error().unwrap()), "55.6 ± 27.7");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Counts {
    /// Losses, draws and wins in independent games.
    Games([u64; 3]),
    /// Pairs of games from one opening that gave 0, ½, 1, 1½ and 2 points.
    Pairs([u64; 5]),
}

impl Counts {
    /// The counts, from worst to best.
    pub fn as_slice(&self) -> &[u64] {
        match self {
            Counts::Games(counts) => counts,
            Counts::Pairs(counts) => counts,
        }
    }

    /// The same match as the opponent saw it.
    #[must_use]
    pub fn reversed(mut self) -> Counts {
        match &mut self {
            Counts::Games(counts) => counts.reverse(),
            Counts::Pairs(counts) => counts.reverse(),
        }
        self
    }

    /// The logistic Elo difference. `None` without games, or if one side took every point.
    pub fn elo(&self) -> Option<f64> {
        elo_from_shares(self.score()?, self.reversed().score()?)
    }

    /// The Elo difference with an interval that holds for short matches too. A perfect score has only one finite end.
    pub fn elo_interval(&self) -> Option<Estimate> {
        let games = (self.as_slice().len() / 2) as f64;
        let mut share = Share::default();
        self.cells().for_each(|(score, times)| share.add_clusters(score * games, games, times));
        Some(share.estimate()?.map(|share| elo_of(share, 0.5)))
    }

    /// Half the width of the score's normal interval, in Elo, as fastchess gives it. It is too small for short matches.
    ///
    /// `None` also if all results are alike, or if that interval reaches 0% or 100%.
    pub fn elo_error(&self) -> Option<f64> {
        let won = self.score()?;
        let lost = self.reversed().score()?;
        let reach = standard_errors() * self.standard_error()?;
        let at = |shift: f64| elo_from_shares(won + shift, lost - shift);
        Some((at(reach)? - at(-reach)?) / 2.0)
    }

    /// The likelihood of superiority, from 0 to 1. `None` unless at least two kinds of result occurred.
    pub fn superiority(&self) -> Option<f64> {
        Some(Normal::standard().cdf((self.score()? - 0.5) / self.standard_error()?))
    }

    /// Each result's share of the points, with its count.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (f64, f64)> + '_ {
        let best = (self.as_slice().len() - 1) as f64;
        self.as_slice().iter().enumerate().map(move |(rank, &count)| (rank as f64 / best, count as f64))
    }

    pub(crate) fn samples(&self) -> f64 {
        self.cells().map(|(_, count)| count).sum()
    }

    fn score(&self) -> Option<f64> {
        let samples = self.samples();
        (samples > 0.0).then(|| self.cells().map(|(points, count)| points * count).sum::<f64>() / samples)
    }

    fn standard_error(&self) -> Option<f64> {
        let score = self.score()?;
        let squares: f64 = self.cells().map(|(points, count)| count * (points - score).powi(2)).sum();
        let kinds = self.as_slice().iter().filter(|&&count| count > 0).count();
        (kinds > 1).then(|| squares.sqrt() / self.samples())
    }
}

/// From both sides' shares, because `1 - won` rounds to zero in a huge, one-sided match.
fn elo_from_shares(won: f64, lost: f64) -> Option<f64> {
    (won > 0.0 && lost > 0.0).then(|| elo_of_odds(won, lost))
}
