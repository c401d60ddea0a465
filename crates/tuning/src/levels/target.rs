//! What an author asks for, and how a measurement is held against it.

use std::ops::RangeInclusive;
use std::time::Duration;

use halma_arena::{Lengths, Tally};
use halma_players::{PlayerSpec, Roster};
use halma_stats::{ELO_SCALE, Estimate, elo_of, share_of};
use serde::Serialize;

use super::LevelKind;
use super::dial::{self, Dial};
use crate::{Knob, TuneError};

const MAX_COUNT: usize = 50;
/// Beyond this the weaker side wins too seldom for a gap to be measured.
pub(super) const MAX_GAP: f64 = 800.0;
const MAX_GAMES: u64 = 1_000_000;
const MAX_NODES: u64 = 100_000_000;
/// The tolerance in standard errors of a match. The interval takes two; the rest is for the errors of both the search
/// and the confirmation, and for round settings.
const ERRORS_IN_TOLERANCE: f64 = 7.0;
/// A median says little of a player that finishes fewer of its games than this.
pub(super) const FINISHED_SHARE: f64 = 0.9;

/// The levels that are wanted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// What they are made from.
    pub(super) kind: LevelKind,
    /// Their label, which in a ladder is followed by a number from 1, the weakest.
    pub(super) name: String,
    /// How many there are, and the Elo from each to the next.
    pub ladder: Option<(usize, f64)>,
    /// The share of games, from 0 to 1, that the strongest wins against a player.
    pub wins: Option<(f64, PlayerSpec)>,
    /// The range for the median length of each level's games against itself.
    pub plies: Option<RangeInclusive<u32>>,
    /// The most nodes that a move may cost.
    pub max_nodes: Option<u64>,
    /// How far, in Elo, a confirmed strength's whole interval may lie from its target.
    pub tolerance: f64,
    /// The games of each confirming match, in place of as many as the tolerance needs.
    pub games: Option<u64>,
    /// In place of `ladder`: so many levels from the strongest setting to the weakest, with whatever gap is even.
    pub even: Option<usize>,
    /// With `even`, the player that is the weakest level, in place of the weakest setting.
    pub down_to: Option<PlayerSpec>,
    /// The time after which to stop with the best levels so far, and with whatever intervals they have.
    pub time: Option<Duration>,
    /// In place of the kind: a player of the caller's, and its knobs, each from strong to weak.
    pub knobs: Option<(PlayerSpec, Vec<Knob>)>,
}

impl Target {
    /// The usual `tolerance`.
    pub const TOLERANCE: f64 = 30.0;

