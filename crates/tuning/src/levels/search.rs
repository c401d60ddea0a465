//! Choosing one level's settings, by bisection on noisy matches.

use std::collections::{HashMap, HashSet};

use halma_arena::{Lengths, Tally};
use halma_players::PlayerSpec;
use halma_stats::Estimate;

use super::dial::Dial;
use super::target::{Aim, Target, plies_off};
use crate::TuneError;
use crate::trials::Trials;

const FIRST_BATCH: u64 = 24;
/// A match ends early once it is this many interval half-widths from the aim. It is looked at often, so one is too few.
const CLEARLY_OFF: f64 = 1.6;
/// Games of a player against itself, to see how long they are.
const LENGTH_GAMES: u64 = 200;
/// How many notches of each dial a search by length alone looks at.
const LENGTH_NOTCHES: usize = 10;

pub(super) struct Search<'a, 'b> {
    pub(super) trials: &'a mut Trials<'b>,
    pub(super) dials: &'a [Dial],
    pub(super) target: &'a Target,
}

impl Search<'_, '_> {
    /// A guess at the games of [`Search::by_strength`], or without an aim at those of [`Search::by_length`].
    pub(super) fn likely_games(&self, aim: Option<&Aim>) -> u64 {
        let length_games = self.target.plies.as_ref().map_or(0, |_| LENGTH_GAMES * self.dials.len() as u64);
        aim.map_or(length_games * LENGTH_NOTCHES as u64, |aim| 3 * aim.games + length_games)
    }

    /// The setting on the first dial that meets the aim and the length, or else the nearest. Strength comes first.
    pub(super) fn by_strength(&mut self, aim: &Aim, opponent: &PlayerSpec) -> Result<String, TuneError> {
        let (mut misses, mut played) = (Vec::new(), HashMap::new());
        for dial in self.dials {
            let (notch, share) = self.bisect(dial, aim, opponent, &mut played)?;
            let off = (aim.elo_off(share) - aim.tolerance / 3.0).max(0.0);
            let too_long_or_short = match &self.target.plies {
                Some(band) => plies_off(&self.lengths(&dial[notch])?, band),
                None => 0.0,
            };
            let choice = dial[notch].clone();
            if off == 0.0 && too_long_or_short == 0.0 {
                return Ok(choice);
            }
            misses.push((off, too_long_or_short, choice));
        }
        // Of the settings that lose every game, or win every one, the one nearest the aim is not known. The dials get
        // ever weaker, so the last is taken.
        let nearest = misses.into_iter().rev().min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        Ok(nearest.expect("every kind has a dial").2)
    }