    /// Levels of a kind, of which nothing is asked yet. In a ladder, a number from 1, the weakest, follows `name`.
    pub fn new(kind: LevelKind, name: &str) -> Target {
        let (name, tolerance) = (name.into(), Self::TOLERANCE);
        Target {
            kind,
            name,
            ladder: None,
            wins: None,
            plies: None,
            max_nodes: None,
            tolerance,
            games: None,
            even: None,
            down_to: None,
            time: None,
            knobs: None,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.even.or(self.ladder.map(|(count, _)| count)).unwrap_or(1)
    }

    /// The gap of a ladder, or 0.
    pub(super) fn gap(&self) -> f64 {
        self.ladder.map_or(0.0, |(_, gap)| gap)
    }

    /// The rows of settings to search.
    pub(super) fn dials(&self) -> Vec<Dial> {
        let weakest = self.down_to.iter().map(|player| player.label().to_owned());
        let dials = match &self.knobs {
            Some((base, knobs)) => {
                vec![dial::of_knobs(
                    &format!("{}{}", base.label(), if base.label().contains(':') { ',' } else { ':' }),
                    knobs,
                )]
            }
            None => self.kind.dials(self.max_nodes, self.plies.is_some()),
        };
        dials.into_iter().map(|dial| dial.then(weakest.clone())).collect()
    }

    /// The player of a setting of those.
    pub(super) fn player(&self, setting: &str) -> Result<PlayerSpec, TuneError> {
        Ok(match &self.knobs {
            _ if let Some(weakest) = self.down_to.as_ref().filter(|weakest| weakest.label() == setting) => {
                weakest.clone()
            }
            Some((base, _)) => base.clone().with_keys(&setting[base.label().len() + 1..])?,
            None => Roster::default().resolve(setting)?,
        })
    }

    pub(super) fn check(&self) -> Result<(), TuneError> {
        let require = |holds: bool, rule: String| if holds { Ok(()) } else { Err(TuneError::Refused(rule)) };
        require((1.0..=MAX_GAP).contains(&self.tolerance), format!("the tolerance must be 1 to {MAX_GAP} Elo"))?;
        let is_ladder = self.even.is_some() || self.ladder.is_some();
        require(
            !is_ladder || (2..=MAX_COUNT).contains(&self.count()),
            format!("a ladder has 2 to {MAX_COUNT} levels"),
        )?;
        let is_alone = self.ladder.is_none() && self.wins.is_none() && self.plies.is_none();
        require(self.even.is_none() || is_alone, "even steps leave no room for a gap, wins or plies".into())?;
        let can_turn =
            |(_, knobs): &(_, Vec<Knob>)| !knobs.is_empty() && knobs.iter().all(|knob| knob.values.len() > 1);
        require(self.knobs.as_ref().is_none_or(can_turn), "a knob needs two values or more".into())?;
        if let Some((_, gap)) = self.ladder {
            let rule = format!("the gap must be more than the tolerance of {}, and at most {MAX_GAP}", self.tolerance);
            require(gap > self.tolerance && gap <= MAX_GAP, rule)?;
        }
        let wins = self.wins.as_ref().is_none_or(|(share, _)| (0.01..=0.99).contains(share));
        require(wins, "the share of wins must be 1% to 99%".into())?;
        let nodes = self.max_nodes.is_none_or(|nodes| (1..=MAX_NODES).contains(&nodes));
        require(nodes, format!("the cap on nodes must be 1 to {MAX_NODES}"))
    }

    /// What a level must score against the one above it.
    pub(super) fn gap_aim(&self, fair: f64) -> Result<Option<Aim>, TuneError> {
        self.ladder.map(|(_, gap)| self.aim_below(gap, fair)).transpose()
    }

    pub(super) fn aim_below(&self, gap: f64, fair: f64) -> Result<Aim, TuneError> {
        self.aim(share_of(-gap, fair), Tally::score, fair)
    }

    /// What the strongest level must win.
    pub(super) fn wins_aim(&self, fair: f64) -> Result<Option<Aim>, TuneError> {
        self.wins.as_ref().map(|&(share, _)| self.aim(share, Tally::win_share, fair)).transpose()
    }

    fn aim(&self, share: f64, measure: fn(&Tally) -> Option<Estimate>, fair: f64) -> Result<Aim, TuneError> {
        let error_of_one_game = ELO_SCALE / (share * (1.0 - share)).sqrt();
        let needed = (ERRORS_IN_TOLERANCE * error_of_one_game / self.tolerance).powi(2) as u64;
        let games = self.games.unwrap_or(needed.next_multiple_of(100).max(100));
        if !(1..=MAX_GAMES).contains(&games) {
            let rule = format!("a match has 1 to {MAX_GAMES} games, not {games}; a wider tolerance needs fewer");
            return Err(TuneError::Refused(rule));
        }
        Ok(Aim { share, tolerance: self.tolerance, games, measure, fair })
    }
}

/// How a measurement stands to its target. The worst comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Verdict {
    /// Its whole interval is within the target's range.
    Confirmed,
    /// Its interval is partly within.
    Unconfirmed,
    /// Its whole interval is outside, though the search took the nearest setting.
    OutOfReach,
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> &'static str {
        ["confirmed", "unconfirmed", "out of reach"][verdict as usize]
    }
}

impl Verdict {
    fn of(estimate: Estimate, low: f64, high: f64) -> Verdict {
        if low <= estimate.low && estimate.high <= high {
            Verdict::Confirmed
        } else if estimate.high < low || high < estimate.low {
            Verdict::OutOfReach
        } else {
            Verdict::Unconfirmed
        }
    }

    pub(super) fn of_lengths(lengths: &Lengths, band: &RangeInclusive<u32>) -> Verdict {
        median(lengths).map_or(Verdict::OutOfReach, |it| Verdict::of(it, (*band.start()).into(), (*band.end()).into()))
    }
}

/// A share of a match to come close to.
pub(super) struct Aim {
    pub(super) share: f64,
    tolerance: f64,
    pub(super) games: u64,
    measure: fn(&Tally) -> Option<Estimate>,
    fair: f64,
}

impl Aim {
    pub(super) fn measured(&self, duel: &Tally) -> Estimate {
        (self.measure)(duel).expect("a match has games")
    }

    pub(super) fn verdict(&self, duel: &Tally) -> Verdict {
        let end = |shift: f64| share_of(elo_of(self.share, self.fair) + shift, self.fair);
        Verdict::of(self.measured(duel), end(-self.tolerance), end(self.tolerance))
    }
}

fn median(lengths: &Lengths) -> Option<Estimate> {
    let finishes = lengths.finished.count() as f64 >= FINISHED_SHARE * lengths.games() as f64;
    lengths.finished.quantile(0.5).filter(|_| finishes)
}

/// How far the median's interval sticks out of the range.
pub(super) fn plies_off(lengths: &Lengths, band: &RangeInclusive<u32>) -> f64 {
    let (low, high) = (f64::from(*band.start()), f64::from(*band.end()));
    median(lengths).map_or(f64::INFINITY, |median| (low - median.low).max(median.high - high).max(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_interval_decides() {
        let verdict = |low: f64, high| Verdict::of(Estimate { value: low.midpoint(high), low, high }, 70.0, 130.0);
        assert_eq!(verdict(70.0, 130.0), Verdict::Confirmed);
        assert_eq!([verdict(69.0, 100.0), verdict(129.0, 200.0)], [Verdict::Unconfirmed; 2]);
        assert_eq!([verdict(0.0, 69.0), verdict(131.0, 200.0)], [Verdict::OutOfReach; 2]);
    }
}