    /// With no aim for strength: the strongest setting whose games fit, or for a lone level a plain one that fits well.
    pub(super) fn by_length(&mut self, wants_strongest: bool) -> Result<String, TuneError> {
        let strongest = &self.dials[0][0];
        let Some(band) = &self.target.plies else { return Ok(strongest.clone()) };
        let (low, high) = (f64::from(*band.start()), f64::from(*band.end()));
        let is_central = |median: Estimate| (median.value - low.midpoint(high)).abs() <= (high - low) / 4.0;
        let (mut scanned, mut seen, mut has_central) = (Vec::new(), HashSet::new(), false);
        for dial in self.dials {
            // Length does not follow strength, so a dial is scanned, most closely at its strong end.
            let notches = (0..=LENGTH_NOTCHES).map(|step| (dial.len() - 1) * step.pow(2) / LENGTH_NOTCHES.pow(2));
            for setting in notches.map(|notch| &dial[notch]).filter(|&setting| seen.insert(setting)) {
                let lengths = self.lengths(setting)?;
                let off = plies_off(&lengths, band);
                if wants_strongest && off == 0.0 {
                    let duel = self.trials.duel(
                        &self.target.player(setting)?,
                        &self.target.player(strongest)?,
                        LENGTH_GAMES,
                    )?;
                    scanned.push((off, duel.score().map_or(0.0, |score| score.value), setting));
                    break;
                }
                has_central |= off == 0.0 && lengths.finished.quantile(0.5).is_some_and(is_central);
                scanned.push((off, lengths.share_within(band.clone()).map_or(0.0, |share| share.value), setting));
            }
            if has_central {
                break;
            }
        }
        let best = scanned.into_iter().min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)));
        Ok(best.expect("every dial has a notch").2.clone())
    }

    fn lengths(&mut self, setting: &str) -> Result<Lengths, TuneError> {
        self.trials.lengths(&self.target.player(setting)?, LENGTH_GAMES)
    }

    /// The notch nearest the aim, and its share.
    fn bisect(
        &mut self,
        dial: &Dial,
        aim: &Aim,
        opponent: &PlayerSpec,
        played: &mut HashMap<String, Estimate>,
    ) -> Result<(usize, f64), TuneError> {
        let mut share_at = |notch: usize| -> Result<Estimate, TuneError> {
            if !played.contains_key(&dial[notch]) {
                played.insert(dial[notch].clone(), self.measure(&self.target.player(&dial[notch])?, aim, opponent)?);
            }
            Ok(played[&dial[notch]])
        };
        let (mut open, mut seen) = (0..dial.len(), Vec::new());
        // The weakest notch goes first, since one short match there can rule out the whole dial.
        let mut notch = dial.len() - 1;
        while !open.is_empty() {
            let share = share_at(notch)?;
            if (share.value - aim.share).abs() <= share.error() / 2.0 {
                return Ok((notch, share.value));
            }
            seen.push((notch, share.value));
            open = if share.value > aim.share { notch + 1..open.end } else { open.start..notch };
            notch = open.start.midpoint(open.end);
        }
        let neighbours = seen.into_iter().filter(|&(notch, _)| notch == open.start || notch + 1 == open.start);
        Ok(neighbours.min_by(|a, b| aim.elo_off(a.1).total_cmp(&aim.elo_off(b.1))).expect("the last notch is one"))
    }

    /// Doubles a match until it is clearly off the aim, or about as long as a confirmation.
    fn measure(&mut self, player: &PlayerSpec, aim: &Aim, opponent: &PlayerSpec) -> Result<Estimate, TuneError> {
        let is_enough = |duel: &Tally| {
            let share = aim.measured(duel);
            let reach = if share.value > aim.share { share.value - share.low } else { share.high - share.value };
            3 * duel.games >= 2 * aim.games || (share.value - aim.share).abs() > CLEARLY_OFF * reach
        };
        Ok(aim.measured(&self.trials.duel_until([player, opponent], FIRST_BATCH.min(aim.games), is_enough)?))
    }

    /// The settings from the strongest down, each chosen against the one before it.
    pub(super) fn downwards(&mut self) -> Result<Vec<String>, TuneError> {
        let (target, fair) = (self.target, self.trials.fair_share());
        let (gap_aim, wins_aim) = (target.gap_aim(fair)?, target.wins_aim(fair)?);
        self.trials.begin("choosing the strongest level", self.likely_games(wins_aim.as_ref()), self.games_from(1)?);
        let mut chosen = vec![match wins_aim.as_ref().zip(target.wins.as_ref()) {
            Some((aim, (_, opponent))) => self.by_strength(aim, opponent)?,
            None => self.by_length(target.count() > 1)?,
        }];
        while let (Some(aim), Some(above)) = (&gap_aim, chosen.last())
            && chosen.len() < target.count()
            && self.dials.last().and_then(|dial| dial.last()) != Some(above)
        {
            let stage = format!("choosing level {}", target.count() - chosen.len());
            self.trials.begin(stage, self.likely_games(Some(aim)), self.games_from(chosen.len() + 1)?);
            chosen.push(self.by_strength(aim, &target.player(above)?)?);
        }
        Ok(chosen)
    }

    /// A guess at the games that are left once so many levels are chosen.
    pub(super) fn games_from(&self, chosen: usize) -> Result<u64, TuneError> {
        let (target, fair) = (self.target, self.trials.fair_share());
        let search = target.gap_aim(fair)?.map_or(0, |aim| self.likely_games(Some(&aim)));
        Ok((target.count() - chosen) as u64 * search + target.confirming_games(fair)?)
    }
}
